// Events, what callbacks may do, and fixed steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL } from 'tickloom';
import {
  DT,
  EVENTS,
  PLAYER,
  ROBOT,
  addBox,
  addTiles,
  addWall,
  assertSame,
  near,
  newWorld,
  record,
  run,
} from './stage.mjs';

/** Three boxes on a floor: three collisions in every step. */
function threeOnAFloor(t) {
  const world = newWorld(t, 600);
  const floor = addWall(world, 0, 24, 200, 10);
  const boxes = [0, 50, 100].map((x) => addBox(world, x, 0));
  return { world, floor, boxes };
}

test('a tile event names the tile, for a body that overlaps it or is stopped by it', (t) => {
  const world = newWorld(t, 600);
  const map = addTiles(world, ['20', '03'], { 2: { touches: PLAYER }, 3: { blocks: ALL, touches: PLAYER } });
  const floating = addBox(world, 4, 4, { gravityScale: 0, mask: 0 });
  const standing = addBox(world, 36, 8, { mask: 0 });
  addBox(world, 4, 4, { gravityScale: 0, category: ROBOT });
  const touches = record(world, 'tile');
  run(world, 2);
  assert.equal(touches.length, 4);
  const tilesOf = (body) => touches.filter(([who]) => who === body).map(([, tile]) => tile);
  assert.deepEqual(tilesOf(floating)[0], { map, column: 0, row: 0, kind: 2 });
  assert.deepEqual(tilesOf(standing)[1], { map, column: 1, row: 1, kind: 3 });
});

test('a coin that one callback takes is not there for the next', (t) => {
  const world = newWorld(t);
  const map = addTiles(world, ['2'], { 2: { touches: ALL } });
  addBox(world, 0, 0, { mask: 0 });
  addBox(world, 4, 4, { mask: 0 });
  let coins = 0;
  world.events.on('tile', (body, { column, row }) => {
    coins++;
    map.setTile(column, row, 0);
  });
  run(world, 2);
  assert.equal(coins, 1);
});

test('the bounds give their own event, with the side', (t) => {
  const world = newWorld(t, 0, { width: 100, height: 100 });
  const box = addBox(world, 50, 50, { velocity: { x: -6000, y: 6000 } });
  const [stops, hits] = [record(world, 'bounds'), record(world, 'collide')];
  run(world, 2);
  assert.ok(stops.every(([body]) => body === box));
  assert.deepEqual([stops.map(([, side]) => side).sort(), hits], [['down', 'left'], []]);
});

test('a listener is never given a body that an earlier one destroyed', (t) => {
  const { world, floor } = threeOnAFloor(t);
  let calls = 0;
  world.events.on('collide', () => {
    calls++;
    floor.destroy();
    addWall(world, 500, 500, 1, 1);
  });
  const later = record(world, 'collide');
  world.step(DT);
  assert.deepEqual([calls, later.length], [1, 0]);
});

test('a listener may destroy the world, in a step or among the steps of advance', (t) => {
  for (const name of ['collide', 'beforeStep']) {
    for (const go of [(world) => world.step(DT), (world) => world.advance(5 * DT)]) {
      const { world, boxes } = threeOnAFloor(t);
      let calls = 0;
      world.events.on(name, () => {
        calls++;
        world.destroy();
        // This may take the memory that was just freed.
        threeOnAFloor(t).world.step(DT);
      });
      go(world);
      assert.deepEqual([calls, world.destroyed, boxes[0].destroyed], [1, true, true]);
    }
  }
});

test('a listener may restore the world, which ends the step', (t) => {
  for (const go of [(world) => world.step(DT), (world) => world.advance(5 * DT)]) {
    const { world, boxes } = threeOnAFloor(t);
    boxes[0].x += 3;
    const [saved, hash] = [world.snapshot(), world.hash()];
    let calls = 0;
    world.events.on('collide', () => {
      calls++;
      world.restore(saved);
    });
    go(world);
    assert.deepEqual([calls, world.hash()], [1, hash]);
  }
});

test('a listener may make memory grow, query, save and step another world', (t) => {
  const { world, boxes } = threeOnAFloor(t);
  const other = threeOnAFloor(t).world;
  const seen = [];
  world.events.on('collide', (...pair) => {
    seen.push(boxes.find((box) => pair.includes(box)));
    other.addTilemap({ tiles: Array(2000).fill(new Uint8Array(2000)), tileWidth: 1, tileHeight: 1 });
    for (let i = 0; i < 100; i++) addBox(world, 1000 + 30 * i, 1000 * seen.length);
    other.step(DT);
    assert.equal(world.queryPoint(1, 1)[0], boxes[0]);
    assert.ok(world.snapshot().length > 0);
  });
  world.step(DT);
  assertSame(
    seen.toSorted((a, b) => a.x - b.x),
    boxes,
  );
});

test('a step from inside itself throws, and the outer step goes on', (t) => {
  const { world } = threeOnAFloor(t);
  let calls = 0;
  world.events.on('collide', () => {
    calls++;
    assert.throws(() => world.step(DT), /World\.step: cannot be called from inside itself/);
    assert.throws(() => world.advance(DT), /World\.advance: cannot be called from inside itself/);
  });
  run(world, 2);
  assert.equal(calls, 6);
});

test('a listener that throws costs no other listener, pair or step its turn', (t) => {
  const { world } = threeOnAFloor(t);
  const failure = new Error('boom');
  const fail = () => {
    throw failure;
  };
  world.events.once('collide', fail);
  const hits = record(world, 'collide');
  assert.throws(
    () => world.step(DT),
    (error) => error === failure,
  );
  assert.equal(hits.length, 3);

  world.events.on('collide', fail);
  assert.throws(
    () => world.advance(2 * DT),
    (error) => error instanceof AggregateError && error.errors.length === 6,
  );
  world.events.off('collide', fail);
  world.step(DT);
  assert.equal(hits.length, 12);
});

test('listeners get their context, and may be removed from inside', (t) => {
  const { world } = threeOnAFloor(t);
  const context = { calls: 0 };
  function count() {
    if (++this.calls === 2) world.events.removeAllListeners();
  }
  world.events.on('collide', count, context);
  run(world, 2);
  assert.equal(context.calls, 2);
});

test('a collision that a callback causes is reported in that step, and each meeting only once', (t) => {
  const { world, boxes } = threeOnAFloor(t);
  const wall = addWall(world, 130, -50, 10, 74);
  world.events.on('collide', () => boxes[2].moveBy(50, 5));
  const hits = record(world, 'collide');
  world.step(DT);
  assert.deepEqual([hits.length, hits[3].includes(wall), boxes[2].x, boxes[2].y], [4, true, 106, 0]);
});

test('callbacks that spawn new meetings without end do not hang the step', (t) => {
  const world = newWorld(t);
  addWall(world, 0, 0, 100, 100, { sensor: true, category: ROBOT });
  const spawn = () => addBox(world, 0, 0, { mask: ROBOT });
  spawn();
  world.events.on('overlap', spawn);
  world.step(DT);
  assert.equal(world.bodies.length, 10);
});

test('listening changes nothing', (t) => {
  const hashes = [[], EVENTS].map((names) => {
    const { world, boxes } = threeOnAFloor(t);
    for (const name of names) record(world, name);
    run(world, 50, (step) => (boxes[step % 3].x += 3));
    return world.hash();
  });
  assert.equal(hashes[0], hashes[1]);
});

test('advance runs the same fixed steps at any frame rate', (t) => {
  const hashes = [0, 24, 60, 144, 1000].map((rate) => {
    const { world, boxes } = threeOnAFloor(t);
    boxes[0].velocity.set(40, -300);
    const steps = record(world, 'beforeStep');
    if (rate === 0) run(world, 180);
    for (let frame = 0; frame < 3 * rate; frame++) {
      const fraction = world.advance(1 / rate);
      assert.ok(fraction >= 0 && fraction < 1);
    }
    assert.equal(steps.length, 180);
    return world.hash();
  });
  assert.equal(new Set(hashes).size, 1);
});

test('the fraction from advance draws steady motion between steps', (t) => {
  const world = newWorld(t);
  const box = addBox(world, 0, 0, { velocity: { x: 100, y: 50 } });
  world.advance(0.02, 0.02);
  for (let frame = 1; frame < 50; frame++) {
    const fraction = world.advance(0.007, 0.02);
    near(box.previousX + (box.x - box.previousX) * fraction, 0.7 * frame);
    near(box.previousY + (box.y - box.previousY) * fraction, 0.35 * frame);
  }
});

test('advance drops the time of a long stall', (t) => {
  const world = newWorld(t);
  const steps = record(world, 'beforeStep');
  near(world.advance(1e300), 0);
  assert.equal(steps.length, 60);
  world.advance(1, DT, 4);
  near(world.advance(DT / 2), 0.5);
  assert.equal(steps.length, 64);
});
