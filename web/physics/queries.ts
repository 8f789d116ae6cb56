import { type Area, findFirstHit, findInArea } from '../bindings/world-queries.js';
import { requireFinite, requireNonNegative } from '../runtime/checks.js';
import type { Body } from './body.js';
import type { WorldState } from './state.js';
import type { Tile } from './tilemap.js';
import { type Point, requireMask } from './values.js';

/** Where a ray stopped. One of `body` and `tile` is null. */
export interface RayHit extends Point {
  body: Body | null;
  tile: Tile | null;
  /** Of length 1, pointing out of what was hit. */
  normal: Point;
  /** From 0 at the ray's start to 1 at its end. */
  fraction: number;
}

/** @internal Checks the arguments of `findInArea`. */
export function queryArea<T>(
  state: WorldState,
  call: string,
  map: number,
  area: Area,
  mask: number,
  finder: { get(first: number, second: number): T },
): T[] {
  requireFinite(call, 'x', area[0]);
  requireFinite(call, 'y', area[1]);
  requireNonNegative(call, 'width', area[2]);
  requireNonNegative(call, 'height', area[3]);
  requireNonNegative(call, 'radius', area[4]);
  requireMask(call, 'mask', mask);
  return findInArea(state, call, map, area, mask, finder);
}

/** @internal */
export function castRay(
  state: WorldState,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  mask: number,
): RayHit | null {
  const call = 'World.castRay';
  requireFinite(call, 'x1', x1);
  requireFinite(call, 'y1', y1);
  requireFinite(call, 'x2', x2);
  requireFinite(call, 'y2', y2);
  requireMask(call, 'mask', mask);
  const hit = findFirstHit(state, call, x1, y1, x2, y2, mask);
  if (!hit) return null;

  const { x, y, normal, fraction } = hit;
  const body = state.bodyAt(hit.bodyId) ?? null;
  const tile = state.mapAt(hit.mapId)?.tile(hit.column, hit.row) ?? null;
  return { body, tile, x, y, normal, fraction };
}
