import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from '../../../dist/esm/index.js';
import { exportsOf } from '../../../dist/esm/runtime/module.js';
import { DT, addBox, near } from './stage.mjs';

/** Through the module's own malloc, which touches no pages. */
function takeAllMemory() {
  const blocks = [];
  for (let size = 2 ** 30; size >= 1;) {
    const block = exportsOf().malloc(size);
    if (block) blocks.push(block);
    else size /= 2;
  }
  return blocks;
}

test('running out of memory is a clear error, and the world goes on', () => {
  const world = new World();
  const mover = addBox(world, 0, -100, { velocity: { x: 60 } });
  for (let i = 0; i < 4095; i++) addBox(world, 30 * i, 0);
  const [saved, hash] = [world.snapshot(), world.hash()];

  const ballast = takeAllMemory();
  const tiles = Array(500).fill(Array(500).fill(0));
  for (const attempt of [
    () => new World(),
    () => addBox(world, 0, 500),
    () => world.queryRect(0, 0, 1e6, 1e6),
    () => world.addTilemap({ tiles, tileWidth: 8, tileHeight: 8 }),
    () => world.snapshot(),
    () => world.restore(saved),
  ]) {
    assert.throws(attempt, { name: 'RangeError', message: /^World(\.\w+)?: out of memory$/ });
  }
  assert.equal(world.hash(), hash);
  assert.throws(() => world.step(DT), /World\.step: out of memory/);

  for (const block of ballast) exportsOf().free(block);
  world.step(DT);
  near(mover.x, 1);
});
