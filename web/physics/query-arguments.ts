// What the queries of worlds and of Phaser scenes share.
import { TL_MAX_BODIES } from '../bindings/generated.js';
import { readVisibleArea } from '../bindings/world-queries.js';
import {
  refuseType,
  requireFinite,
  requireInteger,
  requireNonNegative,
  requireObject,
} from '../runtime/checks.js';
import { exportsOf } from '../runtime/module.js';
import { allocated } from '../runtime/status.js';
import type { Point } from './values.js';

/** A field of view, in radians. 0 is to the right, and angles grow clockwise on the screen. */
export interface Cone {
  direction: number;
  /** Its whole width. */
  spread: number;
}

function requireArray(call: string, out: unknown): void {
  if (!Array.isArray(out)) refuseType(call, 'out', 'an array', out);
}

/** @internal */
export function checkRay(call: string, x1: number, y1: number, x2: number, y2: number, out: unknown): void {
  requireFinite(call, 'x1', x1);
  requireFinite(call, 'y1', y1);
  requireFinite(call, 'x2', x2);
  requireFinite(call, 'y2', y2);
  if (out !== undefined) requireObject(call, 'out', out);
}

/** @internal */
export function checkMove(call: string, dx: number, dy: number, out: unknown): void {
  requireFinite(call, 'dx', dx);
  requireFinite(call, 'dy', dy);
  if (out !== undefined) requireObject(call, 'out', out);
}

/** @internal */
export function checkBox(call: string, x: number, y: number, width: number, height: number): void {
  requireFinite(call, 'x', x);
  requireFinite(call, 'y', y);
  requireNonNegative(call, 'width', width);
  requireNonNegative(call, 'height', height);
}

/** @internal Returns the count to ask for. */
export function checkNearest(call: string, x: number, y: number, count: number, out: unknown): number {
  requireFinite(call, 'x', x);
  requireFinite(call, 'y', y);
  if (count !== Infinity) requireInteger(call, 'count', count, 0, Number.MAX_SAFE_INTEGER);
  requireArray(call, out);
  return Math.min(count, TL_MAX_BODIES);
}

/** @internal `targets` is a mask, or in a scene the first of the query's colliders. */
export function findVisibleArea(
  call: string,
  world: number,
  targets: number,
  x: number,
  y: number,
  radius: number,
  out: Point[],
  cone: Cone | undefined,
): Point[] {
  requireFinite(call, 'x', x);
  requireFinite(call, 'y', y);
  requireNonNegative(call, 'radius', radius);
  requireArray(call, out);
  if (cone !== undefined) {
    requireObject(call, 'cone', cone);
    requireFinite(call, 'cone.direction', cone.direction);
    requireNonNegative(call, 'cone.spread', cone.spread);
  }
  const wasm = exportsOf();
  if (cone && cone.spread < 2 * Math.PI - 1e-9) {
    const first = cone.direction - cone.spread / 2;
    const last = cone.direction + cone.spread / 2;
    allocated(
      wasm.query_visible_area(
        world,
        targets,
        x,
        y,
        radius,
        Math.cos(first),
        Math.sin(first),
        Math.cos(last),
        Math.sin(last),
      ),
      call,
    );
  } else {
    allocated(wasm.query_visible_area(world, targets, x, y, radius, 0, 0, 0, 0), call);
  }
  return readVisibleArea(world, out);
}
