// Nothing sinks, tunnels or snags, and what rests is exact.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL } from 'tickloom';
import {
  DT,
  PLAYER,
  ROBOT,
  addBox,
  addTiles,
  addWall,
  blockedSides,
  depthBetween,
  inEachDirection,
  near,
  newWorld,
  record,
  run,
  stateOf,
} from './stage.mjs';

test('no speed takes a box or a circle through a thin wall', (t) => {
  inEachDirection(({ side, place, alongOf, toward }) => {
    for (const speed of [700, 100_000, 1e9]) {
      for (const shape of [{}, { radius: 1 }]) {
        const world = newWorld(t);
        world.addBody({ type: 'static', ...place(100, -50, 0.25, 100) });
        const bullet = world.addBody({ ...place(0, 0, 2, 2), ...shape, velocity: toward(speed) });
        for (let step = 0; step < 20 && !bullet.blocked[side]; step++) world.step(DT);
        near(alongOf(bullet), 98, `${side} at ${speed}`);
        assert.deepEqual(blockedSides(bullet), [side]);
      }
    }
  });
});

test('two bullets that meet head-on do not pass through each other', (t) => {
  const world = newWorld(t);
  const left = world.addBody({ x: 0, width: 2, height: 2, velocity: { x: 90_000 } });
  const right = world.addBody({ x: 1000, width: 2, height: 2, velocity: { x: -90_000 } });
  run(world, 2);
  near(left.x, 499);
  near(right.x, 501);
});

test('a fast diagonal body hits a block on its line, and misses one beside it', (t) => {
  const shoot = (blockX, blockY) => {
    const world = newWorld(t);
    addWall(world, blockX, blockY, 20, 20);
    const bullet = world.addBody({ width: 4, height: 4, velocity: { x: 60_000, y: 60_000 } });
    world.step(DT);
    return blockedSides(bullet);
  };
  assert.deepEqual(shoot(500, 490), ['right']);
  assert.deepEqual(shoot(490, 500), ['down']);
  assert.deepEqual(shoot(500, -5), []);
  assert.deepEqual(shoot(-5, 500), []);
  assert.deepEqual(shoot(990, 500), []);
});

test('nothing slips between two tiles that meet at a corner', (t) => {
  for (const speed of [60, 3000, 100_000]) {
    const world = newWorld(t);
    addTiles(world, ['0001', '0010', '0100', '1000']);
    const dot = world.addBody({ x: 40, y: 40, width: 2, height: 2 });
    run(world, 60, () => dot.velocity.set(speed, speed));
    near(dot.x, 62);
    near(dot.y, 62);
  }
});

test('the bounds hold every type of moving body, and a side may be left open', (t) => {
  const world = newWorld(t, 0, { x: -100, y: -100, width: 400, height: 400, sides: ['right', 'up'] });
  const velocity = { x: 50_000 };
  const held = [{}, { type: 'kinematic' }, { radius: 12 }].map((more, i) =>
    addBox(world, 0, 50 * i, { velocity, ...more }),
  );
  const falling = addBox(world, -50, 0, { velocity: { y: 60_000 } });
  world.step(DT);
  for (const body of held) near(body.x, 276);
  near(falling.y, 1000);
});

test('a stack of any masses rests without changing by a bit', (t) => {
  inEachDirection(({ side, place, alongOf, toward }) => {
    const world = newWorld(t);
    world.gravity = toward(600);
    world.addBody({ type: 'static', ...place(0.1, -100, 50, 300) });
    const boxes = Array.from({ length: 200 }, (_, i) =>
      world.addBody({ ...place(-7.9 * (i + 1), i % 3, 7.3, 9), mass: i % 2 ? 10_000 : 1 }),
    );
    run(world, 120);
    const resting = stateOf(boxes);
    run(world, 30, () => assert.deepEqual(stateOf(boxes), resting));
    boxes.forEach((box, i) => {
      near(alongOf(box), 0.1 - 7.3 * (i + 1));
      assert.deepEqual([box.velocity.x, box.velocity.y, box.blocked[side]], [0, 0, true]);
    });
  });
});

test('a belt holds its queue edge to edge for an hour', (t) => {
  const world = newWorld(t);
  addTiles(world, ['2'.repeat(10) + '1'], { 2: { belt: { x: 120 } } });
  const boxes = Array.from({ length: 8 }, (_, i) => addBox(world, 280.3 - 37.7 * i, 4));
  run(world, 300);
  const queued = stateOf(boxes);
  run(world, 60 * 60 * 60);
  assert.deepEqual(stateOf(boxes), queued);
  boxes.forEach((box, i) => near(box.x, 320 - 24 * (i + 1)));
});

test('a push goes down a chain of a thousand boxes in one step, and stops at the wall', (t) => {
  const world = newWorld(t);
  const boxes = Array.from({ length: 1000 }, (_, i) => addBox(world, 24 * i, 0));
  addWall(world, 24_005, 0, 1, 24);
  const pusher = addBox(world, -24, 0, { type: 'kinematic', velocity: { x: 180 } });
  world.step(DT);
  boxes.forEach((box, i) => near(box.x, 24 * i + 3));

  pusher.type = 'dynamic';
  pusher.mass = 1e9;
  run(world, 5, () => (pusher.velocity.x = 180));
  boxes.forEach((box, i) => near(box.x, 24 * i + 5));
  near(pusher.x, -19);
});

test('a bouncing box or ball comes fully to rest', (t) => {
  for (const shape of [{}, { radius: 12 }]) {
    for (const bounce of [0.2, 0.5, 0.8]) {
      const world = newWorld(t, 600);
      addWall(world, -100, 200, 300, 10);
      const body = addBox(world, 0, 0, { bounce: { y: bounce }, ...shape });
      let hasRisen = false;
      run(world, 900, () => (hasRisen ||= body.velocity.y < 0));
      assert.ok(hasRisen);
      const [resting] = stateOf([body]);
      run(world, 10, () => assert.deepEqual(stateOf([body]), [[0, resting[1], 0, 0]]));
      near(body.y, 176);
    }
  }
});

test('a rebound weaker than a step of acceleration is none', (t) => {
  const world = newWorld(t);
  addWall(world, 24, 0, 10, 24);
  const box = addBox(world, 0, 0, { bounce: { x: 0.9 }, acceleration: { x: 600 } });
  run(world, 10, () => assert.deepEqual(stateOf([box]), [[0, 0, 0, 0]]));
});

test('the seams between static bodies catch nothing, even at awkward coordinates', (t) => {
  inEachDirection(({ place, alongOf, toward }) => {
    for (const shape of [{}, { radius: 12 }]) {
      const world = newWorld(t);
      const along = toward(1);
      world.gravity = { x: 900 * Math.abs(along.y), y: 900 * Math.abs(along.x) };
      for (let i = 0; i < 80; i++) world.addBody({ type: 'static', ...place(10.1 * i, 24.3, 10.1, 10) });
      const slider = world.addBody({ ...place(0, 0.3, 24, 24), ...shape, velocity: toward(130) });
      run(world, 300);
      near(alongOf(slider), 650);
    }
  });
});

test('a box pressed into a tiled wall slides down it, and one as wide as a shaft falls through', (t) => {
  const world = newWorld(t, 600);
  addTiles(world, Array(30).fill('1010'));
  const pressed = addBox(world, 96, 0, { acceleration: { x: -5000 } });
  const snug = addBox(world, 32, 0, { width: 32 });
  const free = addBox(world, 500, 0);
  run(world, 90, () => [pressed, snug].forEach((box) => near(box.y, free.y)));
});

test('there is no seam where tiles, a second map and static bodies meet', (t) => {
  const world = newWorld(t, 600);
  addTiles(world, ['000', '111']);
  addWall(world, 96, 32, 50, 5);
  world.addTilemap({
    x: 146,
    y: 32,
    tiles: [Array(30).fill(1)],
    tileWidth: 10,
    tileHeight: 10,
    kinds: { 1: { blocks: ALL } },
  });
  const box = addBox(world, 0, 8, { velocity: { x: 100 } });
  run(world, 180, () => near(box.y, 8));
  near(box.x, 300);
});

test('spikes that admit the player open no hole in the wall or floor beside them', (t) => {
  const world = newWorld(t, 600);
  addTiles(world, ['0021', '0021', '1111'], { 2: { blocks: ROBOT } });
  const player = addBox(world, 0, 0, { category: PLAYER, mask: PLAYER });
  const robot = addBox(world, 0, 0, { category: ROBOT, mask: ROBOT });
  run(world, 120, () => (player.velocity.x = robot.velocity.x = 200));
  assert.deepEqual([player.x, player.y, robot.x, robot.y], [72, 40, 40, 40]);
});

test('bodies meet only when each has the other in its mask', (t) => {
  const meets = (moverOptions, wallOptions) => {
    const world = newWorld(t);
    addWall(world, 50, 0, 10, 24, wallOptions);
    const mover = addBox(world, 0, 0, { velocity: { x: 6000 }, ...moverOptions });
    world.step(DT);
    return mover.blocked.right;
  };
  assert.equal(meets({ category: 1 << 31 }, {}), true);
  assert.equal(meets({ mask: ~ROBOT }, { category: ROBOT }), false);
  assert.equal(meets({ category: ROBOT }, { mask: PLAYER }), false);
});

test('a one-way platform or tile is passed from below and stood on from above', (t) => {
  const platforms = [
    (world) => addWall(world, 0, 32, 32, 32, { solidSides: ['up'] }),
    (world) => addTiles(world, ['0', '1'], { 1: { blocks: ALL, solidSides: ['up'] } }),
  ];
  for (const addPlatform of platforms) {
    const world = newWorld(t, 600);
    addPlatform(world);
    const jumper = addBox(world, 4, 100, { velocity: { y: -400 } });
    run(world, 120);
    assert.deepEqual([jumper.y, jumper.blocked.down], [8, true]);

    // This jump peaks with the feet 20 px inside.
    jumper.destroy();
    const short = addBox(world, 4, 100, { velocity: { y: -299 } });
    run(world, 70, () => assert.equal(short.blocked.down, false));
    assert.ok(short.y > 100);
  }
});

test('circles are round to bodies', (t) => {
  const world = newWorld(t);
  const post = world.addBody({ type: 'static', x: 100, y: 100, radius: 20 });
  const block = addWall(world, 100, 300, 40, 40);
  const corners = [post, block].map(({ y }) => world.addBody({ x: 82, y: y - 18, radius: 10 }));
  const hits = record(world, 'collide');
  run(world, 2);
  assert.deepEqual([hits.length, corners[0].x, corners[1].x], [0, 82, 82]);

  const ball = world.addBody({ x: 0, y: 100, radius: 10, velocity: { x: 600 }, bounce: { x: 1, y: 1 } });
  corners[0].destroy();
  run(world, 20, () => assert.ok(depthBetween(ball, post) <= 1e-6));
  assert.ok(ball.velocity.y < -100, 'a glancing blow turns it aside');
  near(Math.hypot(ball.velocity.x, ball.velocity.y), 600);
});

test('contacts are flagged while something presses, and never for merely lying flush', (t) => {
  const world = newWorld(t, 600);
  const floor = addWall(world, 0, 24, 100, 10);
  addWall(world, 24, -50, 10, 74);
  const box = addBox(world, 0, 0);
  const hits = record(world, 'collide');
  run(world, 10, () => assert.deepEqual(blockedSides(box), ['down']));
  assert.equal(hits.filter((pair) => pair.includes(floor)).length, 10);

  world.gravity.y = 0;
  run(world, 10, () => assert.deepEqual([blockedSides(box), blockedSides(floor)], [[], []]));
  assert.equal(hits.length, 10);
});

test('a body is blocked on the side that stops it, and not on the side that it is pushed from', (t) => {
  const world = newWorld(t, 600);
  addTiles(world, ['0001', '0001', '2221'], { 2: { blocks: ALL, belt: { x: 120 } } });
  const [first, second, top] = [addBox(world, 72, 40), addBox(world, 48, 40), addBox(world, 72, 16)];
  run(world, 5);
  assert.deepEqual([first, second].map(blockedSides), Array(2).fill(['right', 'down']));
  assert.equal(top.blocked.down, true);
});
