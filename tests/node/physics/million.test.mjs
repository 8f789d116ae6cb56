// In a file of its own, so that the memory goes back when its process ends.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DT, near, newWorld } from './stage.mjs';

test('a world steps a million bodies', (t) => {
  const world = newWorld(t);
  let last;
  for (let i = 0; i < 1_000_000; i++)
    last = world.addBody({ x: 20 * (i % 1000), y: 20 * Math.floor(i / 1000) });
  last.velocity.x = -600;
  world.step(DT);
  near(last.x, 19_980 - 7);
  assert.equal(world.queryRect(0, 0, 200, 200).length, 100);
});

test('a full world refuses another body by its limit, and takes one again when there is room', (t) => {
  const world = newWorld(t);
  let last;
  for (let i = 0; i < 2_097_152; i++) last = world.addBody();
  assert.throws(() => world.addBody(), /^RangeError: World\.addBody: a world holds at most 2097152 bodies$/);
  last.destroy();
  assert.equal(world.addBody({ x: 50 }).x, 50);
});
