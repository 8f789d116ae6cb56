// Bodies that are placed, lifted or written among other movable ones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addBox, addTiles, addWall, inEachDirection, near, newWorld, record, run } from './stage.mjs';

inEachDirection(({ side, place, alongOf }) => {
  test(`a body lifted out of a wall to its ${side} pushes away the one that stood there`, (t) => {
    for (const order of [
      [76, 105],
      [105, 76],
    ]) {
      const world = newWorld(t);
      world.addBody({ type: 'static', ...place(100, 0, 100, 500) });
      const boxes = order.map((along) => world.addBody(place(along, 200, 24, 24)));
      run(world, 1);
      boxes.forEach((box, i) => near(alongOf(box), order[i] === 105 ? 76 : 52));
    }
  });
});

test('a box that grows into the floor lifts the one on top of it', (t) => {
  const world = newWorld(t, 600);
  addWall(world, 0, 100, 500, 100);
  const [lower, upper] = [76, 52].map((y) => addBox(world, 100, y));
  run(world, 5);
  lower.height = 48;
  run(world, 5, () => assert.deepEqual([lower.y, upper.y, upper.x], [52, 28, 100]));
});

test('a stack that is spawned sunk in the floor rises whole', (t) => {
  const world = newWorld(t, 600);
  addWall(world, 0, 100, 500, 100);
  const boxes = [90, 66, 42].map((y) => addBox(world, 100, y));
  run(world, 5, () => boxes.forEach((box, i) => near(box.y, 76 - 24 * i)));
});

test('a door that closes on a queue moves the queue back', (t) => {
  const world = newWorld(t);
  const map = addTiles(world, ['111111111', '222222221', '111111111'], { 2: { belt: { x: 120 } } });
  const boxes = [232, 208, 184, 160].map((x) => addBox(world, x, 36));
  run(world, 5);
  map.setTile(7, 1, 1);
  run(world, 5, () => boxes.forEach((box, i) => near(box.x, 200 - 24 * i)));
});

test('a burst from a point inside a wall comes out together', (t) => {
  const world = newWorld(t);
  addWall(world, 100, 0, 100, 500);
  const boxes = [0, 1, 2].map(() => addBox(world, 105, 200));
  run(world, 2, () => boxes.forEach((box) => assert.deepEqual([box.x, box.y], [76, 200])));
});

test('a write of exactly the width is a move, however the sum rounds', (t) => {
  const world = newWorld(t);
  const starts = Array.from({ length: 1000 }, (_, i) => i / 10 + 0.03);
  const boxes = starts.map((x, i) => {
    addWall(world, x + 24, 200 * i - 50, 1, 124);
    return addBox(world, x, 200 * i);
  });
  run(world, 1);
  for (const box of boxes) box.x += 24;
  run(world, 1);
  boxes.forEach((box, i) => near(box.x, starts[i]));
});

test('neighbours that are written to one another’s places go there', (t) => {
  const world = newWorld(t);
  const places = [
    [0, 0],
    [24, 0],
    [24, 24],
    [0, 24],
  ];
  const boxes = places.map(([x, y]) => addBox(world, x, y));
  const collisions = record(world, 'collide');
  for (let turn = 1; turn <= 4; turn++) {
    boxes.forEach((box, i) => ([box.x, box.y] = places[(i + turn) % 4]));
    run(world, 1);
    boxes.forEach((box, i) => assert.deepEqual([box.x, box.y], places[(i + turn) % 4]));
  }
  assert.equal(collisions.length, 0);
});

test('a queue that is written forward waits for a leader that a wall stops', (t) => {
  for (const starts of [
    [76, 52, 28, 4],
    [4, 28, 52, 76],
  ]) {
    const world = newWorld(t);
    addWall(world, 100, 0, 10, 100);
    const boxes = starts.map((x) => addBox(world, x, 30));
    for (const box of boxes) box.x += 20;
    run(world, 1);
    boxes.forEach((box, i) => near(box.x, starts[i]));
  }
});

test('a burst that the bounds move onto another burst does not join it', (t) => {
  const world = newWorld(t);
  const boxes = [56, 56, 200, 200].map((x) => addBox(world, x, 30));
  run(world, 1);
  world.bounds = { width: 100, height: 100 };
  run(world, 1);
  boxes.forEach((box, i) => near(box.x, i < 2 ? 52 : 76));
});
