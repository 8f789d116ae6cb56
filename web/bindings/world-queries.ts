// The queries of <tickloom/queries.h>.
import { f64, u32 } from '../runtime/heap.js';
import { allocated } from '../runtime/status.js';
import { TL_RESULT_CAPACITY, tl_body_id, tl_cell, tl_ray_hit, tl_vec2 } from './generated.js';
import type { WorldCore } from './world.js';

/** Whatever is within `radius` of a rectangle. */
export type Area = [x: number, y: number, width: number, height: number, radius: number];

export interface RawHit {
  /** The addresses of two ids, one of which is null. They are good until the next call. */
  bodyId: number;
  mapId: number;
  column: number;
  row: number;
  x: number;
  y: number;
  normal: { x: number; y: number };
  fraction: number;
}

/**
 * Finds the tiles of the map at an address, or with 0, bodies. `finder` is given a column and a row, or a slot and a
 * generation.
 */
export function findInArea<T>(
  core: WorldCore,
  call: string,
  map: number,
  area: Area,
  mask: number,
  finder: { get(first: number, second: number): T },
): T[] {
  const { wasm } = core;
  const world = core.live(call);
  let out = core.result;
  const count = wasm.world_query(
    world,
    map,
    area[0],
    area[1],
    area[2],
    area[3],
    area[4],
    mask,
    out,
    TL_RESULT_CAPACITY,
  );
  const isLarge = count > TL_RESULT_CAPACITY;
  if (isLarge) {
    out = allocated(wasm.malloc(count * tl_body_id.SIZE), call);
    wasm.world_query(world, map, ...area, mask, out, count);
  }

  const found: T[] = [];
  for (let i = 0, word = out >>> 2; i < count; i++, word += 2)
    found.push(finder.get(u32[word], u32[word + 1]));
  if (isLarge) wasm.free(out);
  return found;
}

export function findFirstHit(
  core: WorldCore,
  call: string,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  mask: number,
): RawHit | null {
  if (!core.wasm.world_cast_ray(core.live(call), x1, y1, x2, y2, mask)) return null;
  const hit = core.result;
  return {
    bodyId: hit + tl_ray_hit.body,
    mapId: hit + tl_ray_hit.map,
    column: u32[(hit + tl_ray_hit.cell + tl_cell.column) >>> 2],
    row: u32[(hit + tl_ray_hit.cell + tl_cell.row) >>> 2],
    x: f64[(hit + tl_ray_hit.point + tl_vec2.x) >>> 3],
    y: f64[(hit + tl_ray_hit.point + tl_vec2.y) >>> 3],
    normal: {
      x: f64[(hit + tl_ray_hit.normal + tl_vec2.x) >>> 3],
      y: f64[(hit + tl_ray_hit.normal + tl_vec2.y) >>> 3],
    },
    fraction: f64[(hit + tl_ray_hit.fraction) >>> 3],
  };
}
