import { requireFinite, requireNonNegative } from '../runtime/checks.js';
import { queryWorld } from '../runtime/physics-buffers.js';
import type { Area } from '../runtime/physics-core.js';
import * as layout from '../runtime/physics-layout.js';
import { readDouble, readWord } from '../runtime/records.js';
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

/** @internal Checks the arguments of `queryWorld`. */
export function queryArea<T>(
  state: WorldState,
  call: string,
  map: number,
  area: Area,
  mask: number,
  read: (first: number, second: number) => T,
): T[] {
  ['x', 'y', 'width', 'height', 'radius'].forEach((name, index) =>
    (index < 2 ? requireFinite : requireNonNegative)(call, name, area[index]),
  );
  requireMask(call, 'mask', mask);
  return queryWorld(state, call, map, area, mask, read);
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
  if (!state.wasm.world_cast_ray(state.live(call), x1, y1, x2, y2, mask)) return null;

  const hit = state.result;
  const map = state.mapAt(hit, layout.HIT_MAP);
  return {
    body: state.bodyAt(hit, layout.HIT_BODY) ?? null,
    tile: map?.tile(readWord(hit, layout.HIT_CELL), readWord(hit, layout.HIT_CELL + 1)) ?? null,
    x: readDouble(hit, layout.HIT_POINT),
    y: readDouble(hit, layout.HIT_POINT + 1),
    normal: { x: readDouble(hit, layout.HIT_NORMAL), y: readDouble(hit, layout.HIT_NORMAL + 1) },
    fraction: readDouble(hit, layout.HIT_FRACTION),
  };
}
