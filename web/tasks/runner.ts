// Steps and ends the tasks of one manager, and passes on their events and errors.
import type { EventEmitter } from 'eventemitter3';
import type { ErrorSource } from '../coroutines/watch.js';
import { throwAll } from '../runtime/errors.js';
import { swapClock } from '../runtime/job-clock.js';
import { TaskQueue, guardedClock } from '../bindings/tasks.js';
import { QUEUE_COMPLETE, QUEUE_PROGRESS, TASK_COMPLETE, TASK_PROGRESS, type TaskEvents } from './events.js';
import type { Entry } from './handle.js';
import type { TaskState } from './tasks.js';

interface RunnerOptions {
  fair: boolean;
  now: (() => number) | undefined;
  onError: ((error: unknown, task: TaskState) => void) | undefined;
}

/** @internal Its callers have checked the arguments. */
export class TaskRunner {
  readonly queue: TaskQueue<Entry>;
  private readonly events: EventEmitter<TaskEvents>;
  private readonly now: RunnerOptions['now'];
  private readonly onError: RunnerOptions['onError'];
  /** Errors that nobody has handled, for the running call to throw. */
  private readonly errors: unknown[] = [];
  /** The entry whose own code is on the stack. */
  private stepping: Entry | undefined;
  private isTicking = false;
  private isDestroyed = false;
  /** A task has come or gone, so the queue may now want another to run. */
  private hasChanged = false;
  /** Endings that have yet to be announced. A listener may cause one inside another, and the outermost speaks last. */
  private openEndings = 0;
  private owesQueueComplete = false;

  constructor(events: EventEmitter<TaskEvents>, { fair, now, onError }: RunnerOptions) {
    this.events = events;
    this.now = now && guardedClock(now);
    this.onError = onError;
    this.queue = new TaskQueue(fair, !now, 'TaskManager');
  }

  /** Vue and its like put no proxy around an object with a tag, and this one is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'TaskRunner';
  }

  /** If it throws, the entry is not queued. */
  add(entry: Entry, priority: number, call: string): void {
    try {
      entry.slot = this.queue.add(entry, priority, call);
      entry.adapter?.admit?.(call);
    } catch (error) {
      this.release(entry);
      throw error;
    }
    this.hasChanged = this.owesQueueComplete = true;
  }

  tick(budgetMs: number, call: string): void {
    const { queue } = this;
    if (this.isTicking) throw new Error(`${call}: cannot be called from inside itself`);
    if (queue.size === 0) return;

    const errorCount = this.errors.length;
    const outerClock = swapClock(this.now);
    this.isTicking = true;
    try {
      for (let entry = queue.begin(budgetMs); entry; entry = queue.next()) this.run(entry, queue.stride);
    } catch (clockError) {
      this.errors.push(clockError);
    }
    this.isTicking = false;
    swapClock(outerClock);
    if (this.isDestroyed) queue.destroy();
    this.conclude(errorCount, call);
  }

  /** Cancels one queued entry, or all. */
  cancel(call: string, only?: Entry): void {
    const first = only ?? this.queue.first;
    if (!first) return;
    const errorCount = this.errors.length;
    this.openEndings++;
    this.end(first);
    if (!only) for (let entry; (entry = this.queue.first);) this.end(entry);
    this.announceQueue(first);
    this.conclude(errorCount, call);
  }

  /** Call it once, when the queue is empty. A tick that is under way keeps the memory until it ends. */
  destroy(): void {
    this.isDestroyed = true;
    if (!this.isTicking) this.queue.destroy();
  }

  private run(entry: Entry, steps: number): void {
    const { task, work, adapter } = entry;
    this.hasChanged = false;
    let result: unknown;
    try {
      let isComplete = work.complete;
      while (!isComplete) {
        this.stepping = entry;
        work.doNextItem();
        this.stepping = undefined;
        if (!entry.slot) {
          this.close(entry);
          return;
        }
        if (this.events.listenerCount(TASK_PROGRESS) > 0) this.emit(entry, TASK_PROGRESS, task);
        isComplete = work.complete;
        if (!isComplete && (--steps === 0 || this.hasChanged || adapter?.isOutOfTime)) return;
      }
      result = work.result;
    } catch (error) {
      this.stepping = undefined;
      this.fail(entry, error);
      return;
    }
    if (!entry.slot) return;
    entry.isCompleted = true;
    this.openEndings++;
    this.end(entry, result);
    this.emit(entry, TASK_COMPLETE, task);
    this.announceQueue(entry);
  }

  private fail(entry: Entry, error: unknown): void {
    if (!entry.slot) {
      this.report(entry, error);
      this.close(entry);
      return;
    }
    const onError = this.onError;
    const failure: ErrorSource = { value: error, hearerCount: 0 };
    if (onError) failure.onUnheard = () => onError(error, entry.task);
    this.openEndings++;
    this.release(entry);
    entry.settle(undefined, failure);
    // Before the clean-up, which may stop the coroutines that wait, and so report the error itself.
    const isHeard = failure.hearerCount > 0;
    this.close(entry);
    if (!isHeard) this.report(entry, error);
    this.announceQueue(entry);
  }

  /** A task that ends itself is closed once its step has returned. */
  private end(entry: Entry, result?: unknown): void {
    this.release(entry);
    entry.settle(result);
    if (entry !== this.stepping) this.close(entry);
  }

  private release(entry: Entry): void {
    if (entry.slot) this.queue.remove(entry.slot);
    entry.slot = 0;
    this.hasChanged = true;
  }

  private close(entry: Entry): void {
    const errors: unknown[] = [];
    entry.adapter?.close(errors);
    for (const error of errors) this.report(entry, error);
  }

  private announceQueue(cause: Entry): void {
    this.emit(cause, QUEUE_PROGRESS, this.queue.size);
    if (--this.openEndings > 0 || this.queue.size > 0 || !this.owesQueueComplete) return;
    this.owesQueueComplete = false;
    this.emit(cause, QUEUE_COMPLETE);
  }

  /** A listener's error is reported, and does not end the task. */
  private emit(cause: Entry, event: keyof TaskEvents, argument?: TaskState | number): void {
    try {
      if (argument === undefined) this.events.emit(event);
      else this.events.emit(event, argument as TaskState);
    } catch (error) {
      this.report(cause, error);
    }
  }

  private report({ task }: Entry, error: unknown): void {
    const onError = this.onError;
    try {
      if (onError) onError(error, task);
      else this.errors.push(error);
    } catch (handlerError) {
      this.errors.push(handlerError);
    }
  }

  private conclude(errorCount: number, call: string): void {
    if (this.errors.length > errorCount) throwAll(this.errors.splice(errorCount), call);
  }
}
