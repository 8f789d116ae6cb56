// Where stock Phaser goes wrong in everyday scenes. The wanted values follow from the geometry.
import { sides } from '../support/describe.mjs';
import { TILE } from '../support/stage.mjs';
import { holds } from '../support/holds.mjs';

const arcade = { gravity: { y: 600 } };
const most = (values) => Math.max(...values);

holds(
  'a tower collided by hand stands exactly',
  { arcade, want: { bottoms: [400, 380, 360, 340, 320, 300], speed: 0 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const boxes = [0, 1, 2, 3, 4, 5].map((i) => box(100, 370 - 25 * i, 20));
    const [group, floor] = [physics.add.group(boxes), wall(0, 400, 300, 32)];
    onUpdate(() => {
      physics.collide(group, floor);
      physics.collide(group, group);
    });
    run(90);
    return {
      bottoms: boxes.map(({ body }) => body.bottom),
      speed: most(boxes.map(({ body }) => Math.abs(body.velocity.y))),
    };
  },
);

holds(
  'a player can jump from a crate that stands on a crate',
  { arcade, want: { touching: 'down', onFloor: true, rise: 72.5 } },
  ({ physics, box, tiles, run }) => {
    const boxes = [box(0, 160), box(0, 120), box(0, 80)];
    physics.add.collider(boxes, [tiles(['#'], { y: 200 }), ...boxes]);
    run(60);
    const { body } = boxes[2];
    const standing = { touching: sides(body.touching), onFloor: body.onFloor() };
    body.setVelocityY(-300);
    return { ...standing, rise: most(run(40, () => 136 - body.bottom)) };
  },
);

holds(
  'a bouncy body comes to rest and stays on the floor',
  { arcade, want: { restless: 0, bottom: 200 } },
  ({ physics, box, wall, run }) => {
    const { body } = box(0, 100).setBounce(0.5);
    physics.add.collider(body, wall(0, 200));
    run(200);
    return {
      restless: run(30, () => body.velocity.y !== 0 || !body.touching.down).filter(Boolean).length,
      bottom: body.bottom,
    };
  },
);

holds("a static body's flags clear", { arcade, want: ['up', 'none'] }, ({ physics, box, wall, run }) => {
  const [player, button] = [box(0, 160), wall(0, 200)];
  physics.add.collider(player, button);
  run(20);
  const pressed = sides(button.body.touching);
  player.setVelocityY(-200);
  run(3);
  return [pressed, sides(button.body.touching)];
});

holds(
  'sliding down a wall of static blocks catches on no seam',
  { arcade, want: { landed: 0, right: 100 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const player = box(75, 0, 24);
    physics.add.collider(
      player,
      physics.add.staticGroup(Array.from({ length: 20 }, (_, i) => wall(100, 16 * i, 16))),
    );
    onUpdate(() => player.setVelocityX(200));
    return {
      landed: run(55, () => player.body.blocked.down).filter(Boolean).length,
      right: player.body.right,
    };
  },
);

holds(
  'the seam between two layers, or a layer and a body, catches nothing',
  { arcade, want: 5 + 180 },
  ({ physics, box, wall, tiles, run }) => {
    const player = box(5, 8, 24).setVelocityX(180);
    physics.add.collider(player, [
      tiles(['##'], { y: 32 }),
      tiles(['..##'], { y: 32 }),
      wall(128, 32, 200, 32),
    ]);
    run(60);
    return player.body.x;
  },
);

holds(
  'a fast bullet calls back at the first thing in its path',
  { want: { hits: ['near', 'tile 5'], rights: [200, 160] } },
  ({ physics, box, wall, platform, tiles, run }) => {
    const bullets = [box(0, 104, 4), box(0, 4, 4)].map((bullet) => bullet.setVelocityX(9000));
    const hits = [];
    const targets = [wall(240, 100, 2, 32).setName('far'), platform(200, 100, 2, 32).setName('near')];
    physics.add.collider(bullets[0], targets, (_, { name }) => hits.push(name));
    physics.add.collider(bullets[1], tiles(['.....#.#..']), (_, { x }) => hits.push(`tile ${x}`));
    run(5);
    return { hits, rights: bullets.map(({ body }) => body.right) };
  },
);

holds(
  'a fast bullet is asked about each thing in its path',
  { want: [300, 224] },
  ({ physics, box, wall, tiles, run }) => {
    const bullets = [box(0, 104, 4), box(0, 4, 4)].map((bullet) => bullet.setVelocityX(9900));
    const [friend, foe] = [wall(200, 100, 2, 32), wall(300, 100, 2, 32)];
    physics.add.collider(bullets[0], [friend, foe], null, (_, other) => other === foe);
    physics.add.collider(
      bullets[1],
      tiles(['......x#...']).setCollision(TILE.x),
      null,
      (_, { index }) => index !== TILE.x,
    );
    run(5);
    return bullets.map(({ body }) => body.right);
  },
);

holds(
  'a fast fall lands on a thin one-way platform',
  { arcade, want: [300, 300] },
  ({ physics, box, wall, tiles, run }) => {
    const players = [box(0, 0, 16), box(100, 0, 16)].map((player) => player.setVelocityY(3100));
    const layer = tiles(['##'], { width: 8, x: 100, y: 300 });
    layer.forEachTile((tile) => tile.setCollision(false, false, true, false));
    physics.add.collider(players[0], wall(0, 300, 32, 4), null, ({ body }) => body.velocity.y > 0);
    physics.add.collider(players[1], layer);
    run(20);
    return players.map(({ body }) => body.bottom);
  },
);

holds(
  'a player who is not pushable stops when the crates reach the wall',
  { want: [104, 136, 168] },
  ({ physics, box, tiles, onUpdate, run }) => {
    const row = [box(0, 0).setPushable(false), box(50, 0), box(100, 0)];
    physics.add.collider(row, [tiles(['#'], { x: 200 }), ...row]);
    onUpdate(() => row[0].setVelocityX(200));
    run(90);
    return row.map(({ body }) => body.x);
  },
);

holds(
  'a crate pushed to the world bounds stops its pusher',
  { want: [736, 768] },
  ({ physics, box, onUpdate, run }) => {
    const row = [box(650, 0), box(700, 0).setCollideWorldBounds(true)];
    physics.add.collider(...row);
    onUpdate(() => row[0].setVelocityX(200));
    run(90);
    return row.map(({ body }) => body.x);
  },
);

holds('a stack rides a lift up and down', { arcade, want: 0 }, ({ physics, box, platform, run }) => {
  const [lift, low, high] = [platform(0, 300, 100, 16), box(10, 260), box(10, 220)];
  physics.add.collider([low, high], [lift, high]);
  run(30);
  const gap = () => Math.abs(lift.body.y - low.body.bottom) + Math.abs(low.body.y - high.body.bottom);
  lift.setVelocityY(90);
  const down = run(40, gap);
  lift.setVelocityY(-90);
  return most([...down, ...run(40, gap)]);
});

holds(
  'a rider stays on a lift that turns at the top',
  { arcade, want: 0 },
  ({ physics, box, platform, run }) => {
    const [lift, rider] = [platform(0, 300, 100, 16), box(10, 260)];
    physics.add.collider(rider, lift);
    run(30);
    const gaps = [-100, 100, -100].flatMap((speed) => {
      lift.setVelocityY(speed);
      return run(30, () => Math.abs(lift.body.y - rider.body.bottom));
    });
    return most(gaps);
  },
);

for (const hertz of [30, 60, 144]) {
  for (const [name, options, direct] of [
    ['directControl', {}, true],
    ['carryWrites', { carryWrites: true }, false],
  ]) {
    holds(
      `with ${name}, a rider keeps its place on a platform tweened along both axes at ${hertz} Hz`,
      { arcade: { ...arcade, ...options }, want: { x: 40, gap: 0 } },
      ({ scene, physics, box, platform, run }) => {
        const [ferry, rider] = [platform(100, 300, 128, 16).setDirectControl(direct), box(140, 260)];
        physics.add.collider(rider, ferry);
        run(hertz / 2, undefined, hertz);
        scene.tweens.add({
          targets: ferry,
          x: '+=150',
          y: '+=60',
          duration: 800,
          yoyo: true,
          ease: 'Sine.easeInOut',
        });
        run(2 * hertz, undefined, hertz);
        return { x: rider.body.x - ferry.body.x, gap: ferry.body.y - rider.body.bottom };
      },
    );
  }
}

holds(
  'a tweened lift raises its rider',
  { arcade, want: { deepest: 0, bottom: 200 } },
  ({ scene, physics, box, platform, run }) => {
    const [lift, rider] = [platform(0, 300, 100, 16), box(10, 260)];
    lift.body.moves = false;
    physics.add.collider(rider, lift);
    run(30);
    scene.tweens.add({ targets: lift, y: '-=100', duration: 700 });
    return { deepest: most(run(120, () => rider.body.bottom - lift.body.y)), bottom: rider.body.bottom };
  },
);

holds(
  'a static platform that is moved and refreshed raises its rider',
  { arcade, want: 240 },
  ({ physics, box, wall, run }) => {
    const [lift, rider] = [wall(0, 300, 100, 16), box(10, 260)];
    physics.add.collider(rider, lift);
    run(30);
    run(30, () => lift.setY(lift.y - 2).refreshBody());
    run(2);
    return rider.body.bottom;
  },
);

holds(
  'a press crushes a box against the floor, and never into it',
  { arcade, want: { lowest: 200, crushed: true } },
  ({ physics, world, box, platform, tiles, run }) => {
    const [press, crate] = [platform(0, 100).setVelocityY(100), box(4, 176, 24)];
    physics.add.collider(crate, [press, tiles(['#'], { y: 200 })]);
    let crushed = false;
    world.on('crush', (body, by) => (crushed = body === crate.body && by === press.body));
    return { lowest: most(run(40, () => crate.body.bottom)), crushed };
  },
);

holds(
  'a player who grows while standing comes up out of the floor',
  { arcade, want: [200, 200] },
  ({ physics, box, wall, tiles, run }) => {
    const players = [box(40, 160, 24), box(240, 160, 24)];
    physics.add.collider(players, [tiles(['####'], { y: 200 }), wall(200, 200, 128, 32)]);
    run(20);
    players.forEach((player) => player.setScale(2));
    run(1);
    return players.map(({ body }) => body.bottom);
  },
);

holds('a burst from one point flies apart untouched', { want: [40, 160, 100] }, ({ physics, box, run }) => {
  const shards = [-120, 120, 0].map((speed) => box(100, 100, 16).setVelocityX(speed));
  physics.add.collider(shards, shards);
  run(30);
  return shards.map(({ body }) => body.x);
});

holds(
  'a body dragged with the pointer stops at a wall, and is drawn there',
  { want: 200 },
  ({ physics, box, wall, run }) => {
    const piece = box(100, 100);
    physics.add.collider(piece, wall(200, 0, 100, 300));
    return most(
      run(40, (frame) => {
        const drawn = piece.getTopRight().x;
        piece.x = Math.min(116 + 5 * frame, 205);
        return drawn;
      }),
    );
  },
);

holds(
  'balls settle in a box without entering it or each other',
  { arcade, want: { escaped: 0, overlap: 0 } },
  ({ physics, ball, wall, run }) => {
    const balls = Array.from({ length: 8 }, (_, i) => ball(130 + ((i * 37) % 60), 250 - 30 * i, 12));
    physics.add.collider(balls, [
      wall(90, -100, 10, 400),
      wall(220, -100, 10, 400),
      wall(90, 300, 140, 10),
      ...balls,
    ]);
    run(240);
    const depths = balls.flatMap((a, i) =>
      balls.slice(0, i).map((b) => 24 - Math.hypot(a.x - b.x, a.y - b.y)),
    );
    const outside = ({ body }) => body.x < 100 - 1e-6 || body.right > 220 + 1e-6 || body.bottom > 300 + 1e-6;
    return { escaped: balls.filter(outside).length, overlap: most([0, ...depths]) };
  },
);

holds('a ball keeps its speed among round bumpers', { want: 0 }, ({ physics, ball, wall, run }) => {
  const { body } = ball(50, 63, 8).setBounce(1).setVelocity(240, 70).setCollideWorldBounds(true);
  physics.world.setBounds(0, 0, 300, 200);
  physics.add.collider(body, [
    wall(100, 50, 40).setCircle(20),
    wall(190, 110, 40).setCircle(20),
    wall(60, 130, 30),
  ]);
  return most(run(400, () => Math.abs(body.velocity.length() - 250)));
});

holds(
  'a ball rolls over a floor of static blocks',
  { arcade, want: { x: 200, bottom: 200 } },
  ({ physics, ball, wall, run }) => {
    const roller = ball(20, 188, 12).setVelocityX(180);
    physics.add.collider(
      roller,
      Array.from({ length: 10 }, (_, i) => wall(32 * i, 200)),
    );
    run(60);
    return { x: roller.x, bottom: roller.body.bottom };
  },
);

holds('a write to a body is kept whenever it is made', { want: [66, 416] }, ({ scene, box, run }) => {
  const sprites = [box(0, 0), box(0, 100)];
  sprites[0].body.x = 50;
  scene.tweens.add({ targets: sprites[1].body, x: 400, duration: 300 });
  run(30);
  return sprites.map(({ x }) => x);
});

holds(
  'steps taken by hand are each drawn once',
  { arcade: { customUpdate: true }, want: [36, 46] },
  ({ world, box, onUpdate, run }) => {
    const sprite = box(0, 0).setVelocityX(60);
    onUpdate(() => world.step(1 / 30));
    run(10);
    const stepped = sprite.x;
    onUpdate(() => [8.5, 8.5].forEach((delta) => world.update(0, delta)));
    run(10);
    return [stepped, sprite.x];
  },
);
