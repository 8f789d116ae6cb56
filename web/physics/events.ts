import type { Body } from './body.js';
import type { Tile } from './tilemap.js';
import type { Side } from './values.js';

/** A world's events. Each meeting is reported once a step, and no listener is given a destroyed body. */
export interface WorldEvents {
  /** A step is about to run: the place for input when `advance` runs the steps. */
  beforeStep: (dt: number) => void;
  /** One body stopped the other, or the two met without being separated. */
  collide: (a: Body, b: Body) => void;
  /** Two bodies overlap or passed through each other, and one is a sensor. */
  overlap: (a: Body, b: Body) => void;
  /** A body is trapped inside a body or a tile, or (with null) outside the bounds. */
  crush: (body: Body, by: Body | Tile | null) => void;
  /** A body overlaps, or was stopped by, a tile whose kind touches it. */
  tile: (body: Body, tile: Tile) => void;
  /** The world's bounds stopped a body on this side. */
  bounds: (body: Body, side: Side) => void;
}
