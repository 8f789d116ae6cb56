/** @module tickloom/phaser */
export { type InstallOptions, type InstalledWith, type SceneManagers, install } from './install.js';
export { WaitForAnimation, WaitForTween } from './waits.js';
export type {
  GameObjectClass,
  Partner,
  SceneGroup,
  SceneGroupClass,
  SceneGroupTools,
} from './scene-group-types.js';
export type {
  ArcadeConfig,
  BeltCollider,
  BeltEntries,
  BeltOptions,
  Belts,
  SoftGroupConfig,
  TileCallback,
  TileRules,
  Writes,
} from './arcade/types.js';
export type { SceneHit, Targets } from './arcade/slope-types.js';
