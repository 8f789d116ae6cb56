// moveBy, crush and carryWrites.
import assert from 'node:assert/strict';
import { assertNear, holds } from '../support/holds.mjs';

const gravity = { y: 600 };

holds('moveBy stops at a wall however long it is, pushes, and reports', ({ physics, box, wall, run }) => {
  const [player, crate] = [box(0, 0), box(100, 0)];
  const hits = [];
  physics.add.collider(player, crate, () => hits.push('crate'));
  physics.add.collider(crate, wall(300, 0, 1, 100), () => hits.push('wall'));
  run(1);
  assert.equal(player.body.moveBy(1000, 0).moveBy(1000, 0), player.body);
  run(1);
  assertNear([player.body.x, player.x, crate.body.x, player.body.velocity.x], [236, 252, 268, 0]);
  assert.deepEqual(hits, ['crate', 'wall']);
});

holds('moveBy on a new body is a move too', ({ physics, box, wall, run }) => {
  const player = box(0, 0);
  physics.add.collider(player, wall(100, 0, 1, 100));
  player.body.moveBy(500, 0);
  run(1);
  assertNear(player.body.right, 100);
});

holds('moveBy in update() is drawn in that frame, and update() sees the wall', (stage) => {
  const { physics, box, wall, onUpdate, run } = stage;
  const player = box(0, 0);
  physics.add.collider(player, wall(40, 0));
  const blocked = [];
  onUpdate(() => {
    blocked.push(player.body.blocked.right);
    player.body.moveBy(5, 0);
  });
  assertNear(
    run(4, () => player.x),
    [21, 24, 24, 24],
  );
  assert.deepEqual(blocked, [false, false, true, true]);
});

holds('moveBy in a callback is settled before the step ends', ({ physics, box, wall, run }) => {
  const player = box(0, 0);
  physics.add.collider(player, wall(40, 0));
  physics.add.overlap(player, wall(0, 0, 40, 40), ({ body }) => body.moveBy(100, 0));
  const seen = [];
  physics.world.on('worldstep', () => seen.push(player.body.right));
  run(1);
  assertNear(seen, [40]);
});

holds('a press crushes a box, which stays out of the floor', { arcade: { gravity } }, (stage) => {
  const { physics, box, tiles, platform, run } = stage;
  const crate = box(4, 40, 24);
  const press = platform(-50, 0, 200, 30).setVelocityY(60);
  physics.add.collider(crate, [tiles(['..', '..', '##']), press]);
  const crushes = [];
  physics.world.on('crush', (...args) => crushes.push(args));
  run(10);
  assert.equal(crushes.length, 0);
  run(5);
  assert.equal(crushes.length, 5);
  assert.ok(crushes.every(([body, by]) => body === crate.body && by === press.body));
  assertNear(crate.body.bottom, 64);
});

holds('a body with no way out of the rock is crushed by a tile', ({ physics, box, tiles, run }) => {
  const layer = tiles(Array(15).fill('#'.repeat(15)));
  const miner = box(228, 228, 24).setGravityY(600);
  physics.add.collider(miner, layer);
  const tilesSeen = [];
  physics.world.on('crush', (_, by) => tilesSeen.push(by === layer.getTileAt(7, 7)));
  run(3);
  // It sinks for one step, which is how it is known to be going deeper.
  assertNear([miner.body.x, miner.body.y, tilesSeen], [228, 228 + 1 / 6, [true, true, true]]);
});

for (const carryWrites of [true, false]) {
  const name = `a platform moved in update() ${carryWrites ? 'carries with' : 'does not carry without'} carryWrites`;
  holds(name, { arcade: { gravity, carryWrites } }, ({ physics, box, platform, onUpdate, run }) => {
    const [ferry, rider] = [platform(100, 300, 128, 16), box(140, 268)];
    physics.add.collider(rider, ferry);
    run(5);
    onUpdate(() => (ferry.x += 2));
    const drawnGaps = run(20, () => rider.x - ferry.x);
    assertNear(
      drawnGaps,
      drawnGaps.map((_, frame) => (carryWrites ? -8 : -10 - 2 * frame)),
    );
  });
}

holds(
  'with carryWrites, a rider follows a lift that update() lowers, and can jump off',
  { arcade: { gravity, carryWrites: true } },
  (stage) => {
    const { physics, box, platform, onUpdate, run } = stage;
    const [lift, rider] = [platform(100, 100, 128, 16), box(140, 68)];
    physics.add.collider(rider, lift);
    run(5);
    onUpdate(() => (lift.y += 3));
    const frames = run(20, () => [lift.y - rider.y, rider.body.touching.down]);
    assertNear(
      frames,
      frames.map(() => [24, true]),
    );
    onUpdate(() => {
      lift.y += 3;
      if (rider.body.touching.down) rider.setVelocityY(-300);
    });
    run(2);
    assertNear(rider.body.velocity.y, -290);
  },
);

holds('the second of two bullets flies on when the first has destroyed their target', (stage) => {
  const { physics, box, wall, run } = stage;
  const bullets = [box(0, 0, 8), box(0, 20, 8)].map((bullet) => bullet.setVelocityX(600));
  physics.add.collider(bullets, wall(45, 0), (bullet, target) =>
    [bullet, target].forEach((one) => one.destroy()),
  );
  run(10);
  assertNear([bullets[0].active, bullets[1].body.x, bullets[1].body.velocity.x], [false, 100, 600]);
});

holds('a shot fired from inside its target hits it', ({ physics, box, platform, texture, run }) => {
  const bullets = physics.add.group();
  let hits = 0;
  physics.add.collider(bullets, platform(100, 100, 40, 40), (_, bullet) => hits++ + bullet.destroy());
  box(0, 0);
  run(1);
  bullets.create(134, 120, texture(4)).setVelocityX(300);
  run(5);
  assert.equal(hits, 1);
});

holds(
  'a crate that leaves its group can be picked up in the same frame',
  ({ physics, box, onUpdate, run }) => {
    const [player, crate] = [box(100, 100), box(132, 100)];
    const crates = physics.add.group([crate]);
    physics.add.collider(player, crates);
    run(1);
    onUpdate(() => crates.remove(crate.setX(player.x + 20)));
    run(2);
    assertNear([player.x, crate.x], [116, 136]);
  },
);

for (const moment of ['between frames', 'in update()']) {
  holds(`a long move ${moment} stops at a wall that a process callback allows`, (stage) => {
    const { physics, box, wall, onUpdate, run } = stage;
    const player = box(0, 0);
    physics.add.collider(player, wall(100, 0, 1, 100), null, () => true);
    physics.add.collider(box(0, 200), box(5, 205), null, () => false);
    run(1);
    if (moment === 'in update()') onUpdate(() => player.body.moveBy(500, 0));
    else player.body.moveBy(500, 0);
    run(1);
    assertNear(player.body.right, 100);
  });
}
