// The queries of <tickloom/queries.h>.
import { f64, u32 } from '../runtime/heap.js';
import { allocated } from '../runtime/status.js';
import {
  TL_RESULT_CAPACITY,
  tl_body_id,
  tl_cell,
  tl_horizon,
  tl_id_list,
  tl_neighbour,
  tl_query_index,
  tl_ray_hit,
  tl_vec2,
  tl_world,
} from './generated.js';
import type { WorldCore } from './world.js';

/** Whatever is within `radius` of a rectangle. */
export type Area = [x: number, y: number, width: number, height: number, radius: number];

interface Point {
  x: number;
  y: number;
}

export interface HitPlace extends Point {
  normal: Point;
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

/** Turns what the engine has found into the game's own objects. `body` and `map` are the addresses of ids. */
export interface Namer<Result> {
  name(body: number, map: number, column: number, row: number): Result;
}

function nameAt<Result>(namer: Namer<Result>, body: number, map: number, cell: number): Result {
  return namer.name(body, map, u32[(cell + tl_cell.column) >>> 2], u32[(cell + tl_cell.row) >>> 2]);
}

/** Names what the `tl_ray_hit` at an address has hit. */
export function nameHit<Result>(hit: number, namer: Namer<Result>): Result {
  return nameAt(namer, hit + tl_ray_hit.body, hit + tl_ray_hit.map, hit + tl_ray_hit.cell);
}

/** Copies where it was hit. */
export function placeHit(hit: number, out: Partial<HitPlace>): void {
  out.x = f64[(hit + tl_ray_hit.point + tl_vec2.x) >>> 3];
  out.y = f64[(hit + tl_ray_hit.point + tl_vec2.y) >>> 3];
  const normal = (out.normal ??= { x: NaN, y: NaN });
  normal.x = f64[(hit + tl_ray_hit.normal + tl_vec2.x) >>> 3];
  normal.y = f64[(hit + tl_ray_hit.normal + tl_vec2.y) >>> 3];
  out.fraction = f64[(hit + tl_ray_hit.fraction) >>> 3];
}

const indexOf = (world: number): number => u32[(world + tl_world.query_index) >>> 2];

/** Replaces an array's items with what `query_nearest` has found. */
export function readNeighbours<Result>(world: number, namer: Namer<Result>, out: Result[]): Result[] {
  const count = u32[(indexOf(world) + tl_query_index.neighbour_count) >>> 2];
  let at = u32[(indexOf(world) + tl_query_index.neighbours) >>> 2];
  for (let i = 0; i < count; i++, at += tl_neighbour.SIZE)
    out[i] = nameAt(namer, at + tl_neighbour.body, at + tl_neighbour.map, at + tl_neighbour.cell);
  out.length = count;
  return out;
}

/** Makes an array's points those that `query_visible_area` has found. */
export function readVisibleArea(world: number, out: Point[]): Point[] {
  const horizon = indexOf(world) + tl_query_index.horizon;
  const count = u32[(horizon + tl_horizon.point_count) >>> 2];
  let next = u32[(horizon + tl_horizon.points) >>> 2] >>> 3;
  for (let i = 0; i < count; i++) {
    const point = (out[i] ??= { x: NaN, y: NaN });
    point.x = f64[next++];
    point.y = f64[next++];
  }
  out.length = count;
  return out;
}

export const idCount = (list: number): number => u32[(list + tl_id_list.count) >>> 2];
export const idAt = (list: number, index: number): number =>
  u32[(u32[(list + tl_id_list.ids) >>> 2] >>> 2) + index];
