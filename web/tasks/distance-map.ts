import { type MapCells, bestStep } from '../bindings/grids.js';
import type { NumberArray } from '../runtime/arguments.js';
import { refuseType, requireFunction, requireNonNegative } from '../runtime/checks.js';
import { native } from '../runtime/native.js';
import {
  type CostGrid,
  type GridPoint,
  pairsOf,
  requireBetween,
  requireCell,
  requireGrid,
  requirePoint,
} from './grids.js';
import { Job } from './job.js';
import { type MoveArguments, type MoveOptions, moveArguments } from './moves.js';

const FARTHEST_START = 1e9;
const MAX_FLEE_FACTOR = 100;

export interface DistanceMapOptions extends MoveOptions {
  /** Cells farther than this count as out of reach, and cost little time. */
  maxDistance?: number;
}

/** A cell that a distance map leads to. */
export interface MapSource extends GridPoint {
  /** Its starting value, within ±1,000,000,000. The default is 0. A negative one draws from farther away. */
  distance?: number;
}

/** Says whether a walker may step into a cell now, by the truth of its result. */
export type IsFree = (x: number, y: number) => unknown;

type MapArguments = [...MoveArguments, maxDistance: number];

/** What it costs to walk from each cell to a source: the result of `distanceMap()`. */
export class DistanceMap {
  /** The grid's width. */
  readonly width: number;
  /** The grid's height. */
  readonly height: number;
  /** Row by row, what `at` gives. */
  readonly distances: Float64Array;
  private readonly cells: MapCells;
  private readonly settings: MapArguments;

  /** @internal Use `distanceMap()`. `result` holds the distances, and then the costs as the job found them. */
  constructor(width: number, height: number, settings: MapArguments, { buffer }: NumberArray) {
    const distances = new Float64Array(buffer, 0, width * height);
    const costs = new Uint8Array(buffer, distances.byteLength);
    this.width = width;
    this.height = height;
    this.distances = distances;
    this.cells = { width, height, costs, distances, moves: settings[0], diagonalCost: settings[1] };
    this.settings = settings;
  }

  /** The cost of the cheapest walk from a cell to a source, plus that source's `distance`; or else `Infinity`. */
  at(x: number, y: number): number {
    requireCell('DistanceMap.at', x, y);
    return (x >= 0 && x < this.width ? this.distances[y * this.width + x] : undefined) ?? Infinity;
  }

  /** The first step of a cheapest walk. With `isFree`, the best free step that still gets nearer. Or else `null`. */
  toward(point: GridPoint, isFree?: IsFree): GridPoint | null {
    return this.step('DistanceMap.toward', point, false, isFree);
  }

  /** The free neighbour that is farthest from the sources, or `null` if none is farther than `point`. */
  away(point: GridPoint, isFree?: IsFree): GridPoint | null {
    return this.step('DistanceMap.away', point, true, isFree);
  }

  /** A map whose `toward` flees, past the danger if need be. Its sources start at `-factor` times their distance. */
  flee(factor = 1.2): Job<DistanceMap> {
    requireBetween('DistanceMap.flee', 'factor', factor, 0, MAX_FLEE_FACTOR);
    const { width, height, cells, settings } = this;
    const search = native('tl_flee_map', width, height, cells.costs, ...settings, cells.distances, factor);
    return new Job('flee', search, (result) => new DistanceMap(width, height, settings, result));
  }

  private step(call: string, point: GridPoint, isAway: boolean, isFree?: IsFree): GridPoint | null {
    requirePoint(call, 'point', point, this);
    if (isFree !== undefined) requireFunction(call, 'isFree', isFree);
    return bestStep(this.cells, point.x, point.y, isAway, isFree);
  }
}

/** No argument if all start at 0. */
function startArguments(call: string, sources: readonly MapSource[]): Float64Array[] {
  if (sources.every(({ distance }) => distance === undefined)) return [];
  const starts = Float64Array.from(sources, ({ distance = 0 }, index) => {
    requireBetween(call, `sources[${index}].distance`, distance, -FARTHEST_START, FARTHEST_START);
    return distance;
  });
  return [starts];
}

/** What it costs to walk from every cell to the best of `sources`, by Dijkstra's algorithm. */
export function distanceMap(
  grid: CostGrid,
  sources: readonly MapSource[],
  options: DistanceMapOptions = {},
): Job<DistanceMap> {
  const call = 'distanceMap';
  requireGrid(call, grid);
  const isList: boolean = Array.isArray(sources);
  if (!isList) refuseType(call, 'sources', 'an array', sources);
  const pairs = pairsOf(call, 'sources', sources, grid);
  const starts = startArguments(call, sources);
  const moves = moveArguments(call, options);
  const { maxDistance = Infinity } = options;
  if (maxDistance !== Infinity) requireNonNegative(call, 'maxDistance', maxDistance);

  const { width, height, costs } = grid;
  const settings: MapArguments = [...moves, maxDistance];
  const search = native('tl_distance_map', width, height, costs, ...settings, pairs, ...starts);
  return new Job(call, search, (result) => new DistanceMap(width, height, settings, result));
}
