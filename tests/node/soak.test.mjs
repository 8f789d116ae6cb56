// Every part at once in one Phaser game, through restarts, errors and memory that grows in the middle of a tick.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  NativeArray,
  RepeatTask,
  SequenceCode,
  WaitForFixedUpdate,
  WaitForFrames,
  WaitForSeconds,
  World,
  all,
  costGrid,
  findPath,
  init,
  memoryInUse,
  native,
  race,
} from 'tickloom';
import { install } from 'tickloom/phaser';
import { Engine, Scheduler } from 'tickloom/rot';
import { setUp } from './coroutines/game.mjs';
import { bootGame, loadPhaser } from './support/headless-phaser.mjs';

const FRAMES = 1_000_000;
const FRAMES_A_LEVEL = 2000;
const CHECKS = 10;

const counts = { paths: 0, turns: 0, rockets: 0, collisions: 0, rollbacks: 0, errors: 0, growths: 0 };
let mayGrow = false;
let memoryBytes = 2 ** 24;

function fail() {
  throw new Error('planned');
}

function onError(error) {
  assert.match(error.message, /planned|unreachable|stack overflow/);
  counts.errors++;
}

/** Once for each check, makes the module's memory grow under whoever is running. */
function growMemory(chance) {
  if (!mayGrow || counts.growths % 4 !== chance) return;
  // A first view makes memory grow to hold its reserve, which is larger each time.
  init({ reserveBytes: (counts.growths + 1) * 2 ** 25 });
  const block = new NativeArray(Uint8Array, 1);
  assert.ok(block.view.buffer.byteLength > memoryBytes);
  memoryBytes = block.view.buffer.byteLength;
  block.destroy();
  mayGrow = false;
  counts.growths++;
}

function addArcade(scene) {
  const crates = scene.physics.add.group({ collideWorldBounds: true, bounceX: 1, velocityX: 400 });
  for (let i = 0; i < 4; i++) crates.create(100 + 150 * i, 300, '__DEFAULT').body.velocity.x *= (-1) ** i;
  scene.physics.add.collider(crates, crates, () => {
    counts.collisions++;
    growMemory(0);
  });
  return crates;
}

function addRoguelike() {
  const scheduler = new Scheduler.Speed();
  const engine = new Engine(scheduler, { clock: 'manual', frameMs: 200, onError });
  function* rocket() {
    yield native('count_down', 1);
    growMemory(1);
    counts.rockets++;
  }
  scheduler.add({ getSpeed: () => 3, act: () => void counts.turns++ }, true);
  scheduler.add({ getSpeed: () => 2, act: () => void engine.animate(rocket()) }, true);
  scheduler.add({ getSpeed: () => 0.1, act: fail }, true);
  engine.start();
  return { scheduler, engine };
}

function* runOwnWorld() {
  const world = new World({ gravity: { y: 600 }, bounds: { width: 200, height: 200 } });
  try {
    for (let i = 0; i < 3; i++)
      world.addBody({ x: 5 * i, y: 30 * i, width: 20, height: 20, bounce: { y: 0.9 } });
    for (const saved = world.snapshot(); ; counts.rollbacks++) {
      for (let step = 0; step < 50; step++) {
        yield new WaitForFixedUpdate();
        world.step(1 / 60);
      }
      world.restore(saved);
    }
  } finally {
    world.destroy();
  }
}

function* direct(scene, crates, sequence) {
  const grid = costGrid(16, 16, (x, y) => x % 4 > 0 || y % 5 === 0);
  for (;;) {
    const crate = crates.create(400, 100, '__DEFAULT');
    scene.coroutines.start(native('parent'), { owner: crate });
    scene.coroutines.start(native(counts.paths % 2 ? 'aborts' : 'overflows'));
    scene.tasks.add(new RepeatTask(2, (index) => (index ? fail() : growMemory(2))));
    sequence.addWait(0.3);
    const [path] = yield all(scene.tasks.add(findPath(grid, { x: 1, y: 1 }, { x: 15, y: 15 })), sequence);
    if (path.cost === 28) counts.paths++;
    yield race(native('idle'), new WaitForSeconds(1), new WaitForFrames(100));
    growMemory(3);
    crate.destroy();
  }
}

const level = {
  create() {
    const sequence = new SequenceCode();
    const { scheduler, engine } = addRoguelike();
    this.coroutines.start(direct(this, addArcade(this), sequence));
    this.coroutines.start(runOwnWorld());
    const update = (_, deltaMs) => {
      engine.update(deltaMs);
      sequence.update(deltaMs / 1000);
    };
    this.events.on('update', update).once('shutdown', () => {
      this.events.off('update', update);
      engine.destroy();
      scheduler.destroy();
    });
  },
};

test('a million frames leave both heaps flat', async (t) => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const Phaser = loadPhaser('phaser');
  install(Phaser, { onError });
  const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade' }, scene: level });
  const { notes } = setUp(t);

  const heaps = [];
  for (let check = 0; check < CHECKS; check++) {
    mayGrow = true;
    for (let frame = 1; frame <= FRAMES / CHECKS; frame++) {
      if (frame % FRAMES_A_LEVEL === 0) game.scene.scenes[0].scene.restart();
      step();
    }
    notes.length = 0;
    await settle();
    collect();
    heaps.push({ wasm: memoryInUse(), script: process.memoryUsage().heapUsed });
  }

  t.diagnostic(JSON.stringify({ counts, heaps }));
  const { growths, ...work } = counts;
  assert.equal(growths, CHECKS);
  for (const [name, count] of Object.entries(work)) assert.ok(count > 10_000, `only ${count} ${name}`);
  const [, early, ...later] = heaps;
  for (const { wasm, script } of later) {
    assert.equal(wasm, early.wasm);
    assert.ok(script < early.script + 2 ** 20, `JavaScript's heap grew from ${early.script} to ${script}`);
  }
});
