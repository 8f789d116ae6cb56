import { distanceMap, fieldOfView, generateCaves } from 'tickloom';
import { seededDice } from '../../support/random.mjs';

const MAPS = 200;
const TURNS = 20;
const MONSTERS = 50;
const EYES = 10;
const RADIUS = 8;

/** A cave of about `size` cells, twice as wide as it is high. */
function level(size) {
  const height = Math.round(Math.sqrt(size / 2));
  const grid = generateCaves(2 * height, height, { seed: 7, density: 0.42 }).run();
  const floor = [...grid.costs.keys()].filter((index) => grid.costs[index]);
  const dice = seededDice(3);
  const anyFloor = () => {
    const index = dice.pick(floor);
    return { x: index % grid.width, y: Math.floor(index / grid.width) };
  };
  return { grid, anyFloor };
}

/** Gives -1 for a cell that is out of reach. */
function breadthFirst({ width, height, costs }, from, queue) {
  const distances = new Int32Array(width * height).fill(-1);
  queue[0] = from.y * width + from.x;
  distances[queue[0]] = 0;
  for (let next = 0, end = 1; next < end; next++) {
    const cell = queue[next];
    const x = cell % width;
    const up = cell - width;
    const down = cell + width;
    const distance = distances[cell] + 1;
    if (x > 0 && costs[cell - 1] && distances[cell - 1] < 0) distances[(queue[end++] = cell - 1)] = distance;
    if (x < width - 1 && costs[cell + 1] && distances[cell + 1] < 0)
      distances[(queue[end++] = cell + 1)] = distance;
    if (up >= 0 && costs[up] && distances[up] < 0) distances[(queue[end++] = up)] = distance;
    if (down < costs.length && costs[down] && distances[down] < 0)
      distances[(queue[end++] = down)] = distance;
  }
  return distances;
}

/** `makeSolver(grid)` gives a function from a source to its distances. */
function mapEntrant(size, makeSolver) {
  const { grid, anyFloor } = level(size);
  const sources = Array.from({ length: MAPS }, anyFloor);
  const probe = anyFloor();
  const solve = makeSolver(grid);
  let probed, last;
  return {
    run: () => (probed = sources.map((source) => (last = solve(source))[probe.y * grid.width + probe.x])),
    result: () => [...probed, last.filter((_, i) => grid.costs[i]).reduce((sum, distance) => sum + distance)],
  };
}

/** `play(hero, monsters, eyes)` gives each monster's step, and how many cells were seen. */
function turnEntrant(size, makePlayer) {
  const { grid, anyFloor } = level(size);
  const turns = Array.from({ length: TURNS }, () => [
    anyFloor(),
    Array.from({ length: MONSTERS }, anyFloor),
    Array.from({ length: EYES }, anyFloor),
  ]);
  const play = makePlayer(grid);
  let outcomes;
  /** The two libraries break ties and cast shadows in their own ways, so each step is checked for getting nearer. */
  function isSound({ steps, seen }, turn) {
    const [hero, monsters] = turns[turn];
    const distances = breadthFirst(grid, hero, []);
    const distanceOf = ({ x, y }) => distances[y * grid.width + x];
    const getsNearer = (monster, i) =>
      distanceOf(steps[i] ?? monster) === Math.max(distanceOf(monster) - 1, 0);
    return seen > 9 * EYES && monsters.every(getsNearer);
  }
  return {
    run: () => (outcomes = turns.map((turn) => play(...turn))),
    result: () => outcomes.filter(isSound).length,
  };
}

export default [
  {
    name: 'jobs/distance-map',
    title: 'distanceMap, {size} cells, even costs',
    size: 80 * 40,
    per: [MAPS, 'map'],
    entrants: {
      tickloom: ({ size }) =>
        mapEntrant(size, (grid) => (source) => distanceMap(grid, [source]).run().distances),
      'breadth-first search': ({ size }) =>
        mapEntrant(size, (grid) => {
          const queue = new Int32Array(grid.costs.length);
          return (source) => breadthFirst(grid, source, queue);
        }),
    },
    targets: [{ against: 'breadth-first search', faster: [1.5, 4] }],
    note: 'A cave, four ways. The peer is plain JavaScript on typed arrays, and keeps its queue. Each makes a new array of distances.',
  },
  {
    name: 'turns/roguelike',
    title: `A roguelike turn on {size} cells: ${MONSTERS} steps and ${EYES} fields of view`,
    size: 80 * 40,
    per: [TURNS, 'turn'],
    entrants: {
      tickloom: ({ size }) =>
        turnEntrant(size, (grid) => (hero, monsters, eyes) => {
          const map = distanceMap(grid, [hero]).run();
          let seen = 0;
          for (const eye of eyes)
            fieldOfView(grid, eye, { radius: RADIUS })
              .run()
              .forEach(() => seen++);
          return { steps: monsters.map((monster) => map.toward(monster)), seen };
        }),
      async 'rot.js'({ size }) {
        const { FOV, Path } = await import('rot-js');
        return turnEntrant(size, ({ width, height, costs }) => {
          const isOpen = (x, y) => x >= 0 && y >= 0 && x < width && y < height && costs[y * width + x] > 0;
          const sight = new FOV.RecursiveShadowcasting(isOpen);
          return (hero, monsters, eyes) => {
            const paths = new Path.Dijkstra(hero.x, hero.y, isOpen, { topology: 4 });
            let seen = 0;
            for (const eye of eyes) sight.compute(eye.x, eye.y, RADIUS, () => seen++);
            const steps = monsters.map((monster) => {
              let [count, step] = [0, null];
              paths.compute(monster.x, monster.y, (x, y) => count++ === 1 && (step = { x, y }));
              return step;
            });
            return { steps, seen };
          };
        });
      },
    },
    check(soundTurns) {
      if (soundTurns !== TURNS) throw new Error('a monster took a wrong step, or an eye saw nothing');
    },
    targets: [{ against: 'rot.js', faster: [10, 30] }],
    note:
      `Every monster steps towards the hero on one shared map, four ways, and each view has a radius of ${RADIUS}. ` +
      'rot.js has one Path.Dijkstra a turn, and RecursiveShadowcasting, the fastest of its three.',
  },
];
