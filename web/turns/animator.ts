// Gives animations their frames: on timers, from update(), or all at once.
import type { EventEmitter } from 'eventemitter3';
import type { Coroutine } from '../coroutines/coroutine.js';
import { AnimationQueue, MOST_STEPS, type QueueHost } from './animation-queue.js';
import type { AnimateOptions } from './animation.js';
import { Skipper } from './skipper.js';

/** With a `frameMs` of 0, timed waits still count frames of this length, so that they end in the usual order. */
export const DEFAULT_FRAME_MS = 50;

/** Three deltas of 1000 / 60 make a frame of 50, however they round. */
const TOLERANCE_MS = 1e-6;

export interface AnimatorOptions {
  frameMs: number;
  usesTimers: boolean;
  events: EventEmitter<'frame' | 'idle'>;
  /** Asks the engine to call `play`, and to go on from there. */
  resume(isFrame: boolean): void;
  fail(error: unknown, animation?: Coroutine): void;
}

export class Animator implements QueueHost {
  /** From `add` until `idle` is emitted. It outlasts the animations when the last is stopped between frames. */
  holdsTurns = false;
  isBusy = false;

  readonly #options: AnimatorOptions;
  readonly #skipper = new Skipper();
  #queue: AnimationQueue | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;
  #unspentMs = 0;
  #isUpdating = false;
  #isFastForwarding = false;
  /** A skip has been asked for since the last one began. */
  #isSkipDue = false;
  #isWaking = false;

  constructor(options: AnimatorOptions) {
    this.#options = options;
  }

  get isAnimating(): boolean {
    return Boolean(this.#queue?.size);
  }

  get #isSkipping(): boolean {
    return this.#isFastForwarding || this.#options.frameMs === 0;
  }

  add(animation: unknown, options: AnimateOptions): Coroutine {
    const coroutine = (this.#queue ??= new AnimationQueue(this)).add(animation, options);
    this.holdsTurns ||= this.isAnimating;
    if (this.#isSkipping) this.wake(false);
    else if (!this.isBusy) this.#setTimer(false);
    return coroutine;
  }

  /** Begins what is due, or with `isFrame` plays a frame. Gives `onLoop` the error of an endless animation. */
  play(isFrame: boolean, onLoop: (error: Error) => void = this.#options.fail): void {
    const queue = this.#queue;
    if (!queue || !this.holdsTurns || this.isBusy) return;
    const opensFrame = !isFrame && !queue.isPlaying;
    if (!this.#isSkipping) queue.steps = 0;
    this.isBusy = true;
    try {
      for (let goesOn = true; goesOn; isFrame = false) {
        const hasPlayed = this.#playOnce(queue, isFrame);
        const loopError = queue.steps >= MOST_STEPS ? this.#endLoop(queue) : undefined;
        const hadDue = queue.hasDue;
        if (loopError) onLoop(loopError);
        if (hasPlayed) this.#emit('frame');
        if (queue.size === 0) {
          this.holdsTurns = this.#isFastForwarding = false;
          this.#emit('idle');
        }
        // Listeners may have queued more, or asked for a skip. After a loop, that may be the loop itself.
        goesOn = this.holdsTurns && (loopError ? hadDue : queue.hasDue || this.#isSkipDue);
      }
    } finally {
      this.isBusy = false;
      // A first picture gets a whole frame.
      if (opensFrame && !this.#isUpdating) this.#unspentMs = 0;
      this.#setTimer(opensFrame);
    }
  }

  /** Throws for an endless animation, and leaves it playing. */
  fastForward(): void {
    let loopError: Error | undefined;
    this.#isSkipDue = this.#isFastForwarding = this.holdsTurns;
    this.play(false, (error) => (loopError = error));
    if (loopError) throw loopError;
  }

  /** Calls `frame` for each frame that this much more time completes. */
  update(call: string, deltaMs: number, frame: () => void): void {
    if (this.#isUpdating || this.isBusy) throw new Error(`${call}: cannot be called from inside itself`);
    const { frameMs } = this.#options;
    this.#isUpdating = true;
    this.#unspentMs = Math.min(this.#unspentMs + deltaMs, frameMs * MOST_STEPS);
    try {
      if (this.#isSkipping || !this.isAnimating) {
        this.#unspentMs = 0;
        frame();
      }
      while (this.holdsTurns && !this.#isSkipping && this.#unspentMs > Math.max(frameMs - TOLERANCE_MS, 0)) {
        this.#unspentMs -= frameMs;
        frame();
      }
    } finally {
      this.#isUpdating = false;
      if (!this.holdsTurns) this.#unspentMs = 0;
    }
  }

  destroy(): void {
    const wasBusy = this.isBusy;
    this.holdsTurns = false;
    this.#setTimer(false);
    this.isBusy = true;
    try {
      this.#queue?.destroy();
    } finally {
      this.isBusy = wasBusy;
    }
  }

  /** Goes on in a microtask: whoever ended the wait is not ready to have actors run inside that call. */
  wake(hasEnded: boolean): void {
    if (this.isBusy || this.#isWaking || !(hasEnded || this.#isSkipping)) return;
    this.#isWaking = true;
    void Promise.resolve().then(() => {
      this.#isWaking = false;
      if (this.holdsTurns) this.#options.resume(false);
    });
  }

  fail(error: unknown, animation?: Coroutine): void {
    this.#options.fail(error, animation);
  }

  /** Returns whether there is anything to redraw. */
  #playOnce(queue: AnimationQueue, isFrame: boolean): boolean {
    const seconds = (this.#options.frameMs || DEFAULT_FRAME_MS) / 1000;
    this.#isSkipDue = false;
    if (this.#isSkipping) return this.#skipper.skip(queue, seconds, isFrame);
    const hasTurns = queue.hasDue || (isFrame && queue.isPlaying);
    if (hasTurns) queue.play(seconds, isFrame);
    return hasTurns;
  }

  /** A loop that only fast-forwarding made endless goes on at its own pace. Any other could never be shown. */
  #endLoop(queue: AnimationQueue): Error {
    if (!this.#isFastForwarding || this.#options.frameMs === 0) queue.stopLoop();
    queue.steps = 0;
    this.#isFastForwarding = false;
    return new RangeError(`Engine: an animation seems to loop for ever: it ran ${MOST_STEPS} steps at once`);
  }

  #emit(event: 'frame' | 'idle'): void {
    try {
      this.#options.events.emit(event);
    } catch (error) {
      this.fail(error);
    }
  }

  #setTimer(restarts: boolean): void {
    const { usesTimers, frameMs, resume } = this.#options;
    if (restarts || !this.holdsTurns) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    if (usesTimers && this.holdsTurns) this.#timer ??= setInterval(() => resume(true), frameMs);
  }
}
