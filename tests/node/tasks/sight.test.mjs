import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NativeArray, costGrid, fieldOfView, lineOfSight, memoryInUse } from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import { at, cellsOf, costAt, gridOf, indexOf, isLit, litWalls } from './plain-grids.mjs';
import { drain, slicer } from './support.mjs';

function randomGrid(dice, longestSide) {
  const walls = dice.pick([0.03, 0.1, 0.25, 0.5]);
  const [width, height] = [dice.integer(1, longestSide), dice.integer(1, longestSide)];
  return costGrid(width, height, () => (dice.chance(walls) ? 0 : dice.integer(1, 3)));
}

function isInRange(dx, dy, { radius = Infinity, shape, facing = 0, angle = 360 }) {
  const turn = Math.abs((((((Math.atan2(dy, dx) * 180) / Math.PI - facing) % 360) + 540) % 360) - 180);
  if (turn > angle / 2 + 1e-9) return false;
  return shape === 'square'
    ? Math.max(Math.abs(dx), Math.abs(dy)) <= radius
    : dx * dx + dy * dy <= radius * radius + radius;
}

test('a field of view equals a plain reference, whatever its options', () => {
  for (const seed of seeds(600)) {
    const dice = seededDice(seed);
    const grid = randomGrid(dice, seed % 20 ? 24 : 70);
    const from = dice.pick(cellsOf(grid));
    const options = {
      radius: dice.pick([undefined, undefined, 0, 1, 5, 8, dice.between(0, 12), 1e12]),
      shape: dice.pick([undefined, 'circle', 'square']),
      walls: dice.pick([undefined, false]),
      facing: dice.pick([undefined, 45 * dice.integer(-9, 9), dice.between(-720, 720)]),
      angle: dice.pick([undefined, undefined, 90 * dice.integer(0, 4), dice.between(0, 360)]),
    };
    const walls = options.walls === false ? new Set() : litWalls(grid, from);
    const isSeen = (cell) =>
      (cell.x === from.x && cell.y === from.y) ||
      (isInRange(cell.x - from.x, cell.y - from.y, options) &&
        (costAt(grid, cell) ? isLit(grid, from, cell) : walls.has(indexOf(grid, cell))));

    const view = fieldOfView(grid, from, options).run();
    const visited = [];
    view.forEach((x, y) => visited.push(at(x, y)));
    assert.deepEqual(visited, cellsOf(grid).filter(isSeen), `seed ${seed}`);
    assert.deepEqual(
      cellsOf(grid).filter(({ x, y }) => view.has(x, y)),
      visited,
    );
    assert.deepEqual(
      cellsOf(grid).filter((_, i) => view.cells[i] === 1),
      visited,
    );
    assert.ok(!view.has(-1, from.y) && !view.has(grid.width, from.y) && !view.has(from.x, grid.height));
  }
});

test('between open cells seeing is mutual, and what is seen can be shot', () => {
  for (const seed of seeds(25)) {
    const grid = randomGrid(seededDice(seed), 14);
    const open = cellsOf(grid).filter((cell) => costAt(grid, cell));
    const views = open.map((cell) => fieldOfView(grid, cell).run());
    open.forEach((from, i) =>
      open.forEach((to, j) => {
        assert.equal(views[i].has(to.x, to.y), views[j].has(from.x, from.y), `seed ${seed}`);
        assert.equal(lineOfSight(grid, from, to).clear, views[i].has(to.x, to.y), `seed ${seed}`);
      }),
    );
  }
});

test("a line is Bresenham's, and ends at its target or at the first opaque cell", () => {
  for (const seed of seeds(500)) {
    const dice = seededDice(seed);
    const grid = randomGrid(dice, seed % 10 ? 16 : 120);
    const [from, to] = [dice.pick(cellsOf(grid)), dice.pick(cellsOf(grid))];
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const [up, down] = [(value) => Math.floor(value + 0.5), (value) => Math.ceil(value - 0.5) + 0].map(
      (round) => {
        const along = (axis, step) => round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
        const points = [from];
        while (points.length <= steps && (points.length === 1 || costAt(grid, points.at(-1)))) {
          points.push(at(along('x', points.length), along('y', points.length)));
        }
        return points;
      },
    );
    const points = down.length > up.length ? down : up;
    assert.deepEqual(lineOfSight(grid, from, to), { points, clear: points.length > steps }, `seed ${seed}`);
  }
});

test('a view reads just the cells in its radius, when its turn comes', () => {
  const side = 4096;
  const shared = new NativeArray(Uint8Array, side * side);
  const tasks = slicer(0);
  for (const costs of [new Uint8Array(side * side), shared]) {
    const job = fieldOfView({ width: side, height: side, costs }, at(2000, 3000), { radius: 60 });
    tasks.add(job);
    (costs.view ?? costs).fill(1);
    const before = memoryInUse();
    tasks.tick();
    assert.ok(tasks.size === 1 && memoryInUse() - before < 100_000);
    drain(tasks);
    assert.deepEqual([job.result.has(2060, 3000), job.result.has(2061, 3000)], [true, false]);
  }
  tasks.destroy();
  shared.destroy();
});

test('bad arguments are named', () => {
  const grid = gridOf('111', '111');
  const viewWith = (options) => fieldOfView(grid, at(0, 0), options).run();
  const cases = [
    [() => fieldOfView(grid, at(3, 0)), RangeError, /fieldOfView: from.x .* got 3/],
    [() => viewWith(8), TypeError, /options must be an object/],
    [() => viewWith({ radius: -1 }), RangeError, /radius .* got -1/],
    [() => viewWith({ shape: 'diamond' }), TypeError, /shape .* got "diamond"/],
    [() => viewWith({ walls: 0 }), TypeError, /walls/],
    [() => viewWith({ facing: Infinity }), RangeError, /facing .* got Infinity/],
    [() => viewWith({ angle: 361 }), RangeError, /angle .* got 361/],
    [() => viewWith().has(0.5, 0), RangeError, /x must be a whole number/],
    [() => viewWith().forEach(), TypeError, /visit must be a function/],
    [() => lineOfSight(grid, at(0, 0), at(0, 2)), RangeError, /lineOfSight: to.y .* got 2/],
  ];
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
});
