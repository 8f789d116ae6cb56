// What ends a scene's coroutines: owners, pools and the scene itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MarkerTask, WaitForSeconds, memoryInUse } from 'tickloom';
import { install } from 'tickloom/phaser';
import { seededDice, seeds } from '../../support/random.mjs';
import { ARCADE, forEachPhaser } from './scene-support.mjs';
import { onStop, waitFor } from './support.mjs';

const hour = new WaitForSeconds(3600);

const OWNERS = {
  sprite: (scene) => scene.add.sprite(0, 0, '__DEFAULT'),
  container: (scene) => scene.add.container(),
  layer: (scene) => scene.add.layer(),
  group: (scene) => scene.add.group(),
};

forEachPhaser(({ Phaser, bootScene, SceneGroup, member }) => {
  for (const [kind, make] of Object.entries(OWNERS)) {
    test(`no coroutine outlives a ${kind}, whenever it starts and whatever listeners are removed`, async (t) => {
      const { scene, play, waiter } = await bootScene(t);
      const owner = make(scene);
      const early = waiter(hour, { owner });
      owner.removeAllListeners();
      let during;
      owner.once('destroy', () => (during = waiter(hour, { owner })));
      owner.destroy();
      const late = waiter(hour, { owner });
      assert.deepEqual([early.finished, during.finished, late.finished, late.step], [true, true, true, 0]);

      const other = make(scene);
      other.once('destroy', () => (during = waiter(null, { owner: other })));
      other.destroy();
      play(1);
      assert.deepEqual([during.finished, during.step <= 1], [true, true]);
    });
  }

  test('whileActive stops at once, however the owner goes inactive', async (t) => {
    const { scene, waiter } = await bootScene(t, undefined, ARCADE);
    for (const kill of [
      (sprite) => sprite.setActive(false),
      (sprite) => sprite.disableBody(true),
      (sprite) => scene.add.group([sprite]).killAndHide(sprite),
      (sprite) => (sprite.active = false),
    ]) {
      const owner = scene.physics.add.sprite(0, 0, '__DEFAULT');
      const [tied, plain] = [waiter(hour, { owner, whileActive: true }), waiter(hour, { owner })];
      kill(owner);
      assert.equal(waiter(hour, { owner, whileActive: true }).step, 0);
      owner.setActive(true);
      assert.deepEqual([tied.finished, plain.finished, owner.active], [true, false, true]);
    }
    assert.throws(
      () => waiter(hour, { whileActive: true }),
      /owner must be an object with a writable `active`/,
    );
  });

  test("a class's own `active` accessor keeps working under whileActive", async (t) => {
    const { waiter } = await bootScene(t);
    class Lamp extends EventTarget {
      power = 1;
      get active() {
        return this.power > 0;
      }
      set active(isOn) {
        this.power = Number(isOn);
      }
    }
    const owner = new Lamp();
    const coroutine = waiter(hour, { owner, whileActive: true });
    owner.active = false;
    assert.deepEqual([coroutine.finished, owner.power], [true, 0]);
  });

  test('under random pooling, exactly the active members have a behaviour, as old as their activity', async (t) => {
    const { scene, play } = await bootScene(t, undefined, ARCADE);
    for (const seed of seeds(20)) {
      const { pick, chance } = seededDice(seed);
      class Bullets extends SceneGroup {
        static *behaviour(bullet) {
          assert.equal(group.behaviourOf(bullet).finished, false);
          bullet.runs = (bullet.runs ?? 0) + 1;
          if (chance(0.1)) bullet.setActive(false);
          yield new WaitForSeconds(0.1);
          bullet.disableBody(true, true);
        }
      }
      const group = Bullets.of(scene);
      const sprites = [];
      const fire = () => {
        const bullet = group.getFirstDead() ?? group.create(0, 0, '__DEFAULT', undefined, false, false);
        const { runs = 0 } = bullet;
        bullet.enableBody(true, 0, 0, true, true);
        assert.equal(bullet.runs, runs + 1);
        if (!sprites.includes(bullet)) sprites.push(bullet);
      };
      fire();
      for (let i = 0; i < 200; i++) {
        const sprite = pick(sprites);
        pick([
          fire,
          fire,
          () => play(1),
          () => group.kill(sprite),
          () => group.remove(sprite),
          () => sprite.scene && group.add(sprite),
          () => chance(0.3) && sprite.destroy(),
        ])();
        const busy = sprites.filter((each) => group.behaviourOf(each)?.finished === false);
        assert.deepEqual(
          busy,
          sprites.filter((each) => each.active && group.contains(each)),
          `seed ${seed}`,
        );
        assert.equal(scene.coroutines.size, busy.length);
      }
      group.destroy(true);
      assert.equal(scene.coroutines.size, 0);
    }
  });

  test('static members stay static and solid, alone or among dynamic ones', async (t) => {
    const { scene, play } = await bootScene(t, undefined, ARCADE);
    for (const isMixed of [false, true]) {
      class Dough extends SceneGroup {}
      class Walls extends SceneGroup {
        static config = { bounceX: 1 };
        static colliders = () => [Dough];
      }
      const wall = new (member(Phaser.GameObjects.Image, Walls))(scene, 100, 48, '__DEFAULT');
      scene.add.existing(scene.physics.add.existing(wall, true));
      if (isMixed) Walls.of(scene).create(500, 500, '__DEFAULT');
      const dough = Dough.of(scene).create(16, 48, '__DEFAULT').setVelocityX(200);
      play(50);
      assert.deepEqual(
        [wall.body.physicsType, wall.x, dough.x],
        [Phaser.Physics.Arcade.STATIC_BODY, 100, 68],
      );
    }
  });

  test('a group collides with the tile layer that it lists, until the layer is destroyed', async (t) => {
    const { scene, play } = await bootScene(t, undefined, ARCADE);
    const hits = [];
    class Walkers extends SceneGroup {
      static colliders = ({ ground }) => [ground];
      static collide = (walker, tile) => hits.push([walker, tile.index]);
    }
    assert.throws(
      () => Walkers.of(scene),
      /Walkers.colliders: each item must be .* exists by now, got undefined/,
    );
    const map = scene.make.tilemap({ data: [[-1, -1, -1, 0]], tileWidth: 32, tileHeight: 32 });
    scene.ground = map.createLayer(0, map.addTilesetImage('__DEFAULT')).setCollision(0);
    const walker = Walkers.of(scene).create(16, 16, '__DEFAULT').setVelocityX(200);
    play(30);
    assert.deepEqual([walker.x, hits], [80, [[walker, 0]]]);
    scene.ground.destroy();
    walker.setVelocityX(200);
    play(30);
    assert.ok(walker.x > 190);
  });

  for (const [name, end] of Object.entries({
    'game.destroy': (game) => game.destroy(),
    'scene.remove': (game) => game.scene.remove('level'),
    'scene.stop': (game) => game.scene.stop('level'),
  })) {
    for (const wasUsed of [true, false]) {
      test(`${name} finishes, and what destroy listeners start is stopped (used before: ${wasUsed})`, async (t) => {
        const { game, scene, play, waiter } = await bootScene(t);
        const before = memoryInUse();
        const use = () => [waiter(hour), scene.tasks.add(new MarkerTask())];
        const handles = wasUsed ? use() : [];
        const sprite = OWNERS.sprite(scene).once('destroy', () => handles.push(...use()));
        end(game);
        play(1);
        handles.push(...use());
        assert.equal(sprite.scene, undefined);
        assert.deepEqual(
          handles.map(({ finished }) => finished),
          Array(wasUsed ? 6 : 4).fill(true),
        );
        if (name !== 'scene.stop') assert.equal(memoryInUse(), before);
      });
    }
  }

  test("a shutdown stops coroutines after events.off('shutdown'), in every run", async (t) => {
    let stops = 0;
    const { scene, play } = await bootScene(t, function () {
      this.events.off('shutdown');
      this.coroutines.start(onStop(() => stops++));
    });
    for (let i = 0; i < 3; i++) {
      scene.scene.restart();
      play(1);
    }
    assert.deepEqual([stops, scene.coroutines.size], [3, 1]);
  });

  test('install can leave both names to the game, and behaviours still run', async (t) => {
    install(Phaser, { physics: false, tasks: false, coroutines: false });
    t.after(() => install(Phaser, { physics: false }));
    const { scene, play } = await bootScene(t, undefined, ARCADE);
    class Idlers extends SceneGroup {
      static behaviour = () => waitFor(null);
    }
    const idler = Idlers.of(scene).create(0, 0, '__DEFAULT');
    play(2);
    assert.deepEqual(['tasks' in scene, 'coroutines' in scene], [false, false]);
    assert.equal(Idlers.of(scene).behaviourOf(idler).finished, true);
  });
});
