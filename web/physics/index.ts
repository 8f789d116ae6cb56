export type { BodyOptions, BodyType } from './body-options.js';
export type { Body } from './body.js';
export type { WorldEvents } from './events.js';
export type { RayHit } from './queries.js';
export type { TileKind, TilemapOptions } from './tile-options.js';
export type { Tile, Tilemap } from './tilemap.js';
export { ALL, type Point, type Side } from './values.js';
export type { Blocked, Vector } from './views.js';
export { type Bounds, World, type WorldOptions } from './world.js';
