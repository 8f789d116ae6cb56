export {
  type DistanceMap,
  type DistanceMapOptions,
  type IsFree,
  type MapSource,
  distanceMap,
} from './distance-map.js';
export type { TaskEvents } from './events.js';
export { type CostGrid, type GridPoint, costGrid } from './grids.js';
export type { TaskHandle } from './handle.js';
export type { Job } from './job.js';
export { type CaveOptions, generateCaves, sieve } from './jobs.js';
export { TaskManager, type TaskManagerOptions, type TaskOptions } from './manager.js';
export type { MoveOptions } from './moves.js';
export { type Path, type PathOptions, findPath } from './paths.js';
export { type FieldOfView, type SightLine, type ViewOptions, fieldOfView, lineOfSight } from './sight.js';
export type { FrameSource, SceneLike, Stage } from './stage.js';
export { LoopTask, MarkerTask, RepeatTask, type Task, type TaskState } from './tasks.js';
