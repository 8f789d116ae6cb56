// One body meets another. A mover at 100 px/s reaches a target that stands still.
import { holds, holdsAsInPhaser } from '../support/holds.mjs';

function strike({ physics, box, run }, prepare) {
  const mover = box(100, 100).setVelocityX(100);
  const target = box(181, 100);
  prepare(mover, target);
  physics.add.collider(mover, target);
  run(60);
  return { mover: mover.body.velocity.x, target: target.body.velocity.x };
}

holds(
  'a heavy box takes a light one along at their common speed',
  { want: { mover: 3200 / 33, target: 3200 / 33 } },
  (stage) => strike(stage, (mover) => mover.setMass(32)),
);

holds(
  'unequal boxes with bounce 1 keep both momentum and energy',
  { want: { mover: 50, target: 150 } },
  (stage) =>
    strike(stage, (mover, target) => {
      mover.setMass(3).setBounce(1);
      target.setBounce(1);
    }),
);

holdsAsInPhaser('equal boxes with no bounce share the speed', { want: { mover: 50, target: 50 } }, (stage) =>
  strike(stage, () => {}),
);

holdsAsInPhaser('equal boxes with bounce 1 swap speeds', { want: { mover: 0, target: 100 } }, (stage) =>
  strike(stage, (...both) => both.forEach((sprite) => sprite.setBounce(1))),
);

holdsAsInPhaser(
  'a box rebounds from an immovable body by its own bounce',
  { want: { mover: -50, target: 0 } },
  (stage) =>
    strike(stage, (mover, target) => {
      mover.setBounce(0.5);
      target.setImmovable(true);
    }),
);

holdsAsInPhaser(
  'a body that is not pushable holds its ground, and can push',
  { want: [149, 181, 220, 252] },
  ({ physics, box, onUpdate, run }) => {
    const [player, guard] = [box(100, 100), box(181, 100).setPushable(false)];
    const [bulldozer, crate] = [box(100, 200).setPushable(false), box(181, 200)];
    physics.add.collider(player, guard);
    physics.add.collider(bulldozer, crate);
    bulldozer.setVelocityX(120);
    onUpdate(() => player.setVelocityX(120));
    run(60);
    return [player, guard, bulldozer, crate].map(({ body }) => body.x);
  },
);

holdsAsInPhaser(
  'a box rebounds from static bodies and tiles and keeps its sideways speed',
  {
    want: [
      [-150, 30, 40],
      [-150, 30, 330],
    ],
  },
  ({ physics, box, wall, tiles, run }) => {
    const boxes = [box(11, 10, 16), box(11, 300, 16)];
    boxes.forEach((sprite) => sprite.setVelocity(200, 30).setBounce(0.75));
    physics.add.collider(boxes, [tiles(['....#', '....#', '....#']), wall(128, 280, 32, 100)]);
    run(60);
    return boxes.map(({ body }) => [body.velocity.x, body.velocity.y, body.y]);
  },
);
