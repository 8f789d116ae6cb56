import {
  isObject,
  refuseDestroyed,
  refuseType,
  requireFunction,
  requireNonNegative,
  requireObject,
} from '../runtime/checks.js';
import type { NativeCall } from '../runtime/native.js';
import { REWINDER, type Rewinder } from '../runtime/rewinder.js';
import { Coroutine, type YieldCallback } from './coroutine.js';
import { type FrameCounter, framesOf } from './frames.js';
import type { CoroutineGenerator } from './generators.js';
import { type CoroutineInfo, inspect } from './inspect.js';
import type { StartOptions } from './options.js';
import { CoroutineExecutionAt, requirePhase } from './phases.js';
import { ManagerRewinder } from './rewinder.js';
import type { Home } from './routine.js';
import { Runner } from './runner.js';

// Symbols, so that a game's subclass may use any name.
const TIME_SCALE = /* @__PURE__ */ Symbol('timeScale');

export interface CoroutinesManagerOptions {
  /** Hears the errors that no coroutine was waiting for. Without it they are thrown, once all others have run. */
  onError?: (error: unknown, coroutine: Coroutine) => void;
}

/** Runs generators and C coroutines, phase by phase. */
export class CoroutinesManager {
  /** @internal */
  readonly runner: Runner;
  /** @internal */
  isDestroyed = false;
  /** @internal Its scene has shut down or been destroyed. */
  isSceneOver = false;
  private [TIME_SCALE] = 1;

  /** With a `game`, a coroutine sits out the Update of the frame in which it starts. */
  constructor(game?: FrameCounter | null, options: CoroutinesManagerOptions = {}) {
    const call = 'CoroutinesManager';
    if (game != null && !isObject(game.loop))
      refuseType(call, 'game', 'a game with loop.frame, or undefined', game);
    requireObject(call, 'options', options);
    const { onError } = options;
    if (onError !== undefined) requireFunction(call, 'onError', onError);
    const frames = game ? framesOf(game) : undefined;
    this.runner = new Runner(call, { frames, onError: onError as Home['onError'] });
  }

  /** Multiplies each delta. 0 freezes timed waits. */
  get timeScale(): number {
    return this[TIME_SCALE];
  }

  set timeScale(timeScale: number) {
    requireNonNegative('CoroutinesManager', 'timeScale', timeScale);
    this[TIME_SCALE] = timeScale;
  }

  /** How many coroutines are alive, children included. */
  get size(): number {
    return this.runner.schedule.size - this.runner.standInCount;
  }

  /** Runs a generator or `native(…)` up to its first yield, unless it is delayed or paused. */
  start<Result = number>(
    generator: CoroutineGenerator<Result> | NativeCall,
    delay?: number,
    paused?: boolean,
    yieldCallback?: YieldCallback,
    context?: unknown,
  ): Coroutine<Result>;
  start<Result = number>(
    generator: CoroutineGenerator<Result> | NativeCall,
    options: StartOptions,
  ): Coroutine<Result>;
  start(
    body: unknown,
    delay?: unknown,
    paused?: unknown,
    onYield?: YieldCallback,
    context?: unknown,
  ): Coroutine {
    return this.startAs(new Coroutine(), body, delay, paused, onYield, context);
  }

  /** @internal `start`, with a new handle that the caller needs before the first step. */
  startAs(
    coroutine: Coroutine,
    body: unknown,
    delay?: unknown,
    paused?: unknown,
    onYield?: YieldCallback,
    context?: unknown,
  ): Coroutine {
    const call = 'CoroutinesManager.start';
    const isFreed = this.isDestroyed && this.runner.schedule.size === 0;
    if (isFreed && !this.isSceneOver) refuseDestroyed(call, 'manager');
    // A throw would leave Phaser half-way through its clean-up, so a runner of its own gives a stopped handle.
    const runner = isFreed ? new Runner(call, {}) : this.runner;
    runner.isClosed ||= isFreed;
    try {
      coroutine.startIn(runner, call, body, delay, paused, onYield, context);
    } finally {
      if (isFreed) runner.disposeWhenEmpty();
    }
    return coroutine;
  }

  /** The same as `coroutine.stop()`. */
  stop(coroutine: Coroutine): void {
    if (!(coroutine instanceof Coroutine))
      refuseType('CoroutinesManager.stop', 'coroutine', 'a Coroutine', coroutine);
    coroutine.stop();
  }

  /** Stops every coroutine, in the order they were started. */
  stopAll(): void {
    this.runner.stopAll('CoroutinesManager.stopAll');
  }

  /** Advances one phase's clock by so many seconds, and resumes what is due in it. */
  tick(deltaSec: number, executeAt = CoroutineExecutionAt.Update): void {
    const call = 'CoroutinesManager.tick';
    requireNonNegative(call, 'deltaSec', deltaSec);
    requirePhase(call, executeAt);
    if (this.isDestroyed) refuseDestroyed(call, 'manager');
    this.runner.tick(deltaSec, executeAt, this[TIME_SCALE], call);
  }

  /** Lists the live coroutines, in the order they were started. */
  inspect(): CoroutineInfo[] {
    return inspect(this.runner);
  }

  /** @internal */
  [REWINDER](call: string): Rewinder {
    return new ManagerRewinder(this, call);
  }

  /** Stops every coroutine, and frees the manager's memory. */
  destroy(): void {
    this.isDestroyed = this.runner.isClosed = true;
    this.runner.disposeWhenEmpty();
    this.runner.stopAll('CoroutinesManager.destroy');
  }
}
