import { holdsAsInPhaser } from '../support/holds.mjs';

holdsAsInPhaser(
  'joining a physics group applies its defaults over what the body had',
  {
    arcade: { gravity: { y: 600 } },
    want: { at: [146, 116], bounce: 0.5, drag: 0, friction: 0, mass: 3, immovable: false },
  },
  ({ physics, box, run }) => {
    const group = physics.add.group({ velocityX: 90, bounceY: 0.5, allowGravity: false, mass: 3 });
    const joiner = box(100, 100).setVelocity(-10, 70).setDragX(500).setImmovable(true);
    group.add(joiner);
    run(20);
    const { bounce, drag, friction, mass, immovable } = joiner.body;
    return {
      at: [joiner.x, joiner.y],
      bounce: bounce.y,
      drag: drag.x,
      friction: friction.x,
      mass,
      immovable,
    };
  },
);

holdsAsInPhaser(
  'a collider follows a physics group, a plain group and an array as they change',
  { want: [128, 128, 128, 230, 230] },
  ({ scene, physics, box, wall, run }) => {
    const pane = wall(160, -50, 16, 700);
    const [group, plain, array] = [physics.add.group(), scene.add.group(), []];
    for (const list of [group, plain, array]) physics.add.collider(list, pane);
    run(2);
    const movers = [0, 100, 200, 300, 400].map((y) => box(100, y));
    group.add(movers[0]);
    plain.addMultiple([movers[1], movers[3]]);
    array.push(movers[2], movers[4]);
    movers.forEach((mover) => mover.setVelocityX(130));
    run(2);
    plain.remove(movers[3]);
    array.pop();
    run(58);
    return movers.map(({ body }) => body.x);
  },
);

holdsAsInPhaser(
  'bodies with no collider between them pass through each other',
  { want: [268, 32] },
  ({ physics, box, wall, run }) => {
    const movers = [box(100, 100).setVelocityX(200), box(200, 100).setVelocityX(-200)];
    physics.add.collider(physics.add.group(), movers);
    physics.add.collider(movers, [wall(0, 100), wall(300, 100)]);
    run(90);
    return movers.map(({ body }) => body.x);
  },
);

holdsAsInPhaser(
  'a pool reuses bullets through disableBody and enableBody',
  { want: { hitRows: [50, 100, 150], made: 1, active: 0 } },
  ({ physics, texture, wall, run }) => {
    const pool = physics.add.group({ defaultKey: texture(8, 8), maxSize: 2 });
    const hitRows = [];
    physics.add.overlap(pool, wall(200, 0, 32, 300), (_, bullet) => {
      hitRows.push(bullet.y);
      bullet.disableBody(true, true);
    });
    for (const y of [50, 100, 150]) {
      pool.get().enableBody(true, 101, y, true, true).setVelocityX(300);
      run(30);
    }
    return { hitRows, made: pool.getLength(), active: pool.countActive() };
  },
);
