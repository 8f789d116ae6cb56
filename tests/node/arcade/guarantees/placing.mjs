// Bodies that are put somewhere, by the level, a script or a change of scale.
import { holds, holdsAsInPhaser } from '../support/holds.mjs';

// Two bodies at rest that begin deep inside each other stay put, and `embedded` tells the game so.
holdsAsInPhaser(
  'a resting body made inside an immovable one reports embedded',
  { want: { embedded: true, y: 110 } },
  ({ physics, box, platform, run }) => {
    const seed = box(120, 110, 20);
    physics.add.collider(seed, platform(100, 100, 80, 80));
    const seen = run(10, () => seed.body.embedded);
    return { embedded: seen.every(Boolean), y: seed.body.y };
  },
);

// A negative scale makes Phaser put the body one width aside. The sprite has not moved, and must not be moved for it.
holdsAsInPhaser(
  'a guard that turns round at each wall by scaleX = -1 never jumps',
  { arcade: { gravity: { y: 900 } }, want: { longestStride: 2 } },
  ({ physics, box, tiles, run, onUpdate }) => {
    const guard = box(100, 64);
    physics.add.collider(guard, tiles(['#......#', '#......#', '#......#', '########']));
    let heading = 1;
    onUpdate(() => {
      if (guard.body.blocked.right) heading = -1;
      if (guard.body.blocked.left) heading = 1;
      guard.setScale(heading, 1).setVelocityX(120 * heading);
    });
    const xs = run(300, () => guard.x);
    return { longestStride: Math.max(...xs.slice(1).map((x, i) => Math.abs(x - xs[i]))) };
  },
);

// A tile layer that the game moves is solid where it is in each step, also to a body that is standing still.
holds(
  'a wall of tiles that slides along the floor pushes a standing crate ahead of it',
  { arcade: { gravity: { y: 900 } }, want: { left: 332, bottom: 200 } },
  ({ physics, box, wall, tiles, run, onUpdate }) => {
    const ram = tiles(['#', '#', '#'], { x: 100, y: 104 });
    const crate = box(200, 168);
    physics.add.collider(crate, wall(0, 200, 800, 32));
    physics.add.collider(crate, ram);
    run(2);
    onUpdate(() => (ram.x = Math.min(ram.x + 2, 300)));
    run(105);
    return { left: crate.body.x, bottom: crate.body.bottom };
  },
);

// What a designer has placed partly inside the level, and which never moves that way, stays where it was put.
holdsAsInPhaser(
  'a rooted enemy whose wide box reaches into a wall stays on its spot',
  { arcade: { gravity: { y: 500 } }, want: { x: 82 } },
  ({ physics, box, tiles, run }) => {
    const level = tiles(['....#', '....#', '#####'], { y: 100 });
    const turret = box(82, 136, 60, 28);
    physics.add.collider(turret, level);
    run(30);
    return { x: turret.body.x };
  },
);

// Phaser's reset() applies the world bounds at once.
holdsAsInPhaser(
  'a body that is reset across the left bound is inside it at once',
  { want: { left: 0, centre: 16 } },
  ({ box, run }) => {
    const { body } = box(100, 100).setCollideWorldBounds(true);
    run(1);
    body.reset(5, 300);
    return { left: body.x, centre: body.center.x };
  },
);

// A correction is in world pixels, but a container's child is placed in its parent's.
holds(
  'in a container at double scale, a sprite that is walked into a wall by x += 3 stays still against it',
  { want: [200, 200], tolerance: 0.01 },
  ({ scene, physics, box, wall, run, onUpdate }) => {
    const walker = box(20, 20, 20);
    scene.add.container(0, 0, [walker]).setScale(2);
    physics.add.collider(walker, wall(200, 0, 32, 300));
    onUpdate(() => (walker.x += 3));
    run(60);
    const drawn = run(30, () => walker.getBounds().right);
    return [Math.min(...drawn), Math.max(...drawn)];
  },
);

// With writes: 'place', a body goes where a script puts it, though it shares a collider with the level.
holdsAsInPhaser(
  'a flyer in the same collider as the walkers keeps the whole of its tweened swoop',
  { arcade: { gravity: { y: 500 } }, want: { lowest: { atLeast: 214, atMost: 216 } } },
  ({ scene, physics, box, tiles, run }) => {
    const walker = box(10, 176, 24);
    const flyer = box(150, 150, 30);
    flyer.body.setAllowGravity(false);
    flyer.body.writes = 'place';
    physics.add.collider([walker, flyer], tiles(['########', '########'], { y: 200 }));
    scene.tweens.add({ targets: flyer, y: 215, duration: 1000, yoyo: true });
    return { lowest: Math.max(...run(130, () => flyer.y)) };
  },
);

// A game that lets the player build blocks finds one that was built on a foe with an overlap, and smashes it.
holdsAsInPhaser(
  'a block that is built on a walker is reported by their overlap, and does not fling the walker',
  { arcade: { gravity: { y: 300 } }, want: { smashed: 1, moved: { atLeast: 0, atMost: 2 } } },
  ({ scene, physics, box, platform, tiles, run }) => {
    const walker = box(200, 136, 64).setVelocityX(60);
    const blocks = scene.add.group();
    let smashed = 0;
    physics.add.collider(walker, blocks);
    physics.add.collider(walker, tiles(['#'.repeat(20)], { y: 200 }));
    physics.add.overlap(walker, blocks, (_, block) => {
      smashed++;
      block.destroy();
    });
    run(10);
    const { x } = walker.body;
    blocks.add(platform(x + 30, 136, 64, 64));
    run(2);
    return { smashed, moved: walker.body.x - x };
  },
);

// An immovable thing that is let go from inside its holder's box flies off, and the holder stays put.
holdsAsInPhaser(
  'throwing a carried crate upwards does not shove the thrower',
  { want: { x: 100, y: 100 } },
  ({ physics, box, run }) => {
    const thrower = box(100, 100, 12, 16);
    const crate = box(98, 91, 16).setImmovable(true).disableBody();
    physics.add.collider(thrower, crate);
    run(5);
    crate.enableBody().setVelocityY(-300);
    run(20);
    return { x: thrower.body.x, y: thrower.body.y };
  },
);

// A tween is a scripted path, in a game that sets nothing.
holdsAsInPhaser(
  "a tweened flyer that shares the walkers' collider keeps its swoop with no setting changed",
  { arcade: { gravity: { y: 500 } }, want: { lowest: { atLeast: 214, atMost: 216 } } },
  ({ scene, physics, box, tiles, run }) => {
    const flyer = box(150, 150, 30);
    flyer.body.setAllowGravity(false);
    physics.add.collider(flyer, tiles(['########', '########'], { y: 200 }));
    scene.tweens.add({ targets: flyer, y: 215, duration: 1000, yoyo: true });
    return { lowest: Math.max(...run(130, () => flyer.y)) };
  },
);

for (const [name, listen] of [
  ['onUpdate', (tweens, config, onUpdate) => tweens.addCounter({ ...config, onUpdate })],
  ['onRepeat', (tweens, _, onRepeat) => tweens.addCounter({ duration: 1, repeat: -1, onRepeat })],
  ['listener', (tweens, config, onUpdate) => tweens.addCounter(config).on('update', onUpdate)],
]) {
  holdsAsInPhaser(
    `a sprite that a tween's ${name} moves crosses a wall`,
    { want: [140, 200, 260, 320] },
    ({ scene, physics, box, wall, run }) => {
      const flyer = box(100, 100, 20);
      physics.add.collider(flyer, wall(200, 0, 100, 300));
      let frame = 0;
      listen(scene.tweens, { duration: 5000 }, () => (flyer.x = 110 + 4 * frame));
      return run(56, () => (frame++, flyer.x - 10)).filter((x) => [140, 200, 260, 320].includes(x));
    },
  );
}

// With writes: 'place', a shot that is flown by position reports its hit and shoves nobody.
holdsAsInPhaser(
  'a shot flown by position leaves its target where it stands',
  { arcade: { writes: 'place' }, want: { isHit: true, x: 400 } },
  ({ physics, box, run, onUpdate }) => {
    const target = box(400, 100, 64);
    const shot = box(100, 126, 12);
    let isHit = false;
    physics.add.collider(target, shot, () => (isHit = true));
    onUpdate(() => isHit || (shot.x += 10));
    run(60);
    return { isHit, x: target.body.x };
  },
);

holdsAsInPhaser(
  'a wide platform that is recycled by reset sweeps nobody',
  { want: 500 },
  ({ physics, box, platform, run }) => {
    const [ground, player] = [platform(0, 100, 400, 32), box(500, 100)];
    physics.add.collider(player, ground);
    run(2);
    ground.body.reset(ground.x + 90, ground.y);
    run(2);
    ground.body.reset(ground.x + 390, ground.y + 20);
    run(2);
    return player.body.x;
  },
);

holds(
  'a body with no room to grow is crushed, and walks on until it has room',
  { arcade: { gravity: { y: 600 } }, want: { x: 264, bottom: 96, isCrushed: [true, false] } },
  ({ physics, world, box, tiles, onUpdate, run }) => {
    const player = box(64, 48, 24, 48);
    player.body.setSize(24, 24).setOffset(0, 24);
    physics.add.collider(player, tiles(['######......', '######......', '............', '############']));
    run(5);
    player.body.setSize(24, 48).setOffset(0, 0);
    player.setVelocityX(100);
    onUpdate(() => player.setVelocityX(100));
    let crushes = 0;
    world.on('crush', () => crushes++);
    const counts = run(120, () => crushes);
    return {
      x: player.body.x,
      bottom: player.body.bottom,
      isCrushed: [counts[30] > counts[29], counts[119] > counts[110]],
    };
  },
);

for (const [name, tween] of [
  ['on the other axis', { y: '+=10', yoyo: true, repeat: -1 }],
  ['that only calls back', { alpha: 0, repeat: -1, onUpdate() {} }],
  ['that has yet to begin', { x: 0, delay: 5000 }],
]) {
  holds(
    `a tween ${name} lets no write through a wall`,
    { want: 200 },
    ({ scene, physics, box, wall, onUpdate, run }) => {
      const walker = box(100, 100);
      physics.add.collider(walker, wall(200, 0, 32, 300));
      scene.tweens.add({ targets: walker, duration: 300, ...tween });
      onUpdate(() => (walker.x += 3));
      run(60);
      return walker.body.right;
    },
  );
}

holdsAsInPhaser(
  'a body that is written against the bounds is told of them in every frame',
  { want: 10 },
  ({ world, box, onUpdate, run }) => {
    const walker = box(760, 100).setCollideWorldBounds(true, 0, 0, true);
    onUpdate(() => (walker.x += 3));
    run(10);
    let events = 0;
    world.on('worldbounds', () => events++);
    run(10);
    return events;
  },
);

holds(
  'a body climbs a step from the floor of the world',
  { arcade: { gravity: { y: 600 } }, want: [164, 592] },
  ({ physics, box, wall, onUpdate, run }) => {
    const player = box(32, 552, 24, 48).setCollideWorldBounds(true);
    player.body.stepHeight = 8;
    physics.add.collider(player, wall(100, 592, 600, 8));
    onUpdate(() => player.setVelocityX(120));
    run(61);
    return [player.x, player.body.bottom];
  },
);
