// Shapes and walking, through World. tests/c/physics/ covers the geometry over its whole range.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL } from 'tickloom';
import { FALL, RISE, polygon } from '../support/tiled.mjs';
import { WALL, addBox, addTiles, addWall, near, newWorld, record, run } from './stage.mjs';

const BOW_TIE = polygon(0, 0, 32, 32, 32, 0, 0, 32);
const addHill = (world) =>
  addTiles(world, ['0000000', '0021300', '1111111'], {
    2: { ...WALL, shape: RISE },
    3: { ...WALL, shape: FALL },
  });

test('a walker crosses a hill, and a snapshot from the middle of it goes on in another world', (t) => {
  const [world, other] = [newWorld(t, 900), newWorld(t)];
  addHill(world);
  world.addBody({ x: 160, y: 64, polygon: polygon(0, 0, 64, -16, 64, 0) });
  const walker = addBox(world, 20, 40, { velocity: { x: 120 }, stepHeight: 3, maxSlope: 45 });
  run(world, 20);
  near(walker.y + 24, 44);
  near(walker.floorNormal.x, -Math.SQRT1_2);

  other.restore(world.snapshot());
  const copy = other.bodies[1];
  assert.deepEqual([copy.stepHeight, copy.maxSlope, copy.floorNormal], [3, 45, walker.floorNormal]);
  assert.deepEqual(other.tilemaps[0].getKind(2).shape, [RISE]);
  for (const each of [world, other]) run(each, 60);
  near(copy.y + 24, 64 - 44 / 4);
  assert.equal(other.hash(), world.hash());
  world.tilemaps[0].setKind(2, WALL);
  assert.notEqual(other.hash(), world.hash());
});

test('a polygon gives its body the box around it, and keeps it static until it is taken away', (t) => {
  const world = newWorld(t);
  const ramp = world.addBody({ x: 100, y: 50, polygon: polygon(-10, 0, 30, -20, 30, 0) });
  assert.deepEqual([ramp.type, ramp.x, ramp.y, ramp.width, ramp.height], ['static', 90, 30, 40, 20]);
  assert.deepEqual(ramp.polygon, [polygon(0, 20, 40, 0, 40, 20)]);
  assert.deepEqual([world.queryPoint(95, 35).length, world.queryPoint(125, 45).length], [0, 1]);
  assert.throws(() => (ramp.width = 5), /has a polygon/);
  assert.throws(() => (ramp.type = 'dynamic'), /has a polygon/);
  ramp.polygon = null;
  assert.equal(world.queryPoint(95, 35).length, 1);
  assert.throws(() => (addBox(world, 0, 0).polygon = RISE), /only a static box/);
});

test('a shape that cannot be used is refused by name, and changes nothing', (t) => {
  const world = newWorld(t);
  const map = addHill(world);
  const walker = addBox(world, 0, 0);
  const hash = world.hash();
  const shapes = [
    [BOW_TIE, /crosses itself/],
    [polygon(0, 0, 16, 16, 32, 32, 32, 0, 16, 16, 0, 32), /crosses itself/],
    [polygon(0, 0, 8, 8, 16, 16), /encloses nothing/],
    [polygon(0, 0, 8, 8), /at least 3 points/],
    [polygon(0, 0, 8, NaN, 9, 9), /\[1\]\.y must be a finite number/],
    [polygon(0, 0, 1e9, 0, 9, 9), /too large/],
    [
      Array.from({ length: 4097 }, (_, i) => ({ x: Math.cos(i / 700), y: Math.sin(i / 700) })),
      /more than 4096 points/,
    ],
    ['ramp', /an array of points/],
  ];
  for (const [shape, message] of shapes) {
    assert.throws(() => map.setKind(2, { shape }), message);
    assert.throws(() => addTiles(world, ['7'], { 7: { shape } }), /kinds\[7\]\.shape/);
    assert.throws(() => world.addBody({ polygon: shape }), message);
  }
  assert.throws(() => map.setKind(2, { shape: polygon(0, 0, 400, 0, 9, 9) }), /more than 8 tiles outside/);
  assert.throws(() => world.addBody({ type: 'dynamic', polygon: RISE }), /the type of a polygon/);
  for (const [name, value] of Object.entries({
    maxSlope: 91,
    stepHeight: -1,
    cornerCorrection: NaN,
    sticksToSlopes: 1,
  }))
    assert.throws(() => (walker[name] = value), new RegExp(name));
  assert.equal(world.hash(), hash);
});

test('a shape counts for tile events and for belts that are seen from above', (t) => {
  const world = newWorld(t);
  addTiles(world, ['2'], {
    2: { touches: ALL, belt: { y: 60 }, shape: [RISE, polygon(20, 20, 30, 20, 30, 30)] },
  });
  const [outside, inside] = [2, 22].map((place) =>
    world.addBody({ x: place, y: place, width: 4, height: 4 }),
  );
  const touches = record(world, 'tile');
  run(world, 1);
  assert.deepEqual([outside.y, inside.y, touches.length], [2, 23, 1]);
});

test('a body that a shape is put on leaves it', (t) => {
  const world = newWorld(t, 900);
  const map = addHill(world);
  const box = addBox(world, 10, 40);
  run(world, 5);
  map.setTile(0, 1, 3);
  run(world, 20);
  assert.ok(box.fits(box.x, box.y, 24, 24) && box.blocked.down);
});

test('a body drops through the platform that it stands on, even one that rises, and no other', (t) => {
  for (const speed of [0, -120]) {
    const world = newWorld(t, 900);
    const [upper, lower] = [100, 106].map((y) =>
      addWall(world, 0, y, 100, 4, { type: 'kinematic', solidSides: ['up'], velocity: { y: speed } }),
    );
    const box = addBox(world, 10, 76);
    run(world, 5);
    near(box.y + 24, upper.y);
    box.dropThrough();
    run(world, 40);
    near(box.y + 24, lower.y);
  }
});

test('queries fill what they are given', (t) => {
  const world = newWorld(t, 0, { width: 300, height: 100 });
  const map = addHill(world);
  const [box, far] = [addBox(world, 10, 40), addBox(world, 250, 0)];
  const [hit, found, points] = [{}, [1, 2, 3], []];
  assert.equal(box.probe(60, 0, hit), hit);
  assert.deepEqual(
    [hit.tile.map === map, hit.tile.column, hit.x, hit.y, hit.fraction],
    [true, 2, 64, 64, 0.5],
  );
  const { normal } = hit;
  assert.equal(world.castRay(200, 12, 300, 12, ALL, hit), hit);
  assert.ok(hit.body === far && hit.tile === null && hit.normal === normal);
  assert.deepEqual(box.probe(-20, 0), {
    body: null,
    tile: null,
    x: 0,
    y: 52,
    normal: { x: 1, y: 0 },
    fraction: 0.5,
  });
  assert.deepEqual(
    [box.fits(10, 0, 24, 64), box.fits(10, 0, 24, 65), box.fits(-1, 0, 5, 5)],
    [true, false, false],
  );
  assert.ok(world.nearest(300, 0, ALL, 5, found) === found && found.length === 2 && found[0] === far);

  assert.equal(world.visibleArea(50, 48, 100, ALL, points, { direction: 0, spread: 0.2 }), points);
  assert.equal(points.length, 3);
  for (const { x, y } of points.slice(1)) near(x + y, 128);
  assert.equal(world.visibleArea(0, -500, 100).length, 64);
});
