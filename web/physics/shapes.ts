// Checks the shapes that games give, and turns them with their tiles.
import {
  TL_ERR_MEMORY,
  TL_MAX_OVERHANG,
  TL_MAX_SHAPE_POINTS,
  TL_SHAPE_CROSSES_ITSELF,
  TL_SHAPE_EMPTY,
  TL_SHAPE_OK,
  TL_SHAPE_TOO_LARGE,
  TL_SHAPE_TOO_MANY_POINTS,
} from '../bindings/generated.js';
import { type Polygons, withPolygons } from '../bindings/shapes.js';
import { refuseType, requireFinite, requireObject } from '../runtime/checks.js';
import { exportsOf } from '../runtime/module.js';
import { errorFor } from '../runtime/status.js';
import type { Point } from './values.js';

/** A polygon, or a list of them. Each may be concave, and go round either way. In a list, two points make a line. */
export type Shape = readonly Point[] | readonly (readonly Point[])[];

const FAULTS: Record<number, string> = {
  [TL_SHAPE_EMPTY]: 'encloses nothing',
  [TL_SHAPE_CROSSES_ITSELF]: 'crosses itself',
  [TL_SHAPE_TOO_MANY_POINTS]: `has more than ${TL_MAX_SHAPE_POINTS} points`,
  [TL_SHAPE_TOO_LARGE]: 'is too large',
};

function copyPolygon(call: string, name: string, polygon: unknown, least: number): Point[] {
  if (!Array.isArray(polygon)) refuseType(call, name, 'an array of points', polygon);
  if (polygon.length < least)
    throw new RangeError(`${call}: ${name} must have at least ${least} points, got ${polygon.length}`);
  return Array.from(polygon as Point[], (point, i) => {
    requireObject(call, `${name}[${i}]`, point);
    const { x, y } = point;
    requireFinite(call, `${name}[${i}].x`, x);
    requireFinite(call, `${name}[${i}].y`, y);
    return { x, y };
  });
}

/** @internal Returns a copy that the engine is sure to accept. */
export function checkShape(call: string, name: string, shape: unknown): Polygons {
  const polygons =
    Array.isArray(shape) && Array.isArray(shape[0])
      ? Array.from(shape, (polygon, i) => copyPolygon(call, `${name}[${i}]`, polygon, 2))
      : [copyPolygon(call, name, shape, 3)];
  const fault = withPolygons(call, polygons, exportsOf().polygons_check);
  if (fault === TL_SHAPE_OK) return polygons;
  throw fault in FAULTS ? new RangeError(`${call}: ${name} ${FAULTS[fault]}`) : errorFor(TL_ERR_MEMORY, call);
}

/** @internal A rectangle, clockwise from its top-left corner. */
export function rectangle(top: number, width: number, height: number): Point[] {
  return [
    { x: 0, y: top },
    { x: width, y: top },
    { x: width, y: top + height },
    { x: 0, y: top + height },
  ];
}

/** @internal The corners of the box around some polygons. */
export function boxAround(polygons: Polygons): [low: Point, high: Point] {
  const [xs, ys] = [polygons.flat().map(({ x }) => x), polygons.flat().map(({ y }) => y)];
  return [
    { x: Math.min(...xs), y: Math.min(...ys) },
    { x: Math.max(...xs), y: Math.max(...ys) },
  ];
}

/** @internal How far some polygons reach outside a tile, on each axis. */
export function overhangOf(polygons: Polygons, width: number, height: number): Point {
  const [low, high] = boxAround(polygons);
  return { x: Math.max(0, -low.x, high.x - width), y: Math.max(0, -low.y, high.y - height) };
}

/** @internal */
export function checkTileShape(
  call: string,
  name: string,
  shape: unknown,
  width: number,
  height: number,
): Polygons {
  const polygons = checkShape(call, name, shape);
  const { x, y } = overhangOf(polygons, width, height);
  if (x > TL_MAX_OVERHANG * width || y > TL_MAX_OVERHANG * height)
    throw new RangeError(`${call}: ${name} reaches more than ${TL_MAX_OVERHANG} tiles outside its own`);
  return polygons;
}

/** @internal A tile's eight orientations: this bit flips it from left to right, and the two below then count its quarter turns. */
export const FLIPPED = 4;

/** @internal Flips and turns polygons about the centre of their tile, clockwise on the screen. */
export function orient(polygons: Polygons, orientation: number, width: number, height: number): Polygons {
  if (orientation === 0) return polygons;
  return polygons.map((polygon) =>
    polygon.map((point) => {
      let x = orientation & FLIPPED ? width / 2 - point.x : point.x - width / 2;
      let y = point.y - height / 2;
      for (let turns = orientation % 4; turns > 0; turns--) [x, y] = [-y, x];
      return { x: x + width / 2, y: y + height / 2 };
    }),
  );
}
