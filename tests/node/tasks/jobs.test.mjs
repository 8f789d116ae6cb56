import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Map as RotMap, Path, RNG } from 'rot-js';
import {
  CoroutinesManager,
  NativeArray,
  costGrid,
  distanceMap,
  findPath,
  generateCaves,
  memoryInUse,
  native,
  sieve,
} from 'tickloom';
import { expected, run } from '../../support/pinned-jobs.mjs';
import { seededRandom } from '../../support/random.mjs';
import { drain, slicer, waitFor } from './support.mjs';

const at = (x, y) => ({ x, y });
const MOVES = [{}, { topology: 8 }, { topology: 8, cutCorners: true }];

/** Rows of costs, with # for a wall. */
function gridOf(...rows) {
  return costGrid(rows[0].length, rows.length, (x, y) => Number(rows[y][x]) || 0);
}

function stepCost({ width, height, costs }, from, to, { topology = 4, cutCorners = false }) {
  const costAt = (x, y) => (x >= 0 && y >= 0 && x < width && y < height && costs[y * width + x]) || Infinity;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const isClear = cutCorners || costAt(from.x, to.y) + costAt(to.x, from.y) < Infinity;
  return length === 1 || (length > 1 && length < 2 && topology === 8 && isClear)
    ? length * costAt(to.x, to.y)
    : Infinity;
}

function plainDijkstra(grid, source, moves) {
  const index = ({ x, y }) => y * grid.width + x;
  const distances = new Array(grid.costs.length).fill(Infinity);
  const open = grid.costs[index(source)] ? [{ ...source, distance: 0 }] : [];
  while (open.length > 0) {
    const cell = open.sort((a, b) => b.distance - a.distance).pop();
    if (distances[index(cell)] < Infinity) continue;
    distances[index(cell)] = cell.distance;
    for (let i = 0; i < 9; i++) {
      const next = at(cell.x + (i % 3) - 1, cell.y + Math.floor(i / 3) - 1);
      const distance = cell.distance + stepCost(grid, cell, next, moves);
      if (distance < distances[index(next)]) open.push({ ...next, distance });
    }
  }
  return distances;
}

function assertNear(got, want, message) {
  assert.ok(got === want || Math.abs(got - want) < 1e-6, `${message}: ${got} is not ${want}`);
}

test('paths and distance maps cost what a plain Dijkstra says, on random weighted grids', () => {
  const outcomes = new Set();
  for (let seed = 1; seed <= 300; seed++) {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const [walls, dearest, moves] = [random() * 0.45, [1, 3, 255][below(3)], MOVES[seed % 3]];
    // Searches skip steps beside ground that costs 1, so half the grids have much of it.
    const ground = () => (seed % 2 && random() < 0.7 ? 1 : 1 + below(dearest));
    const grid = costGrid(1 + below(18), 1 + below(18), () => (random() < walls ? 0 : ground()));
    const from = at(below(grid.width), below(grid.height));
    const distances = plainDijkstra(grid, from, moves);
    const map = distanceMap(grid, [from], moves).run();
    distances.forEach((distance, i) => assertNear(map.distances[i], distance, `seed ${seed}`));

    for (const to of [from, at(below(grid.width), below(grid.height)), at(0, grid.height - 1)]) {
      const path = findPath(grid, from, to, moves).run();
      assertNear(path?.cost ?? Infinity, distances[to.y * grid.width + to.x], `seed ${seed}`);
      outcomes.add(`${to === from ? 'same' : 'apart'}, ${path ? 'found' : 'none'}`);
      if (!path) continue;
      const { points, cost } = path;
      assert.deepEqual([points[0], points.at(-1)], [from, to]);
      const walked = points
        .slice(1)
        .reduce((sum, point, i) => sum + stepCost(grid, points[i], point, moves), 0);
      assertNear(walked, cost, `seed ${seed}`);
    }
  }
  assert.equal(outcomes.size, 4);
});

test("a rot.js map's callback makes a grid, whose paths are as long as rot.js's", () => {
  RNG.setSeed(3);
  const walls = {};
  const digger = new RotMap.Digger(60, 30).create((x, y, wall) => (walls[`${x},${y}`] = wall));
  const passable = (x, y) => walls[`${x},${y}`] === 0;
  const [first, ...others] = digger.getRooms().map((room) => room.getCenter());
  for (const other of others) {
    let cells = 0;
    new Path.AStar(...other, passable, { topology: 4 }).compute(...first, () => cells++);
    assert.equal(findPath(costGrid(60, 30, passable), at(...first), at(...other)).run().points.length, cells);
  }
});

test('a path crosses the largest grid that games need', () => {
  const grid = { width: 4096, height: 4096, costs: new Uint8Array(4096 * 4096).fill(1) };
  assert.equal(findPath(grid, at(0, 0), at(4095, 4095)).run().cost, 8190);
  const strip = { width: 8192, height: 1, costs: new Uint8Array(8192).fill(255) };
  for (const moves of MOVES)
    assert.equal(findPath(strip, at(8191, 0), at(0, 0), moves).run().cost, 8191 * 255);
});

test('a distance map leads toward its sources and away from them, by allowed steps', () => {
  const grid = gridOf('1#1', '111', '111');
  const maps = MOVES.map((moves) => distanceMap(grid, [at(0, 0), at(1, 0)], moves).run());
  assert.deepEqual(
    maps.map((map) => map.toward(at(1, 1))),
    [at(0, 1), at(0, 1), at(0, 0)],
  );
  assert.deepEqual(maps[1].away(at(1, 1)), at(2, 2));
  assert.deepEqual([maps[0].toward(at(0, 0)), maps[0].away(at(2, 2))], [null, null]);
  assert.deepEqual([maps[0].at(2, 0), maps[0].at(1, 0), maps[0].at(3, 0)], [4, Infinity, Infinity]);
  const near = distanceMap(gridOf('11211'), [at(0, 0)], { maxDistance: 3 }).run();
  assert.deepEqual([...near.distances], [0, 1, 3, Infinity, Infinity]);
});

test('a cave is half floor, all of it connected, and differs by seed', () => {
  const cave = generateCaves(200, 120, { seed: 1 }).run();
  const first = cave.costs.indexOf(1);
  const { distances } = distanceMap(cave, [at(first % 200, Math.floor(first / 200))]).run();
  assert.deepEqual(Uint8Array.from(distances, Number.isFinite), cave.costs);
  assert.ok(Math.abs(distances.filter(Number.isFinite).length / 24000 - 0.5) < 0.1);
  assert.notDeepEqual(generateCaves(200, 120, { seed: 2 }).run(), cave);
});

test('the sieve finds the 78,498 primes below a million', () => {
  const primes = sieve(1e6).run();
  assert.deepEqual([primes.length, primes[0], primes.at(-1)], [78498, 2, 999983]);
  assert.deepEqual([...sieve(1).run(), ...sieve(2).run()], [2]);
});

test('results are pinned', () => {
  assert.deepEqual(run(), expected);
});

function everyJob() {
  const cave = generateCaves(150, 150, { seed: 5 });
  const grid = cave.run();
  const [from, to] = [grid.costs.indexOf(1), grid.costs.lastIndexOf(1)].map((i) =>
    at(i % 150, (i / 150) | 0),
  );
  const searches = MOVES.flatMap((moves) => [
    findPath(grid, from, to, moves),
    distanceMap(grid, [to], moves),
  ]);
  return [cave, sieve(200_000), ...searches];
}

test('every job gives the same result at any budget, alone or in turns with others', async () => {
  const jobs = everyJob();
  const unsliced = jobs.map((job) => job.run());
  for (const checkpoints of [0, 3, 40]) {
    const tasks = slicer(checkpoints, { fair: checkpoints === 3 });
    const handles = jobs.map((job) => tasks.add(job));
    let before = handles.map(() => 0);
    let ticks = 0;
    for (; tasks.size > 0; ticks++) {
      tasks.tick();
      assert.ok(handles.every(({ progress }, i) => progress >= before[i]));
      before = handles.map(({ progress }) => progress);
    }
    assert.ok(ticks > 500 / (checkpoints + 1));
    assert.deepEqual(await Promise.all(handles.map(({ done }) => done)), unsliced);
    tasks.destroy();
  }
});

test('cancelling at a random point leaks nothing', () => {
  const random = seededRandom(9);
  const tasks = slicer(2);
  for (const job of everyJob()) {
    tasks.add(job);
    const ticks = drain(tasks);
    const before = memoryInUse();
    for (let round = 0; round < 12; round++) {
      const handle = tasks.add(job);
      for (let i = Math.floor(random() * ticks); i > 0; i--) tasks.tick();
      handle.cancel();
      assert.equal(memoryInUse(), before);
    }
  }
  tasks.destroy();
});

test('a job reads its grid when its turn comes, and shares a NativeArray', () => {
  const tasks = slicer(100);
  const plain = gridOf('111');
  const shared = { width: 3, height: 1, costs: new NativeArray(Uint8Array, 3) };
  const jobs = [plain, shared].map((grid) => findPath(grid, at(0, 0), at(2, 0)));
  for (const job of jobs) tasks.add(job);
  plain.costs[1] = 5;
  shared.costs.view.fill(2);
  drain(tasks);
  assert.deepEqual([jobs[0].result.cost, jobs[1].result.cost], [6, 4]);
  tasks.add(jobs[1]);
  shared.costs.destroy();
  assert.throws(() => tasks.tick(), /NativeArray has been destroyed/);
  tasks.destroy();
});

test('a coroutine that yields a job is told what to do', () => {
  const coroutines = new CoroutinesManager();
  assert.throws(() => coroutines.start(waitFor(sieve(10))) && coroutines.tick(0), /yield tasks.add\(sieve/);
  assert.throws(() => coroutines.start(native('tl_sieve', 10)), /must run as a task/);
  coroutines.destroy();
});

test('a grid of the wrong length, a point outside it and other bad arguments are named', () => {
  const grid = gridOf('111', '111');
  const ends = [at(0, 0), at(1, 1)];
  const cases = [
    [() => findPath({ ...grid, height: 3 }, ...ends), RangeError, /must have 3 \* 3 cells, got 6/],
    [() => findPath({ ...grid, width: 8193 }, ...ends), RangeError, /grid.width .* 1 to 8192, got 8193/],
    [() => findPath({ ...grid, costs: [1, 1] }, ...ends), TypeError, /grid.costs must be a Uint8Array/],
    [() => findPath(null, ...ends), TypeError, /grid must be an object/],
    [() => findPath(grid, at(3, 0), ends[1]), RangeError, /from.x .* 0 to 2, got 3/],
    [() => findPath(grid, ends[0], at(0, -1)), RangeError, /to.y .* 0 to 1, got -1/],
    [() => findPath(grid, ends[0], at(0.5, 0)), RangeError, /to.x .* got 0.5/],
    [() => findPath(grid, ends[0]), TypeError, /to must be an object/],
    [() => findPath(grid, ...ends, { topology: 6 }), RangeError, /topology must be 4 or 8, got 6/],
    [() => findPath(grid, ...ends, { cutCorners: 1 }), TypeError, /cutCorners/],
    [() => distanceMap(grid, ends[0]), TypeError, /sources must be an array/],
    [() => distanceMap(grid, [ends[0], at(0, 2)]), RangeError, /sources\[1\].y .* got 2/],
    [() => distanceMap(grid, [], { maxDistance: -1 }), RangeError, /maxDistance/],
    [() => distanceMap(grid, []).run().toward(at(9, 0)), RangeError, /point.x .* got 9/],
    [() => generateCaves(0, 9), RangeError, /width .* got 0/],
    [() => generateCaves(9, 9, { seed: 0.5 }), RangeError, /seed .* got 0.5/],
    [() => generateCaves(9, 9, { density: 2 }), RangeError, /density .* got 2/],
    [() => generateCaves(9, 9, { smoothing: 101 }), RangeError, /smoothing .* got 101/],
    [() => sieve(1e9 + 1), RangeError, /limit/],
    [() => costGrid(2, 2, () => 256), RangeError, /costAt\(0, 0\) .* 0 to 255, got 256/],
    [() => costGrid(2, 2, () => undefined), TypeError, /costAt\(0, 0\) .* got undefined/],
  ];
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
});

test('a distance map refuses a position between cells', () => {
  const map = distanceMap(
    costGrid(4, 4, () => true),
    [{ x: 0, y: 0 }],
  ).run();
  assert.throws(() => map.at(0, 0.5), { name: 'RangeError', message: /y must be a whole number, got 0.5/ });
  assert.throws(() => map.at(NaN, 0), { name: 'RangeError', message: /x must be a whole number/ });
  assert.equal(map.at(-1, 9), Infinity);
});
