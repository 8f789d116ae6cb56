// Bodies moved by assignment rather than by velocity.
import { holds, holdsAsInPhaser } from '../support/holds.mjs';

holds(
  'sprite.x += 3 in update() stops at a static wall',
  { want: { furthest: 200, drawnRight: 200, hits: { atLeast: 1 } } },
  ({ physics, box, wall, onUpdate, run }) => {
    const player = box(50, 100);
    let hits = 0;
    physics.add.collider(player, wall(200, 50, 32, 150), () => hits++);
    let furthest = 0;
    onUpdate(() => {
      furthest = Math.max(furthest, player.body.right);
      player.x += 3;
    });
    run(120);
    onUpdate(() => {});
    run(1);
    return { furthest, drawnRight: player.getTopRight().x, hits };
  },
);

holds(
  'a short write pushes a crate until the crate meets a wall',
  { want: { player: 300 - 64, crate: 300 - 32 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const player = box(50, 100);
    const crate = box(121, 100);
    physics.add.collider(player, crate);
    physics.add.collider([player, crate], wall(300, 50, 32, 150));
    onUpdate(() => (player.x += 2));
    run(180);
    onUpdate(() => {});
    run(1);
    return { player: player.body.x, crate: crate.body.x };
  },
);

holds(
  "with writes: 'move', a tween that ends inside a wall leaves the body against it",
  { arcade: { writes: 'move' }, want: { right: 192, y: 4 } },
  ({ scene, physics, tiles, box, run }) => {
    const player = box(10, 4, 24);
    physics.add.collider(player, tiles(['......##']));
    scene.tweens.add({ targets: player, x: 192, duration: 1000 });
    run(90);
    return { right: player.body.right, y: player.body.y };
  },
);

holds(
  'a teleport into a solid leaves by the nearest way out',
  { want: { x: 400, y: 184 } },
  ({ physics, box, wall, run }) => {
    const player = box(20, 184);
    physics.add.collider(player, wall(300, 100, 100, 200));
    run(2);
    player.setPosition(396, 200);
    run(1);
    return { x: player.body.x, y: player.body.y };
  },
);

holds(
  'a body spawned in the floor comes out on top',
  { arcade: { gravity: { y: 600 } }, want: { afterOneStep: 64, atTheEnd: 64, x: 80 } },
  ({ physics, tiles, box, run }) => {
    const player = box(80, 52);
    physics.add.collider(player, tiles(['......', '......', '######', '######']));
    const bottoms = run(60, () => player.body.bottom);
    return { afterOneStep: bottoms[0], atTheEnd: bottoms.at(-1), x: player.body.x };
  },
);

holdsAsInPhaser(
  'setPosition and body.reset jump over a wall to a free place',
  { want: { x: [410, 400], speed: [60, 0], hits: 0 } },
  ({ physics, box, wall, run }) => {
    const movers = [box(50, 100), box(50, 200)];
    let hits = 0;
    physics.add.collider(movers, wall(200, 0, 32, 600), () => hits++);
    movers.forEach((mover) => mover.setVelocityX(60));
    run(5);
    movers[0].setPosition(400, 116);
    movers[1].body.reset(400, 216);
    run(10);
    return { x: movers.map(({ x }) => x), speed: movers.map(({ body }) => body.velocity.x), hits };
  },
);

holdsAsInPhaser(
  'writes to the sprite and to the body in update() add to velocity',
  { want: { x: [76, 76], speed: [60, 60] } },
  ({ box, onUpdate, run }) => {
    const bySprite = box(0, 0).setVelocityX(60);
    const byBody = box(0, 100).setVelocityX(60);
    onUpdate(() => {
      bySprite.x += 2;
      byBody.body.x += 2;
    });
    run(20);
    return { x: [bySprite.x, byBody.x], speed: [bySprite.body.velocity.x, byBody.body.velocity.x] };
  },
);
