// Levels are laid out by what Phaser forgives: low steps, near misses and grazed corners.
import { holdsAsInPhaser } from '../support/holds.mjs';

// A body whose straight path within a step passes clear of a corner has not hit it, in geometry or in Phaser.
holdsAsInPhaser(
  'a running jump whose feet clear the corner of a tile keeps its run',
  { arcade: { gravity: { y: 600 } }, want: { isBlocked: false, vx: 180 } },
  ({ physics, box, tiles, run }) => {
    // In the third step its right side reaches x = 200 with its feet 2.5 px above the tile.
    const jumper = box(171.5, 281, 20, 30).setVelocity(180, -300);
    physics.add.collider(jumper, tiles(['####', '####'], { x: 200, y: 300 }));
    const isBlocked = run(10, () => jumper.body.blocked.right).includes(true);
    return { isBlocked, vx: jumper.body.velocity.x };
  },
);

// Round numbers often bring a body to a face exactly, give or take 1e-15 px. Phaser counts any excess as a hit.
holdsAsInPhaser(
  'a ball that reaches the top of the world in exactly three steps turns in the third',
  { want: { step: 3 } },
  ({ box, run }) => {
    const ball = box(100, 10, 10).setVelocityY(-200).setBounce(1).setCollideWorldBounds(true);
    return { step: 1 + run(6, () => ball.body.velocity.y).findIndex((speed) => speed > 0) };
  },
);

// Two movable bodies whose straight paths clear each other do not meet. In a game, such a hit is a death.
holdsAsInPhaser(
  'a jumper whose feet clear an oncoming flyer by 4 px is not hit',
  { want: { hits: 0, flyerSpeed: -150 } },
  ({ physics, box, run }) => {
    // Their sides meet at the very end of the first step, and by then the feet have risen clear.
    const jumper = box(100, 100, 48, 60).setVelocity(200, -300);
    const flyer = box(153.5, 159.5, 32).setVelocityX(-150);
    let hits = 0;
    physics.add.collider(jumper, flyer, () => hits++);
    run(5);
    return { hits, flyerSpeed: flyer.body.velocity.x };
  },
);

// Phaser lifts a falling body onto a ledge that its feet miss by a little, and levels are laid out by that reach.
holdsAsInPhaser(
  'a jump that tops out 1.25 px under a static shelf gets onto it',
  { arcade: { gravity: { y: 300 } }, want: { feet: 320 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const player = box(150, 452, 32, 48);
    physics.add.collider(player, [wall(0, 500, 800, 32), wall(300, 320, 500, 32)]);
    run(10);
    onUpdate(() => player.setVelocityX(160));
    player.setVelocityY(-330);
    run(170);
    return { feet: player.body.bottom };
  },
);

// Phaser walks a body under gravity up a step of up to OVERLAP_BIAS, so floors need not be exactly level.
holdsAsInPhaser(
  'a walker crosses planks that were laid a few pixels out of line',
  { arcade: { gravity: { y: 900 } }, want: { x: { atLeast: 270 }, feet: 297 } },
  ({ physics, box, platform, onUpdate, run }) => {
    const planks = [300, 298, 301, 298, 297].map((y, i) => platform(64 * i, y, 64, 20));
    const walker = box(10, 270, 20, 30);
    physics.add.collider(walker, planks);
    onUpdate(() => walker.setVelocityX(150));
    run(110);
    return { x: walker.body.x, feet: walker.body.bottom };
  },
);

// A runner sinks a fraction of a pixel over a narrow hole. Phaser puts it back on the far side.
holdsAsInPhaser(
  'a sprinter runs over a hole one tile wide',
  { arcade: { gravity: { y: 900 } }, want: { x: { atLeast: 260 }, feet: 300 } },
  ({ physics, box, tiles, onUpdate, run }) => {
    const runner = box(11, 270, 20, 30);
    physics.add.collider(runner, tiles(['###.########'], { y: 300 }));
    onUpdate(() => runner.setVelocityX(320));
    run(50);
    return { x: runner.body.x, feet: runner.body.bottom };
  },
);

// A one-way floor catches a falling body that enters from the side with its feet just under the top, at any speed.
const onlyFromAbove = ({ body }) =>
  Object.assign(body.checkCollision, { down: false, left: false, right: false });

holdsAsInPhaser(
  'a long jump that arrives a pixel low and falling fast lands on a one-way shelf',
  { arcade: { gravity: { y: 900 } }, want: { feet: 300 } },
  ({ physics, box, wall, run }) => {
    const shelf = wall(200, 300, 300, 40);
    onlyFromAbove(shelf);
    const player = box(170, 266, 20, 30).setVelocity(360, 285);
    physics.add.collider(player, shelf);
    run(30);
    return { feet: player.body.bottom };
  },
);

// A process callback sees what earlier colliders have done, so "am I falling?" is false for a body on the floor.
holdsAsInPhaser(
  'a walker that meets a foe on level ground is not falling in their process callback',
  { arcade: { gravity: { y: 500 } }, want: { isFalling: false, onFloor: true } },
  ({ physics, box, tiles, run }) => {
    const hero = box(100, 168, 16, 32).setVelocityX(100);
    const foe = box(160, 184, 16);
    let seen;
    physics.add.collider([hero, foe], tiles(['#'.repeat(20)], { y: 200 }));
    physics.add.collider(hero, foe, undefined, () => {
      seen ??= { isFalling: hero.body.velocity.y > 0, onFloor: hero.body.onFloor() };
      return false;
    });
    run(60);
    return seen;
  },
);

// A collider that is ended from its own process or tile callback still settles the contact that it was asked about.
holdsAsInPhaser(
  'a one-use bumper that removes its collider in the process callback still returns the ball',
  { want: { speed: -200, calls: 1 } },
  ({ physics, box, wall, run }) => {
    const ball = box(100, 100).setVelocityX(200).setBounce(1);
    let calls = 0;
    const collider = physics.add.collider(
      ball,
      wall(200, 0, 20, 400),
      () => calls++,
      () => {
        physics.world.removeCollider(collider);
      },
    );
    run(60);
    return { speed: ball.body.velocity.x, calls };
  },
);

// An overlap with a tile layer visits every tile under the body, even once a callback has removed the body.
holdsAsInPhaser(
  'a blast that destroys itself on its first tile still clears every tile that it covers',
  { want: { cleared: 9 } },
  ({ physics, box, tiles, TILE, run }) => {
    const rock = tiles(['#####', '#####', '#####', '#####']);
    const blast = box(20, 20, 64);
    physics.add.overlap(blast, rock, (_, tile) => {
      if (tile.index !== TILE['#']) return;
      blast.destroy();
      rock.removeTileAt(tile.x, tile.y);
    });
    run(3);
    return { cleared: 20 - rock.filterTiles((tile) => tile.index === TILE['#']).length };
  },
);
