// collide() called by hand, together with colliders and with earlier calls.
import assert from 'node:assert/strict';
import { assertNear, holds } from '../support/holds.mjs';

const falling = { gravity: { y: 600 } };

holds('a call cannot push a crate into the wall of a collider, or of an earlier call', (stage) => {
  const { physics, box, wall, onUpdate, run } = stage;
  const end = wall(200, 0, 4, 300);
  const lanes = [0, 100].map((y) => [box(0, y), box(100, y)]);
  physics.add.collider(lanes[0][1], end);
  onUpdate(() => {
    physics.collide(lanes[1][1], end);
    for (const [player, crate] of lanes) {
      physics.collide(player, crate);
      player.setVelocityX(500);
    }
  });
  assertNear(Math.max(...run(60, () => Math.max(lanes[0][1].body.right, lanes[1][1].body.right))), 200);
  assertNear(
    lanes.flat().map(({ body }) => body.x),
    [136, 168, 136, 168],
  );
});

holds(
  'a platform that is collided by hand carries, once',
  { arcade: falling },
  ({ physics, box, platform, onUpdate, run }) => {
    const ferry = platform(0, 100, 400, 16).setVelocityX(60);
    const riders = [box(100, 68), box(132, 68)];
    onUpdate(() => {
      for (const rider of riders) physics.collide(rider, ferry);
      physics.collide(riders);
      physics.collide(riders, ferry);
    });
    run(30);
    assertNear(
      riders.map(({ body }) => [body.x, body.bottom]),
      [
        [130, 100],
        [162, 100],
      ],
    );
  },
);

holds('a jump off a platform outlasts a later call in the same frame', { arcade: falling }, (stage) => {
  const { physics, box, platform, wall, onUpdate, run } = stage;
  const [ferry, player, post] = [platform(0, 100, 400, 16), box(100, 68), wall(132, 0, 8, 100)];
  physics.add.collider(player, ferry);
  run(5);
  player.setVelocityX(60);
  onUpdate(() => {
    player.setVelocityY(-300);
    assert.ok(physics.collide(player, post));
  });
  run(1);
  assertNear([player.body.velocity.y, player.body.right], [-300, 132]);
});

holds(
  'a bouncy body that is collided by hand comes to rest',
  { arcade: falling },
  ({ physics, box, wall, onUpdate, run }) => {
    const [ball, floor] = [box(0, 0).setBounce(0.5), wall(0, 100)];
    onUpdate(() => physics.collide(ball, floor));
    run(200);
    assertNear([ball.body.velocity.y, ball.body.bottom], [0, 100]);
  },
);

holds(
  'a floor collided by hand holds on a slow screen',
  { arcade: falling },
  ({ physics, box, wall, onUpdate, run }) => {
    const [player, floor] = [box(0, 0), wall(0, 500, 32, 2)];
    onUpdate(() => physics.collide(player, floor));
    run(60, undefined, 15);
    assertNear(player.body.bottom, 500);
  },
);

holds('a call sees members that came and went since the last one in the frame', ({ physics, box }) => {
  const [player, near, far] = [box(0, 0), box(10, 10), box(200, 0)];
  const group = physics.add.group([far]);
  const answers = [physics.overlap(player, group)];
  answers.push(physics.overlap(player, group.remove(far).add(near)));
  answers.push(physics.overlap(player, group.remove(near).add(far)));
  assert.deepEqual(answers, [false, true, false]);
});

holds('two large groups report each overlapping pair, in order', ({ physics, box }) => {
  const row = (y) => Array.from({ length: 40 }, (_, i) => box(20 * i, y, 24).setName(i));
  const pairs = [];
  physics.overlap(physics.add.group(row(0)), physics.add.group(row(10)), (a, b) =>
    pairs.push([a.name, b.name]),
  );
  const wanted = Array.from({ length: 40 }, (_, i) => [i - 1, i, i + 1].map((j) => [i, j]));
  assert.deepEqual(pairs, wanted.flat().slice(1, -1));
});

holds(
  'a call from inside a process callback lets no fast body through a wall',
  ({ physics, box, wall, run }) => {
    const bullet = box(0, 0, 4).setVelocityX(9000);
    const beyond = wall(148, 0);
    physics.add.collider(box(0, 200), box(5, 205), null, () => physics.collide(bullet, beyond) && false);
    physics.add.collider(bullet, wall(50, 0, 1, 100));
    run(1);
    assertNear(bullet.body.right, 50);
  },
);

holds(
  'two static bodies that overlap are reported, by a collider and by hand',
  ({ physics, box, wall, run }) => {
    const [a, b, c, apart] = [wall(0, 0), wall(10, 10), wall(5, 5), wall(200, 0)];
    box(400, 400);
    let calls = 0;
    physics.add.collider(a, [b, apart], () => calls++);
    run(3);
    assert.deepEqual(
      [calls, physics.collide(a, c), physics.collide(a, apart), b.body.x],
      [3, true, false, 10],
    );
  },
);

for (const hertz of [30, 60, 144]) {
  holds(
    `a rider keeps its place on a lift that starts, turns and stops, at ${hertz} Hz`,
    { arcade: falling },
    (stage) => {
      const { physics, box, platform, onUpdate, run } = stage;
      const [lift, rider] = [platform(0, 200, 200, 16), box(50, 168)];
      onUpdate(() => physics.collide(rider, lift));
      run(10);
      for (const [x, y] of [
        [170, 200],
        [-170, -100],
        [60, 100],
        [0, -150],
        [0, 0],
      ]) {
        lift.setVelocity(x, y);
        run(8, () => assertNear([rider.body.x - lift.body.x, rider.body.bottom], [50, lift.body.y]), hertz);
      }
    },
  );
}

holds('a jump between two steps of a frame leaves the lift', { arcade: falling }, (stage) => {
  const { physics, box, platform, onUpdate, run } = stage;
  const [lift, rider] = [platform(0, 200, 200, 16).setVelocityY(-50), box(50, 168)];
  onUpdate(() => physics.collide(rider, lift));
  run(10, undefined, 25);
  physics.world.once('worldstep', () => rider.setVelocityY(-300));
  run(3, undefined, 25);
  assertNear(lift.body.y - rider.body.bottom, { atLeast: 15 });
});

holds('a wall stops the whole row of balls that an earlier call pushed into it', (stage) => {
  const { physics, ball, wall, onUpdate, run } = stage;
  const [balls, end] = [[196, 220, 244].map((x) => ball(x, 48, 12)), wall(256, 32)];
  onUpdate(() => {
    physics.collide(balls);
    physics.collide(balls, end);
    balls[0].setVelocityX(200);
  });
  run(10, () =>
    assertNear(
      balls.map(({ x }) => x),
      [196, 220, 244],
    ),
  );
});

holds(
  'a platform that is written between two steps of a frame carries nobody',
  { arcade: falling },
  (stage) => {
    const { physics, box, platform, onUpdate, run } = stage;
    const [ferry, rider] = [platform(0, 200, 200, 16), box(50, 168)];
    onUpdate(() => physics.collide(rider, ferry));
    run(5, undefined, 25);
    physics.world.once('worldstep', () => (ferry.body.x += 5));
    run(3, undefined, 25);
    assertNear([ferry.body.x, rider.body.x], [5, 50]);
  },
);

holds('a call by hand that its own callback makes again comes to an end', (stage) => {
  const { physics, box, wall, platform, onUpdate, run } = stage;
  const crates = [box(35, 10, 26, 29).setVelocity(500, -300), box(35, 14, 14, 20).setVelocity(-900, -100)];
  const walls = [wall(3, 16, 14, 27), wall(27, 9, 14, 11)];
  const collideAgain = () => physics.collide(crates, walls);
  let frames = 0;
  physics.add.collider(crates, platform(20, 19, 6, 21).setVelocity(8, -3));
  onUpdate(() => {
    physics.collide(crates, walls, collideAgain, () => true);
    frames++;
  });
  run(1);
  assert.equal(frames, 1);
});
