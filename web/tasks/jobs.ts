// The shipped jobs. Their arguments are laid out as src/jobs/shipped.c reads them.
import {
  refuseNumber,
  refuseType,
  requireBoolean,
  requireInteger,
  requireNonNegative,
  requireObject,
} from '../runtime/checks.js';
import { type NativeCall, native } from '../runtime/native.js';
import { DistanceMap, EIGHT_WAYS, EIGHT_WAYS_CUTTING, FOUR_WAYS } from './distance-map.js';
import { type CostGrid, type GridPoint, requireGrid, requirePoint, requireSize } from './grids.js';
import { Job } from './job.js';

/** The steps that lead from a cell. */
export interface MoveOptions {
  /** 4, the default, or 8 to allow diagonal steps, which cost √2 times as much. */
  topology?: 4 | 8;
  /** Lets a diagonal step pass blocked cells, as rot.js does. By default both cells beside it must be open. */
  cutCorners?: boolean;
}

export interface DistanceMapOptions extends MoveOptions {
  /** Cells farther than this count as out of reach, and cost little time. */
  maxDistance?: number;
}

export interface CaveOptions {
  /** A whole number. The same seed and options give the same cave everywhere. By default it is random. */
  seed?: number;
  /** The share of cells that start as rock, from 0 to 1. The default is 0.48. */
  density?: number;
  /** Rounds of the automaton, from 0 to 100. The default is 4. */
  smoothing?: number;
}

export interface Path {
  /** From the start to the goal, both included. */
  points: GridPoint[];
  /** The sum of the costs of its steps. */
  cost: number;
}

const MAX_SMOOTHING = 100;
const MAX_SIEVE_LIMIT = 1e9;

function movesOf(call: string, options: MoveOptions): number {
  requireObject(call, 'options', options);
  const { topology = 4, cutCorners = false } = options;
  if (topology !== 4 && topology !== 8) refuseNumber(call, 'topology', '4 or 8', topology);
  requireBoolean(call, 'cutCorners', cutCorners);
  if (topology === 4) return FOUR_WAYS;
  return cutCorners ? EIGHT_WAYS_CUTTING : EIGHT_WAYS;
}

function gridCall(
  name: string,
  { width, height, costs }: CostGrid,
  moves: number,
  points: readonly GridPoint[],
  ...rest: number[]
): NativeCall {
  const pairs = new Int32Array(2 * points.length);
  points.forEach(({ x, y }, i) => {
    pairs[2 * i] = x;
    pairs[2 * i + 1] = y;
  });
  return native(name, width, height, costs, moves, pairs, ...rest);
}

/** A cheapest path, by A*. The result is `null` if there is no route, or if either end is blocked. */
export function findPath(
  grid: CostGrid,
  from: GridPoint,
  to: GridPoint,
  options: MoveOptions = {},
): Job<Path | null> {
  requireGrid('findPath', grid);
  requirePoint('findPath', 'from', from, grid);
  requirePoint('findPath', 'to', to, grid);
  const call = gridCall('tl_find_path', grid, movesOf('findPath', options), [from, to]);
  return new Job('findPath', call, (pairs, cost) => {
    const points = new Array<GridPoint>(pairs.length / 2);
    for (let i = 0; i < points.length; i++) points[i] = { x: pairs[2 * i], y: pairs[2 * i + 1] };
    return points.length > 0 ? { points, cost } : null;
  });
}

/** The distance of every cell from the nearest of `sources`, by Dijkstra's algorithm. Blocked ones are left out. */
export function distanceMap(
  grid: CostGrid,
  sources: readonly GridPoint[],
  options: DistanceMapOptions = {},
): Job<DistanceMap> {
  requireGrid('distanceMap', grid);
  const isList: boolean = Array.isArray(sources);
  if (!isList) refuseType('distanceMap', 'sources', 'an array', sources);
  for (const [index, source] of sources.entries())
    requirePoint('distanceMap', `sources[${index}]`, source, grid);
  const moves = movesOf('distanceMap', options);
  const { maxDistance = Infinity } = options;
  if (maxDistance !== Infinity) requireNonNegative('distanceMap', 'maxDistance', maxDistance);
  const { width, height } = grid;
  const call = gridCall('tl_distance_map', grid, moves, sources, maxDistance);
  return new Job(
    'distanceMap',
    call,
    (cells) => new DistanceMap(width, height, cells as Float64Array, moves),
  );
}

/** A cave whose costs are 1 for floor and 0 for rock. Its border is rock, and straight steps connect all floor. */
export function generateCaves(
  width: number,
  height: number,
  options: CaveOptions = {},
): Job<CostGrid<Uint8Array>> {
  requireSize('generateCaves', '', width, height);
  requireObject('generateCaves', 'options', options);
  const { seed = Math.floor(Math.random() * 2 ** 32), density = 0.48, smoothing = 4 } = options;
  if (!Number.isInteger(seed)) refuseNumber('generateCaves', 'seed', 'a whole number', seed);
  if (!(typeof density === 'number' && density >= 0 && density <= 1)) {
    refuseNumber('generateCaves', 'density', 'a number from 0 to 1', density);
  }
  requireInteger('generateCaves', 'smoothing', smoothing, 0, MAX_SMOOTHING);
  const call = native('tl_generate_caves', width, height, seed >>> 0, density, smoothing);
  return new Job('generateCaves', call, (cells) => ({ width, height, costs: cells as Uint8Array }));
}

/** The primes up to `limit`, which is at most 1,000,000,000, by the sieve of Eratosthenes. */
export function sieve(limit: number): Job<Uint32Array> {
  requireInteger('sieve', 'limit', limit, 0, MAX_SIEVE_LIMIT);
  return new Job('sieve', native('tl_sieve', limit), (primes) => primes as Uint32Array);
}
