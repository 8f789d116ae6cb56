// What the physics tests share.
import assert from 'node:assert/strict';
import { ALL, World } from 'tickloom';

export const DT = 1 / 60;
export const PLAYER = 1;
export const ROBOT = 2;
export const WALL = { blocks: ALL };
export const EVENTS = ['collide', 'overlap', 'crush', 'tile', 'bounds'];

export function near(actual, expected, what = 'it') {
  assert.ok(Math.abs(actual - expected) <= 1e-6, `${what} is ${actual}, and should be ${expected}`);
}

/** A world that is destroyed when the test ends. */
export function newWorld(t, gravity = 0, bounds = null) {
  const world = new World({ gravity: { y: gravity }, bounds });
  t.after(() => world.destroy());
  return world;
}

export const addBox = (world, x, y, more) => world.addBody({ x, y, width: 24, height: 24, ...more });
export const addWall = (world, x, y, width, height, more) =>
  world.addBody({ type: 'static', x, y, width, height, ...more });
export const addMover = (world, x, y, width, height, velocity) =>
  world.addBody({ type: 'kinematic', x, y, width, height, velocity });

/** Each row is a string of digits, and each tile is 32 px. Kind 1 is a wall unless `kinds` says otherwise. */
export function addTiles(world, rows, kinds) {
  const tiles = rows.map((row) => [...row].map(Number));
  return world.addTilemap({ tiles, tileWidth: 32, tileHeight: 32, kinds: { 1: WALL, ...kinds } });
}

export function run(world, steps, afterStep) {
  for (let step = 0; step < steps; step++) {
    world.step(DT);
    afterStep?.(step);
  }
}

/** Collects the arguments of every emission of an event. */
export function record(world, name) {
  const calls = [];
  world.events.on(name, (...subjects) => calls.push(subjects));
  return calls;
}

export const stateOf = (bodies) => bodies.map(({ x, y, velocity }) => [x, y, velocity.x, velocity.y]);

export const blockedSides = (body) => Object.keys(body.blocked).filter((side) => body.blocked[side]);

/** How far two bodies are inside each other; not above zero when they are apart. */
export function depthBetween(a, b) {
  const core = ({ x, y, width, height, radius }) => ({
    left: x + radius,
    top: y + radius,
    right: x + width - radius,
    bottom: y + height - radius,
    radius,
  });
  const [p, q] = [core(a), core(b)];
  const gapX = Math.max(p.left - q.right, q.left - p.right);
  const gapY = Math.max(p.top - q.bottom, q.top - p.bottom);
  const gap = gapX > 0 && gapY > 0 ? Math.hypot(gapX, gapY) : Math.max(gapX, gapY);
  return p.radius + q.radius - gap;
}

/** Bodies hold only private fields, so `deepEqual` cannot tell two apart. */
export function assertSame(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((item, index) => assert.ok(actual[index] === item, `item ${index} is another object`));
}

/** An `each` for the four directions: `place(along, across, length, breadth)` turns a scene drawn left to right. */
export function inEachDirection(body) {
  for (const [side, axis, sign] of [
    ['right', 'x', 1],
    ['left', 'x', -1],
    ['down', 'y', 1],
    ['up', 'y', -1],
  ]) {
    const size = axis === 'x' ? 'width' : 'height';
    const place = (along, across, length, breadth) => {
      const start = sign > 0 ? along : -along - length;
      return axis === 'x'
        ? { x: start, y: across, width: length, height: breadth }
        : { x: across, y: start, width: breadth, height: length };
    };
    const alongOf = (subject) => (sign > 0 ? subject[axis] : -subject[axis] - subject[size]);
    const speedOf = (subject) => sign * subject.velocity[axis];
    body({ side, place, alongOf, speedOf, toward: (amount) => ({ x: 0, y: 0, [axis]: sign * amount }) });
  }
}
