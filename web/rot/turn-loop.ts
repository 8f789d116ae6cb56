// What an Engine does: it runs turns and frames in the right order, and keeps count of the locks.
import type { EventEmitter } from 'eventemitter3';
import type { Coroutine } from '../coroutines/coroutine.js';
import { whenEnded } from '../coroutines/directed.js';
import { isGenerator } from '../coroutines/generators.js';
import { isPromiseLike, refuseDestroyed, refuseType } from '../runtime/checks.js';
import { throwAll } from '../runtime/errors.js';
import { Animator, NO_FRAME } from '../turns/animator.js';
import { AnimationHandle } from '../turns/handle.js';
import { InputBuffer } from '../turns/input.js';
import { TurnBudget } from '../turns/turn-budget.js';
import { type EngineOptions, engineSettings } from './engine-options.js';
import { PROGRESS } from './internals.js';
import { BaseScheduler, type TurnProgress, isDestroyedScheduler } from './scheduler.js';
import type { TurnSource, Untyped } from './types.js';

interface Actor {
  act(): unknown;
}

/** The part of an Engine that rot.js defines. Turns go through `lock` and `unlock`, which a subclass may override. */
interface RotEngine {
  _scheduler: TurnSource;
  _lock: number;
  readonly events: EventEmitter<'frame' | 'idle'>;
  lock(): unknown;
  unlock(): unknown;
}

/** As in rot.js, an `unlock()` inside `act()` runs the next turns there. Past this depth they wait for it to end. */
const MOST_NESTED_TURNS = 100;

export class TurnLoop<Input = Untyped> {
  readonly engine: RotEngine;
  readonly animator: Animator;
  readonly input: InputBuffer<Input>;
  readonly budget: TurnBudget;
  /** How many turns have begun or had their promise settled. */
  turnEvents = 0;
  /** While the engine settles: is asked before each turn, in place of the budget. */
  allowsTurn: (() => boolean) | undefined = undefined;
  isDestroyed = false;

  private readonly onError: EngineOptions['onError'];
  /** For the outermost call to throw. */
  private readonly errors: unknown[] = [];
  /** How many of the locks belong to turns whose promises are pending. */
  private promisedTurns = 0;
  /** Those turns, apart from any that a loaded game has replaced. */
  private readonly pendingTurns = new Set<object>();
  /** The coming `unlock()` is a promise's, and so no sign that the page has had control. */
  private isEndingTurn = false;
  /** An error has locked the engine, and the game has not called `unlock()` since. */
  private hasErrorLock = false;
  /** A turn has begun, and neither it nor the locks that it took have ended. */
  private isInTurn = false;
  /** The generator that the current turn has returned, while it plays. */
  private turnAnimation: Coroutine | undefined = undefined;
  private nesting = 0;

  constructor(engine: RotEngine, options: EngineOptions) {
    const { frameMs, usesTimers, inputBuffer, budgetMs, onError } = engineSettings(options);
    const resume = (frame = NO_FRAME): void => this.run('Engine', frame);
    const fail = (error: unknown, animation?: Coroutine): void => {
      // Between frames it comes from the clean-up of a stop(), which throws it.
      if (!this.animator.isBusy && !onError) throw error;
      this.fail(error, animation);
    };
    this.engine = engine;
    this.animator = new Animator({ frameMs, usesTimers, events: engine.events, resume, fail });
    this.input = new InputBuffer(inputBuffer, this.animator, usesTimers);
    this.budget = new TurnBudget(budgetMs, usesTimers ? resume : undefined);
    this.onError = onError;
  }

  /** Vue and its like put no proxy around an object with a tag, and what this one holds is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'TurnLoop';
  }

  /** Where one of our schedulers keeps it, so that its saves can say. */
  private get progress(): TurnProgress {
    const scheduler = this.engine._scheduler;
    return scheduler instanceof BaseScheduler ? scheduler[PROGRESS] : 'over';
  }

  private set progress(progress: TurnProgress) {
    const scheduler = this.engine._scheduler;
    if (scheduler instanceof BaseScheduler) scheduler[PROGRESS] = progress;
  }

  /** Throws if it has been destroyed. The `finally` blocks that `destroy()` runs may still use the engine. */
  alive(call: string): this {
    if (this.isDestroyed && !this.animator.isBusy) refuseDestroyed(call, 'engine');
    return this;
  }

  /** A turn that was waiting when a game was loaded gives way to the loaded one. The coming unlock is for its lock. */
  prepareStart(): void {
    if (this.progress !== 'loaded' || !this.isInTurn) return;
    this.isInTurn = false;
    if (this.pendingTurns.size > 0) this.input.abandon();
    this.pendingTurns.clear();
    this.promisedTurns = 0;
  }

  unlock(call: string): void {
    const { engine } = this;
    const { holdsTurns, isBusy } = this.animator;
    if (holdsTurns || isBusy || this.budget.hasHandedBack) {
      if (engine._lock > this.promisedTurns) engine._lock--;
    } else if (engine._lock > 0) {
      this.promisedTurns = Math.min(this.promisedTurns, --engine._lock);
    } else {
      throw new Error('Cannot unlock unlocked engine');
    }
    this.closeTurnIfOver();
    if (this.nesting === 0 && !isBusy && !this.isEndingTurn) this.budget.renew();
    this.hasErrorLock &&= this.isEndingTurn;
    this.isEndingTurn = false;
    if (this.nesting === 0) this.run(call);
    else if (this.nesting < MOST_NESTED_TURNS && !isBusy) this.takeTurns();
  }

  update(call: string, deltaMs: number): void {
    if (this.nesting === 0) this.budget.renew();
    this.input.advance(deltaMs);
    this.animator.update(call, deltaMs, this.playFrame);
  }

  /** Does all that can be done now. Inside a turn or a frame, leaves that to the call that is running it. */
  run(call: string, frame = NO_FRAME): void {
    const { animator } = this;
    if (this.nesting > 0 || animator.isBusy) return;
    for (let due = frame; ; due = NO_FRAME) {
      animator.play(due);
      const hasTaken = this.takeTurns();
      if (hasTaken && (animator.holdsTurns || (animator.isSkipping && animator.isAnimating))) continue;
      // One frame shows all the slides that a round of turns has started, even if those turns are promises.
      if (!animator.owesFrame || (this.promisedTurns > 0 && !this.input.isAwaited)) break;
      animator.showStarts();
    }
    this.input.serve();
    this.throwErrors(call);
  }

  /** Inside a turn or a frame, leaves that to the call that is running it. */
  throwErrors(call: string): void {
    if (this.errors.length > 0 && this.nesting === 0 && !this.animator.isBusy)
      throwAll(this.errors.splice(0), call);
  }

  destroy(): void {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.budget.renew();
    this.engine.events.removeAllListeners();
    this.animator.destroy();
    this.input.destroy();
    this.throwErrors('Engine.destroy');
  }

  private readonly playFrame = (frame: number): void => {
    if (this.nesting > 0) this.animator.play(frame);
    else this.run('Engine.update', frame);
  };

  private mayTakeTurn(): boolean {
    if (this.engine._lock || this.animator.holdsTurns || this.isDestroyed) return false;
    return this.allowsTurn ? this.allowsTurn() : !this.budget.isSpent();
  }

  /** Returns whether it took any. */
  private takeTurns(): boolean {
    let hasTaken = false;
    this.nesting++;
    try {
      while (this.mayTakeTurn()) {
        hasTaken = true;
        const actor = this.nextActor();
        if (actor) this.act(actor);
      }
    } finally {
      this.nesting--;
    }
    return hasTaken;
  }

  /** Locks the engine if there is nobody to go on with. */
  private nextActor(): Actor | undefined {
    const { engine } = this;
    const scheduler = engine._scheduler;
    const previous = scheduler._current;
    if (previous && this.progress === 'loaded') return previous as Actor;
    try {
      const actor = scheduler.next() as Actor | undefined;
      if (!actor && !this.isDestroyed) engine.lock();
      return actor;
    } catch (error) {
      // A scheduler that has not moved on could not queue the last actor again, and never will.
      const isStuck = Boolean(previous) && scheduler._current === previous;
      if (isStuck) scheduler.remove?.(previous);
      if (!isDestroyedScheduler(scheduler)) this.fail(error, isStuck ? previous : undefined);
      if (!isStuck || scheduler._current === previous) engine._lock ||= 1;
      return undefined;
    }
  }

  private act(actor: Actor): void {
    this.turnEvents++;
    this.isInTurn = true;
    this.progress = 'under way';
    try {
      if (typeof actor.act !== 'function') refuseType('Engine', 'an actor', 'an object with act()', actor);
      const result = actor.act();
      if (result && !(result instanceof AnimationHandle)) {
        if (isPromiseLike(result)) this.awaitTurn(actor, result);
        else if (isGenerator(result) && !this.isDestroyed) this.playTurn(result);
      }
      this.closeTurnIfOver();
    } catch (error) {
      const hasLocked = this.engine._lock > 0;
      this.closeTurnIfOver();
      this.fail(error, actor, hasLocked);
    }
  }

  private closeTurnIfOver(lockCount = this.engine._lock): void {
    if (!this.isInTurn || lockCount > 0 || this.turnAnimation) return;
    this.isInTurn = false;
    this.progress = 'over';
  }

  private playTurn(generator: Generator): void {
    const animation = (this.turnAnimation = this.animator.add(generator, {}));
    whenEnded(animation, () => {
      this.turnAnimation = undefined;
      this.closeTurnIfOver();
    });
  }

  /** Calls `then` itself, since rot.js games return thenables that expect the next turn to run in their call. */
  private awaitTurn(actor: Actor, promise: PromiseLike<unknown>): void {
    const { engine } = this;
    let isPending = true;
    const settle = (isFailed: boolean, error?: unknown): void => {
      if (!isPending) return;
      isPending = false;
      this.turnEvents++;
      const holdsLock = this.pendingTurns.delete(settle);
      if (holdsLock) this.promisedTurns = Math.max(this.promisedTurns - 1, 0);
      if (holdsLock) this.closeTurnIfOver(engine._lock - 1);
      if (isFailed) this.fail(error, actor, engine._lock > 1);
      this.isEndingTurn = holdsLock && engine._lock > 0 && !this.isDestroyed;
      if (this.isEndingTurn) engine.unlock();
      else this.run('Engine');
    };
    if (!this.isDestroyed) engine.lock();
    this.promisedTurns++;
    this.pendingTurns.add(settle);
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
  private fail(error: unknown, actor: unknown, hasLocked = false): void {
    let unhandled = error;
    try {
      if (this.onError) {
        this.onError(error, actor);
        return;
      }
    } catch (handlerError) {
      unhandled = handlerError;
    }
    if (this.errors.push(unhandled) > 1 || hasLocked || this.hasErrorLock) return;
    this.hasErrorLock = true;
    this.engine._lock++;
  }
}
