import { type ErrorSource, type Reject, WATCH, type Watch } from '../coroutines/watch.js';
import type { Adapter } from './adapters.js';
import type { Task, TaskState } from './tasks.js';

type Waiter = [resolve: (result: unknown) => void, reject: Reject];

/** @internal A task's place in a manager. */
export class Entry {
  /** What the game added. */
  readonly task: TaskState;
  /** What takes the steps: the task, or its adapter. */
  readonly work: Task;
  readonly adapter: Adapter | undefined;
  /** 0 unless it is in the queue. */
  slot = 0;
  isCompleted = false;
  /** The coroutines that wait for it. */
  waiters: Set<Waiter> | undefined;
  promiseWaiter: Waiter | undefined;
  private outcome: unknown;
  private isFailed: boolean | undefined;

  constructor(task: object, adapter: Adapter | undefined) {
    this.task = task as TaskState;
    this.work = adapter ?? (task as Task);
    this.adapter = adapter;
  }

  /** Vue and its like put no proxy around an object with a tag, and this one is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'Entry';
  }

  /** False if it has yet to be settled. */
  tell(waiter: Waiter, failure?: ErrorSource): boolean {
    if (this.isFailed === undefined) return false;
    waiter[this.isFailed ? 1 : 0](this.outcome, failure);
    return true;
  }

  settle(result: unknown, failure?: ErrorSource): void {
    this.outcome = failure ? failure.value : result;
    this.isFailed = failure !== undefined;
    if (this.promiseWaiter) this.tell(this.promiseWaiter);
    if (this.waiters) for (const waiter of this.waiters) this.tell(waiter, failure);
  }
}

/** A task in a manager. A coroutine that yields it gets the result, or `undefined` if the task is cancelled. */
export class TaskHandle<Result = unknown> {
  private readonly entry: Entry;
  private readonly cancelEntry: (entry: Entry) => void;
  private promise: Promise<Result | undefined> | undefined;

  /** @internal Use `TaskManager.add()`. */
  constructor(entry: Entry, cancel: (entry: Entry) => void) {
    this.entry = entry;
    this.cancelEntry = cancel;
  }

  /** From 0 to 1. */
  get progress(): number {
    const { isCompleted, work } = this.entry;
    return isCompleted ? 1 : Math.min(1, Math.max(0, work.progress / work.total)) || 0;
  }

  /** It has completed, failed or been cancelled. */
  get finished(): boolean {
    return this.entry.slot === 0;
  }

  /** Gives the result, or `undefined` if it is cancelled. Rejects with its error, but never as an unhandled rejection. */
  get done(): Promise<Result | undefined> {
    if (this.promise) return this.promise;
    this.promise = new Promise((...waiter) => {
      if (!this.entry.tell(waiter as Waiter)) this.entry.promiseWaiter = waiter as Waiter;
    });
    this.promise.catch(() => undefined);
    return this.promise;
  }

  /** Takes the task out of the queue. A generator's `finally` blocks run, and a job's memory is freed. */
  cancel(): void {
    if (!this.finished) this.cancelEntry(this.entry);
  }

  /** @internal */
  [WATCH](...waiter: Waiter): Watch {
    const entry = this.entry;
    if (!entry.tell(waiter)) (entry.waiters ??= new Set()).add(waiter);
    return { cancel: () => entry.waiters?.delete(waiter) };
  }
}
