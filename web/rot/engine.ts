import { EventEmitter } from 'eventemitter3';
import { hasMethods, refuseDestroyed, refuseType, requireNonNegative } from '../runtime/checks.js';
import type { AnimateOptions, AnyAnimation } from '../turns/animation.js';
import type { AnimationHandle } from '../turns/handle.js';
import type { InputOptions } from '../turns/input.js';
import { type EngineOptions, requireFrameMs } from './engine-options.js';
import { LOOP } from './internals.js';
import { isDestroyedScheduler } from './scheduler.js';
import { settle } from './settle.js';
import { TurnLoop } from './turn-loop.js';
import type { TurnSource, Untyped } from './types.js';

/** Gives actors their turns, as rot.js's `Engine` does, and plays animations before any of them. */
export class Engine<Input = Untyped> {
  /** The scheduler that it drives. */
  _scheduler: Untyped;
  /** How many locks are held. Animations do not count. */
  _lock = 1;
  /** Emits `frame` after each frame's turns, and `idle` when `animating` has become false. */
  readonly events = new EventEmitter<'frame' | 'idle'>();
  /** @internal */
  readonly [LOOP]: TurnLoop<Input>;

  /** The engine begins locked once: call `start()`. */
  constructor(scheduler: TurnSource, options: EngineOptions = {}) {
    if (!hasMethods(scheduler, 'next')) refuseType('Engine', 'scheduler', 'an object with next()', scheduler);
    if (isDestroyedScheduler(scheduler)) refuseDestroyed('Engine', 'scheduler');
    this._scheduler = scheduler;
    this[LOOP] = new TurnLoop(this, options);
  }

  /** Whether any animation that holds back turns or input is playing or queued. */
  get animating(): boolean {
    return this[LOOP].animator.isAnimating;
  }

  /** Milliseconds between an animation's turns, as the option. A change counts from the next frame. */
  get frameMs(): number {
    return this[LOOP].animator.frameMs;
  }

  set frameMs(frameMs: number) {
    requireFrameMs(frameMs);
    this[LOOP].alive('Engine.frameMs').animator.frameMs = frameMs;
  }

  /** Begins to give turns, until it is locked or no actor is left. After a `load`, plays the saved turn again. */
  start(): this {
    this[LOOP].alive('Engine.start').prepareStart();
    return this.unlock();
  }

  /** Holds back the actors' turns until a matching `unlock()`. Animations still play. */
  lock(): this {
    this[LOOP].alive('Engine.lock');
    this._lock++;
    return this;
  }

  /** Undoes one `lock()`. One too many throws, unless it is ignored because an animation holds the turns. */
  unlock(): this {
    this[LOOP].alive('Engine.unlock').unlock('Engine.unlock');
    return this;
  }

  /** Plays a generator, a `native(…)` C coroutine, or an object with `runTurn()` and `active`. */
  animate<Result = unknown>(
    animation: AnyAnimation<Result>,
    options: AnimateOptions = {},
  ): AnimationHandle<Result> {
    const loop = this[LOOP].alive('Engine.animate');
    const handle = loop.animator.add(animation, options);
    loop.throwErrors('Engine.animate');
    return handle as AnimationHandle<Result>;
  }

  /** Runs the animations that `animating` counts to their end now, pausing only while they wait for something outside. */
  fastForward(): void {
    const loop = this[LOOP].alive('Engine.fastForward');
    if (!loop.animator.holdsTurns && !this.animating) return;
    try {
      loop.animator.fastForward();
    } finally {
      loop.run('Engine.fastForward');
    }
  }

  /** Stops every animation, queued ones too, and runs their `finally` blocks. Turns go on at the next frame. */
  stopAnimations(): void {
    const call = 'Engine.stopAnimations';
    const loop = this[LOOP].alive(call);
    loop.animator.stopAll(call);
    loop.throwErrors(call);
  }

  /**
   * Skips animations and runs turns until the game waits for the player, and gives `true`. Call it before a save. It
   * gives `false` if an animation waits for something outside. It needs no timer, and so works on `pagehide`.
   */
  settle(): Promise<boolean> {
    return settle(this[LOOP].alive('Engine.settle'));
  }

  /** For `clock: 'manual'`: plays each frame that this much more time completes. */
  update(deltaMs: number): void {
    const call = 'Engine.update';
    const loop = this[LOOP].alive(call);
    requireNonNegative(call, 'deltaMs', deltaMs);
    loop.update(call, deltaMs);
  }

  /** Gives the oldest input that was kept, or else the next one sent, once the `'input'` animations have ended. */
  nextInput(options?: InputOptions & { timeoutMs?: undefined }): Promise<Input>;
  nextInput(options: InputOptions): Promise<Input | undefined>;
  nextInput(options: InputOptions = {}): Promise<Input | undefined> {
    return this[LOOP].alive('Engine.nextInput').input.next('Engine.nextInput', options);
  }

  /** Passes a value to `nextInput()`. Returns false if nobody can take it and the buffer is full, or after `destroy()`. */
  sendInput(value: Input): boolean {
    return !this[LOOP].isDestroyed && this[LOOP].input.send(value);
  }

  /** Drops the inputs that were kept, so that a held key does not answer a menu. */
  clearInput(): void {
    this[LOOP].alive('Engine.clearInput').input.clear();
  }

  /** Ends the turns for good, stops the animations and frees their memory. The scheduler is left as it is. */
  destroy(): void {
    this[LOOP].destroy();
  }
}
