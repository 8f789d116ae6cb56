import { EventEmitter } from 'eventemitter3';
import type { CoroutineGenerator } from '../coroutines/generators.js';
import {
  refuseDestroyed,
  requireBoolean,
  requireFinite,
  requireFunction,
  requireNonNegative,
  requireObject,
} from '../runtime/checks.js';
import { throwAll } from '../runtime/errors.js';
import { swapClock } from '../runtime/job-clock.js';
import type { NativeCall } from '../runtime/native.js';
import { TaskQueue, guardedClock } from '../runtime/tasks.js';
import { adapt } from './adapt.js';
import { Entry, TaskHandle } from './handle.js';
import type { Job } from './job.js';
import { type Stage, followStage, requireStage } from './stage.js';
import type { Task, TaskState } from './tasks.js';

export interface TaskManagerOptions {
  /** Shares the budget among tasks of equal priority, which otherwise run one after another. */
  fair?: boolean;
  /** Replaces `performance.now`, for tests. It is read after every step, and at every checkpoint. */
  now?: () => number;
  /** Hears the errors that no coroutine was waiting for. Without it they are thrown, once the tick is over. */
  onError?: (error: unknown, task: TaskState) => void;
}

export interface TaskOptions {
  /** Higher runs first. The default is 0. */
  priority?: number;
}

/** The arguments of each event's listeners. */
export interface TaskEvents {
  taskProgress: [task: TaskState];
  taskComplete: [task: TaskState];
  queueProgress: [remaining: number];
  queueComplete: [];
}

const TASK_PROGRESS = 'taskProgress';
const TASK_COMPLETE = 'taskComplete';
const QUEUE_PROGRESS = 'queueProgress';
const QUEUE_COMPLETE = 'queueComplete';

const MAX_TASKS = 1 << 20;

/** Runs long work a step at a time, within a budget of milliseconds a frame. */
export class TaskManager extends EventEmitter<TaskEvents> {
  /** Emitted with the task after each of its steps. */
  static readonly TASK_PROGRESS = TASK_PROGRESS;
  /** Emitted with a task that has completed. */
  static readonly TASK_COMPLETE = TASK_COMPLETE;
  /** Emitted with the number of tasks left, after one has completed, failed or been cancelled. */
  static readonly QUEUE_PROGRESS = QUEUE_PROGRESS;
  /** Emitted after `QUEUE_PROGRESS` if no task is left. */
  static readonly QUEUE_COMPLETE = QUEUE_COMPLETE;

  /** @internal Its scene has shut down, so whatever is added is cancelled at once. */
  isClosed = false;
  /** @internal */
  isDestroyed = false;
  readonly #queue: TaskQueue<Entry>;
  readonly #now: (() => number) | undefined;
  readonly #onError: TaskManagerOptions['onError'];
  /** Errors that nobody has handled, for the running call to throw. */
  readonly #errors: unknown[] = [];
  #budgetMs = 0;
  #stage: Stage | null | undefined;
  #leaveStage: (() => void) | undefined;
  /** The entry whose own code is on the stack. */
  #stepping: Entry | undefined;
  #isTicking = false;
  /** A task has come or gone, so the queue may now want another to run. */
  #hasChanged = false;
  #owesQueueComplete = false;

  /** A `stage` supplies the frames. Without one, call `tick()`. */
  constructor(budgetMs: number, stage?: Stage | null, options: TaskManagerOptions = {}) {
    super();
    const call = 'TaskManager';
    this.budgetMs = budgetMs;
    requireStage(call, stage);
    this.#stage = stage;
    requireObject(call, 'options', options);
    const { fair = false, now, onError } = options;
    requireBoolean(call, 'fair', fair);
    if (now !== undefined) requireFunction(call, 'now', now);
    if (onError !== undefined) requireFunction(call, 'onError', onError);
    this.#now = now && guardedClock(now);
    this.#onError = onError;
    this.#queue = new TaskQueue(fair, !now, call);
  }

  /** Milliseconds that each tick may spend. With 0, a tick does one step. */
  get budgetMs(): number {
    return this.#budgetMs;
  }

  set budgetMs(budgetMs: number) {
    requireNonNegative('TaskManager', 'budgetMs', budgetMs);
    this.#budgetMs = budgetMs;
  }

  /** The window or Phaser scene whose frames tick the manager. A scene's shutdown cancels the tasks. */
  get stage(): Stage | null | undefined {
    return this.#stage;
  }

  set stage(stage: Stage | null | undefined) {
    requireStage('TaskManager', stage);
    if (stage === this.#stage) return;
    const leaveNewStage = this.size > 0 ? this.#follow(stage) : undefined;
    this.#leaveStage?.();
    this.#leaveStage = leaveNewStage;
    this.#stage = stage;
  }

  /** How many tasks are queued, the running one included. */
  get size(): number {
    return this.#queue.size;
  }

  /** The same as `on`. */
  addEventListener<Event extends keyof TaskEvents>(
    event: Event,
    listener: EventEmitter.EventListener<TaskEvents, Event>,
    context?: unknown,
  ): this {
    return this.on(event, listener, context);
  }

  /** The same as `off`. */
  removeEventListener<Event extends keyof TaskEvents>(
    event: Event,
    listener: EventEmitter.EventListener<TaskEvents, Event>,
    context?: unknown,
  ): this {
    return this.off(event, listener, context);
  }

  /** Queues a task, a generator, a shipped job or `native(…)`. None of it runs before a tick. */
  add<Result = unknown>(
    task: Task<Result> | Job<Result> | CoroutineGenerator<Result> | NativeCall,
    options: TaskOptions = {},
  ): TaskHandle<Result> {
    const call = 'TaskManager.add';
    if (this.isDestroyed) refuseDestroyed(call, 'manager');
    requireObject(call, 'options', options);
    const { priority = 0 } = options;
    requireFinite(call, 'priority', priority);
    if (this.size === MAX_TASKS) throw new RangeError(`${call}: the limit is ${MAX_TASKS} tasks`);

    const entry = new Entry(task, adapt(task, this.#queue.address, call));
    entry.slot = this.#queue.add(entry, priority, call);
    try {
      this.#leaveStage ??= this.#follow(this.#stage);
      entry.adapter?.admit?.(call);
    } catch (error) {
      this.#release(entry);
      throw error;
    }
    this.#hasChanged = this.#owesQueueComplete = true;
    if (this.isClosed) this.#cancel(call, entry);
    return new TaskHandle(entry, this.#cancelOne);
  }

  /** Does at least one step, and goes on until the budget is spent or no task is left. */
  tick(): void {
    const call = 'TaskManager.tick';
    if (this.isDestroyed) refuseDestroyed(call, 'manager');
    if (this.#isTicking) throw new Error(`${call}: cannot be called from inside itself`);
    if (this.size === 0) return;

    const queue = this.#queue;
    const errorCount = this.#errors.length;
    const outerClock = swapClock(this.#now);
    this.#isTicking = true;
    try {
      for (let entry = queue.begin(this.#budgetMs); entry; entry = queue.next()) {
        this.#run(entry, queue.stride);
      }
    } catch (clockError) {
      this.#errors.push(clockError);
    }
    this.#isTicking = false;
    swapClock(outerClock);
    if (this.isDestroyed) queue.destroy();
    this.#conclude(errorCount, call);
  }

  /** Cancels every task, first in line first. The queue's events come once, at the end. */
  cancelAll(): void {
    this.#cancel('TaskManager.cancelAll');
  }

  /** Removes the listeners, cancels every task and frees the manager's memory. */
  destroy(): void {
    this.removeAllListeners();
    try {
      this.cancelAll();
    } finally {
      if (!this.isDestroyed && !this.#isTicking) this.#queue.destroy();
      this.isDestroyed = true;
    }
  }

  readonly #cancelOne = (entry: Entry): void => this.#cancel('cancel', entry);

  #follow(stage: Stage | null | undefined): (() => void) | undefined {
    if (!stage) return undefined;
    // An emitter still calls a listener that was removed earlier in the same emission.
    const onFrame = (): void => (this.size > 0 ? this.tick() : undefined);
    return followStage(stage, onFrame, () => this.cancelAll());
  }

  #run(entry: Entry, steps: number): void {
    const { task, work, adapter } = entry;
    this.#hasChanged = false;
    let result: unknown;
    try {
      let isComplete = work.complete;
      while (!isComplete) {
        this.#stepping = entry;
        work.doNextItem();
        this.#stepping = undefined;
        if (!entry.slot) {
          this.#close(entry);
          return;
        }
        if (this.listenerCount(TASK_PROGRESS) > 0) this.#emit(entry, TASK_PROGRESS, task);
        isComplete = work.complete;
        if (!isComplete && (--steps === 0 || this.#hasChanged || adapter?.isOutOfTime)) return;
      }
      result = work.result;
    } catch (error) {
      this.#stepping = undefined;
      this.#fail(entry, error);
      return;
    }
    if (!entry.slot) return;
    entry.isCompleted = true;
    this.#end(entry, result, false);
    this.#emit(entry, TASK_COMPLETE, task);
    this.#announceQueue(entry);
  }

  #fail(entry: Entry, error: unknown): void {
    const wasQueued = entry.slot !== 0;
    if (!(wasQueued && this.#end(entry, error, true))) this.#report(entry, error);
    if (wasQueued) this.#announceQueue(entry);
    else this.#close(entry);
  }

  #cancel(call: string, only?: Entry): void {
    const errorCount = this.#errors.length;
    let last;
    for (let entry = only ?? this.#queue.first; entry?.slot; entry = only ?? this.#queue.first) {
      this.#end(entry, undefined, false);
      last = entry;
    }
    if (last) this.#announceQueue(last);
    this.#conclude(errorCount, call);
  }

  /** Gives whether a coroutine was waiting. A task that ends itself is closed once its step has returned. */
  #end(entry: Entry, outcome: unknown, isFailed: boolean): boolean {
    this.#release(entry);
    const isHeard = entry.settle(outcome, isFailed);
    if (entry !== this.#stepping) this.#close(entry);
    return isHeard;
  }

  #release(entry: Entry): void {
    this.#queue.remove(entry.slot);
    entry.slot = 0;
    this.#hasChanged = true;
    if (this.size > 0) return;
    this.#leaveStage?.();
    this.#leaveStage = undefined;
  }

  #close(entry: Entry): void {
    const errors: unknown[] = [];
    entry.adapter?.close(errors);
    for (const error of errors) this.#report(entry, error);
  }

  #announceQueue(cause: Entry): void {
    this.#emit(cause, QUEUE_PROGRESS, this.size);
    if (this.size > 0 || !this.#owesQueueComplete) return;
    this.#owesQueueComplete = false;
    this.#emit(cause, QUEUE_COMPLETE);
  }

  /** A listener's error is reported, and does not end the task. */
  #emit(cause: Entry, event: keyof TaskEvents, argument?: TaskState | number): void {
    try {
      if (argument === undefined) this.emit(event);
      else this.emit(event, argument as TaskState);
    } catch (error) {
      this.#report(cause, error);
    }
  }

  #report({ task }: Entry, error: unknown): void {
    const onError = this.#onError;
    try {
      if (onError) onError(error, task);
      else this.#errors.push(error);
    } catch (handlerError) {
      this.#errors.push(handlerError);
    }
  }

  #conclude(errorCount: number, call: string): void {
    if (this.#errors.length > errorCount) throwAll(this.#errors.splice(errorCount), call);
  }
}
