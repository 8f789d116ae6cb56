// One run of a C function as a task: src/jobs/job.h.
import {
  ARRAY_TYPES,
  type Held,
  type NumberArray,
  releaseLoans,
  stageArguments,
} from '../runtime/arguments.js';
import { type Caller, swapCaller } from '../runtime/calls.js';
import { takeError } from '../runtime/caught.js';
import { f64, u32, u8 } from '../runtime/heap.js';
import { exportsOf } from '../runtime/module.js';
import type { NativeCall } from '../runtime/native.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../runtime/owner.js';
import { Refs } from '../runtime/refs.js';
import { allocated } from '../runtime/status.js';
import { TL_JOB_RETURNED, TL_JOB_YIELDED, tl_job_report } from './generated.js';

// The report's fields, counted in doubles and then in 32-bit words.
const DONE = tl_job_report.done / 8;
const TOTAL = tl_job_report.total / 8;
const VALUE = tl_job_report.value / 8;
const STATE = tl_job_report.state / 4;
const KIND = tl_job_report.kind / 4;
const BYTES = tl_job_report.bytes / 4;
const ELEMENTS = tl_job_report.elements / 4;

/** A large result leaves the module in several steps, so that it too keeps to the budget. */
const BYTES_PER_STEP = 1 << 15;

/** Made apart from the run, which it must not keep alive. The loans outlast the job's deferred calls. */
function destroyer(caller: Caller, loans: Held[] | undefined): (job: number, errors?: unknown[]) => void {
  return (job, errors = []) => {
    const wasm = exportsOf();
    const outer = swapCaller(caller);
    for (let error; (error = wasm.job_destroy(job));) errors.push(takeError(error));
    swapCaller(outer);
    releaseLoans(loans);
  };
}

export class JobRun {
  isFinished = false;
  /** The result, if the job gave an array. */
  array: NumberArray | undefined;
  private readonly wasm = exportsOf();
  private readonly caller: Caller = { refs: new Refs() };
  private readonly job: number;
  private readonly report: number;
  private readonly destroy: ReturnType<typeof destroyer>;
  private copiedBytes = 0;
  private isRegistered = false;

  constructor({ definition, stackSize, args }: NativeCall, call: string) {
    const loans = stageArguments(args, this.caller.refs, call);
    this.job = this.wasm.job_create(definition, stackSize, args.length);
    if (!this.job) releaseLoans(loans);
    this.report = this.wasm.job_report(allocated(this.job, call)) >>> 2;
    this.destroy = destroyer(this.caller, loans);
  }

  /** Has the job freed if the game drops it. Most end in their first step, and spare the collector this. */
  outliveCall(): void {
    if (!this.isRegistered) freeWhenDropped(this, this.job, this.destroy);
    this.isRegistered = true;
  }

  get done(): number {
    return f64[this.report / 2 + DONE];
  }

  get total(): number {
    return f64[this.report / 2 + TOTAL];
  }

  /** What the C function returned. */
  get value(): number {
    return f64[this.report / 2 + VALUE];
  }

  /** Throws the job's error. Gives false if a checkpoint found the time spent. With no queue, none does. */
  step(queue: number): boolean {
    const report = this.report;
    if (u32[report + STATE] !== TL_JOB_RETURNED) {
      const outer = swapCaller(this.caller);
      const error = this.wasm.job_step(this.job, queue);
      swapCaller(outer);
      if (error) throw takeError(error);
      if (u32[report + STATE] !== TL_JOB_RETURNED) return u32[report + STATE] === TL_JOB_YIELDED;
    }

    const bytes = u32[report + BYTES];
    if (u32[report + KIND]) {
      const start = this.copiedBytes;
      const elements = u32[report + ELEMENTS];
      const type = ARRAY_TYPES[u32[report + KIND] - 1];
      this.copiedBytes = queue ? Math.min(bytes, start + BYTES_PER_STEP) : bytes;
      if (this.copiedBytes - start === bytes) {
        // A slice is not cleared before it is written.
        this.array = new type(u8.slice(elements, elements + bytes).buffer);
      } else {
        this.array ??= new type(bytes / type.BYTES_PER_ELEMENT);
        new Uint8Array(this.array.buffer).set(
          u8.subarray(elements + start, elements + this.copiedBytes),
          start,
        );
      }
    }
    this.isFinished = this.copiedBytes === bytes;
    return false;
  }

  /** Runs the job's deferred calls, adding what they throw to `errors`, and frees it. Call it once. */
  close(errors: unknown[]): void {
    // The registry makes this object old, and its array should be free to die young.
    this.array = undefined;
    if (this.isRegistered) cancelFreeWhenDropped(this);
    this.destroy(this.job, errors);
  }
}
