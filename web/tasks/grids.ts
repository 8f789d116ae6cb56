// The grids that the shipped jobs read and give.
import { UINT8_ARGUMENT, arrayKind } from '../runtime/arguments.js';
import { refuseType, requireFunction, requireInteger, requireObject } from '../runtime/checks.js';
import { NativeArray } from '../runtime/native-array.js';

const MAX_SIDE = 8192;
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

/** @internal */
export function requireSize(call: string, prefix: string, width: number, height: number): void {
  requireInteger(call, `${prefix}width`, width, 1, MAX_SIDE);
  requireInteger(call, `${prefix}height`, height, 1, MAX_SIDE);
}

/** @internal */
export function requireGrid(call: string, grid: CostGrid): void {
  requireObject(call, 'grid', grid);
  const { width, height, costs } = grid;
  requireSize(call, 'grid.', width, height);
  if ((costs instanceof NativeArray ? costs.kindFor(call) : arrayKind(costs)) !== UINT8_ARGUMENT) {
    refuseType(call, 'grid.costs', 'a Uint8Array, as costGrid() makes', costs);
  }
  if (costs.length !== width * height) {
    throw new RangeError(`${call}: grid.costs must have ${width} * ${height} cells, got ${costs.length}`);
  }
}

/** @internal */
export function requirePoint(
  call: string,
  name: string,
  point: GridPoint,
  grid: { width: number; height: number },
): void {
  requireObject(call, name, point);
  requireInteger(call, `${name}.x`, point.x, 0, grid.width - 1);
  requireInteger(call, `${name}.y`, point.y, 0, grid.height - 1);
}

/** Makes a grid by asking `costAt` about each cell. It gives a cost from 0 to 255, or whether the cell is open. */
export function costGrid(
  width: number,
  height: number,
  costAt: (x: number, y: number) => number | boolean,
): CostGrid<Uint8Array> {
  requireSize('costGrid', '', width, height);
  requireFunction('costGrid', 'costAt', costAt);
  const costs = new Uint8Array(width * height);
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const cost = costAt(x, y);
      costs[index] = Number(cost);
      const isExact = typeof cost === 'boolean' || costs[index] === cost;
      if (!isExact) requireInteger('costGrid', `costAt(${x}, ${y})`, cost, 0, MAX_COST);
    }
  }
  return { width, height, costs };
}
