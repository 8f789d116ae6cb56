import { EventEmitter } from 'eventemitter3';
import type { Coroutine } from '../coroutines/coroutine.js';
import {
  hasMethods,
  isPromiseLike,
  refuseDestroyed,
  refuseType,
  requireNonNegative,
} from '../runtime/checks.js';
import { throwAll } from '../runtime/errors.js';
import type { AnimateOptions, AnyAnimation } from '../turns/animation.js';
import { Animator } from '../turns/animator.js';
import { InputBuffer } from '../turns/input.js';
import { TurnBudget } from '../turns/turn-budget.js';
import { type EngineOptions, engineSettings } from './engine-options.js';
import { isDestroyedScheduler } from './scheduler.js';
import type { Untyped } from './types.js';

/** What an engine needs of a scheduler: ours, rot.js's or a game's own. */
export interface TurnSource {
  /** Gives the next actor, or `null` if there is none. */
  next(): unknown;
  /** With `_current`, lets the engine drop an actor whose speed cannot be read. */
  remove?(actor: Untyped): unknown;
  /** The actor that `next()` last gave. */
  _current?: unknown;
}

interface Actor {
  act(): unknown;
}

/** As in rot.js, an `unlock()` inside `act()` runs the next turns there. Past this depth they wait for it to end. */
const MOST_NESTED_TURNS = 100;

/** Gives actors their turns, as rot.js's `Engine` does, and plays animations before any of them. */
export class Engine<Input = Untyped> {
  /** The scheduler that it drives. */
  _scheduler: Untyped;
  /** How many locks are held. Animations do not count. */
  _lock = 1;
  /** Emits `frame` after each frame's turns, and `idle` when the last animation has ended. */
  readonly events = new EventEmitter<'frame' | 'idle'>();

  readonly #animator: Animator;
  readonly #input: InputBuffer<Input>;
  readonly #budget: TurnBudget;
  readonly #onError: EngineOptions['onError'];
  /** For the outermost call to throw. */
  readonly #errors: unknown[] = [];
  /** How many of the locks belong to turns whose promises are pending. */
  #promisedTurns = 0;
  /** The coming `unlock()` is a promise's, and so no sign that the page has had control. */
  #isEndingTurn = false;
  /** An error has locked the engine, and the game has not called `unlock()` since. */
  #hasErrorLock = false;
  #nesting = 0;
  #isDestroyed = false;

  /** The engine begins locked once: call `start()`. */
  constructor(scheduler: TurnSource, options: EngineOptions = {}) {
    if (!hasMethods(scheduler, 'next')) refuseType('Engine', 'scheduler', 'an object with next()', scheduler);
    if (isDestroyedScheduler(scheduler)) refuseDestroyed('Engine', 'scheduler');
    const { frameMs, usesTimers, inputBuffer, budgetMs, onError } = engineSettings(options);
    const resume = (isFrame = false): void => this.#run('Engine', isFrame);
    const fail = (error: unknown, animation?: Coroutine): void => {
      // Between frames it comes from the clean-up of a stop(), which throws it.
      if (!this.#animator.isBusy && !onError) throw error;
      this.#fail(error, animation);
    };
    this._scheduler = scheduler;
    this.#animator = new Animator({ frameMs, usesTimers, events: this.events, resume, fail });
    this.#input = new InputBuffer(inputBuffer);
    this.#budget = new TurnBudget(budgetMs, usesTimers ? resume : undefined);
    this.#onError = onError;
  }

  /** Whether any animation is playing or queued. No actor takes a turn meanwhile. */
  get animating(): boolean {
    return this.#animator.isAnimating;
  }

  /** Begins to give turns, until the engine is locked or no actor is left. */
  start(): this {
    this.#requireAlive('Engine.start');
    return this.unlock();
  }

  /** Holds back the actors' turns until a matching `unlock()`. Animations still play. */
  lock(): this {
    this.#requireAlive('Engine.lock');
    this._lock++;
    return this;
  }

  /** Undoes one `lock()`. One too many throws, unless it is ignored because an animation holds the turns. */
  unlock(): this {
    const call = 'Engine.unlock';
    this.#requireAlive(call);
    const { holdsTurns, isBusy } = this.#animator;
    if (holdsTurns || isBusy || this.#budget.hasHandedBack) {
      if (this._lock > this.#promisedTurns) this._lock--;
    } else if (this._lock > 0) {
      this.#promisedTurns = Math.min(this.#promisedTurns, --this._lock);
    } else {
      throw new Error('Cannot unlock unlocked engine');
    }
    if (this.#nesting === 0 && !isBusy && !this.#isEndingTurn) this.#budget.renew();
    this.#hasErrorLock &&= this.#isEndingTurn;
    this.#isEndingTurn = false;
    if (this.#nesting === 0) this.#run(call);
    else if (this.#nesting < MOST_NESTED_TURNS && !isBusy) this.#takeTurns();
    return this;
  }

  /** Queues a generator, a `native(…)` C coroutine, or an object with `runTurn()` and `active`. */
  animate<Result = unknown>(
    animation: AnyAnimation<Result>,
    options: AnimateOptions = {},
  ): Coroutine<Result> {
    this.#requireAlive('Engine.animate');
    return this.#animator.add(animation, options) as Coroutine<Result>;
  }

  /** Runs the queued animations to their end now, pausing only while they wait for something outside. */
  fastForward(): void {
    const call = 'Engine.fastForward';
    this.#requireAlive(call);
    if (!this.#animator.holdsTurns) return;
    try {
      this.#animator.fastForward();
    } finally {
      this.#run(call);
    }
  }

  /** For `clock: 'manual'`: plays each frame that this much more time completes. */
  update(deltaMs: number): void {
    const call = 'Engine.update';
    this.#requireAlive(call);
    requireNonNegative(call, 'deltaMs', deltaMs);
    if (this.#nesting === 0) this.#budget.renew();
    this.#animator.update(call, deltaMs, this.#playFrame);
  }

  /** Gives the oldest input that was kept, or else the next one sent. */
  nextInput(): Promise<Input> {
    this.#requireAlive('Engine.nextInput');
    return this.#input.next();
  }

  /** Passes a value to `nextInput()`. Returns false if nobody waits and the buffer is full. */
  sendInput(value: Input): boolean {
    this.#requireAlive('Engine.sendInput');
    return this.#input.send(value);
  }

  /** Ends the turns for good, stops the animations and frees their memory. The scheduler is left as it is. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#budget.renew();
    this.events.removeAllListeners();
    this.#animator.destroy();
    this.#run('Engine.destroy');
  }

  /** The `finally` blocks that `destroy()` runs may still use the engine. */
  #requireAlive(call: string): void {
    if (this.#isDestroyed && !this.#animator.isBusy) refuseDestroyed(call, 'engine');
  }

  readonly #playFrame = (): void => {
    if (this.#nesting > 0) this.#animator.play(true);
    else this.#run('Engine.update', true);
  };

  /** Does all that can be done now. Inside a turn or a frame, leaves that to the call that is running it. */
  #run(call: string, isFrame = false): void {
    const animator = this.#animator;
    if (this.#nesting > 0 || animator.isBusy) return;
    animator.play(isFrame);
    while (this.#takeTurns() && animator.holdsTurns) animator.play(false);
    if (this.#errors.length > 0) throwAll(this.#errors.splice(0), call);
  }

  /** Returns whether it took any. */
  #takeTurns(): boolean {
    let hasTaken = false;
    this.#nesting++;
    try {
      while (!this._lock && !this.#animator.holdsTurns && !this.#isDestroyed && !this.#budget.isSpent()) {
        hasTaken = true;
        const actor = this.#nextActor();
        if (actor) this.#act(actor);
      }
    } finally {
      this.#nesting--;
    }
    return hasTaken;
  }

  /** Locks the engine if there is nobody to go on with. */
  #nextActor(): Actor | undefined {
    const scheduler = this._scheduler as TurnSource;
    const previous = scheduler._current;
    try {
      const actor = scheduler.next() as Actor | undefined;
      if (!actor && !this.#isDestroyed) this.lock();
      return actor;
    } catch (error) {
      // A scheduler that has not moved on could not queue the last actor again, and never will.
      const isStuck = Boolean(previous) && scheduler._current === previous;
      if (isStuck) scheduler.remove?.(previous);
      if (!isDestroyedScheduler(scheduler)) this.#fail(error, isStuck ? previous : undefined);
      if (!isStuck || scheduler._current === previous) this._lock ||= 1;
      return undefined;
    }
  }

  #act(actor: Actor): void {
    try {
      if (typeof actor.act !== 'function') refuseType('Engine', 'an actor', 'an object with act()', actor);
      const result = actor.act();
      if (result && isPromiseLike(result)) this.#awaitTurn(actor, result);
    } catch (error) {
      this.#fail(error, actor, this._lock > 0);
    }
  }

  /** Calls `then` itself, since rot.js games return thenables that expect the next turn to run in their call. */
  #awaitTurn(actor: Actor, promise: PromiseLike<unknown>): void {
    let isPending = true;
    const settle = (isFailed: boolean, error?: unknown): void => {
      if (!isPending) return;
      isPending = false;
      this.#promisedTurns = Math.max(this.#promisedTurns - 1, 0);
      if (isFailed) this.#fail(error, actor, this._lock > 1);
      this.#isEndingTurn = this._lock > 0 && !this.#isDestroyed;
      if (this.#isEndingTurn) this.unlock();
      else this.#run('Engine');
    };
    // Through lock() and unlock(), as in rot.js, for subclasses that override them.
    if (!this.#isDestroyed) this.lock();
    this.#promisedTurns++;
    try {
      promise.then(
        () => settle(false),
        (error: unknown) => settle(true, error),
      );
    } catch (error) {
      settle(true, error);
    }
  }

  /** An error that no handler takes locks the engine, once however many there are. */
  #fail(error: unknown, actor: unknown, hasLocked = false): void {
    let unhandled = error;
    try {
      if (this.#onError) {
        this.#onError(error, actor);
        return;
      }
    } catch (handlerError) {
      unhandled = handlerError;
    }
    if (this.#errors.push(unhandled) > 1 || hasLocked || this.#hasErrorLock) return;
    this.#hasErrorLock = true;
    this._lock++;
  }
}
