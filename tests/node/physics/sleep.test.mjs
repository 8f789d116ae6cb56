// A body at rest is passed by in a step. Every way of changing it, or what holds it, must still take effect at once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL } from 'tickloom';
import { DT, newWorld, run } from './stage.mjs';

/** Two boxes stacked on a static floor, and one on a tile, all long at rest. */
function restingScene(t) {
  const world = newWorld(t, 600, { width: 400, height: 400 });
  const floor = world.addBody({ type: 'static', x: 0, y: 100, width: 100, height: 10 });
  const lower = world.addBody({ x: 10, y: 90, width: 10, height: 10 });
  const upper = world.addBody({ x: 10, y: 80, width: 10, height: 10 });
  const onTile = world.addBody({ x: 210, y: 90, width: 10, height: 10 });
  const grounded = world.addBody({ x: 300, y: 390, width: 10, height: 10 });
  const kinds = { 1: { blocks: ALL } };
  const map = world.addTilemap({ x: 200, y: 100, tiles: [[1]], tileWidth: 32, tileHeight: 32, kinds });
  run(world, 20);
  return { world, floor, lower, upper, onTile, grounded, map };
}

/** For each change, the body that it must set moving. */
const CHANGES = {
  "the world's gravity": ['upper', ({ world }) => (world.gravity.y = -600)],
  "the world's bounds": ['grounded', ({ world }) => (world.bounds = null)],
  'its gravityScale': ['upper', ({ upper }) => (upper.gravityScale = -1)],
  'its acceleration': ['upper', ({ upper }) => upper.acceleration.set(100, 0)],
  'its velocity': ['upper', ({ upper }) => (upper.velocity.x = 100)],
  'its mask': ['lower', ({ lower }) => (lower.mask = 0)],
  'its solid sides': ['lower', ({ lower }) => (lower.solidSides = ['up'])],
  'its being a sensor': ['lower', ({ lower }) => (lower.sensor = true)],
  'a move': ['upper', ({ upper }) => upper.moveBy(1, 0)],
  'the category of the box under it': ['upper', ({ lower }) => (lower.category = 0)],
  'the place of the box under it': ['upper', ({ lower }) => (lower.x = 60)],
  'the size of the floor under its stack': ['upper', ({ floor }) => (floor.width = 5)],
  "the floor's mask": ['upper', ({ floor }) => (floor.mask = 0)],
  "the floor's surface velocity": ['lower', ({ floor }) => (floor.surfaceVelocity.x = 60)],
  'the loss of the floor': ['upper', ({ floor }) => floor.destroy()],
  'its tile': ['onTile', ({ map }) => map.setTile(0, 0, 0)],
  "its tile's kind": ['onTile', ({ map }) => map.setKind(1, {})],
  'the loss of its map': ['onTile', ({ map }) => map.destroy()],
};

for (const [name, [subject, change]] of Object.entries(CHANGES)) {
  test(`a body at rest moves in the step after a change: ${name}`, (t) => {
    const scene = restingScene(t);
    const body = scene[subject];
    const before = [body.x, body.y];
    assert.equal(body.blocked.down, true);

    change(scene);
    scene.world.step(DT);
    assert.notDeepEqual([body.x, body.y], before);
  });
}

test('a change that is made before a snapshot takes effect after restoring it', (t) => {
  const { world } = restingScene(t);
  world.gravity.y = -600;
  const copy = newWorld(t);
  copy.restore(world.snapshot());

  world.step(DT);
  copy.step(DT);
  assert.equal(copy.hash(), world.hash());
  assert.ok(copy.bodies[2].y < 80);
});

test('bodies at rest report their contacts in every step, from the first that has a listener', (t) => {
  const { world } = restingScene(t);
  const heard = [];
  world.events.on('collide', (a, b) => heard.push([a.y, b.y].sort((p, q) => p - q).join('-')));
  world.events.on('bounds', (_, side) => heard.push(side));

  world.step(DT);
  assert.deepEqual(heard.sort(), ['80-90', '90-100', 'down']);
});

for (const running of [0, 1]) {
  test(`a stack at rest across two slabs is carried whole from the step that slab ${running} starts to run`, (t) => {
    const world = newWorld(t, 600);
    const slabs = [0, 100].map((x) => world.addBody({ type: 'static', x, y: 100, width: 100, height: 16 }));
    const stack = [84, 68, 52].map((y) => world.addBody({ x: 92, y }));
    run(world, 30);

    slabs[running].surfaceVelocity.x = 240;
    world.step(DT);
    assert.deepEqual(
      stack.map(({ x }) => x),
      [96, 96, 96],
    );
  });
}

test('a body that comes to rest just after a step of no time still rides a floor that a callback moves', (t) => {
  const world = newWorld(t, 600);
  world.addTilemap({
    tiles: [[0], [1]],
    tileWidth: 32,
    tileHeight: 32,
    kinds: { 1: { blocks: 1, touches: 1 } },
  });
  const slab = world.addBody({ type: 'static', x: 32, y: 32, width: 64 });
  const box = world.addBody({ x: 24, y: 16 });
  for (let i = 0; i < 20; i++) world.step(i === 10 ? 0 : DT);

  world.events.once('tile', () => slab.moveBy(5, 0));
  world.step(DT);
  world.step(DT);
  assert.equal(box.x, 29);
});
