// Written positions, moveBy, and bodies that appear inside solids.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  DT,
  WALL,
  addBox,
  addTiles,
  addWall,
  blockedSides,
  depthBetween,
  near,
  newWorld,
  record,
  run,
} from './stage.mjs';

/** The same wall, from x = 96 to 128, as a body and as tiles. */
const WALLS = [(world) => addWall(world, 96, 0, 32, 320), (world) => addTiles(world, Array(10).fill('0001'))];

function besideEachWall(t, body) {
  for (const addIt of WALLS) {
    const world = newWorld(t);
    addIt(world);
    const box = addBox(world, 70, 150);
    world.step(DT);
    body(world, box);
  }
}

test('a short write into a wall stops at it, and adds no velocity', (t) => {
  besideEachWall(t, (world, box) => {
    box.x += 24;
    box.y += 5;
    assert.equal(box.x, 94);
    world.step(DT);
    assert.deepEqual(
      [box.x, box.y, box.velocity.x, box.velocity.y, blockedSides(box)],
      [72, 155, 0, 0, ['right']],
    );
  });
});

test('a short write is a move even before the first step', (t) => {
  const world = newWorld(t);
  addWall(world, 96, 0, 4, 96);
  const box = addBox(world, 70, 0);
  box.x += 22;
  world.step(DT);
  assert.deepEqual([box.x, box.blocked.right], [72, true]);
});

test('a write to a free place goes there, whatever is between', (t) => {
  besideEachWall(t, (world, box) => {
    box.x = 130;
    world.step(DT);
    assert.deepEqual([box.x, box.previousX, blockedSides(box)], [130, 130, []]);
  });
});

test('a short write to a free place goes there, even round a corner', (t) => {
  const world = newWorld(t);
  addWall(world, 24, 24, 100, 100);
  const box = addBox(world, 0, 10);
  world.step(DT);
  Object.assign(box, { x: 20, y: 0 });
  world.step(DT);
  assert.deepEqual([box.x, box.y], [20, 0]);
});

test('a long write into a wall leaves by the nearest way out', (t) => {
  for (const [start, written, expected] of [
    [70, 110, 128],
    [0, 80, 72],
    [300, 85, 72],
  ]) {
    besideEachWall(t, (world, box) => {
      box.x = start;
      world.step(DT);
      box.x = written;
      world.step(DT);
      assert.deepEqual([box.x, box.y], [expected, 150]);
    });
  }
});

test('a tween that insists on the far side of a wall gets there, and is never inside it', (t) => {
  besideEachWall(t, (world, box) => {
    for (let x = 70; x <= 200; x += 2) {
      box.x = x;
      world.step(DT);
      assert.ok(box.x <= 72 + 1e-6 || box.x >= 128 - 1e-6, `in the wall at ${box.x}`);
    }
    assert.equal(box.x, 200);
  });
});

test('moveBy is a move however long it is, and calls add up', (t) => {
  besideEachWall(t, (world, box) => {
    box.moveBy(5000, 3);
    box.moveBy(0, 4);
    run(world, 2);
    assert.deepEqual([box.x, box.y, box.velocity.x], [72, 157, 0]);
  });
});

test('a short write pushes what can be pushed, and reports the collision', (t) => {
  besideEachWall(t, (world, box) => {
    const pusher = addBox(world, 46, 150);
    world.step(DT);
    const hits = record(world, 'collide');
    for (let step = 0; step < 20; step++) {
      pusher.x += 2;
      world.step(DT);
      assert.ok(depthBetween(pusher, box) <= 1e-6);
    }
    near(box.x, 72);
    near(pusher.x, 48);
    assert.equal(hits.filter((pair) => pair.includes(pusher) && pair.includes(box)).length, 20);
  });
});

test('a body that is spawned or resized into a wall leaves by the nearest way out', (t) => {
  besideEachWall(t, (world, box) => {
    const spawned = [
      addBox(world, 80, 40),
      addBox(world, 115, 80),
      addBox(world, 100, -20),
      world.addBody({ x: 110, y: 250, radius: 12 }),
    ];
    box.width = 40;
    world.step(DT);
    const expected = [56, 150, 72, 40, 128, 80, 100, -24, 128, 250];
    [box, ...spawned].flatMap(({ x, y }) => [x, y]).forEach((value, i) => near(value, expected[i]));
  });
});

test('a wall that appears on a body, as a body, a tile or a kind, moves it out', (t) => {
  const appearances = [
    (world) => addWall(world, 32, 32, 32, 32),
    (world) => addTiles(world, ['00', '01']),
    (world, map) => map.setTile(1, 1, 1),
    (world, map) => map.setKind(2, WALL),
  ];
  for (const appear of appearances) {
    const world = newWorld(t);
    const map = addTiles(world, ['00', '02']);
    const box = addBox(world, 27, 36);
    world.step(DT);
    appear(world, map);
    world.step(DT);
    assert.deepEqual([box.x, box.y], [8, 36]);
  }
});

test('the way out of a wall is not into the next one', (t) => {
  const world = newWorld(t);
  addTiles(world, ['11111', '11101', '11111', '11111']);
  const box = addBox(world, 66, 36);
  world.step(DT);
  assert.deepEqual([box.x, box.y], [96, 36]);
});

test('a body with no free place nearby stays, is crushed, and leaves when there is one', (t) => {
  const world = newWorld(t, 600);
  const map = addTiles(world, Array(60).fill('1'.repeat(60)));
  const box = addBox(world, 964, 964);
  const crushes = record(world, 'crush');
  run(world, 5);
  assert.deepEqual([box.x, box.y], [964, 964]);
  assert.ok(crushes.length > 0 && crushes.every(([body, by]) => body === box && by.map === map));

  map.setTile(31, 30, 0);
  run(world, 2);
  near(box.x, 992);
});

test('a body spawned outside the bounds is brought in', (t) => {
  const world = newWorld(t, 0, { width: 100, height: 100 });
  const box = addBox(world, -500, 90);
  world.step(DT);
  assert.deepEqual([box.x, box.y], [0, 76]);
});

test('what a callback writes is settled before the step ends', (t) => {
  const writes = [(box) => (box.x += 20), (box) => box.moveBy(500, 0), (box) => (box.width = 30)];
  for (const write of writes) {
    besideEachWall(t, (world, box) => {
      addWall(world, 0, 150, 80, 24, { sensor: true });
      let calls = 0;
      world.events.on('overlap', () => {
        calls++;
        write(box);
      });
      world.step(DT);
      assert.deepEqual([box.x + box.width, calls], [96, 1]);
    });
  }
});

test('a body that a callback spawns in a wall is out before the step ends', (t) => {
  besideEachWall(t, (world) => {
    addWall(world, 0, 150, 80, 24, { sensor: true });
    let spawned;
    world.events.once('overlap', () => (spawned = addBox(world, 80, 40)));
    world.step(DT);
    assert.equal(spawned.x, 72);
  });
});
