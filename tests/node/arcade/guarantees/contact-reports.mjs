// When a contact is reported, and how often: games reverse, score and break things in these callbacks.
import { holdsAsInPhaser } from '../support/holds.mjs';

holdsAsInPhaser(
  'an enemy that turns at each callback turns once at the seam between two tiles',
  { want: { turns: 1, vx: -130 } },
  ({ physics, box, tiles, run }) => {
    const bat = box(40, 20, 24).setVelocityX(130);
    let turns = 0;
    physics.add.collider(bat, tiles(['....#', '....#']), () => bat.setVelocityX(++turns % 2 ? -130 : 130));
    run(60);
    return { turns, vx: bat.body.velocity.x };
  },
);

holdsAsInPhaser(
  'a ball that hits the seam between two bricks breaks one',
  { want: { standing: [false, true], vy: 130 } },
  ({ physics, box, wall, run }) => {
    const bricks = [wall(100, 100), wall(132, 100)];
    const ball = box(124, 201, 16).setBounce(1).setVelocityY(-130);
    physics.add.collider(ball, [...bricks], (_, brick) => brick.destroy());
    run(60);
    return { standing: bricks.map(({ active }) => active), vy: ball.body.velocity.y };
  },
);

holdsAsInPhaser(
  'an overlap sees a pressed contact only if it was added before the collider',
  { want: { before: { atLeast: 39, atMost: 40 }, after: 0 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const walker = box(100, 100);
    const post = wall(132, 100);
    const calls = { before: 0, after: 0 };
    physics.add.overlap(walker, post, () => calls.before++);
    physics.add.collider(walker, post);
    physics.add.overlap(walker, post, () => calls.after++);
    onUpdate(() => walker.setVelocityX(120));
    run(41);
    return calls;
  },
);

holdsAsInPhaser(
  'walking flush under a brick does not touch it',
  { want: { calls: 0, touched: false, x: 280 } },
  ({ physics, box, platform, run }) => {
    const brick = platform(200, 68, 32, 32);
    const walker = box(100, 100).setVelocityX(180);
    let calls = 0;
    physics.add.collider(walker, brick, () => calls++);
    const touched = run(60, () => brick.body.touching.down).includes(true);
    return { calls, touched, x: walker.body.x };
  },
);
