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
import type { NativeCall } from '../runtime/native.js';
import { adapt } from './adapt.js';
import { QUEUE_COMPLETE, QUEUE_PROGRESS, TASK_COMPLETE, TASK_PROGRESS, type TaskEvents } from './events.js';
import { Entry, TaskHandle } from './handle.js';
import type { Job } from './job.js';
import { TaskRunner } from './runner.js';
import { type Stage, followStage, requireStage } from './stage.js';
import type { Task, TaskState } from './tasks.js';

// Symbols, so that a game's subclass may use any name.
const RUNNER = /* @__PURE__ */ Symbol('runner');
const BUDGET_MS = /* @__PURE__ */ Symbol('budgetMs');
const STAGE = /* @__PURE__ */ Symbol('stage');
const LEAVE_STAGE = /* @__PURE__ */ Symbol('leaveStage');
const REST = /* @__PURE__ */ Symbol('rest');
const FOLLOW = /* @__PURE__ */ Symbol('follow');
const CANCEL_ONE = /* @__PURE__ */ Symbol('cancelOne');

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
  private readonly [RUNNER]: TaskRunner;
  private [BUDGET_MS] = 0;
  private [STAGE]: Stage | null | undefined;
  private [LEAVE_STAGE]: (() => void) | undefined;

  /** A `stage` supplies the frames. Without one, call `tick()`. */
  constructor(budgetMs: number, stage?: Stage | null, options: TaskManagerOptions = {}) {
    super();
    const call = 'TaskManager';
    this.budgetMs = budgetMs;
    requireStage(call, stage);
    this[STAGE] = stage;
    requireObject(call, 'options', options);
    const { fair = false, now, onError } = options;
    requireBoolean(call, 'fair', fair);
    if (now !== undefined) requireFunction(call, 'now', now);
    if (onError !== undefined) requireFunction(call, 'onError', onError);
    this[RUNNER] = new TaskRunner(this, { fair, now, onError });
  }

  /** Milliseconds that each tick may spend. With 0, a tick does one step. */
  get budgetMs(): number {
    return this[BUDGET_MS];
  }

  set budgetMs(budgetMs: number) {
    requireNonNegative('TaskManager', 'budgetMs', budgetMs);
    this[BUDGET_MS] = budgetMs;
  }

  /** The window or Phaser scene whose frames tick the manager. A scene's shutdown cancels the tasks. */
  get stage(): Stage | null | undefined {
    return this[STAGE];
  }

  set stage(stage: Stage | null | undefined) {
    requireStage('TaskManager', stage);
    if (stage === this[STAGE]) return;
    const leaveNewStage = this.size > 0 ? this[FOLLOW](stage) : undefined;
    this[LEAVE_STAGE]?.();
    this[LEAVE_STAGE] = leaveNewStage;
    this[STAGE] = stage;
  }

  /** How many tasks are queued, the running one included. */
  get size(): number {
    return this[RUNNER].queue.size;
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
    if (this.isDestroyed && !this.isClosed) refuseDestroyed(call, 'manager');
    requireObject(call, 'options', options);
    const { priority = 0 } = options;
    requireFinite(call, 'priority', priority);
    if (this.size === MAX_TASKS) throw new RangeError(`${call}: the limit is ${MAX_TASKS} tasks`);

    const runner = this[RUNNER];
    const entry = new Entry(task, adapt(task, runner.queue.address, call));
    if (this.isClosed) {
      entry.settle(undefined);
    } else {
      this[LEAVE_STAGE] ??= this[FOLLOW](this[STAGE]);
      runner.add(entry, priority, call);
    }
    return new TaskHandle(entry, this[CANCEL_ONE]);
  }

  /** Does at least one step, and goes on until the budget is spent or no task is left. */
  tick(): void {
    const call = 'TaskManager.tick';
    if (this.isDestroyed) refuseDestroyed(call, 'manager');
    this[RUNNER].tick(this[BUDGET_MS], call);
  }

  /** Cancels every task, first in line first. The queue's events come once, at the end. */
  cancelAll(): void {
    this[RUNNER].cancel('TaskManager.cancelAll');
  }

  /** Removes the listeners, cancels every task and frees the manager's memory. */
  destroy(): void {
    this.removeAllListeners();
    try {
      this.cancelAll();
    } finally {
      if (!this.isDestroyed) this[RUNNER].destroy();
      this.isDestroyed = true;
      this[REST]();
    }
  }

  private readonly [CANCEL_ONE] = (entry: Entry): void => this[RUNNER].cancel('cancel', entry);

  private [FOLLOW](stage: Stage | null | undefined): (() => void) | undefined {
    if (!stage) return undefined;
    // Only a frame lets go of the stage. If a cancel did, a task replaced in every frame would never see one.
    const thenRest = (work: () => void) => () => {
      try {
        if (this.size > 0) work();
      } finally {
        if (this.size === 0) this[REST]();
      }
    };
    return followStage(
      stage,
      thenRest(() => this.tick()),
      thenRest(() => this.cancelAll()),
    );
  }

  private [REST](): void {
    this[LEAVE_STAGE]?.();
    this[LEAVE_STAGE] = undefined;
  }
}
