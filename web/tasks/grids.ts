// The grids that the shipped jobs read and give.
import { TL_ARGUMENT_U8 } from '../bindings/generated.js';
import { PointList, TL_MAX_GRID_SIDE } from '../bindings/grids.js';
import { type NumberArray, arrayKind } from '../runtime/arguments.js';
import {
  refuseNumber,
  refuseType,
  requireFunction,
  requireInteger,
  requireObject,
} from '../runtime/checks.js';
import { NativeArray } from '../runtime/native-array.js';

const MAX_COST = 255;

/** A cell: its column and row. */
export interface GridPoint {
  x: number;
  y: number;
}

/** A map, as the cost of entering each cell. */
export interface CostGrid<Costs = Uint8Array | NativeArray<Uint8Array>> {
  /** From 1 to 8,192. */
  width: number;
  /** From 1 to 8,192. */
  height: number;
  /** Row by row, so (x, y) is at `y * width + x`. 0 is blocked. A job copies an array, and shares a `NativeArray`. */
  costs: Costs;
}

interface Size {
  width: number;
  height: number;
}

/** @internal */
export function requireBetween(call: string, name: string, value: unknown, min: number, max: number): void {
  if (!(typeof value === 'number' && value >= min && value <= max)) {
    refuseNumber(call, name, `a number from ${min} to ${max}`, value);
  }
}

/** @internal */
export function requireSize(call: string, prefix: string, width: number, height: number): void {
  requireInteger(call, `${prefix}width`, width, 1, TL_MAX_GRID_SIDE);
  requireInteger(call, `${prefix}height`, height, 1, TL_MAX_GRID_SIDE);
}

/** @internal */
export function requireGrid(call: string, grid: CostGrid): void {
  requireObject(call, 'grid', grid);
  const { width, height, costs } = grid;
  requireSize(call, 'grid.', width, height);
  if ((costs instanceof NativeArray ? costs.kindFor(call) : arrayKind(costs)) !== TL_ARGUMENT_U8) {
    refuseType(call, 'grid.costs', 'a Uint8Array, as costGrid() makes', costs);
  }
  if (costs.length !== width * height) {
    throw new RangeError(`${call}: grid.costs must have ${width} * ${height} cells, got ${costs.length}`);
  }
}

function isInside(point: GridPoint | undefined, { width, height }: Size): boolean {
  if (typeof point !== 'object' || point === null) return false;
  const { x, y } = point;
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && x < width && y >= 0 && y < height;
}

/** @internal */
export function requirePoint(call: string, name: string, point: GridPoint, grid: Size): void {
  if (isInside(point, grid)) return;
  requireObject(call, name, point);
  requireInteger(call, `${name}.x`, point.x, 0, grid.width - 1);
  requireInteger(call, `${name}.y`, point.y, 0, grid.height - 1);
}

/** @internal For a cell that may be outside the grid. */
export function requireCell(call: string, x: number, y: number): void {
  if (!Number.isInteger(x)) refuseNumber(call, 'x', 'a whole number', x);
  if (!Number.isInteger(y)) refuseNumber(call, 'y', 'a whole number', y);
}

/** @internal Checks points, and lays them out for C. */
export function pairsOf(call: string, name: string, points: readonly GridPoint[], grid: Size): PointList {
  const list = new PointList();
  for (let i = 0; i < points.length; i++) {
    if (!isInside(points[i], grid)) requirePoint(call, `${name}[${i}]`, points[i], grid);
    list.pairs.push(points[i].x, points[i].y);
  }
  return list;
}

/** @internal The points that C has laid out, counting from a corner. */
export function pointsOf(pairs: NumberArray, left = 0, top = 0): GridPoint[] {
  const points = new Array<GridPoint>(pairs.length / 2);
  for (let i = 0; i < points.length; i++) points[i] = { x: left + pairs[2 * i], y: top + pairs[2 * i + 1] };
  return points;
}

/** Makes a grid by asking `costAt` about each cell. A number is its cost, up to 255. Anything else opens it if truthy. */
export function costGrid(
  width: number,
  height: number,
  costAt: (x: number, y: number) => unknown,
): CostGrid<Uint8Array> {
  requireSize('costGrid', '', width, height);
  requireFunction('costGrid', 'costAt', costAt);
  const costs = new Uint8Array(width * height);
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const answer = costAt(x, y);
      const cost = typeof answer === 'number' ? answer : Number(Boolean(answer));
      costs[index] = cost;
      if (costs[index] !== cost) requireInteger('costGrid', `costAt(${x}, ${y})`, cost, 0, MAX_COST);
    }
  }
  return { width, height, costs };
}
