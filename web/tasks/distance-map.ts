import { refuseNumber } from '../runtime/checks.js';
import { type GridPoint, requirePoint } from './grids.js';

/** @internal `tl_moves`. */
export const FOUR_WAYS = 0;
/** @internal */
export const EIGHT_WAYS = 1;
/** @internal */
export const EIGHT_WAYS_CUTTING = 2;

/** How far each cell is from the nearest source: the result of `distanceMap()`. */
export class DistanceMap {
  /** The grid's width. */
  readonly width: number;
  /** The grid's height. */
  readonly height: number;
  /** Row by row, the cost of the cheapest path from a source. `Infinity` where there is none. */
  readonly distances: Float64Array;
  readonly #moves: number;

  /** @internal Use `distanceMap()`. */
  constructor(width: number, height: number, distances: Float64Array, moves: number) {
    this.width = width;
    this.height = height;
    this.distances = distances;
    this.#moves = moves;
  }

  /** The distance of a cell; `Infinity` outside the grid. */
  at(x: number, y: number): number {
    if (!Number.isInteger(x)) refuseNumber('DistanceMap.at', 'x', 'a whole number', x);
    if (!Number.isInteger(y)) refuseNumber('DistanceMap.at', 'y', 'a whole number', y);
    return (x >= 0 && x < this.width ? this.distances[y * this.width + x] : undefined) ?? Infinity;
  }

  /** The neighbour of `point` that is nearest to a source, or `null` if none is nearer than `point`. */
  toward(point: GridPoint): GridPoint | null {
    return this.#bestNeighbour('DistanceMap.toward', point, 1);
  }

  /** The neighbour of `point` that is farthest from the sources, or `null` if none is farther than `point`. */
  away(point: GridPoint): GridPoint | null {
    return this.#bestNeighbour('DistanceMap.away', point, -1);
  }

  #bestNeighbour(call: string, point: GridPoint, sign: number): GridPoint | null {
    requirePoint(call, 'point', point, this);
    let best = null;
    let lowest = sign * this.at(point.x, point.y);
    for (let y = point.y - 1; y <= point.y + 1; y++) {
      for (let x = point.x - 1; x <= point.x + 1; x++) {
        const distance = this.at(x, y);
        if (distance === Infinity || sign * distance >= lowest || !this.#allowsStep(point, x, y)) continue;
        best = { x, y };
        lowest = sign * distance;
      }
    }
    return best;
  }

  #allowsStep(from: GridPoint, x: number, y: number): boolean {
    if (x === from.x || y === from.y || this.#moves === EIGHT_WAYS_CUTTING) return true;
    return this.#moves === EIGHT_WAYS && this.at(x, from.y) + this.at(from.x, y) < Infinity;
  }
}
