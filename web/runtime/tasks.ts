// The task queue of src/jobs/queue.h. A task is known by its address, and 0 is none.
import { requireFinite } from './checks.js';
import { jobClock } from './job-clock.js';
import { exportsOf } from './module.js';

interface QueueExports {
  tasks_create(isFair: boolean, isPaced: boolean): number;
  tasks_destroy(queue: number): void;
  tasks_add(queue: number, priority: number): number;
  tasks_remove(queue: number, task: number): void;
  tasks_begin(queue: number, budgetMs: number, now: number): number;
  tasks_next(queue: number, now: number): number;
  /** How many steps may run before the next reading of the clock. */
  tasks_stride(queue: number): number;
}

export function queueCore(): QueueExports {
  return exportsOf<QueueExports>();
}

/** A game's clock may call back into the module, so at a checkpoint it runs on the main stack. */
export function guardedClock(now: () => number): () => number {
  const core = exportsOf();
  return () => {
    const state = core.step_out();
    const time = now();
    core.reenter(state);
    requireFinite('TaskManager', 'the result of now()', time);
    return time;
  };
}

/** Sets the clock that checkpoints read, and gives the one that it replaces. */
export function swapJobClock(now: () => number): () => number {
  const previous = jobClock.now;
  jobClock.now = now;
  return previous;
}
