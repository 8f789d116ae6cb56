// What counts as standing on something, and staying exactly still there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  WALL,
  addBox,
  addMover,
  addTiles,
  addWall,
  depthBetween,
  near,
  newWorld,
  record,
  run,
  stateOf,
} from './stage.mjs';

test('a ceiling does not carry a body that bumps it', (t) => {
  for (const addCeiling of [
    (world) => addTiles(world, ['222'], { 2: { ...WALL, belt: { x: 120 } } }),
    (world) => addWall(world, 0, 0, 96, 32, { surfaceVelocity: { x: 120 } }),
    (world) => addMover(world, 0, 0, 96, 32, { x: 120 }),
  ]) {
    const world = newWorld(t, 600);
    addCeiling(world);
    const box = addBox(world, 30, 34, { velocity: { y: -300 } });
    run(world, 1);
    assert.deepEqual([box.x, box.y, box.blocked.up], [30, 32, true]);
  }
});

test('under sideways gravity a platform carries its rider up and down', (t) => {
  const world = newWorld(t);
  world.gravity.x = 600;
  const platform = addMover(world, 100, 0, 10, 200, { y: 60 });
  const box = addBox(world, 76, 30);
  run(world, 30, () => near(box.y - platform.y, 30));
});

test('balls and boxes stacked on a platform do not slip, whichever way it goes', (t) => {
  for (const speed of [100, 3000]) {
    const world = newWorld(t, 600);
    const platform = addMover(world, 0, 100, 100, 10, {});
    const riders = [
      addBox(world, 30, 76),
      addBox(world, 35, 52),
      world.addBody({ x: 37, y: 32, radius: 10 }),
      world.addBody({ x: 70, y: 80, radius: 10 }),
    ];
    const offsets = () => riders.flatMap(({ x, y }) => [x - platform.x, y - platform.y]);
    const expected = offsets();
    run(world, 120, (step) => {
      offsets().forEach((offset, i) => near(offset, expected[i]));
      platform.velocity.set(speed * Math.cos(step / 10), speed * Math.sin(step / 10));
    });
  }
});

test('a ball that is wedged between two pegs does not move by a bit', (t) => {
  const world = newWorld(t, 600);
  for (const x of [0, 24]) world.addBody({ type: 'static', x, y: 100, radius: 10 });
  const ball = world.addBody({ x: 9, y: 0, radius: 10 });
  run(world, 600);
  near(ball.x, 12);
  near(ball.y, 84);
  const resting = [[ball.x, ball.y, 0, 0]];
  run(world, 20, () => assert.deepEqual(stateOf([ball]), resting));
});

test('crush is reported in just the steps that end with the mover inside', (t) => {
  const world = newWorld(t);
  addWall(world, 320, 0, 32, 32);
  const box = addBox(world, 270, 4);
  const mover = addMover(world, 200, 0, 50, 32, { x: 77 });
  const crushes = record(world, 'crush');
  run(world, 120, () => assert.equal(crushes.splice(0).length, depthBetween(box, mover) > 1e-6 ? 1 : 0));
  assert.ok(mover.x > 320);
});

test('a speed cap of 0 leaves a velocity of 0, not -0', (t) => {
  const world = newWorld(t);
  const box = addBox(world, 0, 0, { velocity: { x: -5 }, maxVelocity: { x: 0 } });
  run(world, 1);
  assert.equal(box.velocity.x, 0);
});
