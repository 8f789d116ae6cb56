// Worlds and bodies as arguments of native(), with the coroutines in steering.c.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CoroutinesManager, World, init, memoryInUse, native } from 'tickloom';
import { install } from 'tickloom/phaser';
import { buildGameModule } from '../support/game-module.mjs';
import { bootGame, loadPhaser } from '../support/headless-phaser.mjs';
import { collectUntil } from './collect.mjs';
import { DT, PLAYER, ROBOT, addBox, addTiles, addWall, near, newWorld, record, run } from './stage.mjs';

init({ module: await buildGameModule(new URL('./steering.c', import.meta.url)) });

const [SAW_PLAYER, BUMPED_TILE] = [1, 2];
const [LEFT, RIGHT, ANY_SIDE] = [1, 2, 15];

function newGame(t, gravity) {
  const coroutines = new CoroutinesManager();
  t.after(() => coroutines.destroy());
  const world = newWorld(t, gravity);
  const play = (frames) => run(world, frames, () => coroutines.tick(DT));
  return { world, coroutines, play };
}

test('a guard whose mind is C patrols, looks, and charges the player once a door opens', (t) => {
  const { world, coroutines, play } = newGame(t, 600);
  const map = addTiles(world, ['1000100001', '1111111111']);
  const player = addBox(world, 32, 8, { category: PLAYER });
  const guard = addBox(world, 200, 8, { category: ROBOT });
  const messages = [];
  const mind = coroutines.start(native('guard', world, guard), {
    onMessage: (...message) => messages.push(message),
  });

  play(100);
  assert.deepEqual(messages.splice(0), [
    [BUMPED_TILE, 9],
    [BUMPED_TILE, 4],
  ]);
  map.setTile(4, 0, 0);
  play(100);
  assert.deepEqual(messages, [
    [BUMPED_TILE, 9],
    [SAW_PLAYER, -1],
  ]);
  assert.deepEqual([mind.finished, mind.result, player.x], [true, 32, 32]);
  near(guard.x, 56);
});

test('a wait catches a collision from any of the steps in a frame, for both bodies', (t) => {
  const { world, coroutines } = newGame(t);
  const wall = addWall(world, 30, 0, 10, 24);
  const ball = addBox(world, 0, 0, { velocity: { x: 600 }, bounce: { x: 1 } });
  const waits = [
    [ball, ANY_SIDE],
    [ball, RIGHT],
    [wall, ANY_SIDE],
    [ball, LEFT],
  ].map((args) => coroutines.start(native('next_collision', ...args)));
  const tiles = record(world, 'tile');
  world.advance(5 * DT);
  coroutines.tick(5 * DT);
  assert.deepEqual(
    waits.map(({ result }) => result),
    [RIGHT, RIGHT, LEFT, undefined],
  );
  assert.deepEqual(tiles, []);
});

test('a wait ends when its body is destroyed, and never hears the body that takes the slot', (t) => {
  const { world, coroutines, play } = newGame(t, 600);
  addWall(world, 0, 24, 24, 10);
  const saved = world.snapshot();
  for (const remove of [(body) => body.destroy(), () => world.restore(saved)]) {
    const body = addBox(world, 0, -500);
    const wait = coroutines.start(native('next_collision', body, ANY_SIDE));
    remove(body);
    const next = addBox(world, 0, 0);
    play(1);
    assert.deepEqual([next.blocked.down, wait.result], [true, 0]);
    world.restore(saved);
  }
});

test('a world destroyed under running coroutines is left empty, and freed when the last one ends', () => {
  const before = memoryInUse();
  const coroutines = new CoroutinesManager();
  const world = new World();
  addTiles(world, ['1']);
  const body = addBox(world, 100, 0);
  const calls = [
    native('push_while_alive', body),
    ...Array(2).fill(native('next_collision', body, ANY_SIDE)),
  ];
  const [pusher, waiter, paused] = calls.map((call) => coroutines.start(call));
  paused.pause();
  world.destroy();
  coroutines.tick(DT);
  assert.deepEqual([pusher.result, waiter.result], [1, 0]);
  coroutines.destroy();
  assert.equal(memoryInUse(), before);
});

test('a world outlives a manager that is dropped in the middle of a wait', async () => {
  const world = new World({ gravity: { y: 600 }, bounds: { width: 100, height: 24 } });
  const body = addBox(world, 0, 0);
  new CoroutinesManager().start(native('next_collision', body, ANY_SIDE));
  const withManager = memoryInUse();
  await collectUntil(() => memoryInUse() < withManager);
  assert.ok(memoryInUse() < withManager);
  run(world, 2);
  assert.equal(body.blocked.down, true);
  world.destroy();
});

test('bodies that C adds and destroys show in JavaScript, even from inside a callback', (t) => {
  const { world, coroutines } = newGame(t);
  addWall(world, 0, -100, 50, 50, { sensor: true });
  const vase = addBox(world, 0, -100);
  world.events.once('overlap', () => coroutines.start(native('shatter', vase, 500)));
  assert.equal(world.bodies.length, 2);
  world.step(DT);
  assert.deepEqual([vase.destroyed, world.bodies.length, world.bodies[500].x], [true, 501, 20 * 499]);
});

test('misuse ends the coroutine with an error that names the cause', (t) => {
  const { world, coroutines } = newGame(t);
  const body = addBox(world, 0, 0);
  const start = (...call) => coroutines.start(native(...call));
  assert.throws(() => start('guard', 3, body), /tl_arg_world: argument 0 must be a World or a body/);
  assert.throws(() => start('guard', world, world), /tl_arg_body: argument 1 must be a body/);
  assert.throws(() => start('guard'), /tl_arg_world: argument 0/);
  assert.throws(() => start('next_collision', body, 0), /sides must be/);
  body.destroy();
  assert.throws(() => start('guard', world, body), /the body has been destroyed/);
  world.destroy();
  assert.throws(() => start('guard', world, body), /the world has been destroyed/);
});

test('the same guard drives a Phaser body, and outlasts its sprite and its scene', async () => {
  const Phaser = loadPhaser();
  install(Phaser);
  const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade' } });
  const play = (frames) => Array.from({ length: frames }, () => step());
  const scene = game.scene.add('level', {}, true);
  scene.textures.createCanvas('tile', 32, 32);
  const map = scene.make.tilemap({
    data: [[0, -1, -1, -1, 0, -1, -1, -1, -1, 0]],
    tileWidth: 32,
    tileHeight: 32,
  });
  const walls = map.createLayer(0, map.addTilesetImage('tile')).setCollision(0);
  const [player, guard] = [32, 200].map((x) =>
    scene.physics.add.existing(scene.add.zone(x, 4, 24, 24).setOrigin(0)),
  );
  scene.physics.add.collider([player, guard], walls);
  scene.physics.add.collider(player, guard);
  const messages = [];
  const mind = scene.coroutines.start(native('guard', scene.physics.world, guard.body), {
    onMessage: (...message) => messages.push(message),
  });

  play(100);
  assert.deepEqual(messages.splice(0), [
    [BUMPED_TILE, 9],
    [BUMPED_TILE, 4],
  ]);
  walls.removeTileAt(4, 0);
  play(100);
  assert.deepEqual(messages, [
    [BUMPED_TILE, 9],
    [SAW_PLAYER, -1],
  ]);
  assert.deepEqual([mind.result, guard.x], [32, 56]);

  const outsider = new CoroutinesManager();
  const waits = [player, guard].map(({ body }) => outsider.start(native('next_collision', body, RIGHT)));
  player.destroy();
  play(1);
  outsider.tick(DT);
  assert.deepEqual(
    waits.map(({ result }) => result),
    [0, undefined],
  );
  game.destroy(true);
  play(1);
  outsider.tick(DT);
  assert.equal(waits[1].result, 0);
});
