import { refuseNumber, requireBoolean, requireFinite, requireObject } from '../runtime/checks.js';
import { TurnQueue } from '../bindings/turns.js';
import { TURNS } from './internals.js';
import type { QueueOptions, Untyped } from './types.js';

/** @internal Negative and infinite times are legal. */
export function requireTime(call: string, name: string, time: unknown): asserts time is number {
  if (typeof time !== 'number' || Number.isNaN(time)) refuseNumber(call, name, 'a number', time);
}

/** Events in order of time, as rot.js's `EventQueue`. Events are any values, compared by identity. */
export class EventQueue<T = Untyped> {
  /** @internal */
  readonly [TURNS]: TurnQueue<T>;

  constructor(options: QueueOptions = {}) {
    requireObject('tickloom/rot', 'options', options);
    const { exact = false } = options;
    requireBoolean('tickloom/rot', 'options.exact', exact);
    this[TURNS] = new TurnQueue('EventQueue', exact);
  }

  /** The same as `getTime()`. */
  get _time(): number {
    return this.getTime();
  }

  set _time(time: number) {
    requireFinite('EventQueue', '_time', time);
    this[TURNS].setTime('EventQueue._time', time);
  }

  /** A copy of the queued events, as rot.js lays them out: `{ heap: [{ key, timestamp, value }], len() }`. */
  get _events(): Untyped {
    const { items, delays, orders } = this[TURNS].state('EventQueue._events');
    const heap = items.map((value, i) => ({ key: delays[i], timestamp: orders[i], value }));
    return { heap, len: () => heap.length };
  }

  /** The time that has passed. */
  getTime(): number {
    return this[TURNS].time('EventQueue.getTime');
  }

  /** Removes every event. Time stays as it is. */
  clear(): this {
    this[TURNS].clear('EventQueue.clear');
    return this;
  }

  /** Queues an event for `time` from now. Equal times go in the order they were added, and none means 0. */
  add(event: T, time?: number): void {
    const delay = time ?? 0;
    requireTime('EventQueue.add', 'time', delay);
    this[TURNS].add('EventQueue.add', event, delay);
  }

  /** Takes the first event and advances time to it. Gives `null` if there is none short of `Infinity`. */
  get(): T | null {
    return this[TURNS].next('EventQueue.get');
  }

  /** The time left until an event, or `undefined` if it is not queued. */
  getEventTime(event: T): number | undefined {
    return this[TURNS].delayOf('EventQueue.getEventTime', event);
  }

  /** Removes an event once, and returns whether it was queued. */
  remove(event: T): boolean {
    return this[TURNS].remove('EventQueue.remove', event);
  }

  /** Frees the queue now. One that is simply dropped is freed when it is collected. */
  destroy(): void {
    this[TURNS].destroy();
  }
}
