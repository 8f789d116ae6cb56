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
