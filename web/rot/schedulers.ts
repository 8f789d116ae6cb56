import { refuseNumber, refuseType, requireObject, requirePositive } from '../runtime/checks.js';
import { isSame } from '../bindings/tickets.js';
import { requireTime } from './event-queue.js';
import { ENQUEUE, GET_STATE, KIND, REPEATS, SET_STATE, STEP, TURNS, TURN_TIME, WAIT } from './internals.js';
import type { SchedulerState } from './save.js';
import { BaseScheduler } from './scheduler.js';
import type { SpeedOptions, Untyped } from './types.js';

/** Round robin: actors take turns in the order they were added, and no time passes. */
export class Simple<T = Untyped> extends BaseScheduler<T> {
  /** @internal */
  readonly [KIND] = 'Simple';

  /** Queues an actor after the others, for one turn or, with `repeat`, until it is removed. */
  add(item: Untyped, repeat: boolean): this {
    return this[ENQUEUE](item as T, repeat, 0);
  }

  /** @internal */
  [STEP](call: string): T | null {
    const turns = this._queue[TURNS];
    const next = this[REPEATS]() ? turns.cycle(call, this._current as T, this[WAIT] ?? 0) : turns.next(call);
    this[WAIT] = undefined;
    return (this._current = next);
  }
}

/** An actor of `Scheduler.Speed`. */
export interface SpeedActor {
  /** Turns per unit of time. At 0 the actor waits until `setTimeOf` wakes it. */
  getSpeed: () => number;
}

function delayOf(call: string, actor: SpeedActor, turnTime: number): number {
  if (typeof actor?.getSpeed !== 'function') refuseType(call, 'item', 'an object with getSpeed()', actor);
  const speed: unknown = actor.getSpeed();
  if (typeof speed === 'number' && speed > 0) return turnTime / speed;
  // As in rot.js, a string of digits will do. Adding 0 makes -0 a speed of 0, not one of minus infinity.
  const delay = turnTime / (Number(speed) + 0);
  if (Number.isNaN(delay)) refuseNumber(call, "the actor's speed, from getSpeed(),", 'a number', speed);
  return delay;
}

/** Each actor waits `turnTime / getSpeed()` between its turns. */
export class Speed<T extends SpeedActor = SpeedActor> extends BaseScheduler<T> {
  /** @internal */
  readonly [KIND] = 'Speed';
  /** @internal */
  [TURN_TIME] = 1;

  constructor(options: SpeedOptions = {}) {
    requireObject('tickloom/rot', 'options', options);
    const { turnTime = 1 } = options;
    requirePositive('Scheduler.Speed', 'options.turnTime', turnTime);
    super(options);
    this[TURN_TIME] = turnTime;
  }

  /** Queues an actor. Its first turn comes after `time`, by default `turnTime / getSpeed()`. */
  add(item: T, repeat: boolean, time?: number): this {
    const delay = time === undefined ? delayOf('Scheduler.add', item, this[TURN_TIME]) : (time ?? 0);
    requireTime('Scheduler.add', 'time', delay);
    return this[ENQUEUE](item, repeat, delay);
  }

  /** @internal */
  [STEP](call: string): T | null {
    const turns = this._queue[TURNS];
    const actor = this._current as T;
    const repeats = this[REPEATS]();
    const wait = this[WAIT];
    const delay = repeats && wait === undefined ? delayOf(call, actor, this[TURN_TIME]) : Number(wait);
    // getSpeed() may have removed it.
    const next = repeats && this._current === actor ? turns.cycle(call, actor, delay) : turns.next(call);
    this[WAIT] = undefined;
    return (this._current = next);
  }

  /** @internal */
  override [GET_STATE](call: string): SchedulerState<T> {
    return { ...super[GET_STATE](call), turnTime: this[TURN_TIME] };
  }

  /** @internal */
  override [SET_STATE](call: string, state: SchedulerState<T>): void {
    super[SET_STATE](call, state);
    this[TURN_TIME] = state.turnTime;
  }
}

function orDefault(scheduler: Action, call: string, time: number | undefined): number {
  const duration = time == null || time === 0 ? scheduler._defaultDuration : time;
  requireTime(call, 'time', duration);
  return duration;
}

/** Each actor says how long its action took, with `setDuration`. */
export class Action<T = Untyped> extends BaseScheduler<T> {
  /** The duration of an action that sets none. */
  _defaultDuration = 1;
  /** The duration of the current action. */
  _duration = 1;
  /** @internal */
  readonly [KIND] = 'Action';

  /** Queues an actor. Its first turn comes after `time`; 0 or none means the default duration. */
  add(item: T, repeat: boolean, time?: number): this {
    return this[ENQUEUE](item, repeat, orDefault(this, 'Scheduler.add', time));
  }

  /** Removes every actor, and forgets the current duration. */
  override clear(): this {
    this._duration = this._defaultDuration;
    return super.clear();
  }

  /** Removes an actor, and returns whether it was queued: `false` during its own turn. */
  override remove(item: T): boolean {
    if (isSame(item, this._current)) this._duration = this._defaultDuration;
    return super.remove(item);
  }

  /** Sets how long the current actor waits for its next turn; 0 means the default duration. */
  setDuration(time: number): this {
    const call = 'Scheduler.setDuration';
    requireTime(call, 'time', time ?? 0);
    const hasActor = this._queue[TURNS].isExact(call) ? Boolean(this._current) : this._current !== null;
    if (hasActor) this._duration = time ?? 0;
    this[WAIT] = undefined;
    return this;
  }

  /** @internal */
  [STEP](call: string): T | null {
    const turns = this._queue[TURNS];
    const repeats = this[REPEATS]();
    const next = repeats
      ? turns.cycle(call, this._current as T, this[WAIT] ?? orDefault(this, call, this._duration))
      : turns.next(call);
    // rot.js hands a one-shot actor's duration on to the next actor.
    if (repeats || (this._current !== null && !turns.isExact(call))) this._duration = this._defaultDuration;
    this[WAIT] = undefined;
    return (this._current = next);
  }

  /** @internal */
  override [GET_STATE](call: string): SchedulerState<T> {
    return { ...super[GET_STATE](call), durations: [this._duration, this._defaultDuration] };
  }

  /** @internal */
  override [SET_STATE](call: string, state: SchedulerState<T>): void {
    super[SET_STATE](call, state);
    [this._duration, this._defaultDuration] = state.durations;
  }
}
