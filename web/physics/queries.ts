import { requireFinite, requireNonNegative } from '../runtime/checks.js';
import { f64, u32 } from '../runtime/heap.js';
import * as layout from '../runtime/physics-layout.js';
import { allocated } from '../runtime/status.js';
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

/** @internal Whatever is within `radius` of a rectangle. */
export type Area = [x: number, y: number, width: number, height: number, radius: number];

/** @internal Finds the tiles of the tl_tilemap at `map`, or with 0, bodies. `read` gets each one's place in `u32`. */
export function queryArea<T>(
  state: WorldState,
  call: string,
  map: number,
  area: Area,
  mask: number,
  read: (at: number) => T,
): T[] {
  ['x', 'y', 'width', 'height', 'radius'].forEach((name, index) =>
    (index < 2 ? requireFinite : requireNonNegative)(call, name, area[index]),
  );
  requireMask(call, 'mask', mask);
  const { wasm } = state;
  const world = state.live(call);

  let out = wasm.physics_result();
  const count = wasm.world_query(world, map, ...area, mask, out, layout.RESULT_CAPACITY);
  const isLarge = count > layout.RESULT_CAPACITY;
  if (isLarge)
    wasm.world_query(world, map, ...area, mask, (out = allocated(wasm.malloc(8 * count), call)), count);

  const found: T[] = [];
  for (let i = 0; i < count; i++) found.push(read((out >> 2) + 2 * i));
  if (isLarge) wasm.free(out);
  return found;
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

  const at = state.wasm.physics_result() >> 3;
  const cell = 2 * at + layout.HIT_CELL;
  return {
    body: state.bodyAt(2 * at + layout.HIT_BODY) ?? null,
    tile: state.mapAt(2 * at + layout.HIT_MAP)?.tile(u32[cell], u32[cell + 1]) ?? null,
    x: f64[at + layout.HIT_POINT],
    y: f64[at + layout.HIT_POINT + 1],
    normal: { x: f64[at + layout.HIT_NORMAL], y: f64[at + layout.HIT_NORMAL + 1] },
    fraction: f64[at + layout.HIT_FRACTION],
  };
}
