// Riders on things that move, and platforms that are solid from above only.
import { holds, holdsAsInPhaser } from '../support/holds.mjs';

const arcade = { gravity: { y: 600 } };

/** Jumps from a floor at 320 up through a platform whose top is at 224, and reports where the feet end. */
function jumpThrough({ physics, box, wall, run }, addPlatform) {
  const player = box(36, 290, 24);
  physics.add.collider(player, wall(0, 320, 200, 32));
  addPlatform(player);
  run(30);
  player.setVelocityY(-420);
  const feet = run(120, () => player.body.bottom);
  return { highest: Math.min(...feet), end: feet.at(-1), onFloor: player.body.onFloor() };
}

holds(
  'with carryWrites, a rider keeps its place on a tweened platform',
  { arcade: { ...arcade, carryWrites: true }, want: { slip: 0, x: 440, bottom: 300 } },
  ({ scene, physics, box, platform, run }) => {
    const ferry = platform(100, 300, 128, 16);
    const rider = box(140, 260);
    physics.add.collider(rider, ferry);
    run(30);
    scene.tweens.add({ targets: ferry, x: '+=300', duration: 2000, ease: 'Sine.easeInOut' });
    const slips = run(150, () => Math.abs(rider.body.x - ferry.body.x - 40));
    return { slip: Math.max(...slips), x: rider.body.x, bottom: rider.body.bottom };
  },
);

holds(
  'a rider stops at a wall while its platform goes on beneath',
  { arcade, want: { furthest: 256, right: 256, bottom: 72, ferry: 40 } },
  ({ physics, box, tiles, platform, run }) => {
    const ferry = platform(-200, 72, 400, 16);
    const rider = box(150, 40, 24);
    physics.add.collider(rider, tiles(['........#', '........#']));
    physics.add.collider(rider, ferry);
    run(30);
    ferry.setVelocityX(90);
    const rights = run(160, () => rider.body.right);
    return {
      furthest: Math.max(...rights),
      right: rights.at(-1),
      bottom: rider.body.bottom,
      ferry: ferry.body.x,
    };
  },
);

holds(
  'a rider stays on a lift that starts down',
  { arcade, want: { gap: 0, stepsInTheAir: 0, bottom: 400 } },
  ({ physics, box, platform, run }) => {
    const lift = platform(100, 100, 96, 16);
    const rider = box(130, 60);
    physics.add.collider(rider, lift);
    run(30);
    lift.setVelocityY(150);
    const steps = run(120, () => ({ gap: lift.body.y - rider.body.bottom, on: rider.body.touching.down }));
    return {
      gap: Math.max(...steps.map(({ gap }) => Math.abs(gap))),
      stepsInTheAir: steps.filter(({ on }) => !on).length,
      bottom: rider.body.bottom,
    };
  },
);

holdsAsInPhaser(
  "friction is the share of a platform's motion that its rider gets",
  {
    arcade,
    want: [
      [260, 0],
      [230, 0],
      [200, 0],
    ],
  },
  ({ physics, box, platform, run }) => {
    const pairs = [1, 0.5, 0].map((friction, i) => {
      const ferry = platform(0, 100 + 100 * i, 400, 16).setFriction(friction, 0);
      const rider = box(200, 60 + 100 * i);
      physics.add.collider(rider, ferry);
      return { ferry, rider };
    });
    run(30);
    pairs.forEach(({ ferry }) => ferry.setVelocityX(60));
    run(60);
    return pairs.map(({ rider }) => [rider.body.x, rider.body.velocity.x]);
  },
);

holdsAsInPhaser(
  'a rider goes up with a lift and can jump off it',
  { arcade, want: { riding: [440, true, true], jumping: [385, false], lift: 425 } },
  ({ physics, box, platform, run }) => {
    const lift = platform(100, 500, 96, 16);
    const rider = box(130, 460);
    physics.add.collider(rider, lift);
    run(30);
    lift.setVelocityY(-60);
    run(60);
    const riding = [rider.body.bottom, rider.body.touching.down, rider.body.onFloor()];
    rider.setVelocityY(-300);
    run(15);
    return { riding, jumping: [rider.body.bottom, rider.body.touching.down], lift: lift.body.y };
  },
);

holdsAsInPhaser(
  'checkCollision makes a one-way platform',
  { arcade, want: { highest: 176.5, end: 224, onFloor: true } },
  (stage) =>
    jumpThrough(stage, (player) => {
      const ledge = stage.wall(0, 224, 96, 16);
      Object.assign(ledge.body.checkCollision, { down: false, left: false, right: false });
      stage.physics.add.collider(player, ledge);
    }),
);

holdsAsInPhaser(
  'a tile that collides on top only makes a one-way platform',
  { arcade, want: { highest: 176.5, end: 224, onFloor: true } },
  (stage) =>
    jumpThrough(stage, (player) => {
      const layer = stage.tiles(['ooo'], { y: 224 });
      layer.forEachTile((tile) => tile.setCollision(false, false, true, false));
      stage.physics.add.collider(player, layer);
    }),
);

holdsAsInPhaser(
  'a process callback makes a one-way platform',
  { arcade, want: { highest: 176.5, end: 224, onFloor: true } },
  (stage) =>
    jumpThrough(stage, (player) => {
      const falling = () => player.body.velocity.y > 0;
      stage.physics.add.collider(player, stage.wall(0, 224, 96, 16), null, falling);
    }),
);

holdsAsInPhaser(
  'a rider that the game carries by hand is not carried twice',
  { arcade, want: { ferry: 200, rider: 240, bottom: 300 } },
  ({ physics, box, platform, onUpdate, run }) => {
    const ferry = platform(100, 300, 128, 16);
    const rider = box(140, 260);
    physics.add.collider(rider, ferry);
    run(30);
    onUpdate(() => [ferry, rider].forEach((sprite) => (sprite.x += 2)));
    run(50);
    onUpdate(() => {});
    run(2);
    return { ferry: ferry.body.x, rider: rider.body.x, bottom: rider.body.bottom };
  },
);

holdsAsInPhaser(
  'a jump that peaks inside a one-way platform falls back',
  { arcade, want: { highest: { atLeast: 237, atMost: 238 }, end: 320 } },
  ({ physics, box, wall, run }) => {
    const player = box(36, 290, 24);
    physics.add.collider(player, wall(0, 320, 200, 32));
    physics.add.collider(player, wall(0, 224, 96, 16), null, () => player.body.velocity.y > 0);
    run(30);
    player.setVelocityY(-320);
    const feet = run(120, () => player.body.bottom);
    return { highest: Math.min(...feet), end: feet.at(-1) };
  },
);
