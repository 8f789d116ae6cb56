// The options that paths and distance maps share.
import { TL_MOVES_EIGHT, TL_MOVES_EIGHT_CUTTING, TL_MOVES_FOUR } from '../bindings/grids.js';
import { refuseNumber, requireBoolean, requireObject } from '../runtime/checks.js';
import { requireBetween } from './grids.js';

/** The steps that lead from a cell. rot.js's are `{ topology: 8, cutCorners: true, diagonalCost: 1 }`. */
export interface MoveOptions {
  /** 4, the default, or 8 to allow diagonal steps. */
  topology?: 4 | 8;
  /** Lets a diagonal step pass blocked cells, as rot.js does. By default both cells beside it must be open. */
  cutCorners?: boolean;
  /** Multiplies the cost of a cell that is entered diagonally. From 1 to 2; the default is √2. */
  diagonalCost?: number;
  /** Lets a path's goal, or a map's source, be a blocked cell. Entering it costs 1. */
  blockedEnds?: boolean;
}

/** @internal As the jobs take them. */
export type MoveArguments = [moves: number, diagonalCost: number, blockedEnds: boolean];

/** @internal */
export function moveArguments(call: string, options: MoveOptions): MoveArguments {
  requireObject(call, 'options', options);
  const { topology = 4, cutCorners = false, diagonalCost = Math.SQRT2, blockedEnds = false } = options;
  if (topology !== 4 && topology !== 8) refuseNumber(call, 'topology', '4 or 8', topology);
  requireBoolean(call, 'cutCorners', cutCorners);
  requireBetween(call, 'diagonalCost', diagonalCost, 1, 2);
  requireBoolean(call, 'blockedEnds', blockedEnds);
  const diagonalMoves = cutCorners ? TL_MOVES_EIGHT_CUTTING : TL_MOVES_EIGHT;
  return [topology === 4 ? TL_MOVES_FOUR : diagonalMoves, diagonalCost, blockedEnds];
}
