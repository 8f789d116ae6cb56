// Slow, plain statements of what searches and sight must give.
import assert from 'node:assert/strict';
import { costGrid } from 'tickloom';

export const at = (x, y) => ({ x, y });
export const MOVES = [{}, { topology: 8 }, { topology: 8, cutCorners: true }];

/** Rows of costs, with # for a wall. */
export const gridOf = (...rows) => costGrid(rows[0].length, rows.length, (x, y) => Number(rows[y][x]) || 0);

export const cellsOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)));

export const indexOf = ({ width }, { x, y }) => y * width + x;

export const isInside = ({ width, height }, { x, y }) => x >= 0 && y >= 0 && x < width && y < height;

export const costAt = (grid, cell) => (isInside(grid, cell) ? grid.costs[indexOf(grid, cell)] : 0);

/** Straight before diagonal, and then clockwise from north. */
export function neighboursOf(grid, { x, y }) {
  const offsets = [at(0, -1), at(1, 0), at(0, 1), at(-1, 0), at(1, -1), at(1, 1), at(-1, 1), at(-1, -1)];
  return offsets.map((offset) => at(x + offset.x, y + offset.y)).filter((cell) => isInside(grid, cell));
}

/** A blocked cell counts as 1: the caller knows whether it may be entered. */
export function stepCost(grid, from, to, { topology = 4, cutCorners = false, diagonalCost = Math.SQRT2 }) {
  const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const cost = costAt(grid, to) || 1;
  if (dx + dy === 1) return cost;
  const isClear = cutCorners || (costAt(grid, at(from.x, to.y)) && costAt(grid, at(to.x, from.y)));
  return dx === 1 && dy === 1 && topology === 8 && isClear ? cost * diagonalCost : Infinity;
}

/** From each open cell, and each end, the cost of the cheapest walk to an end plus that end's `distance`. */
export function plainDijkstra(grid, ends, priceOf) {
  const distances = new Array(grid.costs.length).fill(Infinity);
  const open = ends.map(({ x, y, distance = 0 }) => ({ x, y, distance }));
  while (open.length > 0) {
    const cell = open.sort((a, b) => b.distance - a.distance).pop();
    if (distances[indexOf(grid, cell)] < Infinity) continue;
    distances[indexOf(grid, cell)] = cell.distance;
    for (const before of neighboursOf(grid, cell)) {
      const distance = cell.distance + priceOf(before, cell);
      if (costAt(grid, before) && distance < distances[indexOf(grid, before)])
        open.push({ ...before, distance });
    }
  }
  return distances;
}

export function assertNear(got, want, message) {
  assert.ok(got === want || Math.abs(got - want) < 1e-6, `${message}: ${got} is not ${want}`);
}

/** Whether light from the centre of one cell reaches the centre of another, past walls that are diamonds. */
export function isLit(grid, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  const grazed = new Set();
  for (let step = 1; step < steps; step++) {
    const exact = at(from.x + (dx * step) / steps, from.y + (dy * step) / steps);
    const high = at(Math.floor(exact.x + 0.5), Math.floor(exact.y + 0.5));
    const low = at(Math.ceil(exact.x - 0.5), Math.ceil(exact.y - 0.5));
    if (!costAt(grid, high)) grazed.add('high');
    if (!costAt(grid, low)) grazed.add('low');
  }
  return grazed.size < 2;
}

/** The indices of the walls that a beam touches. Slopes are exact enough as doubles on a small grid. */
export function litWalls(grid, from) {
  const lit = new Set();
  for (const [outX, outY] of [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ]) {
    let beams = [[-1, 1]];
    for (let depth = 1; beams.length > 0; depth++) {
      for (let column = -depth; column <= depth; column++) {
        const cell = at(from.x + depth * outX + column * outY, from.y + depth * outY + column * outX);
        if (costAt(grid, cell)) continue;
        const [near, far] = [(column - 0.5) / depth, (column + 0.5) / depth];
        const isHit = ([start, end]) => start < far && end > near;
        if (isInside(grid, cell) && beams.some(isHit)) lit.add(indexOf(grid, cell));
        const split = ([start, end]) =>
          [
            [start, near],
            [far, end],
          ].filter(([first, last]) => first < last);
        beams = beams.flatMap((beam) => (isHit(beam) ? split(beam) : [beam]));
      }
    }
  }
  return lit;
}
