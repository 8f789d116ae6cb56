import { requireInteger } from '../runtime/checks.js';
import { MAX_TURNS, isSame } from '../bindings/turns.js';
import { EventQueue } from './event-queue.js';
import { ENQUEUE, GET_STATE, KIND, REPEATS, SET_STATE, STEP, TURNS } from './internals.js';
import { RepeatIndex } from './repeat-index.js';
import { type ActorId, type SchedulerSave, type SchedulerState, readSave, writeSave } from './save.js';
import type { QueueOptions, Untyped } from './types.js';

/** What the three schedulers share. They differ only in how long an actor waits for its next turn. */
export abstract class BaseScheduler<T = Untyped> {
  /** The coming turns. The actor whose turn it is now is not among them. */
  _queue: EventQueue<T>;
  /** The actors that are queued again after each turn. */
  _repeat: T[] = [];
  /** The actor whose turn it is, or `null`. */
  _current: Untyped = null;
  /** @internal Its name in a save. */
  abstract readonly [KIND]: string;
  readonly #repeating = new RepeatIndex<T>();

  constructor(options?: QueueOptions) {
    this._queue = new EventQueue(options);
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

  /** Removes every actor. Time stays as it is. */
  clear(): this {
    this._queue[TURNS].clear('Scheduler.clear');
    this._repeat = [];
    this._current = null;
    return this;
  }

  /** Removes an actor, and returns whether it was queued: `false` during its own turn. */
  remove(item: Untyped): boolean {
    const wasQueued = this._queue[TURNS].remove('Scheduler.remove', item as T);
    this.#repeating.remove(this._repeat, item as T);
    if (isSame(item, this._current)) this._current = null;
    return wasQueued;
  }

  /** Ends the current turn, and gives the actor whose turn is next, or `null` if no turn will come. */
  next(): Untyped {
    return this[STEP]('Scheduler.next');
  }

  /** What `count` calls of `next()` would give, if speeds stayed as they are. Changes nothing. */
  peek(count: number): (T | null)[] {
    const call = 'Scheduler.peek';
    requireInteger(call, 'count', count, 0, MAX_TURNS);
    const state = this[GET_STATE](call);
    try {
      return Array.from({ length: count }, () => this[STEP](call));
    } finally {
      this[SET_STATE](call, state);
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
    this._current = null;
  }

  /** @internal */
  [ENQUEUE](item: T, repeat: boolean, delay: number): this {
    const turns = this._queue[TURNS];
    const ticket = turns.nextTicket;
    turns.add('Scheduler.add', item, delay);
    if (repeat) this.#repeating.add(this._repeat, item, ticket);
    return this;
  }

  /** @internal Whether the actor whose turn it is gets another. */
  [REPEATS](): boolean {
    const actor = this._current as T | null;
    return actor !== null && this.#repeating.has(this._repeat, actor, this._queue[TURNS].nextTicket);
  }

  /** @internal `next()`, out of reach of a game's override, whose side effects `peek` must not have. */
  abstract [STEP](call: string): T | null;

  /** @internal */
  [GET_STATE](call: string): SchedulerState<T> {
    const current = this._current as T | null;
    return { ...this._queue[TURNS].state(call), current, repeat: this._repeat, durations: [] };
  }

  /** @internal */
  [SET_STATE](call: string, state: SchedulerState<T>): void {
    this._queue[TURNS].setState(call, state);
    this._current = state.current;
    this._repeat = state.repeat;
  }
}

/** @internal */
export function isDestroyedScheduler(scheduler: unknown): boolean {
  return scheduler instanceof BaseScheduler && scheduler._queue[TURNS].isDestroyed;
}
