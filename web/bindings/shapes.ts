// The polygons and the ways of walking of <tickloom/shapes.h>.
import { f64, u32 } from '../runtime/heap.js';
import { exportsOf } from '../runtime/module.js';
import { allocated } from '../runtime/status.js';
import { tl_body, tl_gait, tl_outline, tl_polygons, tl_vec2, tl_world } from './generated.js';

interface Point {
  x: number;
  y: number;
}

/** One of two points is a line. */
export type Polygons = readonly (readonly Point[])[];

export interface Gait {
  maxSlope: number;
  stepHeight: number;
  cornerCorrection: number;
  sticksToSlopes: boolean;
}

/** Calls `use` with the address of a `tl_polygons`. */
export function withPolygons<T>(call: string, polygons: Polygons, use: (address: number) => T): T {
  const wasm = exportsOf();
  const points = polygons.flat();
  const pointBytes = points.length * tl_vec2.SIZE;
  const block = allocated(wasm.malloc(pointBytes + tl_polygons.SIZE + 4 * polygons.length), call);
  const [header, counts] = [block + pointBytes, block + pointBytes + tl_polygons.SIZE];
  points.forEach(({ x, y }, i) => f64.set([x, y], (block >>> 3) + 2 * i));
  polygons.forEach((polygon, i) => (u32[(counts >>> 2) + i] = polygon.length));
  u32[(header + tl_polygons.points) >>> 2] = block;
  u32[(header + tl_polygons.counts) >>> 2] = counts;
  u32[(header + tl_polygons.count) >>> 2] = polygons.length;
  try {
    return use(header);
  } finally {
    wasm.free(block);
  }
}

/** The polygons of the `tl_outline` at an address, or null for 0. */
export function readOutline(outline: number): Point[][] | null {
  if (outline === 0) return null;
  const counts = u32[(outline + tl_outline.counts) >>> 2] >>> 2;
  let next = u32[(outline + tl_outline.points) >>> 2] >>> 3;
  return Array.from({ length: u32[(outline + tl_outline.polygon_count) >>> 2] }, (_, i) =>
    Array.from({ length: u32[counts + i] }, () => ({ x: f64[next++], y: f64[next++] })),
  );
}

const bodyAt = (world: number, slot: number): number =>
  u32[(world + tl_world.bodies) >>> 2] + slot * tl_body.SIZE;

/** The address of a body's `tl_outline`, or 0. */
export const outlineOf = (world: number, slot: number): number =>
  u32[(bodyAt(world, slot) + tl_body.outline) >>> 2];

export function readGait(world: number, slot: number): Gait {
  const gait = bodyAt(world, slot) + tl_body.gait;
  return {
    maxSlope: f64[(gait + tl_gait.max_slope) >>> 3],
    stepHeight: f64[(gait + tl_gait.step_height) >>> 3],
    cornerCorrection: f64[(gait + tl_gait.corner_correction) >>> 3],
    sticksToSlopes: u32[(gait + tl_gait.sticks_to_slopes) >>> 2] !== 0,
  };
}

export function writeGait(world: number, slot: number, gait: Gait): void {
  const { maxSlope, stepHeight, cornerCorrection, sticksToSlopes } = gait;
  exportsOf().body_set_gait(world, slot, maxSlope, stepHeight, cornerCorrection, sticksToSlopes ? 1 : 0);
}

export function readFloorNormal<Out extends Point>(world: number, slot: number, out: Out): Out {
  const pair = exportsOf().body_floor_normal(world, slot) >>> 3;
  out.x = f64[pair];
  out.y = f64[pair + 1];
  return out;
}
