import { WATCH } from '../coroutines/watch.js';
import { throwAll } from '../runtime/errors.js';
import type { NativeCall } from '../runtime/native.js';
import { type Convert, NativeAdapter } from './adapters.js';
import type { TaskState } from './tasks.js';

/** One of the shipped jobs with its arguments. Add it to a `TaskManager`, or `run()` it. It may be used again. */
export class Job<Result = unknown> implements TaskState<Result> {
  /** True once it has its result. */
  complete = false;
  /** How much is done, out of `total`. */
  progress = 0;
  /** How much there may be to do. */
  total = 1;
  /** Anything that the game wants to find again in its listeners. */
  source: unknown;
  /** What it found or made. */
  declare result?: Result;
  private readonly name: string;
  private readonly call: NativeCall;
  private readonly convert: Convert<Result>;

  /** @internal Use `findPath()` and the like. */
  constructor(name: string, call: NativeCall, convert: Convert<Result>) {
    this.name = name;
    this.call = call;
    this.convert = convert;
  }

  /** Does the whole job now, with no budget, and gives its result. */
  run(): Result {
    const work = this.adapt(0);
    const errors: unknown[] = [];
    try {
      while (!work.complete) work.doNextItem();
    } catch (error) {
      errors.push(error);
    }
    work.close(errors);
    throwAll(errors, this.name);
    return work.result as Result;
  }

  /** @internal */
  adapt(queue: number): NativeAdapter {
    return new NativeAdapter(this, this.call, queue, this.convert);
  }

  /** @internal A coroutine has no budget to run it in. */
  [WATCH](): never {
    const job = `${this.name}(…)`;
    throw new TypeError(`yield: cannot wait for a job. Use yield tasks.add(${job}), or ${job}.run().`);
  }
}
