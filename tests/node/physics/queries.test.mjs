import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL } from 'tickloom';
import { seededRandom } from '../../support/random.mjs';
import {
  PLAYER,
  ROBOT,
  addBox,
  addTiles,
  addWall,
  assertSame,
  depthBetween,
  inEachDirection,
  near,
  newWorld,
} from './stage.mjs';

const cellsOf = (tiles) => tiles.map(({ column, row }) => `${column},${row}`).join(' ');

test('area queries find what overlaps, sensors included, and not what only touches', (t) => {
  const world = newWorld(t);
  const [box, sensor] = [addBox(world, 0, 0), addBox(world, 24, 0, { sensor: true, category: ROBOT })];
  const ball = world.addBody({ x: 100, y: 0, radius: 10 });
  assertSame(world.queryRect(10, 10, 200, 1), [box, sensor, ball]);
  assertSame(world.queryRect(10, 10, 200, 1, ROBOT), [sensor]);
  assertSame(world.queryRect(48, 0, 52, 24), []);
  assertSame(world.queryRect(90, -10, 12, 12), []);
  assertSame(world.queryCircle(-3, -4, 5), []);
  assertSame(world.queryCircle(-3, -4, 5.001), [box]);
  assertSame(world.queryPoint(24, 0), [sensor]);
  assertSame(world.queryPoint(101, 1), []);
  assertSame(world.queryPoint(110, 10), [ball]);
});

test('queries see writes and destruction at once, and any number of bodies', (t) => {
  const world = newWorld(t);
  const boxes = Array.from({ length: 2000 }, (_, i) => addBox(world, i, 0));
  boxes.shift().destroy();
  boxes.pop().y = 500;
  assertSame(world.queryRect(-10, -10, 5000, 100), boxes);
});

test('a map gives the tiles in an area, or only those that block', (t) => {
  const map = addTiles(newWorld(t), ['012', '100', '000'], { 2: { blocks: ROBOT } });
  assert.equal(cellsOf(map.queryRect(32, 0, 32, 64)), '1,0 1,1');
  assert.equal(cellsOf(map.queryRect(-1e300, -1e300, 1e301, 1e301, PLAYER)), '1,0 0,1');
  assert.equal(cellsOf(map.queryRect(0, 0, 96, 96, 0)), '');
  assert.equal(cellsOf(map.queryCircle(48, 48, 17)), '1,0 0,1 1,1 2,1 1,2');
  assert.deepEqual(map.tileAt(64, 0), { map, column: 2, row: 0, kind: 2 });
  assert.deepEqual([map.tileAt(96, 0), map.tileAt(-0.5, 0)], [null, null]);
});

test('a ray gives the first thing that it hits, with the point, the normal and the fraction', (t) => {
  inEachDirection(({ place, toward }) => {
    const world = newWorld(t);
    world.addBody(place(80, -10, 10, 20));
    const nearer = world.addBody({ ...place(40, -10, 10, 20), category: ROBOT });
    world.addBody({ ...place(20, -10, 10, 20), sensor: true });
    world.addBody(place(-5, -5, 10, 10));
    const { x, y } = toward(100);
    const hit = world.castRay(0, 0, x, y);
    assert.equal(hit.body, nearer);
    assert.deepEqual(
      { ...hit, body: null },
      { body: null, tile: null, ...toward(40), normal: toward(-1), fraction: 0.4 },
    );
    assert.equal(world.castRay(0, 0, x, y, PLAYER).fraction, 0.8);
    assert.equal(world.castRay(0, 0, 0.4 * x, 0.4 * y).fraction, 1);
    assert.equal(world.castRay(0, 0, 0.39 * x, 0.39 * y), null);
  });
});

test('a ray meets a circle on its curve, however far away', (t) => {
  const world = newWorld(t);
  world.addBody({ x: -5, y: -5, radius: 5 });
  for (const distance of [10, 1e8]) {
    const { x, normal } = world.castRay(-distance, 3, distance, 3);
    near(x, -4);
    near(normal.x, -0.8);
    near(normal.y, 0.6);
  }
  assert.equal(world.castRay(-10, -0.5, -0.5, -10), null);
  assert.equal(world.castRay(1, 1, 20, 20), null);
});

test('a ray finds no gap at a seam or a corner, and leaves a surface that it starts on', (t) => {
  const world = newWorld(t);
  const map = addTiles(world, ['0001', '0010', '1100']);
  assert.deepEqual(world.castRay(32, 0, 32, 96).tile, { map, column: 1, row: 2, kind: 1 });
  assert.equal(world.castRay(48, 48, 80, 80).fraction, 0.5);
  assert.equal(world.castRay(32, 64, 42, 54), null);
  assert.equal(world.castRay(32, 64, 42, 74).fraction, 0);
  assert.equal(world.castRay(10, 10, 10, 10), null);
});

test('a ray passes one-way sides, and tiles that do not block its mask', (t) => {
  const world = newWorld(t);
  addTiles(world, ['23'], { 2: { blocks: ALL, solidSides: ['up'] }, 3: { blocks: ROBOT } });
  addWall(world, 100, 0, 32, 32, { solidSides: ['up'] });
  for (const x of [16, 116]) {
    assert.deepEqual([world.castRay(x, -50, x, 50).y, world.castRay(x, 50, x, -50)], [0, null]);
  }
  assert.deepEqual(
    [world.castRay(48, 50, 48, -50, ROBOT).y, world.castRay(48, 50, 48, -50, PLAYER)],
    [32, null],
  );
});

test('random rays and areas find the same in a map as among bodies laid on its tiles', (t) => {
  const random = seededRandom(5);
  const anywhere = () => 300 * random() - 100;
  const tiles = Array.from({ length: 12 }, () => Array.from({ length: 9 }, () => +(random() < 0.2)));
  const [tiled, built] = [newWorld(t), newWorld(t)];
  const map = tiled.addTilemap({
    x: -7.5,
    y: 3,
    tiles,
    tileWidth: 11,
    tileHeight: 7,
    kinds: { 1: { blocks: ALL } },
  });
  const solid = map.queryRect(-100, -100, 400, 400, ALL);
  const walls = solid.map((tile) =>
    addWall(built, 11 * tile.column - 7.5, 7 * tile.row + 3, 11, 7, { data: tile }),
  );
  assert.equal(walls.length, tiles.flat().filter(Boolean).length);

  let hitCount = 0;
  for (let i = 0; i < 3000; i++) {
    const [x, y] = [anywhere(), anywhere()];
    const line = [x, y, i % 7 ? anywhere() : x, i % 5 ? anywhere() : y];
    const [tileHit, bodyHit] = [tiled.castRay(...line), built.castRay(...line)];
    assert.equal(tileHit?.tile, bodyHit?.body.data, `ray ${line}`);
    assert.deepEqual(tileHit?.normal, bodyHit?.normal);
    near(tileHit?.fraction ?? 2, bodyHit?.fraction ?? 2);
    hitCount += Boolean(tileHit);

    const radius = 30 * random();
    const circle = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius, radius };
    const expected = walls.filter((wall) => depthBetween(circle, wall) > 0);
    assertSame(built.queryCircle(x, y, radius), expected);
    assertSame(
      map.queryCircle(x, y, radius, ALL),
      expected.map(({ data }) => data),
    );
  }
  assert.ok(hitCount > 500);
});

test('a query sees each write at once, among bodies that are static, asleep or moving', (t) => {
  const world = newWorld(t);
  const bodies = [{ type: 'static' }, {}, { velocity: { y: 1 } }].map((options, i) =>
    world.addBody({ x: 100 * i, ...options }),
  );
  for (let step = 0; step < 5; step++) world.step(1 / 60);
  for (let round = 1; round <= 4; round++) {
    for (const body of bodies) {
      body.y += 500;
      assert.equal(world.queryPoint(body.x + 8, body.y + 8)[0], body);
      assert.equal(world.queryPoint(body.x + 8, body.y - 492).length, 0);
      body.width += 10;
      assert.equal(world.castRay(body.x + 90, body.y + 8, body.x, body.y + 8).x, body.x + body.width);
    }
  }
  assert.equal(world.queryCircle(0, 0, Number.MAX_VALUE).length, 3);
});
