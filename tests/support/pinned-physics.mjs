// A busy minute of physics whose hash must be the same everywhere. tests/c/physics/pinned_test.c plays it natively,
// starting from tests/fixtures/world-v1.bin, which is a snapshot of `buildBusyWorld()`.
import { ALL, World } from 'tickloom';

/** It changes whenever the solver's results do. The failing test prints the new one. */
export const expected = { hash: '4fd56f279b6c8b56' };

export const STEPS = 3600;
const [PLAYER, ROBOT] = [1, 2];
const LEVEL = [
  '1000000000000000000001',
  '1000000000000000000001',
  '1022222000000066660001',
  '1000000000000000000001',
  '1000000005555000000001',
  '1000000000000000777001',
  '1003333000000000000001',
  '1000000000400000000001',
  '1000000000400000000001',
  '1222222221113333333331',
];
const KINDS = {
  1: { blocks: ALL },
  2: { blocks: ALL, belt: { x: 120 } },
  3: { blocks: ALL, belt: { x: -90 }, carries: ROBOT },
  4: { blocks: ROBOT, touches: PLAYER },
  5: { blocks: ALL, solidSides: ['up'] },
  6: { belt: { x: -150, y: -40 } },
  7: { belt: { y: -400 } },
};

const nextSeed = (seed) => (Math.imul(seed, 1664525) + 1013904223) >>> 0;

export function buildBusyWorld() {
  let seed = 7;
  const below = (limit) => ((seed = nextSeed(seed)) >>> 8) % limit;
  const world = new World({ gravity: { y: 600 }, bounds: { x: 0, y: -64, width: 704, height: 384 } });
  world.addTilemap({
    tiles: LEVEL.map((row) => [...row].map(Number)),
    tileWidth: 32,
    tileHeight: 32,
    kinds: KINDS,
  });
  world.addBody({ type: 'kinematic', x: 240, y: 100, width: 60, height: 8 });
  world.addBody({ type: 'kinematic', x: 600, y: 130, width: 48, height: 12 });
  for (let i = 0; i < 80; i++) {
    const bounce = below(4) / 4;
    world.addBody({
      x: 40 + 31 * (i % 20),
      y: 30 * Math.floor(i / 20) - 60,
      ...(i % 5 ? { width: 4 + below(20), height: 4 + below(20) } : { radius: 3 + below(9) }),
      mass: 1 + below(100),
      category: 1 + below(2),
      bounce: { x: bounce, y: bounce },
      drag: { x: 20 * below(3) },
      maxVelocity: { y: i % 7 ? Infinity : 300 },
    });
  }
  world.addBody({ type: 'static', x: 420, y: 200, radius: 20 });
  world.addBody({
    type: 'static',
    x: 40,
    y: 230,
    width: 90,
    height: 50,
    sensor: true,
    surfaceVelocity: { y: -80 },
  });
  world.addBody().destroy();
  return world;
}

/** What happens in each step, with the state of that as a part for a timeline. */
export function scriptFor(world) {
  let seed = 1;
  const below = (limit) => ((seed = nextSeed(seed)) >>> 8) % limit;
  const [map] = world.tilemaps;
  const [platform, lift] = world.bodies;
  let bodies = world.bodies.filter(({ type }) => type === 'dynamic');
  function play(step) {
    const index = below(bodies.length);
    const [x, y] = [below(601) - 300, below(601) - 300];
    const body = bodies[index];
    if (step % 3 === 0) body.velocity.set(x * (step % 60 ? 1 : 100), y - 200);
    if (step % 7 === 0) body.moveBy(x / 8, y / 8);
    if (step % 11 === 0) body.x += x / 16;
    if (step % 53 === 0) {
      body.destroy();
      bodies[index] = world.addBody({ x: 350 + x, y: 150 + y / 2 });
    }
    if (step % 97 === 0) map.setTile(10, 6, step % 2);
    if (step % 90 === 0) {
      const speed = step % 180 ? -60 : 60;
      platform.velocity.set(speed, 0);
      lift.velocity.set(0, speed);
    }
    world.step(1 / 60);
  }
  return { play, save: () => [seed, ...bodies], load: (saved) => ([seed, ...bodies] = saved) };
}

export function run() {
  const world = buildBusyWorld();
  const { play } = scriptFor(world);
  for (let step = 0; step < STEPS; step++) play(step);
  const hash = world.hash();
  world.destroy();
  return { hash };
}
