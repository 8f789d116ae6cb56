import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Map as RotMap, Path, RNG } from 'rot-js';
import { costGrid, distanceMap, findPath } from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import {
  MOVES,
  assertNear,
  at,
  cellsOf,
  costAt,
  gridOf,
  indexOf,
  neighboursOf,
  plainDijkstra,
  stepCost,
} from './plain-grids.mjs';

const ROT_MOVES = { topology: 8, cutCorners: true, diagonalCost: 1 };

function randomProblem(seed) {
  const dice = seededDice(seed);
  const [walls, dearest] = [dice.pick([0.05, 0.2, 0.4]), dice.pick([1, 1, 3, 255])];
  // Searches skip steps beside ground that costs 1, so half the grids have much of it.
  const roughness = dice.pick([0.1, 1]);
  const ground = () => (dice.chance(roughness) ? dice.integer(1, dearest) : 1);
  const grid = costGrid(dice.integer(1, 22), dice.integer(1, 22), () => (dice.chance(walls) ? 0 : ground()));
  const diagonalCost = dice.pick([Math.SQRT2, Math.SQRT2, 1, 1, 2, 1.5, dice.between(1, 2)]);
  const options = { ...dice.pick(MOVES), diagonalCost, blockedEnds: dice.chance() };
  const anyCell = () => at(dice.integer(0, grid.width - 1), dice.integer(0, grid.height - 1));
  const someCells = () => Array.from({ length: dice.pick([0, 1, 1, 1, 2, 5]) }, anyCell);
  return {
    dice,
    grid,
    options,
    anyCell,
    someCells,
    priceOf: (from, to) => stepCost(grid, from, to, options),
  };
}

const isDiagonal = (from, to) => from.x !== to.x && from.y !== to.y;
const sumOver = (points, priceOf) => points.slice(1).reduce((sum, to, i) => sum + priceOf(points[i], to), 0);

test('a path is the cheapest to any goal, and at a diagonal cost of 1 has the fewest diagonals', () => {
  const outcomes = new Set();
  for (const seed of seeds(500)) {
    const { dice, grid, options, anyCell, someCells, priceOf } = randomProblem(seed);
    const [goals, within] = [someCells(), dice.pick([0, 0, 0, 1, 4])];
    const movesBetween = (a, b) => {
      const [dx, dy] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
      return options.topology === 8 ? Math.max(dx, dy) : dx + dy;
    };
    const isNear = (cell) => goals.some((goal) => movesBetween(cell, goal) <= within);
    const isEnd = (cell) => isNear(cell) && (costAt(grid, cell) || (options.blockedEnds && within === 0));
    const tieBreak = options.diagonalCost === 1 ? 1 / 1024 : 0;
    const rankOf = (from, to) => priceOf(from, to) + (isDiagonal(from, to) ? tieBreak : 0);
    const distances = plainDijkstra(grid, cellsOf(grid).filter(isEnd), rankOf);

    for (const from of [anyCell(), anyCell(), anyCell(), goals[0] ?? anyCell()]) {
      const walks = neighboursOf(grid, from).map(
        (next) => rankOf(from, next) + distances[indexOf(grid, next)],
      );
      const best = isEnd(from) || (within > 0 && isNear(from)) ? 0 : Math.min(...walks);
      const path = findPath(grid, from, goals, { ...options, within }).run();
      assertNear(path ? sumOver(path.points, rankOf) : Infinity, best, `seed ${seed}`);
      outcomes.add(`${costAt(grid, from) ? 'open' : 'blocked'} start, ${path ? 'found' : 'none'}`);
      if (!path) continue;
      assertNear(path.cost, sumOver(path.points, priceOf), `seed ${seed}`);
      assert.deepEqual(path.points[0], from);
      assert.ok(isNear(path.points.at(-1)) && path.points.slice(1, -1).every((cell) => costAt(grid, cell)));
    }
  }
  assert.equal(outcomes.size, 4);
});

/** Checks every distance, and the step from every cell that is in reach. */
function checkMap(map, { grid, dice, priceOf }, sources, maxDistance, message) {
  const isInReach = (distance) => distance <= maxDistance + 1e-9;
  const distances = plainDijkstra(grid, sources, priceOf).map((it) => (isInReach(it) ? it : Infinity));
  const distanceOf = (cell) => distances[indexOf(grid, cell)];
  const taken = new Set(cellsOf(grid).flatMap((_, index) => (dice.chance(0.3) ? [index] : [])));
  const isFree = (x, y) => !taken.has(y * grid.width + x);

  for (const cell of cellsOf(grid)) {
    const here = distanceOf(cell);
    assertNear(map.at(cell.x, cell.y), here, message);
    if (here === Infinity) continue;
    const walkBy = (next) => priceOf(cell, next) + distanceOf(next);
    const steps = neighboursOf(grid, cell).filter(
      (next) => walkBy(next) < Infinity && distanceOf(next) < here - 1e-7,
    );
    const bestOf = (list) => list.find((next) => walkBy(next) < Math.min(...list.map(walkBy)) + 1e-7) ?? null;
    const goesOn = costAt(grid, cell) && steps.some((next) => walkBy(next) < here + 1e-7);
    assert.deepEqual(map.toward(cell), goesOn ? bestOf(steps) : null, message);
    assert.deepEqual(
      map.toward(cell, isFree),
      goesOn ? bestOf(steps.filter(({ x, y }) => isFree(x, y))) : null,
      message,
    );

    let [end, cost] = [cell, 0];
    for (let next; (next = map.toward(end)); end = next) cost += priceOf(end, next);
    const starts = sources
      .filter(({ x, y }) => x === end.x && y === end.y)
      .map(({ distance = 0 }) => distance);
    assertNear(cost + Math.min(...starts), here, message);
  }
  return distances;
}

test('following toward() costs what a plain Dijkstra says, on a map and on its flight', () => {
  for (const seed of seeds(250)) {
    const problem = randomProblem(seed);
    const { dice, grid, options, someCells } = problem;
    const spread = dice.pick([0, 0, 8, 5000]);
    const sources = someCells().map((cell) =>
      spread ? { ...cell, distance: dice.between(-spread, spread) } : cell,
    );
    const maxDistance = dice.pick([Infinity, Infinity, 0, 6, 6.5]);
    const map = distanceMap(grid, sources, { ...options, maxDistance }).run();
    const counted = sources.filter((cell) => options.blockedEnds || costAt(grid, cell));
    const distances = checkMap(map, problem, counted, maxDistance, `seed ${seed}`);

    const factor = dice.pick([undefined, 0.5, 3]);
    const reached = cellsOf(grid).filter((_, i) => distances[i] < Infinity);
    const starts = reached.map((cell) => ({
      ...cell,
      distance: -(factor ?? 1.2) * distances[indexOf(grid, cell)],
    }));
    if (seed % 2) checkMap(map.flee(factor).run(), problem, starts, maxDistance, `seed ${seed}, fleeing`);
  }
});

test('a map of a large even grid equals one worked out as if it were uneven', () => {
  const dice = seededDice(1);
  const grid = costGrid(700, 500, () => dice.chance(0.75));
  const sources = Array.from({ length: 3000 }, (_, i) => at(i % 700, dice.integer(0, 5)));
  const shifted = sources.map((source) => ({ ...source, distance: 1 }));
  for (const moves of [{}, ROT_MOVES]) {
    const { distances } = distanceMap(grid, sources, moves).run();
    assert.deepEqual(
      distances.map((distance) => distance + 1),
      distanceMap(grid, shifted, moves).run().distances,
    );
  }
});

test("a rot.js map's callback makes a grid, whose paths are as long as rot.js's", () => {
  RNG.setSeed(3);
  const floor = {};
  const digger = new RotMap.Digger(60, 30).create((x, y, wall) => wall || (floor[`${x},${y}`] = { x, y }));
  const passable = (x, y) => floor[`${x},${y}`];
  const [first, ...others] = digger.getRooms().map((room) => room.getCenter());
  for (const moves of [{ topology: 4 }, ROT_MOVES]) {
    for (const other of others) {
      let cells = 0;
      new Path.AStar(...other, passable, moves).compute(...first, () => cells++);
      assert.equal(
        findPath(costGrid(60, 30, passable), at(...first), at(...other), moves).run().points.length,
        cells,
      );
    }
  }
});

test('a path crosses the largest grid that games need', () => {
  const grid = { width: 4096, height: 4096, costs: new Uint8Array(4096 * 4096).fill(1) };
  assert.equal(findPath(grid, at(0, 0), at(4095, 4095)).run().cost, 8190);
  assert.equal(findPath(grid, at(0, 0), at(4095, 1000), ROT_MOVES).run().cost, 4095);
  const strip = { width: 8192, height: 1, costs: new Uint8Array(8192).fill(255) };
  for (const moves of MOVES)
    assert.equal(findPath(strip, at(8191, 0), at(0, 0), moves).run().cost, 8191 * 255);
});

test('away() takes the farthest free step, and counts a cell beyond maxDistance as the farthest', () => {
  const map = distanceMap(gridOf('1#1', '111', '111'), [at(0, 0)], { topology: 8 }).run();
  assert.deepEqual(map.away(at(1, 1)), at(2, 2));
  assert.deepEqual(
    map.away(at(1, 1), (x, y) => y < 2),
    at(2, 1),
  );
  assert.equal(map.away(at(2, 0)), null);

  const near = distanceMap(gridOf('11211'), [at(0, 0)], { maxDistance: 3 }).run();
  assert.deepEqual([...near.distances], [0, 1, 2, Infinity, Infinity]);
  assert.deepEqual(
    [near.away(at(2, 0)), near.away(at(3, 0)), near.toward(at(3, 0))],
    [at(3, 0), null, at(2, 0)],
  );
});

test('a fleeing monster slips past the hero to the exit, where away() stays in the corner', () => {
  const grid = gridOf(`111${'#'.repeat(30)}`, '1'.repeat(33), `111${'#'.repeat(30)}`);
  const map = distanceMap(grid, [at(1, 1)]).run();
  assert.equal(map.away(at(0, 0)), null);
  const flight = map.flee().run();
  let monster = at(0, 0);
  for (let next; (next = flight.toward(monster));) monster = next;
  assert.deepEqual(monster, at(32, 1));
});

test('a map keeps the costs that it was made from, and may be used from inside isFree', () => {
  const grid = gridOf('111', '191');
  const map = distanceMap(grid, [at(0, 0)]).run();
  grid.costs.fill(0);
  assert.deepEqual(
    map.toward(at(2, 1), (x, y) => map.toward(at(x, y))),
    at(2, 0),
  );
});

test('bad arguments are named', () => {
  const grid = gridOf('111', '111');
  const ends = [at(0, 0), at(1, 1)];
  const map = distanceMap(grid, ends).run();
  const cases = [
    [() => findPath({ ...grid, height: 3 }, ...ends), RangeError, /must have 3 \* 3 cells, got 6/],
    [() => findPath({ ...grid, width: 8193 }, ...ends), RangeError, /grid.width .* 1 to 8192, got 8193/],
    [() => findPath({ ...grid, costs: [1, 1] }, ...ends), TypeError, /grid.costs must be a Uint8Array/],
    [() => findPath(null, ...ends), TypeError, /grid must be an object/],
    [() => findPath(grid, at(3, 0), ends[1]), RangeError, /from.x .* 0 to 2, got 3/],
    [() => findPath(grid, ends[0], at(0, -1)), RangeError, /to.y .* 0 to 1, got -1/],
    [() => findPath(grid, ends[0], at(0.5, 0)), RangeError, /to.x .* got 0.5/],
    [() => findPath(grid, ends[0]), TypeError, /to must be an object/],
    [() => findPath(grid, ends[0], [ends[1], null]), TypeError, /to\[1\] must be an object/],
    [() => findPath(grid, ...ends, { topology: 6 }), RangeError, /topology must be 4 or 8, got 6/],
    [() => findPath(grid, ...ends, { cutCorners: 1 }), TypeError, /cutCorners/],
    [() => findPath(grid, ...ends, { diagonalCost: 0.9 }), RangeError, /diagonalCost .* 1 to 2, got 0.9/],
    [() => findPath(grid, ...ends, { blockedEnds: 1 }), TypeError, /blockedEnds/],
    [() => findPath(grid, ...ends, { within: -1 }), RangeError, /within .* got -1/],
    [() => distanceMap(grid, ends[0]), TypeError, /sources must be an array/],
    [() => distanceMap(grid, [ends[0], at(0, 2)]), RangeError, /sources\[1\].y .* got 2/],
    [
      () => distanceMap(grid, [{ ...ends[0], distance: NaN }]),
      RangeError,
      /sources\[0\].distance .* got NaN/,
    ],
    [() => distanceMap(grid, [], { maxDistance: -1 }), RangeError, /maxDistance/],
    [() => map.toward(at(9, 0)), RangeError, /point.x .* got 9/],
    [() => map.away(ends[0], true), TypeError, /isFree must be a function/],
    [() => map.flee(-1), RangeError, /factor .* got -1/],
    [() => map.at(0, 0.5), RangeError, /y must be a whole number, got 0.5/],
    [() => costGrid(2, 2, () => 256), RangeError, /costAt\(0, 0\) .* 0 to 255, got 256/],
    [() => costGrid(2, 2, () => NaN), RangeError, /costAt\(0, 0\) .* got NaN/],
  ];
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
  assert.equal(map.at(-1, 9), Infinity);
});
