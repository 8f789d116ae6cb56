// What a player's controls are written against: the jump and the contact flags.
import { holdsAsInPhaser } from '../support/holds.mjs';

const arcade = { gravity: { y: 900 } };

holdsAsInPhaser(
  'a running jump has the same height, length and duration',
  { arcade, want: { height: 90, stepsInTheAir: 53, stoppedAt: 302.5 } },
  ({ physics, box, tiles, run }) => {
    const player = box(10, 260, 20, 30).setDragX(600).setMaxVelocity(190, 700);
    physics.add.collider(player, tiles(['################'], { y: 300 }));
    run(30);
    player.setAccelerationX(800);
    run(20);
    player.setVelocityY(-410);
    const steps = run(70, () => ({ feet: player.body.bottom, onFloor: player.body.onFloor() }));
    player.setAccelerationX(0);
    run(40);
    return {
      height: 300 - Math.min(...steps.map(({ feet }) => feet)),
      stepsInTheAir: steps.filter(({ onFloor }) => !onFloor).length,
      stoppedAt: player.body.x,
    };
  },
);

holdsAsInPhaser(
  'a ceiling ends a jump, and walking off a ledge starts a fall',
  {
    arcade,
    // A body may be found over the edge before or after that step's fall is worked out.
    want: { bump: 7, leaves: { atLeast: 27, atMost: 28 }, falling: { atLeast: 330, atMost: 345 } },
  },
  ({ physics, box, tiles, run }) => {
    const player = box(5, 70, 20, 24);
    physics.add.collider(player, tiles(['##....', '......', '......', '##....']));
    run(20);
    player.setVelocityY(-400);
    const bump = run(40, () => player.body.onCeiling()).indexOf(true);
    player.setVelocityX(130);
    const leaves = run(50, () => player.body.onFloor()).indexOf(false);
    return { bump, leaves, falling: player.body.velocity.y };
  },
);

holdsAsInPhaser(
  'tiles and world bounds set blocked, not touching; static bodies set both',
  {
    arcade,
    want: [
      { blocked: 'down right', touching: '' },
      { blocked: 'down right', touching: '' },
      { blocked: 'down right', touching: 'down right' },
    ],
  },
  ({ physics, box, wall, tiles, sides, onUpdate, run }) => {
    const walkers = [box(5, 5, 24), box(700, 560, 24).setCollideWorldBounds(true), box(5, 270, 24)];
    physics.add.collider(walkers[0], tiles(['..#', '###']));
    physics.add.collider(walkers[2], [wall(0, 300, 96, 32), wall(64, 200, 32, 100)]);
    onUpdate(() => walkers.forEach((walker) => walker.setVelocityX(130)));
    run(60);
    return walkers.map(({ body }) => ({ blocked: sides(body.blocked), touching: sides(body.touching) }));
  },
);

holdsAsInPhaser(
  'a stomp is seen in the callback, and the rebound set there is kept',
  { arcade, want: { seen: [['down', '', 'up', 200]], bottom: 159.5, vy: -120 } },
  ({ physics, box, platform, sides, run }) => {
    const player = box(100, 100);
    const enemy = platform(100, 200, 32, 32);
    const seen = [];
    physics.add.collider(player, enemy, () => {
      const { touching, wasTouching, bottom } = player.body;
      seen.push([sides(touching), sides(wasTouching), sides(enemy.body.touching), bottom]);
      player.setVelocityY(-300);
    });
    run(35);
    return { seen, bottom: player.body.bottom, vy: player.body.velocity.y };
  },
);
