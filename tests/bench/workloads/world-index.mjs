// What a world's indexes are for: queries, and costs that must not grow with the whole world.
import { ALL, World } from 'tickloom';
import { seededRandom } from '../../support/random.mjs';
import { BOX, DT, gas } from './world/scenes.mjs';

const FRAMES = 10;
const QUERIES = 200;
const QUERY_SIDE = 64;

function gasWorld(size) {
  const { width, height, boxes } = gas(size);
  const world = new World({ bounds: { width, height } });
  const bodies = boxes.map(({ x, y, vx, vy }) =>
    world.addBody({ x, y, width: BOX, height: BOX, velocity: { x: vx, y: vy }, bounce: { x: 1, y: 1 } }),
  );
  const random = seededRandom(2);
  const corners = Array.from({ length: QUERIES }, () => [random() * width, random() * height]);
  return { world, bodies, corners };
}

/** Only `search` is timed. It is run once on each of several worlds, which have each just taken a step. */
function queries(prepare) {
  return async ({ size }) => {
    const scenes = Array.from({ length: FRAMES }, () => gasWorld(size));
    for (let step = 0; step < 5; step++) for (const { world } of scenes) world.step(DT);
    const saved = scenes.map(({ world }) => world.snapshot());
    const searches = await Promise.all(scenes.map(prepare));
    let found = 0;
    return {
      reset() {
        scenes.forEach(({ world }, i) => {
          world.restore(saved[i]);
          world.step(DT);
          searches[i].reset?.();
        });
        found = 0;
      },
      run() {
        for (const { search } of searches) found += search();
      },
      result: () => found,
      dispose: () => scenes.forEach(({ world }) => world.destroy()),
    };
  };
}

const ours = ({ world, corners }) => ({
  search: () =>
    corners.reduce((sum, [x, y]) => sum + world.queryRect(x, y, QUERY_SIDE, QUERY_SIDE).length, 0),
});

async function flatbush({ bodies, corners }) {
  const { default: Flatbush } = await import('flatbush');
  const places = new Float64Array(2 * bodies.length);
  return {
    reset: () => bodies.forEach(({ x, y }, i) => places.set([x, y], 2 * i)),
    search() {
      const index = new Flatbush(bodies.length);
      for (let i = 0; i < places.length; i += 2)
        index.add(places[i], places[i + 1], places[i] + BOX, places[i + 1] + BOX);
      index.finish();
      return corners.reduce(
        (sum, [x, y]) => sum + index.search(x, y, x + QUERY_SIDE, y + QUERY_SIDE).length,
        0,
      );
    },
  };
}

/** `build` fills a new world, untimed, and returns the function that is timed. That returns the result. */
function alone(build) {
  return ({ size }) => {
    let world, play, result;
    return {
      reset() {
        world?.destroy();
        world = new World({ gravity: { y: 600 } });
        play = build(world, size);
      },
      run: () => (result = play()),
      result: () => result,
      dispose: () => world.destroy(),
    };
  };
}

/** Returns how many of the walkers are on the ground after some steps. */
function walk(world, walkers) {
  for (let step = 0; step < 3; step++) world.step(DT);
  return () => {
    for (let step = 0; step < FRAMES; step++) world.step(DT);
    return walkers.filter(({ blocked }) => blocked.down).length;
  };
}

const addWalker = (world, x, y) => world.addBody({ x, y: y - 16, velocity: { x: 30 } });

function manyMaps(world, size) {
  const walkers = Array.from({ length: size / 10 }, (_, i) => {
    const [x, y] = [400 * (i % 30), 100 * Math.floor(i / 30)];
    world.addTilemap({
      x,
      y,
      tiles: [Array(11).fill(1)],
      tileWidth: 32,
      tileHeight: 32,
      kinds: { 1: { blocks: ALL } },
    });
    return Array.from({ length: 10 }, (_, k) => addWalker(world, x + 32 * k, y));
  });
  return walk(world, walkers.flat());
}

function manyStatics(world, size) {
  for (let i = 0; i < size; i++)
    world.addBody({ type: 'static', x: 32 * (i % 100), y: 100 * Math.floor(i / 100), width: 32, height: 32 });
  return walk(
    world,
    Array.from({ length: 100 }, (_, i) => addWalker(world, 30 * i, 0)),
  );
}

const listing = (world, size) => () => {
  let count = 0;
  for (let i = 0; i < size; i++) {
    world.addBody({ x: 20 * i });
    count = world.bodies.length;
  }
  return count;
};

const gives =
  (expected) =>
  (result, { size }) => {
    if (result !== expected(size)) throw new Error(`expected ${expected(size)}, got ${result}`);
  };

export default [
  {
    name: 'world/query-rect',
    title: `${QUERIES} calls of World.queryRect after a step, {size} boxes`,
    note: `Squares of ${QUERY_SIDE} px in the gas. Each side's time includes building its index, and not the step. flatbush is handed the positions in a typed array.`,
    size: 5000,
    per: [FRAMES, 'step'],
    entrants: { tickloom: queries(ours), flatbush: queries(flatbush) },
    targets: [{ against: 'flatbush', faster: [1, 3] }],
  },
  {
    name: 'world/many-maps',
    title: 'World.step, {size} boxes: ten to a map',
    note: 'Each walks on a tile map of its own platform.',
    size: 1000,
    per: [FRAMES, 'step'],
    entrants: { tickloom: alone(manyMaps) },
    check: gives((size) => size),
  },
  {
    name: 'world/many-statics',
    title: 'World.step, 100 boxes among {size} static ones',
    note: 'They walk on the top row.',
    size: 3000,
    per: [FRAMES, 'step'],
    entrants: { tickloom: alone(manyStatics) },
    check: gives(() => 100),
  },
  {
    name: 'world/listing',
    title: 'Reading World.bodies after each of {size} calls of addBody',
    note: 'Each read copies the list, since an array that has been given out never changes.',
    size: 500,
    per: [1, 'world'],
    entrants: { tickloom: alone(listing) },
    check: gives((size) => size),
  },
];
