import { RepeatTask, TaskManager, costGrid, distanceMap, findPath, generateCaves } from 'tickloom';
import { seededRandom } from '../../support/random.mjs';

const PATHS = 20;
const BUDGET_MS = 4;

const MAPS = {
  cave: (side) => generateCaves(side, side, { seed: 7 }).run(),
  rubble(side) {
    const random = seededRandom(7);
    return costGrid(side, side, () => random() >= 0.25);
  },
};

/** A map of about `size` cells, and random pairs of cells that a route joins. */
function pathProblem(map, size) {
  const side = Math.round(Math.sqrt(size));
  const grid = MAPS[map](side);
  const random = seededRandom(11);
  const anyCell = () => ({ x: Math.floor(random() * side), y: Math.floor(random() * side) });
  const isOpen = (x, y) => x >= 0 && y >= 0 && x < side && y < side && grid.costs[y * side + x] > 0;
  const pairs = [];
  while (pairs.length < PATHS) {
    const pair = [anyCell(), anyCell()];
    if (isOpen(pair[0].x, pair[0].y) && findPath(grid, ...pair).run()) pairs.push(pair);
  }
  return { side, grid, pairs, isOpen };
}

/** `solve(from, to)` gives a path's cells. The result is each path's number of steps, or -1 for a broken path. */
function pathEntrant({ pairs, isOpen }, solve) {
  let paths;
  function stepsOf(path, index) {
    const isAt = (cell, point) => cell.x === point.x && cell.y === point.y;
    const isStep = ({ x, y }, i) => isOpen(x, y) && Math.hypot(x - path[i].x, y - path[i].y) < 1.5;
    const [from, to] = pairs[index];
    return isAt(path[0], from) && isAt(path.at(-1), to) && path.slice(1).every(isStep) ? path.length - 1 : -1;
  }
  return {
    run: () => (paths = pairs.map(([from, to]) => solve(from, to))),
    result: () => paths.map(stepsOf),
  };
}

/** It plans for one map, four ways and even costs. Its paths are just their corners, so their lengths are checked. */
async function plannerEntrant({ side, grid, pairs }) {
  const { default: createPlanner } = await import('l1-path-finder');
  const { default: ndarray } = await import('ndarray');
  const walls = grid.costs.map((cost) => Number(cost === 0));
  const planner = createPlanner(ndarray(walls, [side, side], [1, side]));
  let lengths;
  return {
    run: () => (lengths = pairs.map(([from, to]) => planner.search(from.x, from.y, to.x, to.y, []))),
    result: () => lengths,
  };
}

function pathWorkload(map, topology, note) {
  return {
    name: `jobs/path-${map}-${topology}`,
    title: `findPath, {size} cells of ${map}, ${topology} ways`,
    size: 256 * 256,
    per: [PATHS, 'path'],
    entrants: {
      tickloom({ size }) {
        const problem = pathProblem(map, size);
        const tasks = new TaskManager(BUDGET_MS);
        return pathEntrant(problem, (from, to) => {
          const job = findPath(problem.grid, from, to, { topology, cutCorners: true });
          tasks.add(job);
          while (tasks.size > 0) tasks.tick();
          return job.result.points;
        });
      },
      async 'rot.js'({ size }) {
        const { Path } = await import('rot-js');
        const problem = pathProblem(map, size);
        return pathEntrant(problem, (from, to) => {
          const path = [];
          const finder = new Path.AStar(to.x, to.y, problem.isOpen, { topology });
          finder.compute(from.x, from.y, (x, y) => path.push({ x, y }));
          return path;
        });
      },
      async EasyStar({ size }) {
        const { default: EasyStar } = await import('easystarjs');
        const problem = pathProblem(map, size);
        const { side, grid } = problem;
        const finder = new EasyStar.js();
        finder.setGrid(
          Array.from({ length: side }, (_, y) => [...grid.costs.subarray(y * side, (y + 1) * side)]),
        );
        finder.setAcceptableTiles([1]);
        finder.enableSync();
        if (topology === 8) finder.enableDiagonals();
        return pathEntrant(problem, (from, to) => {
          let path;
          finder.findPath(from.x, from.y, to.x, to.y, (found) => (path = found));
          finder.calculate();
          return path;
        });
      },
      ...(topology === 4 && { 'l1-path-finder': ({ size }) => plannerEntrant(pathProblem(map, size)) }),
    },
    // With diagonals each library prices a step in its own way, so the paths may differ.
    check: topology === 4 ? undefined : requireWholePaths,
    targets: [
      { against: ['rot.js', 'EasyStar'], faster: [10, 30] },
      ...(topology === 4 ? [{ against: 'l1-path-finder', faster: [4, 10] }] : []),
    ],
    note,
  };
}

function requireWholePaths(steps) {
  if (steps.length !== PATHS || steps.includes(-1)) throw new Error('a path is broken');
}

function caveEntrant(size, finish) {
  const side = Math.round(Math.sqrt(size));
  let job;
  return {
    run: () => finish((job = generateCaves(side, side, { seed: 7 }))),
    result: () => job.result.costs.reduce((hash, cell) => (Math.imul(hash, 31) + cell) | 0, 0),
  };
}

/** Each sample is the 99th percentile of 200 ticks, none of which runs out of work. */
function overrunEntrant(makeTask) {
  const tasks = new TaskManager(BUDGET_MS);
  return {
    sample() {
      const overruns = [];
      while (overruns.length < 200) {
        while (tasks.size < 200) tasks.add(makeTask());
        const start = performance.now();
        tasks.tick();
        overruns.push(performance.now() - start - BUDGET_MS);
        if (tasks.size === 0) throw new Error('a tick ran out of work');
      }
      return overruns.sort((a, b) => a - b)[197];
    },
    dispose: () => tasks.destroy(),
  };
}

export default [
  pathWorkload(
    'cave',
    4,
    'Paths between random floor cells of a cave. Ours go through a TaskManager at 4 ms, and the time includes ' +
      'copying the grid in and making the points. The peers run unsliced, and find paths of the same lengths. ' +
      "l1-path-finder's set-up is not counted.",
  ),
  pathWorkload('rubble', 4, 'The same where a quarter of the cells are blocked at random.'),
  pathWorkload(
    'cave',
    8,
    "With diagonal steps that may cut corners. Ours are the cheapest at √2 a diagonal, and rot.js's at 1. " +
      "EasyStar's estimate is too high here, so it searches less and its paths are not the cheapest.",
  ),
  {
    name: 'jobs/sliced',
    title: 'generateCaves, {size} cells, sliced at 4 ms',
    size: 1024 * 1024,
    per: [1, 'cave'],
    entrants: {
      tickloom({ size }) {
        const tasks = new TaskManager(BUDGET_MS);
        return caveEntrant(size, (job) => {
          tasks.add(job);
          while (tasks.size > 0) tasks.tick();
        });
      },
      unsliced: ({ size }) => caveEntrant(size, (job) => job.run()),
    },
    targets: [{ against: 'unsliced', throughput: [85, 97] }],
    note: 'Ticks follow one another with no pause. The unsliced job is `run()`, which reads no clock.',
  },
  {
    name: 'jobs/overrun-native',
    title: 'Time past a 4 ms budget, 99th percentile: native jobs',
    unit: 'ms',
    scales: false,
    entrants: {
      tickloom() {
        const { grid, pairs } = pathProblem('cave', 256 * 256);
        let count = 0;
        return overrunEntrant(() => {
          const pair = pairs[++count % PATHS];
          if (count % 50 === 0) return generateCaves(256, 256, { seed: count });
          return count % 25 === 0
            ? distanceMap(grid, pair)
            : findPath(grid, ...pair, { topology: count % 2 ? 4 : 8 });
        });
      },
    },
    targets: [{ atMost: [0.5, 0.1] }],
    note:
      'A queue of 48 paths, with four ways and with eight, to each distance map and cave, on 256 × 256 cells. ' +
      'Garbage collection counts.',
  },
  {
    name: 'jobs/overrun-steps',
    title: 'Time past a 4 ms budget, 99th percentile: JavaScript steps',
    unit: 'ms',
    scales: false,
    entrants: {
      tickloom() {
        const roots = new Float64Array(1024);
        return overrunEntrant(() => new RepeatTask(100_000, (i) => void (roots[i & 1023] = Math.sqrt(i))));
      },
    },
    targets: [{ atMost: [0.5, 0.1] }],
    note: 'A queue of RepeatTasks whose steps take a few nanoseconds each.',
  },
];
