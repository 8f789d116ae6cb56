// Makes tasks of generators and C functions.
import { type RunningGenerator, closeGenerator } from '../coroutines/generators.js';
import type { NumberArray } from '../runtime/arguments.js';
import { isPromiseLike } from '../runtime/checks.js';
import { JobRun } from '../bindings/jobs.js';
import type { NativeCall } from '../runtime/native.js';
import type { Task, TaskState } from './tasks.js';

/** Makes a job's result of the array that it gave and the number that it returned. */
export type Convert<Result> = (array: NumberArray, value: number) => Result;

/** @internal Listeners get the very thing that the game added, so an adapter shows its state there too. */
export abstract class Adapter implements Task {
  complete = false;
  progress = 0;
  total = 1;
  result: unknown;
  /** The last step ended in a way that calls for a reading of the clock. */
  isOutOfTime = false;
  private readonly shown: TaskState;

  constructor(subject: object) {
    this.shown = (Object.isExtensible(subject) ? subject : {}) as TaskState;
    Object.assign(this.shown, { complete: false, progress: 0, total: 1, result: undefined });
  }

  /** Is called as it joins a queue. If it throws, it does not. */
  admit?(caller: string): void;

  abstract doNextItem(): void;

  /** Ends the work where it stands, and adds what its clean-up throws to `errors`. */
  abstract close(errors: unknown[]): void;

  protected report(progress: number, total: number): void {
    this.shown.progress = this.progress = progress;
    this.shown.total = this.total = total;
  }

  protected finish(result: unknown): void {
    this.report(this.total, this.total);
    this.shown.result = this.result = result;
    this.shown.complete = this.complete = true;
  }
}

/** @internal */
export class GeneratorAdapter extends Adapter {
  private readonly generator: RunningGenerator;

  constructor(generator: RunningGenerator) {
    super(generator);
    this.generator = generator;
  }

  doNextItem(): void {
    const { value, done } = this.generator.next();
    if (done) this.finish(value);
    else if (isPromiseLike(value))
      throw new TypeError(
        'yield: a task cannot wait for a promise. Wait in a coroutine, and add the task from there.',
      );
    else if (typeof value === 'number' && value >= 0 && value <= 1) this.report(value, 1);
  }

  close(errors: unknown[]): void {
    try {
      if (!this.complete) closeGenerator(this.generator);
    } catch (error) {
      errors.push(error);
    }
  }
}

/** @internal */
export class NativeAdapter extends Adapter {
  private readonly call: NativeCall;
  private readonly queue: number;
  private readonly convert: Convert<unknown> | undefined;
  private run: JobRun | undefined;

  /** With no queue, it is not sliced. */
  constructor(subject: object, call: NativeCall, queue: number, convert?: Convert<unknown>) {
    super(subject);
    this.call = call;
    this.queue = queue;
    this.convert = convert;
  }

  /** A shipped job copies its grid only when its turn comes, so that a thousand can wait at little cost. */
  override admit(caller: string): void {
    if (this.convert) return;
    this.run = new JobRun(this.call, caller);
    this.run.outliveCall();
  }

  doNextItem(): void {
    const run = (this.run ??= new JobRun(this.call, 'TaskManager'));
    this.isOutOfTime = !run.step(this.queue);
    if (run.total > 0) this.report(run.done, run.total);
    const { array, isFinished } = run;
    if (!isFinished) run.outliveCall();
    else this.finish(array && this.convert ? this.convert(array, run.value) : (array ?? run.value));
  }

  close(errors: unknown[]): void {
    this.run?.close(errors);
    this.run = undefined;
  }
}
