// The floor of the bakery that the player builds, and what is on it at first.
import { TILE } from './plan.js';

export const EMPTY = -1;
export const [BELT, SPLITTER, OVEN, MIXER, VAN] = [0, 1, 2, 3, 4];
/** What the toolbar offers, from left to right. */
export const TOOLS = [
  { name: 'Belt', index: BELT },
  { name: 'Splitter', index: SPLITTER },
  { name: 'Oven', index: OVEN },
  { name: 'Remove', index: EMPTY },
];
/** The size of a lump of dough, or a loaf. */
export const ITEM = 28;

const PLAN = [
  '................',
  '.....>>O>>v.....',
  '.....^....v.....',
  'M>>>>S....>>>>>V',
  '.....v....^.....',
  '.....>>O>>^.....',
  '................',
];

export const COLUMNS = PLAN[0].length;
export const ROWS = PLAN.length;
export const WORKS_WIDTH = COLUMNS * TILE;
/** The toolbar lies below the floor. */
export const FLOOR_HEIGHT = ROWS * TILE;
export const WORKS_HEIGHT = FLOOR_HEIGHT + 64;
export const TOOL_WIDTH = WORKS_WIDTH / TOOLS.length;

type Piece = [column: number, row: number, index: number, quarters: number];

const MACHINES: Partial<Record<string, number>> = {
  S: SPLITTER,
  O: OVEN,
  M: MIXER,
  V: VAN,
};

export const emptyFloor = (): number[][] =>
  PLAN.map((row) => Array.from(row, () => EMPTY));

export function firstPieces(): Piece[] {
  return PLAN.flatMap((cells, row) =>
    Array.from(cells).flatMap((cell, column): Piece[] =>
      cell === '.'
        ? []
        : [
            [
              column,
              row,
              MACHINES[cell] ?? BELT,
              Math.max('>v<^'.indexOf(cell), 0),
            ],
          ],
    ),
  );
}
