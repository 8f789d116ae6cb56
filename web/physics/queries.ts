import {
  type Area,
  type Namer,
  findInArea,
  nameHit,
  placeHit,
  readNeighbours,
} from '../bindings/world-queries.js';
import { requireFinite, requireNonNegative } from '../runtime/checks.js';
import { allocated } from '../runtime/status.js';
import type { Body } from './body.js';
import { type Cone, checkNearest, checkRay, findVisibleArea } from './query-arguments.js';
import type { WorldState } from './state.js';
import type { Tile } from './tilemap.js';
import { type Point, requireMask } from './values.js';

/** Where a ray or a probe stopped. One of `body` and `tile` is null, and at the world's bounds both are. */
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

/** @internal A world's rays and searches. */
export class Queries implements Namer<Body | Tile | null> {
  private readonly state: WorldState;
  private readonly hit: number;

  constructor(state: WorldState) {
    this.state = state;
    this.hit = state.wasm.query_hit();
  }

  name(body: number, map: number, column: number, row: number): Body | Tile | null {
    return this.state.bodyAt(body) ?? this.state.mapAt(map)?.tile(column, row) ?? null;
  }

  /** Gives the hit of the last ray or probe. */
  takeHit(out: Partial<RayHit> = {}): RayHit {
    const found = nameHit(this.hit, this);
    const isTile = found !== null && 'map' in found;
    out.body = isTile ? null : found;
    out.tile = isTile ? found : null;
    placeHit(this.hit, out);
    return out as RayHit;
  }

  castRay(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    mask: number,
    out?: Partial<RayHit>,
  ): RayHit | null {
    const call = 'World.castRay';
    const { state } = this;
    checkRay(call, x1, y1, x2, y2, out);
    requireMask(call, 'mask', mask);
    return state.wasm.query_ray(state.live(call), mask, x1, y1, x2, y2) ? this.takeHit(out) : null;
  }

  nearest(x: number, y: number, mask: number, count: number, out: Body[]): Body[] {
    const call = 'World.nearest';
    const world = this.state.live(call);
    const most = checkNearest(call, x, y, count, out);
    requireMask(call, 'mask', mask);
    allocated(this.state.wasm.query_nearest(world, mask, x, y, most), call);
    return readNeighbours(world, this as Namer<Body>, out);
  }

  visibleArea(x: number, y: number, radius: number, mask: number, out: Point[], cone?: Cone): Point[] {
    const call = 'World.visibleArea';
    const world = this.state.live(call);
    requireMask(call, 'mask', mask);
    return findVisibleArea(call, world, mask, x, y, radius, out, cone);
  }
}
