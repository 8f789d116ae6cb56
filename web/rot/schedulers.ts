import { refuseNumber, refuseType } from '../runtime/checks.js';
import { isSame } from '../bindings/turns.js';
import { requireTime } from './event-queue.js';
import { ENQUEUE, GET_STATE, KIND, REPEATS, SET_STATE, STEP, TURNS } from './internals.js';
import type { SchedulerState } from './save.js';
import { BaseScheduler } from './scheduler.js';
import type { Untyped } from './types.js';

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
    return (this._current = this[REPEATS]() ? turns.cycle(call, this._current as T, 0) : turns.next(call));
  }
}

/** An actor of `Scheduler.Speed`. */
export interface SpeedActor {
  /** Turns per unit of time. At 0 the actor waits until it is removed and added again. */
  getSpeed: () => number;
}

function delayOf(call: string, actor: SpeedActor): number {
  if (typeof actor?.getSpeed !== 'function') refuseType(call, 'item', 'an object with getSpeed()', actor);
  const speed: unknown = actor.getSpeed();
  if (typeof speed === 'number' && speed > 0) return 1 / speed;
  // As in rot.js, a string of digits will do. Adding 0 makes -0 a speed of 0, not one of minus infinity.
  const delay = 1 / (Number(speed) + 0);
  if (Number.isNaN(delay)) refuseNumber(call, "the actor's speed, from getSpeed(),", 'a number', speed);
  return delay;
}

/** Each actor waits `1 / getSpeed()` between its turns. */
export class Speed<T extends SpeedActor = SpeedActor> extends BaseScheduler<T> {
  /** @internal */
  readonly [KIND] = 'Speed';

  /** Queues an actor. Its first turn comes after `time`, by default `1 / getSpeed()`. */
  add(item: T, repeat: boolean, time?: number): this {
    const delay = time === undefined ? delayOf('Scheduler.add', item) : (time ?? 0);
    requireTime('Scheduler.add', 'time', delay);
    return this[ENQUEUE](item, repeat, delay);
  }

  /** @internal */
  [STEP](call: string): T | null {
    const turns = this._queue[TURNS];
    if (this[REPEATS]()) {
      const actor = this._current as T;
      const delay = delayOf(call, actor);
      // getSpeed() may have removed it.
      if (this._current === actor) return (this._current = turns.cycle(call, actor, delay));
    }
    return (this._current = turns.next(call));
  }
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
    return this[ENQUEUE](item, repeat, this.#orDefault('Scheduler.add', time));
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
    return this;
  }

  /** @internal */
  [STEP](call: string): T | null {
    const turns = this._queue[TURNS];
    const repeats = this[REPEATS]();
    const next = repeats
      ? turns.cycle(call, this._current as T, this.#orDefault(call, this._duration))
      : turns.next(call);
    // rot.js hands a one-shot actor's duration on to the next actor.
    if (repeats || (this._current !== null && !turns.isExact(call))) this._duration = this._defaultDuration;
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

  #orDefault(call: string, time: number | undefined): number {
    const duration = time == null || time === 0 ? this._defaultDuration : time;
    requireTime(call, 'time', duration);
    return duration;
  }
}
