// The task queue of src/jobs/queue.h.
import { requireFinite } from '../runtime/checks.js';
import { u32 } from '../runtime/heap.js';
import { readClock } from '../runtime/job-clock.js';
import { exportsOf } from '../runtime/module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../runtime/owner.js';
import { allocated } from '../runtime/status.js';
import { tl_budget, tl_task, tl_tasks } from './generated.js';

/** The word of `tl_task` that holds its index in `items`. */
const TAG = tl_task.tag / 4;
const CLOCK_READING = tl_tasks.budget + tl_budget.reading;

/** Orders the host's items. Each is known by a slot, which is never 0. */
export class TaskQueue<Item> {
  readonly address: number;
  private readonly wasm = exportsOf();
  /** Not a Map, whose discarded tables would keep finished tasks' results alive until a full collection. */
  private readonly items: (Item | undefined)[] = [];
  private readonly vacant: number[] = [];

  /** Unless `isPaced`, the clock is read after every step and at every checkpoint. */
  constructor(isFair: boolean, isPaced: boolean, call: string) {
    this.address = allocated(this.wasm.tasks_create(isFair, isPaced), call);
    freeWhenDropped(this, this.address, this.wasm.tasks_destroy);
  }

  get size(): number {
    return this.items.length - this.vacant.length;
  }

  /** How many steps may run before the next reading of the clock. */
  get stride(): number {
    return this.wasm.tasks_stride(this.address);
  }

  /** The item that is first in line. */
  get first(): Item | undefined {
    return this.size > 0 ? this.itemAt(this.wasm.tasks_first(this.address)) : undefined;
  }

  add(item: Item, priority: number, call: string): number {
    const slot = allocated(this.wasm.tasks_add(this.address, priority), call);
    const index = this.vacant.pop() ?? this.items.length;
    this.items[index] = item;
    u32[(slot >>> 2) + TAG] = index;
    return slot;
  }

  remove(slot: number): void {
    const index = u32[(slot >>> 2) + TAG];
    this.items[index] = undefined;
    this.vacant.push(index);
    this.wasm.tasks_remove(this.address, slot);
  }

  /** Begins a tick, and gives the item to run. */
  begin(budgetMs: number): Item | undefined {
    readClock(this.address + CLOCK_READING);
    return this.itemAt(this.wasm.tasks_begin(this.address, budgetMs));
  }

  /** Gives the item to run next, unless the tick is over. */
  next(): Item | undefined {
    readClock(this.address + CLOCK_READING);
    return this.itemAt(this.wasm.tasks_next(this.address));
  }

  /** Call it once. */
  destroy(): void {
    cancelFreeWhenDropped(this);
    this.wasm.tasks_destroy(this.address);
  }

  private itemAt(slot: number): Item | undefined {
    return slot ? this.items[u32[(slot >>> 2) + TAG]] : undefined;
  }
}

/** A game's clock may call back into the module, so at a checkpoint it runs on the main stack. */
export function guardedClock(now: () => number): () => number {
  const wasm = exportsOf();
  return () => {
    const state = wasm.step_out();
    const time = now();
    wasm.reenter(state);
    requireFinite('TaskManager', 'the result of now()', time);
    return time;
  };
}
