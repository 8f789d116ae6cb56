import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL, World } from 'tickloom';
import {
  DT,
  PLAYER,
  ROBOT,
  addBox,
  addTiles,
  addWall,
  blockedSides,
  near,
  newWorld,
  run,
  stateOf,
} from './stage.mjs';

const BELTS = {
  2: { belt: { x: 120 } },
  3: { belt: { x: -120 } },
  4: { belt: { y: 120 } },
  5: { belt: { x: 60 } },
};

test('a belt moves a body on top of its own velocity, and adds none', (t) => {
  const world = newWorld(t);
  addTiles(world, ['2222222222'], BELTS);
  const box = addBox(world, 0, 4, { velocity: { x: 30 } });
  run(world, 60);
  near(box.x, 150);
  assert.equal(box.velocity.x, 30);
});

test('of several belts under a body, the strongest in each direction counts once', (t) => {
  for (const [rows, expected] of [
    [
      ['22', '22'],
      [2, 0],
    ],
    [
      ['25', '55'],
      [2, 0],
    ],
    [
      ['23', '00'],
      [0, 0],
    ],
    [
      ['53', '50'],
      [-1, 0],
    ],
    [
      ['24', '04'],
      [2, 2],
    ],
  ]) {
    const world = newWorld(t);
    addTiles(world, rows, BELTS);
    const box = addBox(world, 20, 20);
    world.step(DT);
    assert.deepEqual([box.x - 20, box.y - 20], expected, rows.join('/'));
  }
});

test('a belt does not carry a body that only lies along its edge', (t) => {
  const world = newWorld(t);
  addTiles(world, ['222'], BELTS);
  const box = addBox(world, 0, 32);
  run(world, 5);
  assert.equal(box.x, 0);
});

test('boxes turn a walled corner and queue at the end', (t) => {
  const world = newWorld(t);
  addTiles(world, ['1111111', '2222241', '1111141', '1111141', '1111141', '1111111'], BELTS);
  const boxes = [100, 60, 20].map((x) => addBox(world, x, 36));
  run(world, 400);
  boxes.forEach((box, i) => near(box.y, 136 - 24 * i));
});

test('queues on belts that meet head-on stand still, edge to edge', (t) => {
  const world = newWorld(t);
  addTiles(world, ['2222233333'], BELTS);
  const boxes = [0, 40, 80, 216, 256, 296].map((x) => addBox(world, x, 4));
  run(world, 200);
  const settled = stateOf(boxes);
  run(world, 100, () => assert.deepEqual(stateOf(boxes), settled));
  boxes.forEach((box, i) => near(box.x, 88 + 24 * i));
});

test('seen from the side, a belt carries what stands on it up to a wall', (t) => {
  const floors = [
    (world) => addTiles(world, ['000000', '000000', '222222'], { 2: { blocks: ALL, belt: { x: 120 } } }),
    (world) => addWall(world, 0, 64, 192, 32, { surfaceVelocity: { x: 120 } }),
  ];
  for (const addFloor of floors) {
    const world = newWorld(t, 600);
    addFloor(world);
    addWall(world, 160, 0, 10, 64);
    const box = addBox(world, 0, 40);
    run(world, 2);
    const start = box.x;
    run(world, 30);
    near(box.x, start + 60);
    run(world, 90);

    assert.deepEqual([box.x, box.velocity.x, blockedSides(box)], [136, 0, ['right', 'down']]);
  }
});

test('a sensor with a surface velocity is a belt seen from above', (t) => {
  const world = newWorld(t);
  const belt = addWall(world, 0, 0, 100, 32, { sensor: true, surfaceVelocity: { x: 120 } });
  const box = addBox(world, 0, 4);
  run(world, 10);
  near(box.x, 20);
  belt.surfaceVelocity.x = 240;
  run(world, 60);
  near(box.x, 100);
});

test('a belt carries only the categories that it names, and no static body', (t) => {
  const world = newWorld(t);
  addTiles(world, ['222', '222', '222'], { 2: { belt: { x: 120 }, carries: ROBOT } });
  const bodies = [{ category: ROBOT }, { category: PLAYER }, { category: ROBOT, type: 'static' }];
  const [robot, player, post] = bodies.map((more, row) => addBox(world, 0, 32 * row, more));
  run(world, 10);
  assert.deepEqual([robot.x, player.x, post.x], [20, 0, 0]);
});

test('setKind stops and reverses a belt, and setTile opens a wall', (t) => {
  const world = newWorld(t);
  const map = addTiles(world, ['22212'], BELTS);
  const box = addBox(world, 0, 4);
  run(world, 60);
  map.setKind(2, { ...map.getKind(2), belt: { x: -60 } });
  run(world, 10);
  near(box.x, 62);
  map.setKind(2, {});
  run(world, 10);
  near(box.x, 62);
  map.setKind(2, BELTS[2]);
  map.setTile(3, 0, 2);
  run(world, 20);
  near(box.x, 102);
});

test('a belt of any speed stops at a thin wall', (t) => {
  const world = newWorld(t);
  addTiles(world, ['2222222222'], { 2: { belt: { x: 100_000 } } });
  addWall(world, 200, 0, 1, 32);
  const boxes = [addBox(world, 50, 4), addBox(world, 0, 4)];
  run(world, 3);
  near(boxes[0].x, 176);
  near(boxes[1].x, 152);
});

test('a wall stops one crate of a carried stack, and those above it', (t) => {
  const world = new World({ gravity: { y: 600 } });
  t.after(() => world.destroy());
  world.addBody({ type: 'static', y: 200, width: 640, height: 32, surfaceVelocity: { x: 120 } });
  world.addBody({ type: 'static', x: 100, y: 132, width: 20, height: 16 });
  const crates = [176, 152, 128, 104].map((y) => world.addBody({ x: 10, y, width: 24, height: 24 }));
  for (let step = 0; step < 40; step++) world.step(1 / 60);
  assert.deepEqual(
    crates.map(({ x }) => x),
    [90, 90, 76, 76],
  );
});
