// physics.add.belts and surfaceVelocity.
import assert from 'node:assert/strict';
import { assertNear, holds } from '../support/holds.mjs';
import { TILE } from '../support/stage.mjs';

const falling = { gravity: { y: 600 } };
const beltsAt = (speed) => ({
  [TILE['>']]: { x: speed },
  [TILE['<']]: { x: -speed },
  [TILE['^']]: { y: -speed },
  [TILE.v]: { y: speed },
});
const xs = (sprites) => sprites.map(({ body }) => body.x);

holds('a belt presses a queue against a wall, edge to edge, and adds no velocity', (stage) => {
  const { physics, tiles, box, deepestOverlap, sides, run } = stage;
  const layer = tiles(['>>>>>>>>#']);
  const boxes = [165, 125, 85, 45, 5].map((x) => box(x, 4, 24));
  physics.add.belts(boxes, layer, beltsAt(120));
  physics.add.collider(boxes, layer);
  physics.add.collider(boxes);
  run(10);
  assertNear([boxes[0].body.x, boxes[0].body.velocity.x], [185, 0]);
  assertNear(Math.max(...run(300, () => deepestOverlap(boxes, layer))), 0);
  assert.deepEqual(xs(boxes), [232, 208, 184, 160, 136]);
  assert.equal(sides(boxes[0].body.blocked), 'right');
});

holds('a belt takes a box round a walled corner', ({ physics, tiles, box, run }) => {
  const layer = tiles(['#####', '#>>v#', '###v#', '###v#', '#####']);
  const crate = box(36, 36, 24);
  physics.add.collider(crate, layer);
  physics.add.belts(crate, layer, beltsAt(120));
  run(120);
  assertNear([crate.body.x, crate.body.bottom], [{ atLeast: 96, atMost: 104 }, 128]);
});

holds('a belt carries only the bodies that it was given', ({ physics, tiles, box, run }) => {
  const layer = tiles(['>>>>']);
  const [crate, ghost] = [box(4, 4, 24), box(4, 4, 24)];
  physics.add.belts(physics.add.group([crate]), layer, beltsAt(60));
  physics.add.collider(ghost, layer);
  run(30);
  assertNear(xs([crate, ghost]), [34, 4]);
});

holds(
  'a solid belt carries what stands on it, and not in a jump',
  { arcade: falling },
  ({ physics, tiles, box, run }) => {
    const layer = tiles(['........', '>>>>>>>>']).setCollision(TILE['>']);
    const player = box(4, 8, 24);
    physics.add.collider(player, layer);
    physics.add.belts(player, layer, beltsAt(60));
    run(30);
    assertNear([player.body.x, player.body.bottom, player.body.onFloor()], [34, 32, true]);
    player.setVelocityY(-300);
    run(10);
    assertNear(player.body.x, 34);
  },
);

holds('a belt can be reversed, switched off, edited away and destroyed', ({ physics, tiles, box, run }) => {
  const layer = tiles(['>>>>>>>>']);
  const crate = box(100, 4, 24);
  const belts = beltsAt(60);
  const collider = physics.add.belts(crate, layer, belts);
  const changes = [
    () => (belts[TILE['>']].x = -60),
    () => (collider.active = false),
    () => (collider.active = true),
    () => layer.fill(TILE['<']) && (belts[TILE['<']].x = 120),
    () => collider.destroy(),
  ];
  const places = changes.map((change) => {
    change();
    run(10);
    return crate.body.x;
  });
  assertNear(places, [90, 90, 80, 100, 100]);
});

holds('a belt carries once a step, however often its box is collided or written', (stage) => {
  const { physics, tiles, box, onUpdate, run } = stage;
  const layer = tiles(['>>>>>>>>', '########']);
  const crate = box(4, 8, 24);
  physics.add.belts(crate, layer, beltsAt(60));
  onUpdate(() => {
    crate.body.y += 1;
    physics.collide(crate, layer);
    physics.collide(crate, layer);
  });
  run(30);
  assertNear([crate.body.x, crate.body.y], [34, 8]);
});

for (const kind of ['wall', 'platform']) {
  holds(`a ${kind} with a surface velocity carries its rider to a wall`, { arcade: falling }, (stage) => {
    const { physics, box, wall, run } = stage;
    const treadmill = stage[kind](0, 100, 400, 16);
    treadmill.body.surfaceVelocity.set(120, 0);
    const crate = box(10, 68);
    physics.add.collider(crate, [treadmill, wall(200, 0, 8, 100)]);
    run(10);
    assertNear([crate.body.x, crate.body.velocity.x, treadmill.body.x], [30, 0, 0]);
    run(100);
    assert.equal(crate.body.right, 200);
  });
}

holds('a treadmill that is collided by hand carries once a frame', { arcade: falling }, (stage) => {
  const { physics, box, wall, onUpdate, run } = stage;
  const [treadmill, crate] = [wall(0, 100, 400, 16), box(10, 68)];
  treadmill.body.surfaceVelocity.x = 120;
  onUpdate(() => [1, 2].forEach(() => physics.collide(crate, treadmill)));
  run(10);
  assertNear([crate.body.x, crate.body.bottom], [30, 100]);
});

holds(
  'a zone with a surface velocity carries what has an overlap with it',
  ({ scene, physics, box, run }) => {
    const current = physics.add.existing(scene.add.zone(0, 0, 100, 100).setOrigin(0), true);
    current.body.surfaceVelocity.set(60, 0);
    const [swimmer, bird] = [box(10, 10), box(10, 50)];
    let calls = 0;
    physics.add.overlap(swimmer, current, () => calls++);
    run(20);
    assertNear([...xs([swimmer, bird]), calls], [30, 10, 20]);
    run(200);
    assertNear(swimmer.body.x, { atLeast: 100, atMost: 101 });
  },
);

holds(
  'an entry may be a function of its tile, which is asked in every step',
  ({ physics, tiles, box, run }) => {
    const layer = tiles(['>>>>>>']);
    const crate = box(4, 4, 24);
    physics.add.belts(crate, layer, { [TILE['>']]: ({ properties }) => ({ x: properties.speed ?? 60 }) });
    run(10);
    layer.forEachTile(({ properties }) => (properties.speed = 120));
    run(40);
    assertNear(crate.body.x, 94);
  },
);

holds('with orient, a belt turns by any angle with its tile', ({ physics, tiles, box, run }) => {
  const layer = tiles(['>>', '>>']);
  const crate = box(4, 4, 24);
  layer.forEachTile((tile) => Object.assign(tile, { rotation: Math.PI / 6, flipY: true }));
  physics.add.belts(crate, layer, { [TILE['>']]: { y: -60 } }, { orient: true });
  run(10);
  assertNear([crate.body.x, crate.body.y], [4 - 5, 4 + 5 * Math.sqrt(3)]);
});

const sideBelts = {
  tiles({ physics, tiles }, crates) {
    const layer = tiles(['>'.repeat(20)], { y: 200 }).setCollision(TILE['>']);
    physics.add.collider(crates, layer);
    physics.add.belts(crates, layer, beltsAt(120));
  },
  surfaceVelocity({ physics, wall }, crates) {
    const belt = wall(0, 200, 640, 32);
    belt.body.surfaceVelocity.x = 120;
    physics.add.collider(crates, belt);
  },
};

for (const [kind, addBelt] of Object.entries(sideBelts)) {
  for (const isFirst of [true, false]) {
    const order = isFirst ? 'before' : 'after';
    const stackOn = (stage) => {
      const crates = [176, 152, 128, 104].map((y) => stage.box(10, y, 24));
      if (!isFirst) stage.physics.add.collider(crates);
      addBelt(stage, crates);
      if (isFirst) stage.physics.add.collider(crates);
      return crates;
    };

    holds(
      `a belt of ${kind}, added ${order} its crates' collider, carries a stack`,
      { arcade: falling },
      (stage) => {
        const crates = stackOn(stage);
        stage.physics.add.collider(crates, stage.wall(200, 180, 20, 20));
        stage.run(30);
        assertNear(xs(crates), [70, 70, 70, 70]);
        stage.run(100);
        assertNear(xs(crates), [176, 176, 176, 176]);
        assertNear(
          crates.map(({ body }) => body.y),
          [176, 152, 128, 104],
        );
      },
    );

    holds(
      `on that belt of ${kind}, a wall ${order} it stops one crate and those above`,
      { arcade: falling },
      (stage) => {
        const crates = stackOn(stage);
        stage.physics.add.collider(crates, stage.wall(100, 132, 20, 16));
        stage.run(40);
        assertNear(xs(crates), [90, 90, 76, 76]);
      },
    );
  }
}

for (const carryStacks of [false, true]) {
  const arcade = { ...falling, carryStacks };
  const want = carryStacks ? [20, 20, 20] : [20, 0, 0];
  holds(`with carryStacks ${carryStacks}, a ferry takes ${want} px of a stack`, { arcade, want }, (stage) => {
    const ferry = stage.platform(100, 400, 128, 16);
    const crates = [368, 336, 304].map((y) => stage.box(130, y));
    stage.physics.add.collider(crates, ferry);
    stage.physics.add.collider(crates);
    stage.run(10);
    ferry.setVelocityX(60);
    stage.run(20);
    return xs(crates).map((x) => x - 130);
  });
}

holds(
  'with carryStacks, a stack keeps to a platform that goes every way',
  { arcade: { ...falling, carryStacks: true } },
  (stage) => {
    const lift = stage.platform(100, 400, 128, 16);
    const crates = [368, 336, 304].map((y) => stage.box(130, y));
    stage.physics.add.collider(crates, lift);
    stage.physics.add.collider(crates);
    stage.run(5);
    for (const velocity of [
      [60, 90],
      [-120, 0],
      [90, -40],
      [60, -80],
    ]) {
      lift.setVelocity(...velocity);
      stage.run(30);
      assertNear(xs(crates), Array(3).fill(xs(crates)[0]));
    }
  },
);
