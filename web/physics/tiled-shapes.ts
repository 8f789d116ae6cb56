// Turns the objects of Tiled's collision editor into polygons.
import type { Polygons } from '../bindings/shapes.js';
import { isObject, refuseType, requireFinite } from '../runtime/checks.js';
import { checkTileShape, rectangle } from './shapes.js';
import type { Point } from './values.js';

/** @internal As Tiled saves it, and as Phaser's loader leaves it. */
export interface TiledObject {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  /** Degrees, clockwise about `x` and `y`. */
  rotation?: number;
  polygon?: Point[];
  polyline?: Point[];
  ellipse?: boolean;
  capsule?: boolean;
  point?: boolean;
  text?: unknown;
  gid?: number;
  template?: string;
}

const SIDES_PER_QUARTER = 8;

/** Rounded, so that quarter turns are exact and every JavaScript engine gives the same shape. */
function unitVector(degrees: number): Point {
  const round = (value: number): number => Math.round(value * 2 ** 36) / 2 ** 36;
  return { x: round(Math.cos((degrees * Math.PI) / 180)), y: round(Math.sin((degrees * Math.PI) / 180)) };
}

/** A box whose corners are quarters of an ellipse with these radii. */
function roundedBox(width: number, height: number, radiusX: number, radiusY: number): Point[] {
  return [0, 1, 2, 3].flatMap((quarter) => {
    const centerX = quarter === 0 || quarter === 3 ? width - radiusX : radiusX;
    const centerY = quarter < 2 ? height - radiusY : radiusY;
    return Array.from({ length: SIDES_PER_QUARTER + 1 }, (_, i) => {
      const { x, y } = unitVector(90 * (quarter + i / SIDES_PER_QUARTER));
      return { x: centerX + radiusX * x, y: centerY + radiusY * y };
    });
  });
}

const isSame = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

const withoutRepeats = (points: Point[]): Point[] =>
  points.filter((point, i) => i === 0 || !isSame(point, points[i - 1]));

/** From the object's own origin, and before it is turned. */
function ownPolygons(object: TiledObject): Point[][] {
  const { width = 0, height = 0, polygon, polyline } = object;
  if (object.point || object.text) return [];
  if (polygon ?? polyline) {
    const points = withoutRepeats(polygon ?? polyline ?? []);
    if (points.length > 2 && (polygon || (points.length > 3 && isSame(points[0], points[points.length - 1]))))
      return [points];
    return points.slice(1).map((point, i) => [points[i], point]);
  }
  // A click with no drag leaves an object of no size.
  if (width === 0 || height === 0)
    return width === height
      ? []
      : [
          [
            { x: 0, y: 0 },
            { x: width, y: height },
          ],
        ];
  const radius = Math.min(width, height) / 2;
  if (object.ellipse) return [withoutRepeats(roundedBox(width, height, width / 2, height / 2))];
  if (object.capsule) return [withoutRepeats(roundedBox(width, height, radius, radius))];
  // A tile that is placed as an object stands on its origin.
  return [rectangle(object.gid ? -height : 0, width, height)];
}

/** @internal The shape of a tile's `objectgroup`, or null if it has none. `name` says which tile that is. */
export function shapeFromTiled(
  call: string,
  name: string,
  group: unknown,
  width: number,
  height: number,
): Polygons | null {
  if (!group) return null;
  const { objects = [] } = group as { objects?: TiledObject[] };
  if (!Array.isArray(objects) || !objects.every(isObject))
    refuseType(call, `the objects of ${name}`, 'a list', objects);
  const polygons = objects.flatMap((object) => {
    if (object.template)
      throw new RangeError(
        `${call}: ${name} uses a template. In Tiled's Preferences, turn on "Detach templates"`,
      );
    const { x = 0, y = 0, rotation = 0 } = object;
    const size = { width: object.width ?? 0, height: object.height ?? 0 };
    for (const [key, value] of Object.entries({ x, y, rotation, ...size }))
      requireFinite(call, `the ${key} of an object of ${name}`, value);
    const turn = unitVector(rotation);
    return ownPolygons(object).map((polygon) =>
      polygon.map((point) => ({
        x: x + point.x * turn.x - point.y * turn.y,
        y: y + point.x * turn.y + point.y * turn.x,
      })),
    );
  });
  return polygons.length > 0 ? checkTileShape(call, `the shape of ${name}`, polygons, width, height) : null;
}
