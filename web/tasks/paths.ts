import { TL_MAX_GRID_SIDE } from '../bindings/grids.js';
import { requireInteger } from '../runtime/checks.js';
import { native } from '../runtime/native.js';
import { type CostGrid, type GridPoint, pairsOf, pointsOf, requireGrid, requirePoint } from './grids.js';
import { Job } from './job.js';
import { type MoveOptions, moveArguments } from './moves.js';

export interface PathOptions extends MoveOptions {
  /** Ends the path so many moves from a goal, walls or not, as an archer needs. The default is 0. */
  within?: number;
}

export interface Path {
  /** From the start to the end, both included. */
  points: GridPoint[];
  /** The sum of the costs of its steps. */
  cost: number;
}

/** A cheapest path to a goal, or to any of several, by A*. The result is `null` if there is no route. */
export function findPath(
  grid: CostGrid,
  from: GridPoint,
  to: GridPoint | readonly GridPoint[],
  options: PathOptions = {},
): Job<Path | null> {
  const call = 'findPath';
  requireGrid(call, grid);
  requirePoint(call, 'from', from, grid);
  const isList = Array.isArray(to);
  if (!isList) requirePoint(call, 'to', to as GridPoint, grid);
  const goals = pairsOf(call, 'to', (isList ? to : [to]) as GridPoint[], grid);
  const moves = moveArguments(call, options);
  const { within = 0 } = options;
  requireInteger(call, 'within', within, 0, 2 * TL_MAX_GRID_SIDE);

  const { width, height, costs } = grid;
  const search = native('tl_find_path', width, height, costs, ...moves, within, from.x, from.y, goals);
  return new Job(call, search, (pairs, cost) =>
    pairs.length > 0 ? { points: pointsOf(pairs), cost } : null,
  );
}
