import type { TaskState } from './tasks.js';

/** The arguments of each event's listeners. */
export interface TaskEvents {
  taskProgress: [task: TaskState];
  taskComplete: [task: TaskState];
  queueProgress: [remaining: number];
  queueComplete: [];
}

export const TASK_PROGRESS = 'taskProgress';
export const TASK_COMPLETE = 'taskComplete';
export const QUEUE_PROGRESS = 'queueProgress';
export const QUEUE_COMPLETE = 'queueComplete';
