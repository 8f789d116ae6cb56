// Plays animations, as coroutines that are held back until the running order releases them.
import type { Coroutine } from '../coroutines/coroutine.js';
import { FOR_PROMISE, type Waits, describeWaits } from '../coroutines/describe-waits.js';
import {
  DirectedCoroutines,
  type DirectorHost,
  release,
  releaseNext,
  stopTogether,
  whenEnded,
} from '../coroutines/directed.js';
import { CoroutineExecutionAt } from '../coroutines/phases.js';
import { AsyncHelpers } from './async-helpers.js';
import { type AnimateOptions, bodyOf, requireAnimateOptions } from './animation.js';
import { AnimationHandle, ON_INTEREST } from './handle.js';
import { Queued } from './queued.js';
import { RunningOrder } from './running-order.js';

const CALL = 'Engine.animate';
const { PreUpdate, FixedUpdate, Update, PostUpdate } = CoroutineExecutionAt;

/** After so many frames and starts without a pause, animations are taken to loop for ever. */
export const MOST_STEPS = 1_000_000;
/** Past this depth, one that would start inside the call that queues it waits for that call's caller to return. */
const MOST_NESTED_STARTS = 100;

export interface QueueHost {
  /** Whether animations or their listeners are running. */
  readonly isBusy: boolean;
  /** Something that happened between frames has let an animation go on. */
  wake(hasEnded: boolean): void;
  fail(error: unknown, animation: Coroutine): void;
}

/** Counted animations hold back turns or input. Ambient ones hold back nothing, and skipping leaves them alone. */
export class AnimationQueue implements DirectorHost {
  /** Counts frames and starts since the last animation that the game itself queued. */
  steps = 0;

  private readonly host: QueueHost;
  private readonly order = new RunningOrder();
  private readonly loop = { frame: 0 };
  private readonly counted: DirectedCoroutines;
  private ambient: DirectedCoroutines | undefined;
  private readonly byHandle = new WeakMap<Coroutine, Queued>();
  private readonly living = new Set<Queued>();
  /** The counted ones that have begun. */
  private readonly playing = new Set<Queued>();
  /** Those whose `finished` has been read by one that led to them, with that one. */
  private readonly polled = new Map<Queued, Queued>();
  /** Those whose promise or events have been asked for. The one that queued them may be waiting on that. */
  private readonly observed = new Set<Queued>();
  private readonly helpers = new AsyncHelpers();
  private endCount = 0;
  private nesting = 0;
  /** The ambient animations have had this frame, and the counted ones have not. */
  private isFrameOpen = false;

  constructor(host: QueueHost) {
    this.host = host;
    this.counted = new DirectedCoroutines({ loop: this.loop }, this);
  }

  /** How many counted animations live. */
  get size(): number {
    return this.order.counted.size;
  }

  get isPlaying(): boolean {
    return this.playing.size > 0;
  }

  get hasAmbient(): boolean {
    return this.living.size > this.size;
  }

  get holdsTurns(): boolean {
    return this.order.isBlocking;
  }

  get holdsInput(): boolean {
    return this.order.slides.size > 0;
  }

  /** The animation whose code is running. */
  get current(): Coroutine | undefined {
    return this.running()?.handle;
  }

  /** What the counted animations that play are waiting for. */
  get waits(): Waits {
    return describeWaits(this.playing);
  }

  /** Changes whenever a counted animation gets past a wait for something outside, or ends. */
  get progress(): number {
    return this.counted.progress + this.endCount;
  }

  /** Whether an animation could take its first turn now. */
  hasDue(): boolean {
    return this.order.advance();
  }

  /** Queues an animation. One that does not block is then ready, unless its track is taken. */
  add(animation: unknown, options: AnimateOptions): AnimationHandle {
    const body = bodyOf(CALL, animation);
    requireAnimateOptions(CALL, options);
    const { order } = this;
    const handle = new AnimationHandle();
    const queued = new Queued(handle, options, this.host.isBusy);
    const parent = (queued.parent = this.running() ?? this.helpers.findOwner());
    const coroutines = queued.blocking
      ? this.counted
      : (this.ambient ??= new DirectedCoroutines({ loop: this.loop }, this, this.counted));
    if (queued.blocking === true)
      queued.batch = order.batchFor(parent, options.parallel === true, this.nesting > 0);
    try {
      coroutines.hold(handle, body, options, CALL);
      if (handle.finished) return handle;
      order.add(queued);
    } finally {
      if (queued.stage === 'held' && queued.batch) order.dropIfEmpty(queued.batch);
    }
    this.byHandle.set(handle, queued);
    this.living.add(queued);
    handle[ON_INTEREST] = parent && ((isPolling) => this.noteInterest(queued, isPolling));
    whenEnded(handle, () => this.forget(queued, parent));
    return handle;
  }

  /** Gives an animation that does not block its first turn, if it may have it. Returns whether it did. */
  startAtOnce(handle: Coroutine): boolean {
    const queued = this.byHandle.get(handle);
    const mayStart = queued && !queued.batch && this.order.ready.at(-1) === queued;
    if (!mayStart || this.nesting >= MOST_NESTED_STARTS || this.steps >= MOST_STEPS) return false;
    if (queued.isSequel) this.steps++;
    this.turn(this.counted, () => release(this.takeReady(-1), CALL));
    return true;
  }

  /** Gives their first turn to those whose place has come, and with `isFrame` a turn to the counted ones that play. */
  play(seconds: number, isFrame: boolean): void {
    const opensFrame = isFrame || !this.isPlaying;
    const tick = (phase: CoroutineExecutionAt): void => {
      if (this.isPlaying) this.counted.tick(seconds, phase, CALL);
    };
    if (isFrame && !this.isFrameOpen) this.loop.frame++;
    this.isFrameOpen = false;
    this.turn(this.counted, () => {
      if (isFrame) [PreUpdate, FixedUpdate, Update].forEach(tick);
      this.beginDue();
      if (opensFrame) tick(PostUpdate);
      this.beginDue();
    });
  }

  /** Begins a frame with the ambient animations' turns. Returns whether there are any. */
  playAmbient(seconds: number): boolean {
    const { ambient } = this;
    this.isFrameOpen = this.hasAmbient;
    if (!ambient || !this.hasAmbient) return false;
    this.loop.frame++;
    this.turn(ambient, () => {
      for (const phase of [PreUpdate, FixedUpdate, Update, PostUpdate]) ambient.tick(seconds, phase, CALL);
      this.findDemands();
    });
    return true;
  }

  stopAll(call: string): void {
    this.stop([...this.living], call);
  }

  /** Stops what plays and all that it has started. The game's other animations keep their places. */
  stopLoop(): void {
    const isLooping = ({ blocking, stage, isSequel }: Queued): boolean =>
      stage === 'playing' ? blocking !== false : isSequel;
    this.stop([...this.living].filter(isLooping), CALL);
  }

  destroy(): void {
    try {
      this.counted.destroy();
    } finally {
      try {
        this.ambient?.destroy();
      } finally {
        this.order.destroy();
      }
    }
  }

  noteJoin(waiter: Coroutine, target: Coroutine): void {
    const [from, to] = [this.byHandle.get(waiter), this.byHandle.get(target)];
    if (!from || !to) return;
    const first = this.order.ready.length;
    this.demand(to, from);
    // Holding them back ends a loop of yields that never takes a frame.
    if (this.order.ready.length > first && ++this.steps < MOST_STEPS) releaseNext(this.takeReady(first));
  }

  noteWake(): void {
    this.host.wake(false);
  }

  fail(error: unknown, animation: Coroutine): void {
    this.host.fail(error, animation);
  }

  private running(): Queued | undefined {
    const handle = this.counted.current ?? this.ambient?.current;
    return handle && this.byHandle.get(handle);
  }

  private turn(coroutines: DirectedCoroutines, action: () => void): void {
    this.nesting++;
    try {
      coroutines.whileAwake(action);
    } finally {
      this.nesting--;
    }
  }

  private beginDue(): void {
    this.findDemands();
    while (this.hasDue() && this.steps < MOST_STEPS) {
      const animations = this.takeReady(0);
      this.steps = animations.some(({ isSequel }) => isSequel) ? this.steps + animations.length : 0;
      release(animations, CALL);
      this.findDemands();
    }
  }

  private takeReady(first: number): Queued[] {
    const animations = this.order.ready.splice(first).filter(({ stage }) => stage === 'ready');
    for (const animation of animations) {
      animation.stage = 'playing';
      if (animation.blocking) this.playing.add(animation);
    }
    return animations;
  }

  private noteInterest(target: Queued, isPolling: boolean): void {
    if (isPolling) {
      const reader = this.running();
      if (reader && target.descendsFrom(reader)) this.polled.set(target, reader);
    } else {
      this.observed.add(target);
      this.host.wake(false);
    }
  }

  /** Deals with the waits for an animation that do not name it. */
  private findDemands(): void {
    for (const [target, reader] of this.polled) this.demand(target, reader);
    if (this.polled.size > 0) this.polled.clear();
    for (const target of this.observed) {
      const parent = target.livingParent;
      const waits = parent && describeWaits([parent]);
      if (waits && !(waits.flags & FOR_PROMISE) && waits.outside === 0) continue;
      this.observed.delete(target);
      if (!parent) continue;
      this.helpers.watch(parent, target);
      this.demand(target, parent);
    }
  }

  private demand(target: Queued, waiter: Queued): void {
    if (target.stage === 'ended' || waiter.stage === 'ended' || waiter.awaited?.has(target)) return;
    whenEnded(target.handle, () => waiter.awaited?.delete(target));
    this.order.demand(target, waiter);
  }

  private stop(animations: Queued[], call: string): void {
    const handles = animations.map(({ handle }) => handle);
    stopTogether(handles, call);
  }

  private forget(animation: Queued, parent: Queued | undefined): void {
    if (animation.blocking) this.endCount++;
    animation.handle[ON_INTEREST] = undefined;
    animation.parent = animation.livingParent;
    for (const set of [this.living, this.playing, this.observed]) set.delete(animation);
    this.helpers.forget(animation);
    this.order.remove(animation, parent);
    this.host.wake(true);
  }
}
