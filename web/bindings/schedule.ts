// One coroutine manager's half in C: src/coroutines. Coroutines are named by slot, and 0 is none.
import { type Held, releaseLoans, stageArguments } from '../runtime/arguments.js';
import { type Awaiter, swapCaller } from '../runtime/calls.js';
import { f64, i32, readString, u32 } from '../runtime/heap.js';
import { exportsOf } from '../runtime/module.js';
import type { NativeCall } from '../runtime/native.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../runtime/owner.js';
import { allocated, errorFor, throwOnFailure } from '../runtime/status.js';
import {
  TL_ERR_MEMORY,
  TL_MAX_COROUTINES,
  TL_SLOT_MASK,
  tl_coroutines,
  tl_description,
  tl_interval,
  tl_notice,
  tl_run_list,
  tl_tick_time,
} from './generated.js';

export {
  TL_CLOCK_FRAMES as FRAME_CLOCK,
  TL_CLOCK_REALTIME as REALTIME_CLOCK,
  TL_NOTICE_DUE as DUE,
  TL_NOTICE_ERROR as LONE_ERROR,
  TL_NOTICE_FAILED as FAILED,
  TL_NOTICE_MESSAGE as MESSAGE,
  TL_NOTICE_RETURNED as RETURNED,
  TL_NOTICE_STEP as STEP,
  TL_NOTICE_STOPPED as STOPPED,
} from './generated.js';

type NoticeListener = (kind: number, slot: number, number: number, steps: number, value: number) => void;

/** `tl_interval`. */
export interface Interval {
  period: number;
  rest: number;
}

export interface SlotDescription {
  slot: number;
  order: number;
  parent: number;
  isPaused: boolean;
  /** The clock that it waits on, if it waits for a tick at all. */
  clock: number | undefined;
  remaining: number;
  /** These five describe a C coroutine. */
  name: string;
  steps: number;
  joined: number;
  awaitsSignal: boolean;
  isPolling: boolean;
}

export class Schedule {
  private readonly wasm = exportsOf();
  private readonly tickTime = this.wasm.coroutines_tick_time();
  private readonly awaiter: Awaiter;
  /** The `tl_coroutines`, or 0 once it is destroyed. */
  pointer: number;
  /** How many calls that run C coroutines are under way. */
  depth = 0;

  /** With one phase, every wait ends in Update. */
  constructor(call: string, hasOnePhase: boolean, awaiter: Awaiter) {
    this.awaiter = awaiter;
    this.pointer = allocated(this.wasm.coroutines_create(hasOnePhase), call);
    freeWhenDropped(this, this.pointer, this.wasm.coroutines_destroy);
  }

  /** Afterwards only `size` and `takeNotices` may be used. */
  destroy(): void {
    if (!this.pointer) return;
    cancelFreeWhenDropped(this);
    this.wasm.coroutines_destroy(this.pointer);
    this.pointer = 0;
  }

  get size(): number {
    return this.pointer && u32[(this.pointer + tl_coroutines.live) >> 2];
  }

  add(parent: number, isGenerator: boolean, call: string): number {
    const slot = this.wasm.coroutines_add(this.pointer, parent, Number(isGenerator));
    if (slot) return slot;
    if (this.size < TL_MAX_COROUTINES) throw errorFor(TL_ERR_MEMORY, call);
    throw new RangeError(`${call}: the limit is ${TL_MAX_COROUTINES} coroutines in a manager`);
  }

  remove(slot: number): void {
    this.wasm.coroutines_remove(this.pointer, slot);
  }

  /** Makes it due once `duration` has passed, and at each tick of the clock's phase from then on. */
  wait(slot: number, clock: number, duration: number): void {
    if (!this.wasm.coroutines_wait(this.pointer, slot, clock, duration))
      throw errorFor(TL_ERR_MEMORY, 'yield');
  }

  /** Makes it due once the interval's rest has grown to a period. */
  waitInterval(slot: number, clock: number, interval: Interval): void {
    this.stageInterval(interval);
    if (!this.wasm.coroutines_wait_interval(this.pointer, slot, clock))
      throw errorFor(TL_ERR_MEMORY, 'yield');
  }

  /** In the tick that ends that wait: gives the whole periods that have passed, and sets the new rest. */
  countPeriods(slot: number, interval: Interval): number {
    const at = this.stageInterval(interval);
    const periods = this.wasm.coroutines_count_periods(this.pointer, slot);
    interval.rest = f64[(at + tl_interval.rest) >> 3];
    return periods;
  }

  private stageInterval({ period, rest }: Interval): number {
    const at = this.wasm.coroutines_staged_interval();
    f64[(at + tl_interval.period) >> 3] = period;
    f64[(at + tl_interval.rest) >> 3] = rest;
    return at;
  }

  unschedule(slot: number): void {
    this.wasm.coroutines_unschedule(this.pointer, slot);
  }

  /** Takes it and its descendants off the schedule for good. */
  halt(slot: number): void {
    this.wasm.coroutines_halt(this.pointer, slot);
  }

  setPaused(slot: number, isPaused: boolean): void {
    if (!this.wasm.coroutines_set_paused(this.pointer, slot, isPaused))
      throw errorFor(TL_ERR_MEMORY, 'Coroutine.resume');
  }

  /** By its own handle or an ancestor's. */
  isPaused(slot: number): boolean {
    return this.wasm.coroutines_is_paused(this.pointer, slot) !== 0;
  }

  /** C may have stopped it, or an ancestor, and have yet to say so. */
  isStopping(slot: number): boolean {
    return this.wasm.coroutines_is_stopping(this.pointer, slot) !== 0;
  }

  beginFrame(): void {
    this.wasm.coroutines_begin_frame(this.pointer);
  }

  beginTick(phase: number, delta: number, timeScale: number): void {
    f64[(this.tickTime + tl_tick_time.delta) >> 3] = delta;
    f64[(this.tickTime + tl_tick_time.time_scale) >> 3] = timeScale;
    this.wasm.coroutines_begin_tick(this.pointer, phase);
  }

  /** Runs the C coroutines that are due. True if it paused for a notice, and should be called again. */
  runNatives(): boolean {
    return this.runScripts(this.wasm.coroutines_run_due, 0) !== 0;
  }

  /** The tick's run list, for `dueCount` and `dueSlot`. */
  get dueList(): number {
    return i32[(this.pointer + tl_coroutines.walked) >> 2];
  }

  /** Where in the run list the generators begin, once the C coroutines have run. */
  get firstDueGenerator(): number {
    return i32[(this.pointer + tl_coroutines.cursor) >> 2];
  }

  endTick(): void {
    this.wasm.coroutines_end_tick(this.pointer);
  }

  /** Gives a slot its C function. The caller releases the loans when that has ended. */
  attach(
    slot: number,
    { definition, args, stackSize }: NativeCall,
    call: string,
    isRoot: boolean,
  ): Held[] | undefined {
    const loans = stageArguments(args, this.awaiter.refs, call, isRoot);
    if (this.wasm.coroutines_attach(this.pointer, slot, definition, args.length, stackSize)) return loans;
    releaseLoans(loans);
    throw errorFor(TL_ERR_MEMORY, call);
  }

  resumeNative(slot: number): void {
    this.runScripts(this.wasm.coroutines_resume, slot);
  }

  stopNative(slot: number): void {
    this.runScripts(this.wasm.coroutines_stop, slot);
  }

  private runScripts(run: (manager: number, slot: number) => unknown, slot: number): unknown {
    const outer = swapCaller(this.awaiter);
    this.depth++;
    try {
      return run(this.pointer, slot);
    } finally {
      this.depth--;
      swapCaller(outer);
    }
  }

  /** The children that a C coroutine waits for in `tl_join` or `tl_race`. */
  joinedBy(parent: number): number[] {
    const slots: number[] = [];
    for (let slot = 0; (slot = this.wasm.coroutines_next_joined(this.pointer, parent, slot));)
      slots.push(slot);
    return slots;
  }

  signal(slot: number, value: number): void {
    throwOnFailure(this.wasm.coroutines_signal(this.pointer, slot, value), 'Coroutine.signal');
  }

  /** Asks a C coroutine for a STEP notice at each of its waits. */
  observe(slot: number): void {
    this.wasm.coroutines_observe(this.pointer, slot);
  }

  takeNotices(listener: NoticeListener): void {
    while (this.pointer && u32[(this.pointer + tl_coroutines.notice_count) >> 2]) {
      const at = this.wasm.coroutines_take_notice(this.pointer);
      listener(
        i32[(at + tl_notice.kind) >> 2],
        i32[(at + tl_notice.slot) >> 2],
        i32[(at + tl_notice.number) >> 2],
        u32[(at + tl_notice.steps) >> 2],
        f64[(at + tl_notice.value) >> 3],
      );
    }
  }

  /** Nothing past the last slot; a free one has the order 0. */
  describe(slot: number): SlotDescription | undefined {
    const at = this.wasm.coroutines_describe(this.pointer, slot);
    if (!at) return undefined;
    const word = (field: tl_description): number => u32[(at + field) >> 2];
    const name = word(tl_description.name);
    return {
      slot,
      order: f64[(at + tl_description.order) >> 3],
      remaining: f64[(at + tl_description.remaining) >> 3],
      parent: word(tl_description.parent),
      isPaused: word(tl_description.is_paused) !== 0,
      clock: word(tl_description.is_scheduled) ? word(tl_description.clock) : undefined,
      name: name ? readString(name) : '',
      steps: word(tl_description.steps),
      joined: word(tl_description.joined),
      awaitsSignal: word(tl_description.awaits_signal) !== 0,
      isPolling: word(tl_description.is_polling) !== 0,
    };
  }

  /** Every live slot, in the order of starting. */
  describeAll(): SlotDescription[] {
    const live: SlotDescription[] = [];
    for (let slot = 1, found; this.size && (found = this.describe(slot)); slot++) {
      if (found.order) live.push(found);
    }
    return live.sort((a, b) => a.order - b.order);
  }
}

export function dueCount(list: number): number {
  return i32[(list + tl_run_list.sorted) >> 2];
}

/** 0 where one has left. The keys may move while the tick runs, so their address is read each time. */
export function dueSlot(list: number, index: number): number {
  const words = i32;
  return words[(words[(list + tl_run_list.keys) >> 2] >> 2) + 2 * index] & TL_SLOT_MASK;
}
