// Limits, extreme values and memory.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ALL, World, memoryInUse } from 'tickloom';
import { collectUntil } from './collect.mjs';
import { DT, EVENTS, WALL, addBox, addTiles, addWall, near, newWorld, run } from './stage.mjs';

function useEverything() {
  const world = new World({ gravity: { y: 600 }, bounds: { width: 400, height: 100 } });
  addTiles(world, ['0000', '2222'], { 2: { blocks: ALL, touches: ALL, belt: { x: 30 } } });
  addWall(world, 0, 0, 400, 100, { sensor: true });
  const boxes = Array.from({ length: 12 }, (_, i) => addBox(world, 30 * i, 0));
  for (const name of EVENTS) world.events.on(name, () => boxes[0].moveBy(0, 0.5));
  run(world, 5);
  world.restore(world.snapshot());
  return world;
}

test('destroying a world frees all of it, and so does dropping it', async () => {
  const before = memoryInUse();
  useEverything().destroy();
  assert.equal(memoryInUse(), before);

  const bodies = [useEverything().bodies[1]];
  useEverything();
  const withTwo = memoryInUse();
  await collectUntil(() => memoryInUse() < withTwo);
  assert.ok(memoryInUse() < withTwo);
  assert.equal(bodies[0].width, 24, 'a body keeps its world alive');
  bodies.pop();
  await collectUntil(() => memoryInUse() === before);
  assert.equal(memoryInUse(), before);
});

test('churning bodies takes no more memory as it goes', (t) => {
  const world = newWorld(t);
  const churn = () => {
    const boxes = Array.from({ length: 50 }, (_, i) => addBox(world, 30 * i, 0));
    world.step(DT);
    world.snapshot();
    for (const box of boxes) box.destroy();
  };
  churn();
  const before = memoryInUse();
  for (let i = 0; i < 100; i++) churn();
  assert.equal(memoryInUse(), before);
});

test('a map of 4,096 by 4,096 tiles works to its far corner, and a far larger one is refused at once', (t) => {
  const world = newWorld(t);
  const options = { tileWidth: 16, tileHeight: 16, kinds: { 1: WALL } };
  const map = world.addTilemap({ ...options, tiles: Array(4096).fill(new Uint8Array(4096)) });
  map.setTile(4095, 4095, 1);
  const dot = world.addBody({ y: 65_525, width: 2, height: 2, velocity: { x: 1e7 } });
  world.step(DT);
  near(dot.x, 65_518);
  assert.equal(world.castRay(0, 0, 70_000, 70_000).tile.row, 4095);

  const tiles = Array(100_000).fill(new Uint8Array(100_000));
  assert.throws(
    () => world.addTilemap({ ...options, tiles }),
    /number of tiles must be .* to 67108864, got 10000000000/,
  );
});

test('extreme but finite values neither hang a step nor disturb other bodies', (t) => {
  for (const extreme of [
    { x: 1e300, y: -1e300 },
    { velocity: { x: 1e308, y: -1e308 }, acceleration: { x: 1e308 } },
    { width: 1e300, height: 1e300, x: 500 },
    { width: 0, height: 0, radius: 0 },
    { mass: 1e308, x: 500 },
    { mass: 5e-324, x: 500 },
  ]) {
    const world = newWorld(t, 600);
    addTiles(world, ['000', '000', '111']);
    const bystander = addBox(world, 0, 40);
    addBox(world, 60, 0, extreme);
    run(world, 5);
    for (const dt of [0, 1e-300, 1e6]) world.step(dt);
    assert.deepEqual([bystander.x, bystander.y], [0, 40], JSON.stringify(extreme));
    world.restore(world.snapshot());
  }
});
