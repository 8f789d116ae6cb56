// Bodies that travel further in one step than the thing they should hit is thick.
import { holds } from '../support/holds.mjs';

holds(
  'bullets of any speed hit a thin wall, once each',
  { want: { rights: [300, 300, 300, 300, 300], hits: 5 } },
  ({ physics, box, wall, run }) => {
    const bullets = [300, 900, 2500, 6100, 9900].map((speed, i) => box(13, 20 * i, 4).setVelocityX(speed));
    let hits = 0;
    physics.add.collider(bullets, wall(300, -10, 4, 200), (bullet) => {
      hits++;
      bullet.disableBody();
    });
    const rights = bullets.map(() => 0);
    run(90, () => bullets.forEach(({ body }, i) => (rights[i] = Math.max(rights[i], body.right))));
    return { rights, hits };
  },
);

holds(
  'a long fall lands on one row of tiles',
  { arcade: { gravity: { y: 2000 } }, want: [1000, 1000, 1000, 1000] },
  ({ physics, box, tiles, run }) => {
    const boxes = [0, 1, 2, 3].map((i) => box(4 + 32 * i, -700 * i, 24));
    physics.add.collider(boxes, tiles(['########'], { width: 16, y: 1000 }));
    run(150);
    return boxes.map(({ body }) => body.bottom);
  },
);

holds(
  'two fast bodies meet head on and do not swap sides',
  { want: { left: 270, right: 270, speeds: [0, 0] } },
  ({ physics, box, run }) => {
    const left = box(100, 100, 8).setVelocityX(3000);
    const right = box(432, 100, 8).setVelocityX(-3000);
    physics.add.collider(left, right);
    run(10);
    return {
      left: left.body.right,
      right: right.body.x,
      speeds: [left.body.velocity.x, right.body.velocity.x],
    };
  },
);

holds(
  'collide() called by hand stops a fast body too',
  { want: { rightAtHit: 300, drawnRight: 300 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const bullet = box(13, 100, 4).setVelocityX(6000);
    const pane = wall(300, 50, 4, 100);
    let rightAtHit = null;
    onUpdate(() => {
      if (physics.collide(bullet, pane)) rightAtHit ??= bullet.body.right;
    });
    run(10);
    return { rightAtHit, drawnRight: bullet.getTopRight().x };
  },
);
