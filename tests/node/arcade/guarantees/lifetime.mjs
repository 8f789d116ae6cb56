// Bodies and worlds that end, and the memory that they give back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { memoryInUse } from 'tickloom';
import { bootGame } from '../../support/headless-phaser.mjs';
import { assertNear, holds } from '../support/holds.mjs';
import { VERSIONS } from '../support/phasers.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

holds('a destroyed body keeps its last values, and cannot reach the one in its place', ({ box, run }) => {
  const sprite = box(10, 20).setVelocityX(60);
  const { body } = sprite;
  const { velocity } = body;
  run(1);
  sprite.destroy();
  run(1);
  const heir = box(100, 100);
  assertNear([body.x, body.y, velocity.x, body.enable], [11, 20, 60, false]);
  velocity.set(500, 500);
  body.setSize(5, 5).setEnable(true).moveBy(9, 9).reset(1, 2);
  body.destroy();
  run(5);
  assertNear([heir.body.x, heir.body.y, heir.body.width, body.x], [100, 100, 32, 1]);
});

holds('a body can be added to another world, with its settings', ({ Phaser, scene, world, box, run }) => {
  const sprite = box(0, 0).setVelocityX(60).setCollideWorldBounds(true).setBounce(0.5);
  const other = new Phaser.Physics.Arcade.World(scene, {});
  world.remove(sprite.body);
  other.add(sprite.body);
  run(5);
  other.singleStep();
  assertNear([sprite.x, sprite.body.bounce.x, sprite.body.collideWorldBounds], [17, 0.5, true]);
  other.destroy();
  world.add(sprite.body);
  run(5);
  assertNear(sprite.x, 22);
});

for (const moment of ['process', 'collide', 'overlap', 'worldstep']) {
  holds(`a world can be destroyed from ${moment}`, ({ Phaser, scene, texture, tiles }) => {
    const before = memoryInUse();
    const world = new Phaser.Physics.Arcade.World(scene, { gravity: { y: 600 } });
    const add = new Phaser.Physics.Arcade.Factory(world);
    const boxes = [16, 48].map((x) => add.image(x, 16, texture(32)));
    const at = (name) => () => {
      if (name === moment) world.destroy();
      return true;
    };
    world.addCollider(boxes, tiles(['..', '##']), at('collide'), at('process'));
    world.addOverlap(boxes, add.staticBody(0, 0, 64, 64), at('overlap'));
    world.on('worldstep', at('worldstep'));
    world.update(0, 100);
    world.postUpdate();
    world.destroy();
    assert.equal(world.collide(boxes), false);
    assert.equal(memoryInUse(), before);
  });
}

holds('bullets that come and go leave nothing behind', ({ physics, texture, wall, onUpdate, run }) => {
  const bullets = physics.add.group({ velocityX: 600 });
  physics.add.collider(bullets, wall(100, 0), (_, bullet) => bullet.destroy());
  onUpdate(() => bullets.create(0, 16, texture(4)));
  run(50);
  const before = memoryInUse();
  run(500);
  assert.equal(memoryInUse(), before);
});

for (const { ours: Phaser } of VERSIONS) {
  test(`restarting a scene 1,000 times leaks nothing (Phaser ${Phaser.VERSION})`, async () => {
    const arcade = { gravity: { y: 600 }, interpolate: true };
    const before = memoryInUse();
    const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade', arcade } });
    const made = [];
    function create() {
      const map = this.make.tilemap({ data: [[-1], [0]], tileWidth: 32, tileHeight: 32 });
      const layer = map.createLayer(0, map.addTilesetImage('__DEFAULT')).setCollision(0);
      const group = this.physics.add.group();
      const { body } = group.create(16, 16);
      body.velocity = new Phaser.Math.Vector2();
      this.physics.add.collider(group, layer, () => {});
      this.physics.add.belts(group, layer, { 0: { x: 60 } });
      this.physics.collide(group, this.physics.add.staticImage(16, 40));
      made.push(...[body, layer, this.physics.world].map((object) => new WeakRef(object)));
    }
    const scene = game.scene.add('level', { create }, true);
    const listeners = () =>
      scene.events
        .eventNames()
        .map((name) => scene.events.listenerCount(name))
        .sort();
    const restart = (times) => {
      for (let i = 0; i < times; i++) {
        scene.scene.restart();
        step();
      }
      return { bytes: memoryInUse(), listeners: listeners() };
    };

    const early = restart(3);
    assert.deepEqual(restart(1000), early);
    await new Promise(setImmediate);
    collectGarbage();
    assertNear(made.filter((reference) => reference.deref()).length, { atLeast: 3, atMost: 9 });
    game.destroy(true);
    step();
    assert.ok(memoryInUse() <= before);
  });
}
