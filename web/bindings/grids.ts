// Passes points and parts of a grid to C.
import { LEND, type Lender, type Loan } from '../runtime/arguments.js';
import { f64, i32, u8 } from '../runtime/heap.js';
import { exportsOf } from '../runtime/module.js';
import { NativeArray } from '../runtime/native-array.js';
import { allocated } from '../runtime/status.js';
import { TL_ARGUMENT_I32, TL_ARGUMENT_U8 } from './generated.js';

export { TL_MAX_GRID_SIDE, TL_MOVES_EIGHT, TL_MOVES_EIGHT_CUTTING, TL_MOVES_FOUR } from './generated.js';

interface Grid<Costs = Uint8Array | NativeArray<Uint8Array>> {
  readonly width: number;
  readonly height: number;
  readonly costs: Costs;
}

/** x, y pairs as an argument. A short typed array would be slower, since reading its buffer moves it off the heap. */
export class PointList implements Lender {
  readonly pairs: number[] = [];

  [LEND](call: string): Loan {
    const { pairs } = this;
    const { malloc, free } = exportsOf();
    const pointer = allocated(malloc(4 * pairs.length), call);
    for (let i = 0; i < pairs.length; i++) i32[(pointer >>> 2) + i] = pairs[i];
    return { kind: TL_ARGUMENT_I32, pointer, detail: pairs.length, release: () => free(pointer) };
  }
}

/** The part of a grid between two corners. As an argument it is its costs, copied when the job's turn comes. */
export class GridWindow implements Lender {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  private readonly costs: Grid['costs'];
  private readonly stride: number;

  constructor(grid: Grid, left: number, top: number, right: number, bottom: number) {
    this.left = Math.max(left, 0);
    this.top = Math.max(top, 0);
    this.width = Math.min(right + 1, grid.width) - this.left;
    this.height = Math.min(bottom + 1, grid.height) - this.top;
    this.costs = grid.costs;
    this.stride = grid.width;
  }

  [LEND](call: string): Loan {
    const { costs, left, top, width, height, stride } = this;
    if (costs instanceof NativeArray && width * height === costs.length) return costs[LEND](call);

    const { malloc, free } = exportsOf();
    const viewOfCosts = (): Uint8Array => (costs instanceof NativeArray ? costs.view : costs);
    // A view of wasm memory would be emptied if the allocation made it grow.
    const { buffer, byteOffset } = viewOfCosts();
    const isInHeap = buffer === u8.buffer;
    const pointer = allocated(malloc(width * height), call);
    const source = isInHeap ? u8.subarray(byteOffset) : viewOfCosts();
    copyCells(source, top * stride + left, stride, u8, pointer, width, width, height);
    return { kind: TL_ARGUMENT_U8, pointer, detail: width * height, release: () => free(pointer) };
  }
}

/** Shorter rows take less time to copy than a view of them takes to make. */
const LONG_ROW = 48;

/** Copies a rectangle of cells. Each array comes with the index of the first cell, and the length of its rows. */
export function copyCells(
  source: Uint8Array,
  from: number,
  sourceStride: number,
  target: Uint8Array,
  to: number,
  targetStride: number,
  width: number,
  height: number,
): void {
  for (let y = 0; y < height; y++, from += sourceStride, to += targetStride) {
    if (width >= LONG_ROW) target.set(source.subarray(from, from + width), to);
    else for (let x = 0; x < width; x++) target[to + x] = source[from + x];
  }
}

export interface MapCells extends Grid<Uint8Array> {
  readonly distances: Float64Array;
  readonly moves: number;
  readonly diagonalCost: number;
}

let nearDistances = 0;
let nearCosts = 0;

/** The best step from (x, y), by `tl_map_toward` or `tl_map_away`, that `isFree` allows. */
export function bestStep(
  { width, height, costs, distances, moves, diagonalCost }: MapCells,
  x: number,
  y: number,
  isAway: boolean,
  isFree?: (x: number, y: number) => unknown,
): { x: number; y: number } | null {
  const wasm = exportsOf();
  nearDistances ||= wasm.map_near_distances() >> 3;
  nearCosts ||= wasm.map_near_costs();
  for (let row = y - 1, place = 0; row <= y + 1; row++) {
    for (let column = x - 1; column <= x + 1; column++, place++) {
      const isInside = column >= 0 && column < width && row >= 0 && row < height;
      f64[nearDistances + place] = isInside ? distances[row * width + column] : Infinity;
      u8[nearCosts + place] = isInside ? costs[row * width + column] : 0;
    }
  }
  for (let steps = wasm.map_steps(moves, diagonalCost, isAway); steps !== 0; steps >>>= 4) {
    const place = (steps & 15) - 1;
    const step = { x: x - 1 + (place % 3), y: y - 1 + Math.floor(place / 3) };
    if (!isFree || isFree(step.x, step.y)) return step;
  }
  return null;
}
