import { Action, Simple, Speed } from './schedulers.js';

export { EventQueue } from './event-queue.js';
export type { ActorId, SavedTime, SchedulerSave } from './save.js';
export type { BaseScheduler } from './scheduler.js';
export type { Action, Simple, Speed, SpeedActor } from './schedulers.js';
export type { QueueOptions } from './types.js';

/** The three schedulers, under rot.js's names. */
export const Scheduler = { Simple, Speed, Action };
