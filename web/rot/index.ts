/** @module tickloom/rot */
import { Action, Simple, Speed } from './schedulers.js';

export type { AnimateOptions, AnyAnimation, TurnAnimation } from '../turns/animation.js';
export type { AnimationHandle } from '../turns/handle.js';
export type { InputOptions } from '../turns/input.js';
export type { EngineOptions } from './engine-options.js';
export { Engine } from './engine.js';
export { EventQueue } from './event-queue.js';
export type { ActorId, SavedTime, SchedulerSave } from './save.js';
export type { BaseScheduler } from './scheduler.js';
export type { Action, Simple, Speed, SpeedActor } from './schedulers.js';
export type { QueueOptions, SpeedOptions, TurnSource } from './types.js';

/** The three schedulers, under rot.js's names. */
export const Scheduler = { Simple, Speed, Action };
