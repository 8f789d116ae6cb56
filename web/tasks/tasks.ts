// What a task is, and the plain ones that we ship.
import { isObject, refuseType, requireFunction, requireInteger } from '../runtime/checks.js';

// Symbols, so that a game's subclass may use any name.
const FN = /* @__PURE__ */ Symbol('fn');
const ITEMS = /* @__PURE__ */ Symbol('items');

/** What listeners can read on any task. The manager writes these onto a generator, a `native(…)` or a job. */
export interface TaskState<Result = unknown> {
  /** True once no step is left. */
  complete: boolean;
  /** How much is done, out of `total`. */
  progress: number;
  /** How much there is to do, in any unit. */
  total: number;
  /** Anything that the game wants to find again in its listeners. */
  source?: unknown;
  /** What the handle's `done` gives. */
  result?: Result;
}

/** Work cut into steps. */
export interface Task<Result = unknown> extends Readonly<TaskState<Result>> {
  /** Does one short step. It is not called once `complete` is true. */
  doNextItem(): void;
}

/** A task that does nothing, and so completes when the queue reaches it. */
export class MarkerTask<Source = unknown> implements Task {
  /** True once no step is left. Set it to end the task early. */
  complete = false;
  /** The number of steps done. */
  progress = 0;
  /** The number of steps in all. */
  total = 1;
  /** Anything that the game wants to find again in its listeners. */
  source: Source;
  /** What the handle's `done` gives. */
  declare result?: unknown;

  constructor(source?: Source) {
    this.source = source as Source;
  }

  /** Does one step. */
  doNextItem(): void {
    if (++this.progress >= this.total) this.complete = true;
  }
}

/** Calls `fn(index)`, with the task as `this`, for each index from 0 to `count` − 1. */
export class RepeatTask<Source = unknown> implements Task {
  /** True once no step is left. Set it to end the task early. */
  complete: boolean;
  /** The number of steps done. */
  progress = 0;
  /** The number of steps in all. */
  total: number;
  /** Anything that the game wants to find again in its listeners. */
  source: Source;
  /** What the handle's `done` gives. */
  declare result?: unknown;
  private readonly [FN]: (this: RepeatTask<Source>, index: number) => unknown;

  constructor(count: number, fn: (this: RepeatTask<Source>, index: number) => unknown, source?: Source) {
    requireInteger('RepeatTask', 'count', count, 0, Number.MAX_SAFE_INTEGER);
    requireFunction('RepeatTask', 'fn', fn);
    this.complete = count === 0;
    this.total = count;
    this.source = source as Source;
    this[FN] = fn;
  }

  /** Does one step. */
  doNextItem(): void {
    this[FN](this.progress);
    if (++this.progress >= this.total) this.complete = true;
  }
}

/** Calls `fn(item, index)`, with the task as `this`, for each item. Items added to the array meanwhile count too. */
export class LoopTask<Item = unknown, Source = unknown> implements Task {
  /** True once no step is left. Set it to end the task early. */
  complete = false;
  /** The number of items done. */
  progress = 0;
  /** The number of items in all. */
  total: number;
  /** Anything that the game wants to find again in its listeners. */
  source: Source;
  /** What the handle's `done` gives. */
  declare result?: unknown;
  private readonly [ITEMS]: ArrayLike<Item>;
  private readonly [FN]: (this: LoopTask<Item, Source>, item: Item, index: number) => unknown;

  constructor(
    items: ArrayLike<Item> | Iterable<Item>,
    fn: (this: LoopTask<Item, Source>, item: Item, index: number) => unknown,
    source?: Source,
  ) {
    const isList = isObject(items) && Number.isInteger((items as ArrayLike<Item>).length);
    if (!isList && !(isObject(items) && Symbol.iterator in items)) {
      refuseType('LoopTask', 'items', 'an array or another iterable', items);
    }
    requireFunction('LoopTask', 'fn', fn);
    this[ITEMS] = isList ? (items as ArrayLike<Item>) : Array.from(items);
    this[FN] = fn;
    this.total = this[ITEMS].length;
    this.complete = this.total === 0;
    this.source = source as Source;
  }

  /** Does one step. */
  doNextItem(): void {
    const items = this[ITEMS];
    if (this.progress < items.length) {
      this[FN](items[this.progress], this.progress);
      this.progress++;
    }
    this.total = items.length;
    if (this.progress >= this.total) this.complete = true;
  }
}
