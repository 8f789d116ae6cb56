import assert from 'node:assert/strict';
import { test } from 'node:test';
import { install } from '../../../dist/esm/phaser/index.js';
import { exportsOf } from '../../../dist/esm/runtime/module.js';
import { bootGame, loadPhaser } from '../support/headless-phaser.mjs';

const Phaser = loadPhaser();
install(Phaser);

async function room() {
  const { game } = await bootGame(Phaser, { physics: { default: 'arcade' } });
  const scene = game.scene.add('room', {}, true);
  const { add, world } = scene.physics;
  const bodies = Array.from({ length: 100 }, (_, i) => add.body(0, 20 * i, 16, 16).setVelocityX(60));
  add.collider(bodies, add.staticBody(20, 0, 4, 2000), () => {});
  return { scene, add, world, bodies };
}

test('a steady frame allocates nothing in the module', async () => {
  const { world, bodies } = await room();
  const frame = () => {
    for (const body of bodies) body.setVelocityX(60);
    world.singleStep();
  };
  for (let i = 0; i < 10; i++) frame();
  const count = exportsOf().allocation_count();
  for (let i = 0; i < 100; i++) frame();
  assert.equal(exportsOf().allocation_count(), count);
});

test('running out of memory is a clear error, and the game goes on', async () => {
  const { scene, add, world, bodies } = await room();
  const ballast = [];
  for (let size = 2 ** 30; size >= 1; size /= 2) {
    for (let block; (block = exportsOf().malloc(size));) ballast.push(block);
  }
  const fill = () => Array.from({ length: 1000 }, () => add.body(500, 0));
  const attempts = [() => new Phaser.Physics.Arcade.World(scene), () => world.singleStep(), fill];
  for (const attempt of attempts) assert.throws(attempt, /^RangeError: Arcade physics.*: out of memory$/);

  for (const block of ballast) exportsOf().free(block);
  for (let i = 0; i < 10; i++) world.singleStep();
  assert.deepEqual(new Set(bodies.map(({ right }) => right)), new Set([20]));
});
