import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { SequenceCode, Timeline, native } from 'tickloom';
import { install } from 'tickloom/phaser';
import { seededDice, seeds } from '../../support/random.mjs';
import { onStage } from '../arcade/support/stage.mjs';
import { collectUntil } from '../physics/collect.mjs';
import { loadPhaser } from '../support/headless-phaser.mjs';
import { playThrough } from './replays.mjs';
import { imports, times } from './support.mjs';

const RAMP = [
  { x: 0, y: 32 },
  { x: 32, y: 0 },
  { x: 32, y: 32 },
];
const LEVEL = ['#..........#', '#..........#', '#...oo.....#', '#.....x#...#', '##>>########'];
const FACTORY = ['>>>x>v', '^..v.v', '^<<<<<'];

/** A side view with slopes, a belt, pooled shots and coins that come and go, above a loop of lanes. */
function buildGame(seed, stage, SceneGroup) {
  const { scene, physics, world, TILE, box, wall, platform, tiles, texture, run, onUpdate } = stage;
  const { between } = seededDice(seed);
  const log = [];
  const hear =
    (label) =>
    (...met) =>
      void log.push(`${label} ${met.map(({ name, x, y }) => name ?? [x, y])}`);

  const level = tiles(LEVEL).setCollision([TILE.x, TILE['>']]);
  physics.setTileShapes(level, { [TILE.x]: RAMP });
  const crates = physics.add.group(
    times(6, (i) => box(between(40, 330), between(0, 50), 14).setName(`crate ${i}`)),
    { bounceX: 0.5, collideWorldBounds: true },
  );
  const balls = times(4, (i) =>
    box(60 + 9 * i, 10, 16)
      .setCircle(8)
      .setName(`ball ${i}`),
  );
  for (const { body } of balls.slice(2)) body.softness = 0.2;
  const lift = platform(260, 60, 40, 8).setName('lift');
  const ramp = physics.add.staticPolygon(300, 96, RAMP).setName('ramp');
  const coins = physics.add.staticGroup();
  const makeCoin = (name, x = 0) => wall(x, 110, 10).setName(name);
  coins.addMultiple(times(20, (i) => makeCoin(`coin ${i}`, 40 + 14 * i)));
  class Shots extends SceneGroup {
    static behaviour = (shot) => native('shot', shot, shot.body);
  }
  const shots = Shots.of(scene);
  imports.putAway = (shot) => void shot.disableBody(true, true);

  physics.add.collider(crates, level, (crate, tile) => {
    if (tile.y === 3 && tile.index === TILE['#'] && tile.x % 11 > 0) level.removeTileAt(tile.x, tile.y);
  });
  physics.add.collider(balls, level);
  physics.add.collider(balls, balls);
  physics.add.collider(crates, [lift, ramp], hear('lands'));
  const mutual = physics.add.collider(crates, crates, hear('bumps'));
  physics.add.belts(crates, level, { [TILE['>']]: { x: 60 } });
  physics.add.tileRules(crates, level, {
    enter: { [TILE.o]: hear('enters') },
    exit: { [TILE.o]: hear('exits') },
  });
  physics.add.overlap(crates, coins, (crate, coin) => (hear('takes')(crate, coin), coin.destroy()));

  const factory = tiles(FACTORY, { y: 300 });
  const items = times(4, (i) => box(6 + 32 * i, 306, 20).setName(`item ${i}`));
  for (const { body } of items) body.setAllowGravity(false);
  const [right, down] = [{ x: 200 }, { y: 200 }];
  const lanes = {
    [TILE['>']]: right,
    [TILE.v]: down,
    [TILE['<']]: { x: -200 },
    [TILE['^']]: { y: -200 },
    [TILE.x]: [right, down],
  };
  physics.add.belts(items, factory, lanes, { lanes: true });

  const guard = box(100, 20, 12).setName('guard');
  physics.add.collider(guard, level);
  scene.coroutines.start(native('patrol', guard.body, seed), {
    owner: guard,
    onMessage: (side) => log.push(`turns ${side}`),
  });

  function fire(x) {
    const shot =
      shots.getFirstDead() ?? physics.add.sprite(0, 0, texture(6)).setName(`shot ${shots.getLength()}`);
    shot.enableBody(true, x, 60, true, true);
    shots.add(shot);
  }
  const orders = new SequenceCode();
  onUpdate(() => {
    physics.collide(shots, crates, hear('hits'));
    physics.collide(items, items, hear('queues'));
  });

  function play({ integer, pick, chance }) {
    const [crate, x] = [pick(crates.getChildren()), integer(40, 330)];
    const actions = [
      () => fire(x),
      () => orders.addFunctionSingle(() => fire(x)),
      () => orders.addWait(0.1),
      () => crate.setVelocity(integer(-300, 300), -250),
      () => crate.setVelocity(integer(-300, 300), -250),
      () => (crate.x += integer(-9, 9)),
      () => crate.setScale(pick([1, 1.5])),
      () => (crate.body.enable ? crate.disableBody(true, true) : crate.enableBody(true, x, 10, true, true)),
      () => crates.add(box(x, 0, 14).setName(`crate at ${x}`)),
      () => crates.getLength() > 3 && crate.destroy(),
      () => coins.add(makeCoin(`coin at ${x}`, x)),
      () => (crate.body.stepHeight = pick([0, 6])),
      () => (pick(balls).body.softness = pick([0, 0.1, 0.5])),
      () => (crate.body.isBullet = !crate.body.isBullet),
      () => lift.setVelocityY(pick([-30, 0, 30])),
      () => level.putTileAt(pick([TILE['#'], TILE.x, -1]), integer(1, 10), 3),
      () => level.fill(pick([TILE.o, -1]), integer(1, 8), 1, 3, 2),
      () => factory.putTileAt(TILE.x, 3, 0),
      () => (mutual.active = !mutual.active),
      () => chance(0.3) && physics.add.collider(balls, crates),
    ];
    if (chance(0.6)) pick(actions)();
    orders.update(1 / 60);
    run(1, undefined, pick([60, 60, 144, 25]));
    const sprites = [
      ...crates.getChildren(),
      ...shots.getChildren(),
      ...coins.getChildren(),
      ...balls,
      ...items,
      guard,
    ];
    return [
      log.splice(0),
      sprites.map(({ name, x, y, active, body }) =>
        [name, x, y, active, body.velocity.x, body.blocked.down].join(),
      ),
    ];
  }
  const hooks = {
    make: ({ name }) => (name.startsWith('coin') ? makeCoin(name) : box(0, 0, 14).setName(name)),
  };
  return { parts: [world, scene.coroutines, orders], hooks, play };
}

for (const name of ['phaser', 'phaser3']) {
  const Phaser = loadPhaser(name);
  const { SceneGroup } = install(Phaser);
  const inScene = async (play, arcade = { gravity: { y: 500 } }) =>
    (await onStage(Phaser, arcade, play, { isTraced: false })).result;

  describe(name, () => {
    test('random games with lanes, slopes, soft bodies, tile edits, pools, C and sequences replay as if they never rewound', async () => {
      const heard = new Set();
      for (const seed of seeds(2)) {
        const arcade = { gravity: { y: 500 }, interpolate: seed % 2 === 0 };
        const play = (expected) =>
          inScene((stage) => playThrough(seed, 90, buildGame(seed, stage, SceneGroup), expected), arcade);
        for (const { outcome } of await play(await play()))
          for (const line of outcome[0]) heard.add(line.split(' ')[0]);
      }
      for (const kind of ['bumps', 'takes', 'enters', 'exits', 'turns', 'hits', 'queues'])
        assert.ok(heard.has(kind), kind);
    });

    test('static bodies that a bullet meets at once come in the same order after a rewind', async () => {
      for (const seed of [61, 76, 136]) {
        await inScene(({ physics, world, box, wall, run }) => {
          const { integer } = seededDice(seed);
          const makeTarget = (i) => wall(integer(0, 120), integer(0, 30), 16).setName(`target ${i}`);
          const targets = physics.add.staticGroup(times(integer(9, 14), makeTarget));
          const shot = box(0, 10, 24).setVelocityX(integer(60, 400));
          shot.body.isBullet = true;
          const hits = [];
          physics.add.overlap(shot, targets, (_, target) => hits.push(target.name));
          const play = (frames) => run(frames, () => hits.splice(0));
          const timeline = new Timeline([world]);
          play(integer(1, 8));
          const [mark, expected] = [timeline.mark(), play(30)];
          timeline.rewind(mark);
          assert.deepEqual(play(30), expected, `seed ${seed}`);
        }, {});
      }
    });

    test('so do moving bodies, in a call by hand that follows a mark', () =>
      inScene(({ physics, world, box, run, onUpdate }) => {
        const { integer } = seededDice(1);
        const scatter = (count, size) =>
          physics.add.group(times(count, (i) => box(integer(0, 150), integer(0, 100), size).setName(`${i}`)));
        const [targets, shots] = [scatter(30, 16), scatter(6, 24)];
        for (const { body } of shots.getChildren()) body.isBullet = true;
        physics.add.overlap(shots, targets);
        const timeline = new Timeline([world]);
        const listHits = () => {
          const hits = [];
          physics.overlap(shots, targets, (_, target) => hits.push(target.name));
          return hits;
        };
        onUpdate(() => {
          const [mark, expected] = [timeline.mark(), listHits()];
          timeline.rewind(mark);
          assert.deepEqual(listHits(), expected);
        });
        run(3);
      }, {}));

    test("a mark in the scene's update, with a call by hand and a write behind it, replays", () =>
      inScene(({ physics, world, box, wall, run, onUpdate }) => {
        const [hero, post] = [box(0, 0).setVelocityX(300), wall(100, 0, 8, 600)];
        const timeline = new Timeline([world]);
        let [frame, mark] = [0];
        onUpdate(() => {
          physics.collide(hero, post);
          hero.x += 3;
          if (++frame === 20) mark = timeline.mark();
          if (frame === 30) timeline.rewind(mark);
        });
        const places = run(39, () => [hero.x, hero.y, timeline.hash()]);
        assert.deepEqual(places.slice(29), places.slice(19, 29));
      }));

    const CHANGES = {
      "a sprite's origin": ({ hero }) => hero.setOrigin(0, 1),
      "a sprite's display origin": ({ hero }) => hero.setDisplayOrigin(3, 30),
      "a static sprite's origin": ({ floor }) => floor.setOrigin(0),
      'the size of a zone that its body follows': ({ zone }) => (zone.height = 10),
      "a sprite's container": ({ hero, holder }) => holder.add(hero),
      "a container's children": ({ child, holder }) => holder.remove(child),
      "a container's container": ({ holder }, { scene }) => scene.add.container(0, -20, holder),
      "a body's own bounds": ({ bounds }) => (bounds.height = 70),
      "a group's collision mask": ({ crates }) => (crates.collisionMask = 0),
      "a layer's collision category": ({ layer }) => (layer.collisionCategory = 0),
      "a layer's scroll factor": ({ layer }) => layer.setScrollFactor(1, 0),
      "a collider's array, spliced": ({ fallers }) => fallers.splice(0, 1),
      "a collider's array, added to": ({ solids, ledge }) => solids.push(ledge),
      "a collider's array, reversed": ({ fallers }) => fallers.reverse(),
      'the array of a collider that has yet to run': ({ late }) => late.pop(),
      'an array that is collided by hand': ({ byHand }) => byHand.pop(),
    };

    function buildFallers({ scene, physics, box, wall, tiles, run, onUpdate }) {
      const [hero, child, caged, crate, last, loose] = times(6, (i) => box(60 * i, 0).setName(`box ${i}`));
      const [floor, ledge, layer] = [wall(0, 100, 170), wall(0, 60, 50), tiles(['####'], { x: 170, y: 100 })];
      const [fallers, solids, late, byHand] = [[hero, child], [floor], [last], [loose]];
      const [holder, crates] = [scene.add.container(5, 5, child), physics.add.group([crate])];
      const bounds = new Phaser.Geom.Rectangle(0, 0, 800, 90);
      const heard = [];
      scene.cameras.main.scrollY = 10;
      const zone = physics.add.existing(scene.add.zone(500, 0, 20, 20));
      zone.body.syncBounds = true;
      caged.setCollideWorldBounds(true).body.setBoundsRectangle(bounds);
      physics.add.collider(fallers, solids, ({ name }) => heard.push(name));
      physics.add.collider(crates, layer);
      const shelf = wall(300, 100);
      onUpdate(() => physics.collide(byHand, shelf));
      run(2);
      physics.add.collider(late, layer);
      function play() {
        floor.refreshBody();
        const sprites = [zone, hero, child, caged, crate, last, loose];
        return run(45, () => [heard.splice(0), sprites.map(({ y, body }) => [y, body.x, body.bottom])]);
      }
      return {
        zone,
        hero,
        child,
        floor,
        ledge,
        layer,
        fallers,
        solids,
        late,
        byHand,
        holder,
        crates,
        bounds,
        play,
      };
    }

    for (const [what, change] of Object.entries(CHANGES)) {
      test(`a rewind puts back ${what}`, () =>
        inScene((stage) => {
          const game = buildFallers(stage);
          const timeline = new Timeline([stage.world]);
          const [mark, hash] = [timeline.mark(), timeline.hash()];
          const first = game.play();
          timeline.rewind(mark);
          change(game, stage);
          // Between frames, nothing says that a call by hand will be made again.
          if (!what.endsWith('by hand')) assert.notEqual(timeline.hash(), hash);
          const changed = timeline.mark();
          const second = game.play();
          assert.notDeepEqual(second, first);
          timeline.rewind(mark);
          assert.equal(timeline.hash(), hash);
          assert.deepEqual(game.play(), first);
          timeline.rewind(changed);
          assert.deepEqual(game.play(), second);
        }));
    }

    test("a collider's array that is one of Phaser's own lists keeps what has no body", () =>
      inScene(({ scene, physics, world, box, run }) => {
        const [holder, group] = [scene.add.container(0, 0, box(0, 0)), scene.add.group([box(50, 0)])];
        const lists = () => [scene.children.list, holder.list, group.getChildren()];
        const addLabels = () => times(3, () => scene.add.zone(0, 0, 1, 1));
        const old = addLabels();
        holder.add(old[1]);
        group.add(old[2]);
        for (const list of lists()) physics.add.collider(list, list);
        run(1);
        const timeline = new Timeline([world]);
        const mark = timeline.mark();
        for (const label of old) label.destroy();
        const labels = addLabels();
        holder.add(labels[1]);
        group.add(labels[2]);
        timeline.rewind(mark);
        lists().forEach((list, i) => assert.ok(list.includes(labels[i]) && !list.includes(old[i])));
      }));

    test('FixedUpdate replays in a scene with no bodies, whose frames are not steps', () =>
      inScene(({ scene, run }) => {
        const counter = scene.coroutines.start(native('counts_steps'));
        const timeline = new Timeline([scene.coroutines]);
        const mark = timeline.mark();
        const first = run(7, () => counter.step, 144);
        timeline.rewind(mark);
        assert.deepEqual(
          run(7, () => counter.step, 144),
          first,
        );
      }));

    test('a rewind that needs a missing hook, or a failing one, throws and changes nothing', () =>
      inScene(({ scene, physics, world, box, tiles, run }) => {
        const [kept, lost] = [box(0, 0), box(50, 0).setName('lost')];
        const layer = tiles(['#']);
        physics.add.collider(kept, layer);
        run(1);
        const plain = new Timeline([world]);
        const failing = new Timeline([world], { make: () => scene.add.zone(0, 0, 1, 1) });
        function assertRefused(timeline, mark, message) {
          run(2);
          const [hash, y] = [timeline.hash(), kept.y];
          assert.throws(() => timeline.rewind(mark), message);
          assert.deepEqual([timeline.hash(), kept.y], [hash, y]);
        }
        const marks = [plain.mark(), failing.mark()];
        lost.destroy();
        assertRefused(plain, marks[0], /the Sprite "lost" was destroyed after the mark.*`make` hook/);
        assertRefused(failing, marks[1], /make's result must be a game object with the same kind of body/);
        const later = plain.mark();
        box(90, 0).setName('new');
        assertRefused(plain, later, /the Sprite "new" was not there at the mark.*`remove` hook/);
        const last = plain.mark();
        layer.destroy();
        assertRefused(plain, last, /a tilemap layer was destroyed/);
      }));

    test("a sprite that is made anew takes the old one's place in colliders and in C", () =>
      inScene(({ scene, physics, world, box, wall, run }) => {
        const old = box(0, 0).setName('old');
        const collider = physics.add.collider(old, wall(0, 200, 800));
        const mind = scene.coroutines.start(native('shot', old, old.body), { owner: old });
        const made = [];
        const hooks = {
          make: () => made[made.push(box(500, 500)) - 1],
          remove: (sprite) => sprite.destroy(),
        };
        const timeline = new Timeline([world, scene.coroutines], hooks);
        const putAway = [];
        imports.putAway = (sprite) => void putAway.push(sprite);
        run(5);
        const mark = timeline.mark();
        const first = run(90, () => [old.x, old.y]);
        const stranger = box(300, 0);
        old.destroy();
        collider.destroy();
        run(1);
        timeline.rewind(mark);
        assert.deepEqual([mind.running, stranger.scene, made.length], [true, undefined, 1]);
        assert.deepEqual(
          run(90, () => [made[0].x, made[0].y]),
          first,
        );
        assert.deepEqual([putAway.length, putAway[1] === made[0]], [2, true]);
      }));

    test('every way of editing tiles is undone, in a layer that no body meets too', () =>
      inScene(({ world, tiles }) => {
        const layer = tiles(times(20, (row) => (row % 2 ? '#.x#o' : 'o##.#').repeat(4)));
        const map = layer.tilemap;
        const timeline = new Timeline([world]);
        const mark = timeline.mark();
        const { data } = layer.layer;
        const read = () =>
          [
            layer.layer.collideIndexes,
            layer.layer.callbacks,
            data.flat().map((tile) => Object.values({ flipX: tile?.flipX, ...tile })),
          ].join('|');
        const [before, hash] = [read(), timeline.hash()];
        const edits = [
          () => map.putTileAt(1, 8, 8),
          () =>
            layer.putTilesAt(
              [
                [1, 2],
                [3, 4],
              ],
              7,
              15,
            ),
          () => layer.putTileAtWorldXY(3, 500, 520),
          () => map.removeTileAt(7, 8),
          () => layer.removeTileAtWorldXY(490, 240, false),
          () => map.removeTile(layer.getTileAt(0, 0), 2),
          () => layer.fill(1, 3, 3, 12, 12),
          () => layer.copy(0, 0, 3, 3, 14, 14),
          () => map.randomize(undefined, undefined, undefined, undefined, [2, 3]),
          () => layer.weightedRandomize([{ index: 4, weight: 1 }], 6, 6, 4, 4),
          () => layer.shuffle(),
          () => layer.swapByIndex(1, 7),
          () => map.replaceByIndex(1, 2, 15, 15),
          () => layer.setCollision(7),
          () => map.setCollisionBetween(1, 6, false),
          () => layer.setCollisionByExclusion([-1]),
          () => layer.setTileIndexCallback(1, () => {}),
          () => layer.setTileLocationCallback(9, 9, 1, 1, () => {}),
          () => layer.getTileAt(0, 1).setCollision(false),
          () => layer.getTileAt(0, 1).setFlipX(true),
        ];
        for (const edit of edits) {
          edit();
          const [after, edited] = [read(), timeline.mark()];
          assert.ok(after !== before, String(edit));
          timeline.rewind(mark);
          assert.ok(read() === before && timeline.hash() === hash, String(edit));
          timeline.rewind(edited);
          assert.ok(read() === after, String(edit));
          timeline.rewind(mark);
        }
      }));

    test('check names a desync in a body and in a tile, and a callback cannot mark', () =>
      inScene(({ physics, world, box, wall, tiles, run, abandon }) => {
        const [hero, layer] = [box(0, 0), tiles(['..', '..'], { y: 400 })];
        const timeline = new Timeline([world]);
        let calls = 0;
        const nameFor = (fault) => {
          const { part, field } = timeline.check(() => (fault(++calls), run(1)), 3);
          return `${part} ${field}`;
        };
        assert.equal(
          nameFor((number) => (hero.body.mass = number)),
          'parts[0] (physics.world) bodies[0].mass',
        );
        assert.equal(
          nameFor((number) => layer.putTileAt(number, 1, 0)),
          'parts[0] (physics.world) tiles.layer[0].1,0.index',
        );
        physics.add.overlap(hero, wall(0, 0, 99), () => timeline.mark());
        abandon();
        assert.throws(
          () => run(1),
          /Timeline.mark: cannot be called while the physics world is calling back/,
        );
      }));

    test('what a pool has grown by is set aside for later marks, and destroyed once they are gone', async () => {
      const grown = await inScene(({ scene, physics, world, texture, abandon }) => {
        const pool = physics.add.group({ defaultKey: texture(8), maxSize: 1 });
        const timeline = new Timeline([world]);
        const empty = timeline.mark();
        const [sprite, full] = [pool.get(5, 5), timeline.mark()];
        timeline.rewind(empty);
        const unmarked = pool.get(9, 9);
        assert.ok(unmarked !== sprite && !scene.children.exists(sprite));
        timeline.rewind(full);
        assert.ok(pool.getFirstAlive() === sprite && scene.children.exists(sprite) && !unmarked.scene);
        timeline.rewind(empty);
        abandon();
        return { sprite, timeline };
      });
      await collectUntil(() => !grown.sprite.scene);
      assert.ok(grown.sprite.scene === undefined, 'the sprite was kept');
    });

    for (const ending of ['stop', 'remove']) {
      test(`a sprite that is set aside ends with its scene, by ${ending}`, () =>
        inScene(({ scene, physics, world, texture, abandon }) => {
          const pool = physics.add.group({ defaultKey: texture(8) });
          const timeline = new Timeline([world]);
          const empty = timeline.mark();
          const [sprite, full] = [pool.get(5, 5), timeline.mark()];
          timeline.rewind(empty);
          abandon();
          scene.game.scene[ending](scene.scene.key);
          assert.equal(sprite.scene, undefined);
          full.release();
        }));
    }
  });
}
