import { TL_MAX_TURNS } from '../bindings/generated.js';
import { isSame } from '../bindings/tickets.js';
import { refuseType, requireInteger } from '../runtime/checks.js';
import { REWINDER, type Rewinder } from '../runtime/rewinder.js';
import { EventQueue, requireTime } from './event-queue.js';
import {
  ENQUEUE,
  GET_STATE,
  KIND,
  PROGRESS,
  REPEATS,
  REPEAT_LIST,
  SET_STATE,
  STEP,
  TURNS,
  WAIT,
} from './internals.js';
import { RepeatList } from './repeat-list.js';
import { rewinderOfScheduler } from './rewinder.js';
import { type ActorId, type SchedulerSave, type SchedulerState, readSave, writeSave } from './save.js';
import type { QueueOptions, Untyped } from './types.js';

/** @internal How far an engine has got with the current actor's turn. A loaded one was under way when it was saved. */
export type TurnProgress = 'over' | 'under way' | 'loaded';

/** What the three schedulers share. They differ only in how long an actor waits for its next turn. */
export abstract class BaseScheduler<T = Untyped> {
  /** The coming turns. The actor whose turn it is now is not among them. */
  _queue: EventQueue<T>;
  /** The actor whose turn it is, or `null`. */
  _current: Untyped = null;
  /** @internal Its name in a save. */
  abstract readonly [KIND]: string;
  /** @internal */
  readonly [REPEAT_LIST] = new RepeatList<T>();
  /** @internal What `setTimeOf` has set for the current actor. */
  [WAIT]: number | undefined = undefined;
  /** @internal */
  [PROGRESS]: TurnProgress = 'over';

  constructor(options?: QueueOptions) {
    this._queue = new EventQueue(options);
  }

  /** The actors that are queued again after each turn. */
  get _repeat(): T[] {
    return this[REPEAT_LIST].items;
  }

  set _repeat(actors: T[]) {
    if (!Array.isArray(actors)) refuseType('Scheduler', '_repeat', 'an array', actors);
    this[REPEAT_LIST].items = actors;
  }

  /** Queues an actor, for one turn or, with `repeat`, until it is removed. */
  abstract add(item: T, repeat: boolean): this;

  /** The time that has passed. */
  getTime(): number {
    return this._queue[TURNS].time('Scheduler.getTime');
  }

  /** The time left until an actor's turn, or `undefined` if it is not queued. */
  getTimeOf(item: T): number | undefined {
    return this._queue[TURNS].delayOf('Scheduler.getTimeOf', item);
  }

  /**
   * Moves an actor's next turn to `time` from now, behind any others at that time. For the current actor, sets the wait
   * after this turn. Returns `false` for one that has no next turn.
   */
  setTimeOf(item: T, time: number): boolean {
    const call = 'Scheduler.setTimeOf';
    const turns = this._queue[TURNS];
    turns.address(call);
    requireTime(call, 'time', time);
    if (isSame(item, this._current) && this[REPEATS]()) this[WAIT] = time;
    else if (turns.remove(call, item)) turns.add(call, item, time);
    else return false;
    return true;
  }

  /** Removes every actor. Time stays as it is. */
  clear(): this {
    this._queue[TURNS].clear('Scheduler.clear');
    this._repeat = [];
    forgetCurrent(this);
    return this;
  }

  /** Removes an actor, and returns whether it was queued: `false` during its own turn. */
  remove(item: Untyped): boolean {
    const wasQueued = this._queue[TURNS].remove('Scheduler.remove', item as T);
    this[REPEAT_LIST].remove(item as T);
    if (isSame(item, this._current)) forgetCurrent(this);
    return wasQueued;
  }

  /** Ends the current turn, and gives the actor whose turn is next, or `null` if no turn will come. */
  next(): Untyped {
    const actor = this[STEP]('Scheduler.next');
    this[PROGRESS] = 'over';
    return actor;
  }

  /** What `count` calls of `next()` would give, if speeds stayed as they are. Changes nothing. */
  peek(count: number): (T | null)[] {
    const call = 'Scheduler.peek';
    requireInteger(call, 'count', count, 0, TL_MAX_TURNS);
    const state = this[GET_STATE](call);
    const progress = this[PROGRESS];
    try {
      return Array.from({ length: count }, () => this[STEP](call));
    } finally {
      this[SET_STATE](call, state);
      this[PROGRESS] = progress;
    }
  }

  /** The whole state as JSON-ready data. `idOf` names each actor by a string or a number of its own. */
  save<Id extends ActorId>(idOf: (actor: T) => Id): SchedulerSave<Id> {
    return writeSave(this[KIND], this[GET_STATE]('Scheduler.save'), idOf);
  }

  /** Replaces the whole state with a saved one. If the data or an actor is wrong, throws and changes nothing. */
  load<Id extends ActorId = Untyped>(
    data: SchedulerSave<Id>,
    actorOf: (id: Id) => T | null | undefined,
  ): this {
    this[SET_STATE]('Scheduler.load', readSave(this[KIND], data, actorOf));
    return this;
  }

  /** Frees the scheduler now. One that is simply dropped is freed when it is collected. */
  destroy(): void {
    this._queue.destroy();
    this._repeat = [];
    forgetCurrent(this);
  }

  /** @internal */
  [REWINDER](): Rewinder {
    return rewinderOfScheduler(this);
  }

  /** @internal */
  [ENQUEUE](item: T, repeat: boolean, delay: number): this {
    const turns = this._queue[TURNS];
    const ticket = turns.nextTicket;
    turns.add('Scheduler.add', item, delay);
    if (repeat) this[REPEAT_LIST].add(item, ticket);
    return this;
  }

  /** @internal Whether the actor whose turn it is gets another. */
  [REPEATS](): boolean {
    const actor = this._current as T | null;
    return actor !== null && this[REPEAT_LIST].has(actor, this._queue[TURNS].nextTicket);
  }

  /** @internal `next()`, out of reach of a game's override, whose side effects `peek` must not have. */
  abstract [STEP](call: string): T | null;

  /** @internal */
  [GET_STATE](call: string): SchedulerState<T> {
    const current = this._current as T | null;
    return {
      ...this._queue[TURNS].state(call),
      current,
      isInTurn: current !== null && this[PROGRESS] !== 'over',
      wait: this[WAIT],
      repeat: this._repeat,
      durations: [],
      turnTime: 1,
    };
  }

  /** @internal */
  [SET_STATE](call: string, state: SchedulerState<T>): void {
    this._queue[TURNS].setState(call, state);
    this._current = state.current;
    this[PROGRESS] = state.isInTurn ? 'loaded' : 'over';
    this[WAIT] = state.wait;
    this._repeat = state.repeat;
  }
}

function forgetCurrent(scheduler: BaseScheduler): void {
  scheduler._current = null;
  scheduler[PROGRESS] = 'over';
  scheduler[WAIT] = undefined;
}

/** @internal */
export function isDestroyedScheduler(scheduler: unknown): boolean {
  return scheduler instanceof BaseScheduler && scheduler._queue[TURNS].isDestroyed;
}
