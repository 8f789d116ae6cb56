// Gives animations their frames: on timers, from update(), or all at once.
import type { EventEmitter } from 'eventemitter3';
import type { Coroutine } from '../coroutines/coroutine.js';
import { AnimationQueue, MOST_STEPS, type QueueHost } from './animation-queue.js';
import type { AnimateOptions } from './animation.js';
import type { AnimationHandle } from './handle.js';
import { Skipper } from './skipper.js';

/** With a `frameMs` of 0, timed waits still count frames of this length, so that they end in the usual order. */
export const DEFAULT_FRAME_MS = 50;

/** Three deltas of 1000 / 60 make a frame of 50, however they round. */
export const TOLERANCE_MS = 1e-6;

// Who gets a frame. The two kinds part only while the counted ones are being skipped.
export const NO_FRAME = 0;
const COUNTED_FRAME = 1;
const AMBIENT_FRAME = 2;
const WHOLE_FRAME = COUNTED_FRAME | AMBIENT_FRAME;

export interface AnimatorOptions {
  frameMs: number;
  usesTimers: boolean;
  events: EventEmitter<'frame' | 'idle'>;
  /** Asks the engine to call `play`, and to go on from there. */
  resume(frame: number): void;
  fail(error: unknown, animation?: Coroutine): void;
}

export class Animator implements QueueHost {
  /** From `add` until the frame after the last blocking animation, which may have been stopped between frames. */
  holdsTurns = false;
  isBusy = false;
  /** An animation has had its first turn outside a frame, and no `frame` has been emitted since. */
  owesFrame = false;
  /** While set, every animation is skipped, and this hears of one that is endless. */
  onSettlingLoop: ((error: Error) => void) | undefined = undefined;

  private readonly options: AnimatorOptions;
  private readonly skipper = new Skipper();
  private queue: AnimationQueue | undefined;
  /** From `add` until `idle` is emitted. */
  private isActive = false;
  private timer: ReturnType<typeof setInterval> | undefined;
  private timerMs: number | undefined;
  private unspentMs = 0;
  private isUpdating = false;
  private isFastForwarding = false;
  /** A skip has been asked for since the last one began. */
  private isSkipDue = false;
  private isWaking = false;
  private isDestroyed = false;

  constructor(options: AnimatorOptions) {
    this.options = options;
  }

  get isAnimating(): boolean {
    return Boolean(this.queue?.size);
  }

  get holdsInput(): boolean {
    return Boolean(this.queue?.holdsInput);
  }

  get isSkipping(): boolean {
    return this.isFastForwarding || this.options.frameMs === 0 || this.onSettlingLoop !== undefined;
  }

  /** The animation whose code is running. */
  get current(): Coroutine | undefined {
    return this.queue?.current;
  }

  /** Changes whenever an animation that is not ambient gets anywhere in a skip. */
  get progress(): number {
    return this.queue?.progress ?? 0;
  }

  /** How many steps have been skipped in all. */
  get skippedSteps(): number {
    return this.skipper.totalSteps;
  }

  get frameMs(): number {
    return this.options.frameMs;
  }

  set frameMs(frameMs: number) {
    if (frameMs === this.options.frameMs) return;
    this.options.frameMs = frameMs;
    if (!this.isUpdating) this.unspentMs = 0;
    this.isSkipDue ||= this.isSkipping;
    this.wake(false);
    this.setTimer(false);
  }

  private get hasAmbient(): boolean {
    return Boolean(this.queue?.hasAmbient);
  }

  private get periodMs(): number {
    return this.options.frameMs || DEFAULT_FRAME_MS;
  }

  add(animation: unknown, options: AnimateOptions): AnimationHandle {
    const queue = (this.queue ??= new AnimationQueue(this));
    const wasBusy = this.isBusy;
    const handle = queue.add(animation, options);
    this.holdsTurns ||= queue.holdsTurns;
    this.isActive ||= queue.size > 0;
    if (this.whileBusy(() => queue.startAtOnce(handle)) && !wasBusy) this.owesFrame = true;
    if (this.isSkipping && options.blocking === 'input') this.isSkipDue = true;
    this.wake(false);
    if (!wasBusy) this.setTimer(false);
    return handle;
  }

  /** Begins what is due, and plays `frame`. Gives `onLoop` the error of an endless animation. */
  play(frame: number, onLoop?: (error: Error) => void): void {
    const { queue } = this;
    if (!queue || this.isBusy || this.isDestroyed) return;
    const opensFrame = frame === NO_FRAME && !queue.isPlaying && !queue.hasAmbient;
    if (!this.isSkipping || queue.size === 0) queue.steps = 0;
    this.isBusy = true;
    try {
      let hasPlayed = (frame & AMBIENT_FRAME) !== 0 && queue.playAmbient(this.periodMs / 1000);
      hasPlayed ||= frame !== NO_FRAME && this.owesFrame;
      for (let goesOn = true, isFrame = (frame & COUNTED_FRAME) !== 0; goesOn; isFrame = hasPlayed = false) {
        hasPlayed = this.playOnce(queue, isFrame) || hasPlayed;
        const loopError = queue.steps >= MOST_STEPS ? this.endLoop(queue) : undefined;
        const hadDue = queue.hasDue();
        if (loopError) (onLoop ?? this.onSettlingLoop ?? this.options.fail)(loopError);
        if (hasPlayed || (this.owesFrame && this.isActive && queue.size === 0)) this.emit('frame');
        this.holdsTurns &&= queue.holdsTurns;
        if (this.isActive && queue.size === 0) {
          this.isActive = this.isFastForwarding = false;
          this.emit('idle');
        }
        // Listeners may have queued more, or asked for a skip. After a loop, that may be the loop itself.
        goesOn =
          !this.isDestroyed && (loopError ? hadDue : queue.hasDue() || (this.isSkipDue && this.isActive));
      }
    } finally {
      this.isBusy = false;
      // A first picture gets a whole frame.
      if (opensFrame && !this.isUpdating) this.unspentMs = 0;
      this.setTimer(opensFrame);
    }
  }

  /** Emits the `frame` that is owed. */
  showStarts(): void {
    this.whileBusy(() => this.emit('frame'));
  }

  /** Throws for an endless animation, and leaves it playing. */
  fastForward(): void {
    let loopError: Error | undefined;
    this.isSkipDue = this.isFastForwarding = this.isActive;
    this.play(NO_FRAME, (error) => (loopError = error));
    if (loopError) throw loopError;
  }

  /** Calls `play` for each frame that this much more time completes. */
  update(call: string, deltaMs: number, play: (frame: number) => void): void {
    if (this.isUpdating || this.isBusy) throw new Error(`${call}: cannot be called from inside itself`);
    const needsTime = (): boolean => this.hasAmbient || (this.isActive && !this.isSkipping);
    this.isUpdating = true;
    this.unspentMs = Math.min(this.unspentMs + deltaMs, this.periodMs * MOST_STEPS);
    try {
      if (this.isSkipping || !this.isAnimating) {
        if (!this.hasAmbient) this.unspentMs = 0;
        play(this.isAnimating || !this.hasAmbient ? COUNTED_FRAME : NO_FRAME);
      }
      while (needsTime() && this.unspentMs > Math.max(this.periodMs - TOLERANCE_MS, 0)) {
        this.unspentMs -= this.periodMs;
        play(this.isSkipping ? AMBIENT_FRAME : WHOLE_FRAME);
      }
    } finally {
      this.isUpdating = false;
      if (!needsTime()) this.unspentMs = 0;
    }
  }

  /** What they held back goes on at the next frame. */
  stopAll(call: string): void {
    this.whileBusy(() => this.queue?.stopAll(call));
  }

  destroy(): void {
    this.isDestroyed = true;
    this.holdsTurns = this.isActive = this.owesFrame = false;
    this.setTimer(false);
    this.whileBusy(() => this.queue?.destroy());
  }

  /** Goes on in a microtask: whoever ended the wait is not ready to have actors run inside that call. */
  wake(hasEnded: boolean): void {
    if (this.isBusy || this.isWaking || !(hasEnded || (this.isSkipping && this.isActive))) return;
    this.isWaking = true;
    void Promise.resolve().then(() => {
      this.isWaking = false;
      if (this.isActive || this.hasAmbient) this.options.resume(NO_FRAME);
    });
  }

  fail(error: unknown, animation?: Coroutine): void {
    this.options.fail(error, animation);
  }

  private whileBusy<Result>(action: () => Result): Result {
    const { isBusy } = this;
    this.isBusy = true;
    try {
      return action();
    } finally {
      this.isBusy = isBusy;
    }
  }

  /** Returns whether there is anything to redraw. */
  private playOnce(queue: AnimationQueue, isFrame: boolean): boolean {
    const seconds = this.periodMs / 1000;
    this.isSkipDue = false;
    if (this.isSkipping && queue.size > 0) return this.skipper.skip(queue, seconds, isFrame);
    const hasTurns = queue.hasDue() || (isFrame && queue.isPlaying);
    if (hasTurns) queue.play(seconds, isFrame);
    return hasTurns;
  }

  /** A loop that only a request to skip made endless goes on at its own pace. Any other could never be shown. */
  private endLoop(queue: AnimationQueue): Error {
    if (!this.isSkipping || this.options.frameMs === 0) queue.stopLoop();
    queue.steps = 0;
    this.isFastForwarding = false;
    return new RangeError(`Engine: an animation seems to loop for ever: it ran ${MOST_STEPS} steps at once`);
  }

  private emit(event: 'frame' | 'idle'): void {
    this.owesFrame = false;
    try {
      this.options.events.emit(event);
    } catch (error) {
      this.fail(error);
    }
  }

  private setTimer(restarts: boolean): void {
    const { usesTimers, frameMs, resume } = this.options;
    const isNeeded = usesTimers && !this.isDestroyed && (this.isActive || this.hasAmbient || this.owesFrame);
    const timerMs = !isNeeded ? undefined : this.hasAmbient ? this.periodMs : frameMs;
    if (timerMs === this.timerMs && !restarts) return;
    clearInterval(this.timer);
    this.timerMs = timerMs;
    this.timer = isNeeded ? setInterval(() => resume(WHOLE_FRAME), timerMs) : undefined;
  }
}
