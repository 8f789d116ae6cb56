export type { DistanceMap } from './distance-map.js';
export type { TaskEvents } from './events.js';
export { type CostGrid, type GridPoint, costGrid } from './grids.js';
export type { TaskHandle } from './handle.js';
export type { Job } from './job.js';
export {
  type CaveOptions,
  type DistanceMapOptions,
  type MoveOptions,
  type Path,
  distanceMap,
  findPath,
  generateCaves,
  sieve,
} from './jobs.js';
export { TaskManager, type TaskManagerOptions, type TaskOptions } from './manager.js';
export type { FrameSource, SceneLike, Stage } from './stage.js';
export { LoopTask, MarkerTask, RepeatTask, type Task, type TaskState } from './tasks.js';
