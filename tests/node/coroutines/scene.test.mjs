// What `scene.coroutines` promises, for either Phaser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CoroutineExecutionAt,
  CoroutinesManager,
  WaitForEndOfFrame,
  WaitForFixedUpdate,
  WaitForSeconds,
  memoryInUse,
} from 'tickloom';
import { WaitForAnimation, WaitForTween, install } from 'tickloom/phaser';
import { forEachPhaser, repeat } from './scene-support.mjs';
import { fail, onStop, waitFor } from './support.mjs';

forEachPhaser(({ Phaser, bootScene }) => {
  test('FixedUpdate goes on at 60 Hz in a world that nobody updates, and not in a slow one', async (t) => {
    const { scene, play } = await bootScene(t, undefined, { physics: { default: 'arcade' } });
    scene.physics.add.image(0, 0, '__DEFAULT');
    scene.physics.world.timeScale = 10;
    let [steps, fixedUpdates] = [0, 0];
    scene.physics.world.on('worldstep', () => steps++);
    scene.coroutines.start(repeat(new WaitForFixedUpdate(), () => fixedUpdates++));
    play(55);
    assert.deepEqual([steps, fixedUpdates], [6, 6]);

    scene.physics.world.timeScale = 1;
    scene.physics.disableUpdate();
    play(5);
    fixedUpdates = 0;
    play(50);
    assert.equal(fixedUpdates, 60);
  });

  test('a scene that destroys its manager on shutdown has a new one after a restart', async (t) => {
    let turns = 0;
    const { scene, play } = await bootScene(t, function () {
      this.coroutines.start(repeat(null, () => turns++));
      this.events.once('shutdown', () => this.coroutines.destroy());
    });
    scene.scene.restart();
    play(3);
    turns = 0;
    play(4);
    assert.equal(turns, 4);
  });

  test('an animation that has completed backwards gives true', async (t) => {
    const { scene, play } = await bootScene(t);
    scene.anims.create({ key: 'blink', frames: [{ key: '__DEFAULT' }, { key: '__WHITE' }], duration: 100 });
    const add = () => scene.add.sprite(0, 0, '__DEFAULT');
    const sprites = [
      add().playReverse('blink'),
      add().play({ key: 'blink', yoyo: true }),
      add().playReverse('blink').stop(),
    ];
    play(20);
    const waiters = sprites.map((sprite) => scene.coroutines.start(waitFor(new WaitForAnimation(sprite))));
    play(2);
    assert.deepEqual(
      waiters.map(({ result }) => result),
      [true, true, false],
    );
  });

  test('a coroutine started in create takes one step a frame, with no tick written by the game', async (t) => {
    const frames = [];
    let frame = 0;
    function* script() {
      frames.push(frame);
      yield;
      frames.push(frame);
      yield new WaitForEndOfFrame();
      frames.push(frame);
      yield;
      frames.push(frame);
    }
    const { play } = await bootScene(t, function () {
      this.game.events.on('poststep', () => frame++);
      this.coroutines.start(script());
    });
    play(5);
    assert.deepEqual(frames, [0, 1, 1, 2]);
  });

  test('FixedUpdate comes once with each physics step', async (t) => {
    const physics = { default: 'arcade', arcade: { fps: 120 } };
    const { scene, play } = await bootScene(t, undefined, { physics });
    // Arcade takes no steps while it has no bodies.
    scene.physics.add.image(0, 0, '__DEFAULT');
    play(1);
    let physicsSteps = 0;
    let fixedUpdates = 0;
    scene.physics.world.on('worldstep', () => physicsSteps++);
    scene.coroutines.start(repeat(new WaitForFixedUpdate(), () => fixedUpdates++));
    play(10);
    assert.ok(physicsSteps > 20);
    assert.equal(fixedUpdates, physicsSteps);
  });

  test("timed waits follow the scene's time scale", async (t) => {
    const { scene, play } = await bootScene(t);
    scene.time.timeScale = 0.5;
    const coroutine = scene.coroutines.start(waitFor(new WaitForSeconds(0.2)));
    play(19);
    assert.equal(coroutine.finished, false);
    play(2);
    assert.equal(coroutine.finished, true);
  });

  test('no time passes while the scene is paused or asleep', async (t) => {
    const { game, scene, play } = await bootScene(t);
    const coroutine = scene.coroutines.start(waitFor(new WaitForSeconds(0.2)));
    for (const [leave, comeBack] of [
      ['pause', 'resume'],
      ['sleep', 'wake'],
    ]) {
      game.scene[leave]('level');
      play(50);
      game.scene[comeBack]('level');
      play(4);
      assert.equal(coroutine.finished, false, `after ${leave}`);
    }
    play(3);
    assert.equal(coroutine.finished, true);
  });

  for (const ending of ['stop', 'remove']) {
    test(`scene.${ending} runs finally blocks while the scene's objects still exist`, async (t) => {
      const { game, scene, play } = await bootScene(t);
      const marker = scene.add.zone(0, 0, 8, 8);
      const seen = [];
      function* script() {
        try {
          yield new WaitForSeconds(1000);
        } finally {
          seen.push({ markerAlive: marker.scene === scene, hasCamera: Boolean(scene.cameras.main) });
        }
      }
      scene.coroutines.start(script());
      play(2);
      game.scene[ending]('level');
      play(2);
      assert.deepEqual(seen, [{ markerAlive: true, hasCamera: true }]);
    });
  }

  test('restarts leave no coroutine, listener or memory behind', async (t) => {
    let turns = 0;
    const { scene, play } = await bootScene(t, function () {
      this.coroutines.start(repeat(null, () => turns++));
    });
    function restartAndMeasure(times) {
      for (let i = 0; i < times; i++) {
        scene.scene.restart();
        play(3);
      }
      turns = 0;
      play(10);
      const count = (events) =>
        events.eventNames().reduce((sum, name) => sum + events.listenerCount(name), 0);
      return { turns, listeners: count(scene.events) + count(scene.game.events), bytes: memoryInUse() };
    }
    const early = restartAndMeasure(3);
    const late = restartAndMeasure(30);
    assert.equal(late.turns, 10);
    assert.equal(late.listeners, early.listeners);
    assert.ok(late.bytes <= early.bytes, `memory grew from ${early.bytes} to ${late.bytes} bytes`);
  });

  test('WaitForTween gives true on completion, and false if the tween is stopped or killed', async (t) => {
    const { scene, play } = await bootScene(t);
    const targets = [{ x: 0 }, { x: 0 }, { x: 0 }];
    const tweens = targets.map((target) => scene.tweens.add({ targets: target, x: 100, duration: 200 }));
    const waiters = tweens.map((tween) => scene.coroutines.start(waitFor(new WaitForTween(tween))));
    play(4);
    assert.ok(waiters.every(({ finished }) => !finished));
    tweens[1].stop();
    scene.tweens.killTweensOf(targets[2]);
    play(20);
    assert.deepEqual(
      waiters.map(({ result }) => result),
      [true, false, false],
    );
  });

  test('WaitForAnimation gives true on completion, and false on stop, kill or destroy', async (t) => {
    const { scene, play } = await bootScene(t);
    scene.anims.create({ key: 'blink', frames: [{ key: '__DEFAULT' }, { key: '__WHITE' }], duration: 200 });
    const sprites = [0, 1, 2, 3].map(() => scene.add.sprite(0, 0, '__DEFAULT').play('blink'));
    const waiters = sprites.map((sprite) => scene.coroutines.start(waitFor(new WaitForAnimation(sprite))));
    play(4);
    assert.ok(waiters.every(({ finished }) => !finished));
    sprites[1].stop();
    scene.add.group([sprites[2]]).killAndHide(sprites[2]);
    sprites[3].destroy();
    play(20);
    assert.deepEqual(
      waiters.map(({ result }) => result),
      [true, false, false, false],
    );
  });

  test('a frame has its phases in order, and PostUpdate sees the sprite where its body went', async (t) => {
    const { scene, play } = await bootScene(t, undefined, {
      physics: { default: 'arcade', arcade: { fps: 50 } },
    });
    const sprite = scene.physics.add.image(0, 0, '__DEFAULT').setVelocityX(50);
    const log = [];
    for (const phase of ['PostUpdate', 'Update', 'FixedUpdate', 'PreUpdate']) {
      scene.coroutines.start(
        repeat(new WaitForSeconds(0, CoroutineExecutionAt[phase]), () =>
          log.push(`${phase} ${Math.round(sprite.x)}`),
        ),
      );
    }
    play(2);
    assert.deepEqual(log.slice(-4), ['PreUpdate 1', 'FixedUpdate 1', 'Update 1', 'PostUpdate 2']);
  });

  test('FixedUpdate comes at 60 Hz where physics takes no steps, and a long absence is not made up for', async (t) => {
    for (const config of [{}, { physics: { default: 'arcade' } }]) {
      const { game, scene, play } = await bootScene(t, undefined, config);
      let ticks = 0;
      scene.coroutines.start(repeat(new WaitForFixedUpdate(), () => ticks++));
      play(50);
      assert.equal(ticks, 60);
      game.headlessStep(0, 600_000);
      assert.equal(ticks, 120);
    }
  });

  test('a coroutine that steps the world by hand gets its FixedUpdate after the tick', async (t) => {
    const { scene, play } = await bootScene(t, undefined, {
      physics: { default: 'arcade', arcade: { customUpdate: true } },
    });
    scene.physics.add.image(0, 0, '__DEFAULT');
    play(1);
    let ticks = 0;
    scene.coroutines.start(repeat(new WaitForFixedUpdate(), () => ticks++));
    scene.coroutines.start(repeat(null, () => scene.physics.world.step(0.02)));
    play(4);
    assert.equal(ticks, 3);
  });

  test('a paused scene does not resume when a coroutine that it waits for ends elsewhere', async (t) => {
    const { game, scene, play } = await bootScene(t);
    const elsewhere = new CoroutinesManager().start(waitFor(null));
    const waiter = scene.coroutines.start(waitFor(elsewhere));
    play(1);
    game.scene.pause('level');
    elsewhere.stop();
    play(2);
    assert.equal(waiter.finished, false);
    game.scene.resume('level');
    play(1);
    assert.equal(waiter.finished, true);
  });

  test('nothing that a finally block starts outlives the shutdown, and its error comes after it', async (t) => {
    const { game, scene, play } = await bootScene(t);
    const marker = scene.add.zone(0, 0, 8, 8);
    scene.coroutines.start(onStop(() => scene.coroutines.start(waitFor(null))));
    scene.coroutines.start(onStop(() => fail('clean-up')));
    game.scene.stop('level');
    assert.equal(scene.coroutines.size, 0);
    assert.equal(marker.scene, undefined);
    assert.throws(() => play(1), /clean-up/);
  });

  test('a game keeps a `coroutines` of its own', async (t) => {
    const mine = {};
    const { scene, play } = await bootScene(t, function () {
      this.coroutines = mine;
    });
    play(2);
    assert.equal(scene.coroutines, mine);
  });

  test('a wait for a tween or an animation that has already ended says how it ended', async (t) => {
    const { scene, play } = await bootScene(t);
    scene.anims.create({ key: 'blink', frames: [{ key: '__DEFAULT' }, { key: '__WHITE' }], duration: 100 });
    const slide = () => ({ targets: { x: 0 }, x: 1, duration: 100 });
    const tweens = [
      scene.tweens.add(slide()),
      scene.tweens.add(slide()).stop(),
      scene.tweens.chain({ tweens: [slide(), slide()] }),
      scene.tweens.chain({ tweens: [slide()] }).stop(),
    ];
    const sprites = [0, 1, 2].map(() => scene.add.sprite(0, 0, '__DEFAULT'));
    sprites[0].play('blink');
    sprites[2].play('blink').destroy();
    play(30);
    const waits = [
      ...tweens.map((tween) => new WaitForTween(tween)),
      ...sprites.map((sprite) => new WaitForAnimation(sprite)),
    ];
    const waiters = waits.map((wait) => scene.coroutines.start(waitFor(wait)));
    play(2);
    assert.deepEqual(
      waiters.map(({ result }) => result),
      [true, false, true, false, true, false, false],
    );
    assert.equal(sprites[0].listenerCount('animationcomplete'), 0);
  });

  test('an animation that is paused is waited for, and one that is replaced is not', async (t) => {
    const { scene, play } = await bootScene(t);
    for (const key of ['a', 'b'])
      scene.anims.create({ key, frames: [{ key: '__DEFAULT' }, { key: '__WHITE' }], duration: 100 });
    const sprites = [0, 1].map(() => scene.add.sprite(0, 0, '__DEFAULT').play('a'));
    const waiters = sprites.map((sprite) => scene.coroutines.start(waitFor(new WaitForAnimation(sprite))));
    sprites[0].anims.pause();
    sprites[1].play('b');
    play(20);
    assert.deepEqual(
      waiters.map(({ result }) => result),
      [undefined, false],
    );
    sprites[0].anims.resume();
    play(20);
    assert.equal(waiters[0].result, true);
  });

  test('a coroutine whose owner is already destroyed never runs', async (t) => {
    const { scene } = await bootScene(t);
    const [pooled, gone] = [0, 1].map(() => scene.add.zone(0, 0, 8, 8).setActive(false));
    gone.destroy();
    assert.deepEqual(
      [pooled, gone].map((owner) => scene.coroutines.start(waitFor(null), { owner }).step),
      [1, 0],
    );
  });

  test('a game that destroys its task manager on shutdown gets a new one', async (t) => {
    const { scene, play } = await bootScene(t, function () {
      this.events.once('shutdown', () => this.tasks.destroy());
    });
    scene.scene.restart();
    play(1);
    const { done } = scene.tasks.add(waitFor(null));
    play(2);
    assert.equal(await done, undefined);
    assert.equal(scene.tasks.size, 0);
  });

  test('bad arguments are named', () => {
    assert.throws(() => install({}), /Phaser must be/);
    assert.throws(() => install(Phaser, { physics: 'no' }), /physics must be true or false, got "no"/);
    assert.throws(() => install(Phaser, { tasks: 0 }), /tasks must be true or false, got 0/);
    assert.throws(() => new WaitForTween(null), /tween must be a tween, got null/);
    assert.throws(() => new WaitForAnimation({}), /sprite must be a sprite/);
  });
});
