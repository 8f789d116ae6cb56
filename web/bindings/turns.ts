// A `tl_turn_queue` (src/turns/queue.h) of JavaScript values. C knows each queued value by a ticket.
import { refuseDestroyed } from '../runtime/checks.js';
import { f64, u32 } from '../runtime/heap.js';
import { exportsOf } from '../runtime/module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../runtime/owner.js';
import { allocated, errorFor } from '../runtime/status.js';
import { type Exports, TL_ERR_FULL, TL_MAX_TURNS, TL_NO_TURN, TL_OK, tl_turn_queue } from './generated.js';
import { Tickets, isSame } from './tickets.js';

// The queue's fields, counted in doubles and then in 32-bit words.
const TIME = tl_turn_queue.time / 8;
const LAST_ORDER = tl_turn_queue.last_order / 8;
const DELAYS = tl_turn_queue.delays / 4;
const ORDERS = tl_turn_queue.orders / 4;
const TICKETS = tl_turn_queue.items / 4;
const PLACES = tl_turn_queue.places / 4;
const COUNT = tl_turn_queue.count / 4;
const IS_EXACT = tl_turn_queue.is_exact / 4;

/** As a signed number, which is how it comes back. */
const NO_TURN = TL_NO_TURN | 0;

/** A queue no longer than this is searched from end to end. */
const SHORT_QUEUE = 64;

/** All that a queue holds. The three lists run in step, in the order of the heap. */
export interface QueueState<T> {
  time: number;
  exact: boolean;
  items: T[];
  delays: number[];
  orders: number[];
}

let wasm: Exports;

function refuse(status: number, call: string): never {
  if (status !== TL_ERR_FULL) throw errorFor(status, call);
  throw new RangeError(`${call}: the limit of ${TL_MAX_TURNS} queued turns has been reached`);
}

/** Methods take the name of the public call, for their errors. Delays must not be NaN. */
export class TurnQueue<T> {
  private pointer: number;
  private tickets = new Tickets<T>([]);
  /** Stands for the queue in the registry. Unlike `this`, it is itself when reached through a proxy. */
  private readonly owner = Object.freeze({});

  constructor(call: string, exact: boolean) {
    wasm = exportsOf();
    this.pointer = allocated(wasm.turns_create(exact), call);
    freeWhenDropped(this.owner, this.pointer, wasm.turns_destroy);
  }

  get isDestroyed(): boolean {
    return this.pointer === 0;
  }

  /** The ticket that the next turn added will get. An item keeps its own from one `cycle` to the next. */
  get nextTicket(): number {
    return this.tickets.spare;
  }

  /** Throws if the queue has been destroyed. */
  address(call: string): number {
    return this.pointer || refuseDestroyed(call, call.startsWith('Scheduler') ? 'scheduler' : 'queue');
  }

  isExact(call: string): boolean {
    return u32[(this.address(call) >> 2) + IS_EXACT] !== 0;
  }

  time(call: string): number {
    return f64[(this.address(call) >> 3) + TIME];
  }

  setTime(call: string, time: number): void {
    f64[(this.address(call) >> 3) + TIME] = time;
  }

  add(call: string, item: T, delay: number): void {
    const status = NO_TURN - wasm.turns_step(this.address(call), this.tickets.spare, delay, 0);
    if (status !== TL_OK) refuse(status, call);
    this.tickets.issue(item);
  }

  next(call: string): T | null {
    const ticket = wasm.turns_step(this.address(call), NO_TURN, 0, 1);
    return ticket === NO_TURN ? null : this.tickets.redeem(ticket);
  }

  /** `add`, then `next`. */
  cycle(call: string, item: T, delay: number): T | null {
    const ticket = wasm.turns_step(this.address(call), this.tickets.spare, delay, 1);
    if (ticket < 0) {
      if (ticket !== NO_TURN) refuse(NO_TURN - ticket, call);
      this.tickets.issue(item);
      return null;
    }
    return this.tickets.swap(item, ticket);
  }

  delayOf(call: string, item: T): number | undefined {
    const fields = this.address(call) >> 2;
    const index = this.find(fields, item, 1);
    return index < 0 ? undefined : f64[(u32[fields + DELAYS] >> 3) + index];
  }

  remove(call: string, item: T): boolean {
    const fields = this.address(call) >> 2;
    const index = this.find(fields, item, -1);
    this.tickets.releaseSpare();
    if (index < 0) return false;
    this.tickets.redeem(u32[(u32[fields + TICKETS] >> 2) + index]);
    wasm.turns_remove_at(this.pointer, index);
    return true;
  }

  clear(call: string): void {
    this.setState(call, {
      time: this.time(call),
      exact: this.isExact(call),
      items: [],
      delays: [],
      orders: [],
    });
  }

  state(call: string): QueueState<T> {
    const fields = this.address(call) >> 2;
    const column = (view: Float64Array | Uint32Array, field: number): number[] => {
      const start = u32[fields + field] / view.BYTES_PER_ELEMENT;
      return Array.from(view.subarray(start, start + u32[fields + COUNT]));
    };
    return {
      time: this.time(call),
      exact: this.isExact(call),
      items: column(u32, TICKETS).map((ticket) => this.tickets.itemOf(ticket)),
      delays: column(f64, DELAYS),
      orders: column(f64, ORDERS),
    };
  }

  /** Changes nothing if it fails, and cannot fail for a state that this queue has had. */
  setState(call: string, { time, exact, items, delays, orders }: QueueState<T>): void {
    const status = wasm.turns_reserve(this.address(call), items.length);
    if (status !== TL_OK) refuse(status, call);
    const fields = this.pointer >> 2;
    this.setTime(call, time);
    f64[(this.pointer >> 3) + LAST_ORDER] = orders.reduce((a, b) => Math.max(a, b), 0);
    f64.set(delays, u32[fields + DELAYS] >> 3);
    f64.set(orders, u32[fields + ORDERS] >> 3);
    u32.set([...items.keys()], u32[fields + TICKETS] >> 2);
    u32[fields + COUNT] = items.length;
    u32[fields + IS_EXACT] = Number(exact);
    this.tickets = new Tickets(items);
  }

  destroy(): void {
    cancelFreeWhenDropped(this.owner);
    wasm.turns_destroy(this.pointer);
    this.pointer = 0;
    this.tickets = new Tickets<T>([]);
  }

  /** The item's place in the heap, or -1. Of several, rot.js reports the first and removes the last. */
  private find(fields: number, item: T, direction: 1 | -1): number {
    const count = u32[fields + COUNT];
    // With no memory to track places, a search still works.
    const isTracked =
      this.tickets.isIndexed || (count > SHORT_QUEUE && wasm.turns_track_places(this.pointer) === TL_OK);
    if (!isTracked) return this.search(fields, item, direction);

    const tickets = this.tickets.ticketsOf(item);
    const places = u32[fields + PLACES] >> 2;
    if (typeof tickets !== 'object') return tickets === undefined ? -1 : u32[places + tickets];
    // A search soon meets one of so many.
    if (tickets.size ** 2 > count) return this.search(fields, item, direction);
    const found = Array.from(tickets, (ticket) => u32[places + ticket]);
    return direction > 0 ? Math.min(...found) : Math.max(...found);
  }

  private search(fields: number, item: T, direction: 1 | -1): number {
    const count = u32[fields + COUNT];
    const tickets = u32[fields + TICKETS] >> 2;
    for (let index = direction > 0 ? 0 : count - 1; index >= 0 && index < count; index += direction) {
      if (isSame(this.tickets.itemOf(u32[tickets + index]), item)) return index;
    }
    return -1;
  }
}
