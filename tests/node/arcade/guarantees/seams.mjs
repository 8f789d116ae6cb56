// Surfaces made of many pieces laid edge to edge.
import { holds, holdsAsInPhaser } from '../support/holds.mjs';

holds(
  'a jump along a wall of static blocks is as high as a free one',
  {
    arcade: { gravity: { y: 600 } },
    // Gravity takes 10 px/s a step, so the jump rises (390 + 380 + ... + 10) / 60 pixels.
    want: { height: 130, landed: 500, right: 200 },
  },
  ({ physics, box, wall, onUpdate, run }) => {
    const blocks = physics.add.staticGroup();
    for (let y = 180; y < 500; y += 32) blocks.add(wall(200, y));
    blocks.add(wall(0, 500, 232, 32));
    const player = box(170, 470, 24);
    physics.add.collider(player, blocks);
    onUpdate(() => player.setVelocityX(150));
    run(30);
    player.setVelocityY(-400);
    const feet = run(120, () => player.body.bottom);
    return { height: 500 - Math.min(...feet), landed: feet.at(-1), right: player.body.right };
  },
);

holdsAsInPhaser(
  'a run over tiles and over static blocks loses no speed',
  {
    arcade: { gravity: { y: 600 } },
    want: [
      [288.33333333, 100, 170],
      [288.33333333, 200, 170],
    ],
  },
  ({ physics, box, wall, tiles, run }) => {
    const blocks = Array.from({ length: 12 }, (_, i) => wall(32 * i, 200));
    const runners = [box(5, 70, 24), box(5, 170, 24)];
    physics.add.collider(runners, [tiles(['############'], { y: 100 }), ...blocks]);
    run(30);
    runners.forEach((runner) => runner.setVelocityX(170));
    run(100);
    return runners.map(({ body }) => [body.x, body.bottom, body.velocity.x]);
  },
);
