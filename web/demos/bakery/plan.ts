// The floor plan. The belts run on under the east wall, out to the street.

export const TILE = 48;
export const [WALL, SPIKES, BELT] = [0, 1, 2];

const PLAN = [
  '##########...',
  '#........#...',
  '#>>>>>>>>%>..',
  '#........#...',
  '#>>>>>>>>%>..',
  '#........#...',
  '#>>>>>>>>%>..',
  '#.......x#...',
  '#.......x#...',
  '#.......x#...',
  '##########...',
];

export const WIDTH = PLAN[0].length * TILE;
export const HEIGHT = PLAN.length * TILE;
export const STREET_X = 10 * TILE;
export const BELT_ROWS = [2, 4, 6];

/** The middle of a column or a row, in pixels. */
export const middleOf = (cell: number): number => (cell + 0.5) * TILE;

/** The tile indices of one layer, given the characters that belong to it. */
export function layerOf(indices: Partial<Record<string, number>>): number[][] {
  return PLAN.map((row) => Array.from(row, (cell) => indices[cell] ?? -1));
}
