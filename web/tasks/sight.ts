import { GridWindow, copyCells } from '../bindings/grids.js';
import {
  refuseType,
  requireBoolean,
  requireFinite,
  requireFunction,
  requireNonNegative,
  requireObject,
} from '../runtime/checks.js';
import { native } from '../runtime/native.js';
import {
  type CostGrid,
  type GridPoint,
  pointsOf,
  requireBetween,
  requireCell,
  requireGrid,
  requirePoint,
} from './grids.js';
import { Job } from './job.js';

export interface ViewOptions {
  /** How far the eye reaches, in cells. The default is `Infinity`. */
  radius?: number;
  /** By default a circle, in which dx² + dy² ≤ radius² + radius. */
  shape?: 'circle' | 'square';
  /** Whether opaque cells are seen. By default they are. */
  walls?: boolean;
  /** The middle of the cone of sight, in degrees clockwise from east. The default is 0. */
  facing?: number;
  /** The cone's width, from 0 to 360 degrees, which is the default. */
  angle?: number;
}

/** What `lineOfSight()` gives. */
export interface SightLine {
  /** From the start to the target, or to the first opaque cell. Both are included. */
  points: GridPoint[];
  /** Whether it reaches the target, which may itself be opaque. */
  clear: boolean;
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The cells that are seen: the result of `fieldOfView()`. */
export class FieldOfView {
  /** The grid's width. */
  readonly width: number;
  /** The grid's height. */
  readonly height: number;
  /** The part of the grid that the radius reaches, and its cells. */
  private readonly box: Box;
  private readonly seen: Uint8Array;
  private allCells: Uint8Array | undefined = undefined;

  /** @internal Use `fieldOfView()`. */
  constructor(width: number, height: number, box: Box, seen: Uint8Array) {
    this.width = width;
    this.height = height;
    this.box = { left: box.left, top: box.top, width: box.width, height: box.height };
    this.seen = seen;
  }

  /** The whole grid, row by row, with 1 for seen and 0 for unseen. It is made when first read. */
  get cells(): Uint8Array {
    if (this.allCells) return this.allCells;
    const { left, top, width, height } = this.box;
    this.allCells = new Uint8Array(this.width * this.height);
    copyCells(this.seen, 0, width, this.allCells, top * this.width + left, this.width, width, height);
    return this.allCells;
  }

  /** Whether a cell is seen. It is `false` outside the grid. */
  has(x: number, y: number): boolean {
    requireCell('FieldOfView.has', x, y);
    const { left, top, width, height } = this.box;
    const isInBox = x >= left && x < left + width && y >= top && y < top + height;
    return isInBox && this.seen[(y - top) * width + x - left] !== 0;
  }

  /** Calls `visit` once for each cell that is seen, row by row. */
  forEach(visit: (x: number, y: number) => void): void {
    requireFunction('FieldOfView.forEach', 'visit', visit);
    const { seen } = this;
    const { left, top, width, height } = this.box;
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0; x < width; x++, index++) if (seen[index]) visit(left + x, top + y);
    }
  }
}

/** What is seen from a cell, by symmetric shadowcasting. A cost of 0 is opaque. Time goes by the radius. */
export function fieldOfView(grid: CostGrid, from: GridPoint, options: ViewOptions = {}): Job<FieldOfView> {
  const call = 'fieldOfView';
  requireGrid(call, grid);
  requirePoint(call, 'from', from, grid);
  requireObject(call, 'options', options);
  const { radius = Infinity, shape = 'circle', walls = true, facing = 0, angle = 360 } = options;
  if (radius !== Infinity) requireNonNegative(call, 'radius', radius);
  if (shape !== 'circle' && shape !== 'square') refuseType(call, 'shape', '"circle" or "square"', shape);
  requireBoolean(call, 'walls', walls);
  requireFinite(call, 'facing', facing);
  requireBetween(call, 'angle', angle, 0, 360);

  // The job gets just the cells that the radius reaches, so its view is all of them.
  const isSquare = shape === 'square';
  const reach = isSquare ? Math.floor(radius) : Math.ceil(radius);
  const near = new GridWindow(grid, from.x - reach, from.y - reach, from.x + reach, from.y + reach);
  const [x, y] = [from.x - near.left, from.y - near.top];
  const scan = native(
    'tl_field_of_view',
    near.width,
    near.height,
    near,
    x,
    y,
    radius,
    facing,
    angle,
    isSquare,
    walls,
  );
  const { width, height } = grid;
  return new Job(call, scan, (seen) => new FieldOfView(width, height, near, seen as Uint8Array));
}

/** Bresenham's line between two cells, at once. Between open cells it is clear exactly if they see each other. */
export function lineOfSight(grid: CostGrid, from: GridPoint, to: GridPoint): SightLine {
  const call = 'lineOfSight';
  requireGrid(call, grid);
  requirePoint(call, 'from', from, grid);
  requirePoint(call, 'to', to, grid);

  const [left, top] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  const box = new GridWindow(grid, left, top, Math.max(from.x, to.x), Math.max(from.y, to.y));
  const ends = [from.x - left, from.y - top, to.x - left, to.y - top];
  const trace = native('tl_line_of_sight', box.width, box.height, box, ...ends);
  return new Job(call, trace, (pairs, clear) => ({
    points: pointsOf(pairs, left, top),
    clear: clear !== 0,
  })).run();
}
