export { Coroutine, type YieldCallback } from './coroutine.js';
export type { Emitter } from './emitters.js';
export type { FrameCounter } from './frames.js';
export type { CoroutineGenerator, Yielded } from './generators.js';
export { type RaceResult, type WaitGroup, all, race } from './groups.js';
export type { CoroutineInfo } from './inspect.js';
export { CoroutinesManager, type CoroutinesManagerOptions } from './manager.js';
export type { StartOptions } from './options.js';
export { CoroutineExecutionAt } from './phases.js';
export { WaitForEvent } from './wait-for-event.js';
export {
  WaitForEndOfFrame,
  WaitForFixedUpdate,
  WaitForFrames,
  WaitForInterval,
  WaitForSeconds,
  WaitForSecondsRealtime,
  WaitUntil,
  WaitWhile,
  Yielder,
} from './yielders.js';
