// Free flight, impacts, moving platforms and crushing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  DT,
  addBox,
  addMover,
  addTiles,
  addWall,
  assertSame,
  blockedSides,
  depthBetween,
  inEachDirection,
  near,
  newWorld,
  record,
  run,
  stateOf,
} from './stage.mjs';

test('gravity, its scale, acceleration, drag and the speed cap each do their part', (t) => {
  const world = newWorld(t, 600);
  const add = (more) => addBox(world, 0, 0, { mask: 0, ...more });
  const [plain, light, driven] = [
    add(),
    add({ gravityScale: -0.5 }),
    add({ acceleration: { x: 120 }, drag: { x: 50 } }),
  ];
  const [dragged, capped] = [
    add({ velocity: { x: 100 }, drag: { x: 300 } }),
    add({ maxVelocity: { y: 50 } }),
  ];
  const [fixed, mover] = [
    add({ type: 'static', velocity: { x: 60 } }),
    add({ type: 'kinematic', velocity: { x: 60 } }),
  ];
  run(world, 60);
  near(plain.velocity.y, 600);
  near(plain.y, 305);
  near(light.velocity.y, -300);
  near(driven.velocity.x, 120);
  assert.deepEqual([dragged.velocity.x, capped.velocity.y, fixed.x, fixed.y, mover.y], [0, 50, 0, 0, 0]);
  near(mover.x, 60);
});

test('two bodies meet at their common speed, and each rebounds from it by its own bounce', (t) => {
  inEachDirection(({ place, speedOf, toward }) => {
    for (const shape of [{}, { radius: 12 }]) {
      for (const [massA, massB, bounceA, bounceB] of [
        [1, 1, 1, 1],
        [3, 1, 0, 0],
        [1, 10_000, 0.5, 0.5],
        [2, 5, 1, 0.25],
      ]) {
        const world = newWorld(t);
        const add = (along, speed, mass, bounce) =>
          world.addBody({
            ...place(along, 0, 24, 24),
            ...shape,
            velocity: toward(speed),
            mass,
            bounce: { x: bounce, y: bounce },
          });
        const [a, b] = [add(0, 200, massA, bounceA), add(61, -50, massB, bounceB)];
        run(world, 30);
        const common = (200 * massA - 50 * massB) / (massA + massB);
        near(speedOf(a), common - (200 - common) * bounceA);
        near(speedOf(b), common + (common + 50) * bounceB);
      }
    }
  });
});

test('a crowd with equal bounces conserves momentum', (t) => {
  for (const bounce of [0, 0.6, 1]) {
    const world = newWorld(t);
    const boxes = Array.from({ length: 64 }, (_, i) => {
      const [x, y] = [31 * (i % 8), 29 * (i >> 3)];
      const velocity = { x: 3 * (100 - x) + i, y: 2 * (100 - y) - i };
      return addBox(world, x, y, { mass: 1 + (i % 5), velocity, bounce: { x: bounce, y: bounce } });
    });
    const momentum = (axis) => boxes.reduce((sum, box) => sum + box.mass * box.velocity[axis], 0);
    const before = [momentum('x'), momentum('y')];
    const hits = record(world, 'collide');
    run(world, 90);
    assert.ok(hits.length > 64);
    near(momentum('x'), before[0]);
    near(momentum('y'), before[1]);
  }
});

test('a light body that stands against a wall stops a heavy one', (t) => {
  inEachDirection(({ place, alongOf, speedOf, toward }) => {
    const world = newWorld(t);
    world.addBody({ type: 'static', ...place(100, 0, 1, 24) });
    const light = world.addBody(place(76, 0, 24, 24));
    const heavy = world.addBody({ ...place(0, 0, 24, 24), mass: 10_000, velocity: toward(5000) });
    run(world, 3);
    near(alongOf(light), 76);
    near(alongOf(heavy), 52);
    near(speedOf(heavy), 0);
    near(speedOf(light), 0);
  });
});

test('the order in which bodies were added changes no position', (t) => {
  const outcome = (order) => {
    const world = newWorld(t, 600, { width: 300, height: 200 });
    const boxes = [];
    for (const i of order)
      boxes[i] = addBox(world, 45 * i, 20 * i, { mass: 1 + i, velocity: { x: 300 - 130 * i } });
    run(world, 120);
    return stateOf(boxes).flat();
  };
  const expected = outcome([0, 1, 2, 3, 4, 5]);
  outcome([5, 3, 1, 0, 4, 2]).forEach((value, i) => near(value, expected[i]));
});

test('riders keep their places on a platform that moves and turns', (t) => {
  for (const velocity of [{ x: 130 }, { y: 900 }, { y: -60 }, { x: -70, y: 250 }]) {
    const world = newWorld(t, 600);
    const platform = addMover(world, 0, 48, 100, 10, {});
    const riders = [addBox(world, 30, 24), addBox(world, 54, 24)];
    run(world, 2);
    platform.velocity = velocity;
    run(world, 120, (step) => {
      riders.forEach((rider, i) => {
        near(rider.x - platform.x, 30 + 24 * i, `x at ${JSON.stringify(velocity)}`);
        near(platform.y - rider.y, 24, `y at ${JSON.stringify(velocity)}`);
        assert.ok(rider.blocked.down);
      });
      if (step === 60) platform.velocity.x *= -1;
    });
  }
});

test('a stack stays together on a lift', (t) => {
  for (const speed of [300, -300]) {
    const world = newWorld(t, 600);
    const lift = addMover(world, 0, 72, 100, 10, {});
    const stack = [48, 24, 0].map((y) => addBox(world, 30, y));
    run(world, 2);
    lift.velocity.y = speed;
    run(world, 60, () => stack.forEach((box, i) => near(lift.y - box.y, 24 * (i + 1))));
  }
});

test('a platform moved by writes or moveBy carries its rider too', (t) => {
  for (const move of [(body) => (body.x += 2), (body) => body.moveBy(2, 1)]) {
    const world = newWorld(t, 600);
    const platform = addMover(world, 0, 24, 100, 10, {});
    const rider = addBox(world, 30, 0);
    run(world, 2);
    for (let step = 0; step < 30; step++) {
      move(platform);
      world.step(DT);
    }
    near(rider.x, 90);
    near(rider.y, platform.y - 24);
  }
});

test('a rider stops at a wall while the platform goes on, and can jump off a lift', (t) => {
  const world = newWorld(t, 600);
  const platform = addMover(world, -300, 24, 400, 10, { x: 120 });
  addWall(world, 100, -200, 10, 220);
  const rider = addBox(world, 30, 0);
  run(world, 60, () => assert.ok(rider.x <= 76 + 1e-6));
  near(rider.x, 76);
  near(platform.x, -180);

  platform.velocity.set(0, 200);
  run(world, 3);
  const height = rider.y;
  rider.velocity.y = -300;
  world.step(DT);
  near(rider.y, height - 290 * DT);
});

test('a jump that a callback starts is not lost to a write in the same callback', (t) => {
  const world = newWorld(t, 600);
  addMover(world, 0, 24, 100, 10, {});
  const jumper = addBox(world, 0, 0);
  run(world, 3);
  world.events.once('collide', () => Object.assign(jumper, { x: 1, velocity: { y: -300 } }));
  world.step(DT);
  assert.equal(jumper.velocity.y, -300);
});

test('no body stops a kinematic one, but tiles do', (t) => {
  const world = newWorld(t);
  addTiles(world, ['0000000001']);
  const post = addWall(world, 100, 0, 10, 24);
  const mover = addMover(world, 0, 0, 24, 24, { x: 300 });
  const hits = record(world, 'collide');
  run(world, 90);
  near(mover.x, 264);
  assert.ok(hits.length > 0, 'the meeting with the static body is reported');
  assert.ok(hits.every((pair) => pair.includes(post) && pair.includes(mover)));
});

test('what a mover traps stays out of the wall, overlaps the mover, and is crushed', (t) => {
  const walls = [
    (world) => addTiles(world, ['0001']),
    (world) => addWall(world, 96, 0, 2, 32),
    (world) => addMover(world, 96, 0, 2, 32, {}),
  ];
  for (const addBackstop of walls) {
    const world = newWorld(t);
    addBackstop(world);
    const box = addBox(world, 60, 4);
    const press = addMover(world, 0, 0, 30, 32, { x: 60 });
    const crushes = record(world, 'crush');
    run(world, 42);
    assert.equal(crushes.length, 0);
    run(world, 15, () => near(box.x, 72));
    near(press.x, 57);
    assert.equal(crushes.length, 15);
    assertSame(crushes[0], [box, press]);

    press.velocity.x = -600;
    run(world, 10, () => assert.ok(box.x <= 72 + 1e-6));
    crushes.length = 0;
    run(world, 2);
    assert.equal(crushes.length, 0);
  }
});

test('a burst from one point flies apart untouched, is reported, and collides again once parted', (t) => {
  const world = newWorld(t, 0, { x: -100, y: -100, width: 224, height: 224 });
  const [left, right] = [-120, 120].map((x) => addBox(world, 0, 0, { velocity: { x }, bounce: { x: 1 } }));
  const hits = record(world, 'collide');
  run(world, 20, (step) => near(right.x, 2 * (step + 1)));
  assert.ok(hits.length > 0);
  run(world, 300, () => assert.ok(left.x + 24 <= right.x + 1e-6));
});

test('bodies that begin less than half inside each other are separated', (t) => {
  const world = newWorld(t);
  const [a, b] = [addBox(world, 0, 0), addBox(world, 16, 0)];
  world.step(DT);
  assert.ok(depthBetween(a, b) <= 1e-6);
  assert.deepEqual([a.y, b.y], [0, 0]);
});

test('a pair that turns solid while it overlaps is parted from any depth', (t) => {
  for (const x of [79, 90]) {
    const world = newWorld(t);
    addWall(world, 100, -50, 50, 150);
    const ghost = addBox(world, x, 0, { mask: 0 });
    run(world, 2);
    ghost.mask = 1;
    run(world, 2);
    near(ghost.x, 76);
  }
});

test('a sensor stops nothing, and reports what overlaps it or passes through it', (t) => {
  const world = newWorld(t);
  const gate = addWall(world, 100, 0, 2, 100, { sensor: true });
  const bullet = addBox(world, 0, 0, { velocity: { x: 60_000 } });
  const loiterer = addBox(world, 90, 50);
  addBox(world, 76, 76);
  const [overlaps, hits] = [record(world, 'overlap'), record(world, 'collide')];
  run(world, 3);
  near(bullet.x, 3000);
  const timesWith = (body) => overlaps.filter((pair) => pair.includes(gate) && pair.includes(body)).length;
  assert.deepEqual([timesWith(bullet), timesWith(loiterer), overlaps.length, hits.length], [1, 3, 4, 0]);
  assert.deepEqual([loiterer.x, blockedSides(bullet)], [90, []]);
});

inEachDirection(({ side, place }) => {
  test(`a fast body going ${side} at a shallow angle hits the posts on its line, and no others`, (t) => {
    // It drifts 10 px across while it goes 1,000 px along, so at the post it covers 5 to 29.
    for (const [across, hits] of [
      [27, 1],
      [31, 0],
      [-13, 1],
      [-17, 0],
    ]) {
      const world = newWorld(t);
      world.addBody({ type: 'static', ...place(510, across, 4, 20) });
      const { x, y } = place(60_000, 600, 0, 0);
      world.addBody({ ...place(0, 0, 24, 24), velocity: { x, y } });
      const collisions = record(world, 'collide');
      run(world, 1);
      assert.equal(collisions.length, hits, `a post at ${across}`);
    }
  });
});
