import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CoroutinesManager,
  NativeArray,
  distanceMap,
  fieldOfView,
  findPath,
  generateCaves,
  memoryInUse,
  native,
  sieve,
} from 'tickloom';
import { expected, run } from '../../support/pinned-jobs.mjs';
import { seededRandom } from '../../support/random.mjs';
import { MOVES, at, gridOf } from './plain-grids.mjs';
import { drain, slicer, waitFor } from './support.mjs';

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
  const nearest = findPath(grid, from, [to, at(75, 149)], { topology: 8, diagonalCost: 1, within: 3 });
  const view = fieldOfView({ ...grid, costs: grid.costs.map(() => 1) }, from, { radius: 100 });
  return [cave, sieve(200_000), ...searches, nearest, searches[1].run().flee(), view];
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

test('bad arguments are named', () => {
  const cases = [
    [() => generateCaves(0, 9), RangeError, /width .* got 0/],
    [() => generateCaves(9, 9, { seed: 0.5 }), RangeError, /seed .* got 0.5/],
    [() => generateCaves(9, 9, { density: 2 }), RangeError, /density .* got 2/],
    [() => generateCaves(9, 9, { smoothing: 101 }), RangeError, /smoothing .* got 101/],
    [() => sieve(1e9 + 1), RangeError, /limit/],
  ];
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
});
