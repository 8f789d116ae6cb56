// Saves, loads and hashes the C coroutines of one manager: src/coroutines/marks.h and digest.h.
import { u32, u8 } from '../runtime/heap.js';
import { Copier } from '../runtime/memory-marks.js';
import { exportsOf } from '../runtime/module.js';
import { allocated } from '../runtime/status.js';
import {
  TL_SPAN_OF_ARGUMENT,
  TL_SPAN_OF_DEFERRED,
  TL_SPAN_OF_LOCALS,
  TL_SPAN_OF_MEMORY,
  TL_SPAN_OF_STACK,
  tl_coroutines,
  tl_digest,
  tl_mark,
} from './generated.js';
import type { Schedule } from './schedule.js';

const HASH_BYTES = 8;

export class ScheduleMarks {
  readonly copier = new Copier();
  private readonly wasm = exportsOf();
  private readonly schedule: Schedule;

  constructor(schedule: Schedule, call: string) {
    this.schedule = schedule;
    allocated(this.wasm.marks_track(schedule.pointer), call);
  }

  save(call: string): Uint8Array<ArrayBuffer> {
    allocated(this.wasm.marks_save(this.schedule.pointer), call);
    return this.copier.copy(this.staged(tl_mark.bytes), this.staged(tl_mark.size));
  }

  reserve(call: string): void {
    allocated(this.wasm.marks_reserve(this.schedule.pointer), call);
  }

  leaveAwait(slot: number): void {
    this.wasm.marks_leave_await(this.schedule.pointer, slot);
  }

  load(bytes: Uint8Array): void {
    u8.set(bytes, this.staged(tl_mark.bytes));
    this.wasm.marks_load(this.schedule.pointer);
  }

  digestClocks(): bigint {
    return BigInt.asUintN(64, this.wasm.digest_manager(this.schedule.pointer));
  }

  /** Hashes of the coroutine in a slot and the children that it started. */
  digestFamily(slot: number, refWord: number, call: string): Record<string, bigint> {
    const digest = allocated(this.wasm.digest_family(this.schedule.pointer, slot, refWord), call);
    const [waits, ...spans] = new BigUint64Array(
      u8.buffer,
      digest + tl_digest.waits,
      tl_digest.SIZE / HASH_BYTES,
    );
    return {
      arguments: spans[TL_SPAN_OF_ARGUMENT],
      wait: waits,
      tl_alloc: spans[TL_SPAN_OF_MEMORY],
      stack: spans[TL_SPAN_OF_STACK],
      locals: spans[TL_SPAN_OF_LOCALS],
      deferred: spans[TL_SPAN_OF_DEFERRED],
    };
  }

  private staged(field: tl_mark): number {
    return u32[(u32[(this.schedule.pointer + tl_coroutines.mark) >>> 2] + field) >>> 2];
  }
}
