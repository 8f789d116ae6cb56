// A scene's rays and searches. tests/c/physics/ compares the geometry with a brute-force search.
import assert from 'node:assert/strict';
import { seededRandom } from '../../../support/random.mjs';
import { assertNear, holds } from '../support/holds.mjs';

function scatter({ physics, box, ball, wall }, count) {
  const random = seededRandom(count);
  const between = (low, high) => low + (high - low) * random();
  const movers = physics.add.group();
  for (let i = 0; i < count; i++) {
    const [x, y] = [between(0, 800), between(0, 600)];
    movers.add(i % 3 ? box(x, y, 12, 20) : ball(x, y, 8));
    movers.getLast(true).setVelocity(between(-900, 900), between(-900, 900));
    if (i % 4 === 0) wall(between(0, 800), between(0, 600), 30, 10);
  }
  return { movers, between };
}

for (const useTree of [true, false]) {
  holds(
    `overlapRect and overlapCirc find what Phaser's own do, with useTree ${useTree}`,
    { arcade: { useTree } },
    (stage) => {
      const { Phaser, physics } = stage;
      const { movers, between } = scatter(stage, 300);
      // Phaser 3 calls this with no world, and throws on a circle.
      physics.world.intersects = physics.world.intersects.bind(physics.world);
      let found = 0;
      stage.run(20, () => {
        movers.getFirstAlive().destroy();
        for (let i = 0; i < 20; i++) {
          const [name, ...area] =
            i % 2
              ? ['overlapRect', between(0, 800), between(0, 600), 90, 60]
              : ['overlapCirc', between(0, 800), between(0, 600), 50];
          const ours = physics[name](...area, true, i % 3 === 0).filter(({ enable }) => enable);
          const theirs = Phaser.Physics.Arcade.ArcadePhysics.prototype[name]
            .call(physics, ...area, true, i % 3 === 0)
            .filter(({ enable }) => enable);
          assert.ok(ours.length === theirs.length && ours.every((body) => theirs.includes(body)));
          found += ours.length;
        }
      });
      assert.ok(found > 500);
    },
  );
}

holds('nearest gives what sorting gives', (stage) => {
  const { movers, between } = scatter(stage, 200);
  stage.run(10, (frame) => {
    const point = { x: between(-500, 1300), y: between(0, 600) };
    const sorted = movers
      .getChildren()
      .toSorted((a, b) => a.body.center.distance(point) - b.body.center.distance(point));
    const count = frame === 9 ? Infinity : frame;
    const nearest = stage.physics.nearest(point.x, point.y, movers, count);
    assert.ok(nearest.length === Math.min(count, 200) && nearest.every((sprite, i) => sprite === sorted[i]));
  });
});

holds(
  'queries see what was written earlier in the frame, and between frames',
  ({ physics, box, wall, onUpdate, run }) => {
    const [enemy, block] = [box(0, 500, 20), wall(0, 550, 20)];
    let y = 0;
    function check() {
      const writes = [
        () => enemy.setPosition(110, y + 10),
        () => enemy.body.reset(110, y + 10),
        () => block.setPosition(110, y + 10).refreshBody(),
        () => box(100, y, 20).body.gameObject.setName('new'),
      ];
      for (const write of writes) {
        y += 100;
        const targets = () => [
          enemy,
          block,
          ...physics.scene.children.list.filter(({ name }) => name === 'new'),
        ];
        assert.equal(physics.castRay(0, y + 5, 200, y + 5, targets()), null);
        write();
        assert.equal(physics.castRay(0, y + 5, 200, y + 5, targets())?.x, 100, `${write}`);
        assert.equal(physics.overlapRect(95, y, 10, 10, true, true).length, 1);
      }
    }
    check();
    run(1);
    check();
    onUpdate(check);
    run(2);
    assert.equal(y, 1600);
    enemy.disableBody();
    assert.equal(physics.castRay(0, 1405, 200, 1405, enemy), null);
  },
);

holds('among many bodies, a reset and a new body are seen however many queries came first', (stage) => {
  const { physics } = stage;
  const { movers } = scatter(stage, 300);
  for (let i = 0; i < 20; i++) {
    const sprite = i % 2 ? movers.getChildren()[i] : movers.create(0, 0, stage.texture(12));
    sprite.body.reset(5000, 100 * i);
    assert.equal(physics.nearest(5000, 100 * i, movers)[0], sprite);
  }
});

holds(
  'a hit names its game object, body and tile, and a query is safe inside a callback',
  ({ physics, box, tiles, run }) => {
    const layer = tiles(['....#', '#####']);
    const [player, enemy] = [box(0, 12, 20).setCollideWorldBounds(), box(60, 0, 10)];
    physics.add.collider(player, layer);
    const hit = {};
    assert.equal(physics.castRay(30, 5, 230, 5, [layer, enemy], hit), hit);
    assert.ok(hit.gameObject === enemy && hit.body === enemy.body && hit.tile === null);
    assert.equal(player.body.probe(216, 0, hit), hit);
    assert.ok(hit.gameObject === layer && hit.body === null && hit.tile === layer.getTileAt(4, 0));
    assertNear([hit.x, hit.fraction, hit.normal], [128, 0.5, { x: -1, y: 0 }]);
    assertNear(
      [player.body.probe(-1, 0).fraction, player.body.fits(0, 0, 128, 32), player.body.fits(0, 0, 20, 33)],
      [0, true, false],
    );
    assert.equal(physics.nearest(200, 0, layer)[0], layer.getTileAt(4, 0));
    assert.throws(() => physics.castRay(0, 0, 1, 1), /targets must be/);

    const areas = [];
    physics.add.collider(player, enemy, () =>
      areas.push(physics.visibleArea(100, 16, 500, layer, [], { direction: 0, spread: 0.5 })),
    );
    player.setVelocityX(600);
    enemy.y += 10;
    run(10);
    assertNear(
      areas[0].map(({ x }) => x),
      [100, 128, 128],
    );
  },
);

holds('among many bodies, a write to a sprite is seen however many queries came first', (stage) => {
  const { physics, box } = stage;
  const { movers } = scatter(stage, 300);
  const viewer = box(4000, 0, 20);
  physics.add.collider(viewer, movers);
  stage.run(1);
  movers
    .getChildren()
    .slice(0, 20)
    .forEach((sprite, i) => {
      const y = 1000 + 100 * i;
      assert.equal(viewer.body.fits(4990, y - 10, 20, 20), true);
      sprite.setPosition(5000, y);
      const sees = [
        () => physics.nearest(5000, y, movers)[0] === sprite,
        () => physics.castRay(4900, y, 5100, y, movers)?.gameObject === sprite,
        () => !viewer.body.fits(4990, y - 10, 20, 20),
      ];
      assert.ok(sees[i % 3](), `${sees[i % 3]}`);
    });
});

holds('an area is searched where a call by hand has left the bodies', (stage) => {
  const { physics, box } = stage;
  scatter(stage, 300);
  const [pusher, crate] = [box(5000, 0, 100).setImmovable(true).setVelocityX(1800), box(5100, 0, 20)];
  const seen = [];
  stage.onUpdate(() => {
    for (let i = 0; i < 5; i++) seen[0] = physics.overlapRect(5135, 5, 10, 10).length;
    physics.collide(pusher, crate);
    seen[1] = physics.overlapRect(5135, 5, 10, 10).length;
  });
  stage.run(1);
  assert.deepEqual(seen, [0, 1]);
});

holds("a query sees a write to a container's child, and to the container", ({ scene, physics, box, run }) => {
  const child = box(0, 0, 20);
  const container = scene.add.container(100, 0, [child]).setScale(2);
  run(1);
  const hitX = () => physics.castRay(0, 10, 1000, 10, child).x;
  assert.equal(hitX(), 100);
  child.x += 50;
  assert.equal(hitX(), 200);
  container.x += 50;
  assert.equal(hitX(), 250);
});

holds('what is solid to a probe follows the colliders at once', ({ physics, box, wall, onUpdate, run }) => {
  const viewer = box(0, 0, 20);
  const walls = physics.add.staticGroup();
  for (let i = 0; i < 50; i++) physics.add.collider(box(0, 100 + 30 * i, 20), walls);
  physics.add.collider(viewer, walls);
  const distances = [];
  const probe = () => distances.push(1000 * (viewer.body.probe(1000, 0)?.fraction ?? 1));
  run(1);
  onUpdate(() => {
    physics.collide(viewer, wall(920, 0));
    probe();
    walls.add(wall(820, 0));
    probe();
    const collider = physics.add.collider(viewer, wall(720, 0));
    probe();
    collider.destroy();
    probe();
  });
  run(1);
  assertNear(distances, [900, 800, 700, 800]);
});

holds('an area meets a static polygon by its shape', ({ physics }) => {
  const points = [
    { x: 0, y: 100 },
    { x: 100, y: 0 },
    { x: 100, y: 100 },
  ];
  const { body } = physics.add.staticPolygon(200, 200, points);
  assert.deepEqual(physics.overlapRect(205, 205, 20, 20, true, true), []);
  assert.deepEqual(physics.overlapCirc(220, 220, 40, true, true), []);
  assert.ok(physics.overlapRect(245, 245, 20, 20, true, true)[0] === body);
  assert.ok(physics.overlapCirc(220, 220, 45, true, true)[0] === body);
});

for (const hertz of [60, 144]) {
  holds(
    `a probe sees a crouch and a reset at once, at ${hertz} Hz`,
    ({ physics, box, wall, onUpdate, run }) => {
      const player = box(0, 68, 32);
      const { body } = player;
      physics.add.collider(player, [wall(0, 100, 500, 32), wall(60, 0, 32, 84)]);
      const look = () => [body.probe(0, 50).fraction, body.probe(56, 0)?.fraction ?? 1];
      const changes = [
        [() => body.setSize(32, 12).setOffset(0, 20), [0, 1]],
        [() => body.reset(16, 74), [0.2, 0.5]],
        [() => player.setOrigin(0.5, 0.25), [0.04, 1]],
        [() => body.setOffset(0, 12), [0.2, 0.5]],
      ];
      for (const [change, want] of changes) {
        const seen = [];
        onUpdate(() => {
          if (seen.length === 0) change();
          seen.push(look());
        });
        run(3, () => seen.push(look()), hertz);
        for (const one of seen) assertNear(one, want);
      }
    },
  );
}

holds('a query sees the offset of a body that no step has met', ({ physics, box }) => {
  const target = box(100, 0, 32).setCircle(8, 8, 8);
  assertNear(physics.castRay(0, 16, 200, 16, target)?.x, 108);
});

holds(
  'a query between frames sees bodies, and not where they are drawn',
  { arcade: { interpolate: true } },
  ({ physics, box, run }) => {
    const target = box(100, 0, 20).setVelocityX(600);
    const hitX = () => physics.castRay(0, 10, 1000, 10, target).x;
    run(4, undefined, 144);
    assert.ok(target.x < target.body.center.x);
    assertNear([hitX()], [target.body.x]);
    target.x = 510;
    assertNear([hitX()], [500]);
  },
);
