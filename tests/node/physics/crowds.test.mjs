import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addBox, addTiles, addWall, near, newWorld, record, run, stateOf } from './stage.mjs';

test('a body that is made taller grows up from a thin floor, and stays under a low roof', (t) => {
  const world = newWorld(t, 600);
  addWall(world, -100, 24, 400, 1);
  addWall(world, 100, -11, 100, 1);
  const [free, covered] = [addBox(world, 0, 0), addBox(world, 120, 0)];
  const crushes = record(world, 'crush');
  run(world, 2);
  free.height = covered.height = 80;
  run(world, 1);
  near(free.y, -56);
  near(covered.y, 0);
  assert.deepEqual(
    crushes.map(([body]) => body),
    [covered],
  );
});

test('softness, and the place that a body is growing from, are in snapshots and hashes', (t) => {
  const [world, copy] = [newWorld(t, 600), newWorld(t)];
  addWall(world, -100, 24, 400, 1);
  const roof = addWall(world, -100, -11, 200, 1);
  const stuck = addBox(world, 0, 0);
  const soft = addBox(world, 200, 0);
  addBox(world, 210, 0);
  const hash = world.hash();
  soft.softness = 0.2;
  assert.notEqual(world.hash(), hash);
  run(world, 2);
  stuck.height = 80;
  run(world, 2);

  copy.restore(world.snapshot());
  for (const each of [world, copy]) {
    run(each, 2);
    each.bodies[world.bodies.indexOf(roof)].y = -500;
    run(each, 5);
  }
  near(stuck.y, -56);
  assert.deepEqual(stateOf(copy.bodies), stateOf(world.bodies));
  assert.equal(copy.hash(), world.hash());
});

test('a fast shot is told of sensors and tiles in the order in which it reaches them', (t) => {
  for (const way of [1, -1]) {
    const world = newWorld(t);
    addTiles(world, ['00200020'], { 2: { touches: 1 } });
    for (const x of [150, 30, 110, 260]) addWall(world, x, 0, 4, 32, { sensor: true });
    world.addBody({ x: 140 - 200 * way, y: 10, radius: 2, velocity: { x: 24_000 * way } });
    const places = [];
    world.events.on('overlap', (...pair) => places.push(pair.find(({ sensor }) => sensor).x));
    world.events.on('tile', (_, { column }) => places.push(32 * column));
    run(world, 1);
    assert.deepEqual(
      places,
      [30, 64, 110, 150, 192, 260].sort((a, b) => (a - b) * way),
    );
  }
});
