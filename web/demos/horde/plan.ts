// Six rooms with doors between them, and the ways across.
import { costGrid, distanceMap } from 'tickloom';

export interface Point {
  x: number;
  y: number;
}

export const TILE = 20;
const [COLUMNS, ROWS] = [37, 29];
export const [WIDTH, HEIGHT] = [COLUMNS * TILE, ROWS * TILE];
const [ROOM_COLUMNS, ROOM_ROWS] = [12, 14];

function isWall(column: number, row: number): boolean {
  if (column % (COLUMNS - 1) === 0 || row % (ROWS - 1) === 0) return true;
  const [across, down] = [column % ROOM_COLUMNS, row % ROOM_ROWS];
  if (across === 0) return Math.abs(down - ROOM_ROWS / 2) > 1;
  return down === 0 && Math.abs(across - ROOM_COLUMNS / 2) > 1;
}

/** Rows of tile indices, with -1 for the floor. */
export const TILES = Array.from({ length: ROWS }, (_, row) =>
  Array.from({ length: COLUMNS }, (_, column) => (isWall(column, row) ? 0 : -1)),
);

/** The middle of each room, in the order in which the player goes round them. */
export const ROUND: readonly Point[] = [
  [2, 0],
  [2, 1],
  [1, 1],
  [0, 1],
  [0, 0],
  [1, 0],
].map(([x, y]) => ({
  x: ((x + 0.5) * ROOM_COLUMNS + 0.5) * TILE,
  y: ((y + 0.5) * ROOM_ROWS + 0.5) * TILE,
}));

const grid = costGrid(COLUMNS, ROWS, (column, row) => !isWall(column, row));

const cellOf = (at: number, count: number): number =>
  Math.min(count - 1, Math.max(0, Math.floor(at / TILE)));

export const isFloor = ({ x, y }: Point): boolean =>
  !isWall(cellOf(x, COLUMNS), cellOf(y, ROWS));

/** Says where to head for, from anywhere, to get to a goal that may move. */
export class Signposts {
  private readonly goal: Point;
  private goalCell = -1;
  /** By cell: the middle of one a few steps on, or null near the goal. */
  private posts: (Point | null)[] = [];

  constructor(goal: Point) {
    this.goal = goal;
  }

  update(): void {
    const [x, y] = [cellOf(this.goal.x, COLUMNS), cellOf(this.goal.y, ROWS)];
    if (y * COLUMNS + x === this.goalCell || isWall(x, y)) return;
    this.goalCell = y * COLUMNS + x;
    const map = distanceMap(grid, [{ x, y }], { topology: 8 }).run();
    this.posts = TILES.flat().map((_, cell) => {
      const next = map.toward({ x: cell % COLUMNS, y: Math.floor(cell / COLUMNS) });
      const ahead = next && map.toward(next);
      return ahead && { x: (ahead.x + 0.5) * TILE, y: (ahead.y + 0.5) * TILE };
    });
  }

  from({ x, y }: Point): Point {
    return this.posts[cellOf(y, ROWS) * COLUMNS + cellOf(x, COLUMNS)] ?? this.goal;
  }
}
