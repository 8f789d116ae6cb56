// Properties, bad arguments, and calls on what has been destroyed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL, World } from 'tickloom';
import { DT, addBox, addTiles, assertSame, newWorld } from './stage.mjs';

const NOT_NUMBERS = [NaN, '3', null, {}];
const NOT_FINITE = [...NOT_NUMBERS, Infinity, -Infinity];
const NEGATIVE = [...NOT_FINITE, -17];
const NOT_MASKS = [...NOT_FINITE, 1.5, 2 ** 32];
const pairsOf = (values) => [
  5,
  null,
  [1, 2],
  ...values.flatMap((value) => [
    { x: value, y: 1 },
    { x: 1, y: value },
  ]),
];

const PROPERTIES = {
  type: { usual: 'dynamic', good: 'kinematic', bad: ['Static', 1, null] },
  x: { usual: 0, good: -300.5, bad: NOT_FINITE },
  y: { usual: 0, good: 1e9, bad: NOT_FINITE },
  width: { usual: 16, good: 0, bad: NEGATIVE },
  height: { usual: 16, good: 500, bad: NEGATIVE },
  radius: { usual: 0, good: 7, bad: [...NEGATIVE, Number.MAX_VALUE] },
  mass: { usual: 1, good: 0.01, bad: [...NEGATIVE, 0] },
  softness: { usual: 0, good: 0.05, bad: NEGATIVE },
  gravityScale: { usual: 1, good: -2, bad: NOT_FINITE },
  velocity: { usual: { x: 0, y: 0 }, good: { x: -1, y: 2 }, bad: pairsOf(NOT_FINITE) },
  acceleration: { usual: { x: 0, y: 0 }, good: { x: -3, y: 4 }, bad: pairsOf(NOT_FINITE) },
  drag: { usual: { x: 0, y: 0 }, good: { x: 5, y: 6 }, bad: pairsOf(NEGATIVE) },
  maxVelocity: {
    usual: { x: Infinity, y: Infinity },
    good: { x: 7, y: Infinity },
    bad: pairsOf([...NOT_NUMBERS, -1]),
  },
  bounce: { usual: { x: 0, y: 0 }, good: { x: 0.5, y: 1.5 }, bad: pairsOf(NEGATIVE) },
  surfaceVelocity: { usual: { x: 0, y: 0 }, good: { x: -8, y: 9 }, bad: pairsOf(NOT_FINITE) },
  category: { usual: 1, good: 2 ** 31, bad: NOT_MASKS },
  mask: { usual: ALL, good: 6, bad: NOT_MASKS },
  sensor: { usual: false, good: true, bad: [1, 'yes', null] },
  solidSides: { usual: ['left', 'right', 'up', 'down'], good: ['up'], bad: ['up', ['top'], 4] },
};

const plain = (value) => (typeof value === 'object' && !Array.isArray(value) ? { ...value } : value);

/** Each value must be refused with an error that names `name`, and the value if it is a number. */
function assertRefuses(world, name, values, attempt) {
  const before = world.snapshot();
  for (const value of values) {
    const isClear = (error) =>
      (error instanceof TypeError || error instanceof RangeError) &&
      error.message.includes(name) &&
      error.message.includes(typeof value === 'number' && value < 1e300 ? String(value) : ', got ');
    assert.throws(() => attempt(value), isClear, `${name} took ${JSON.stringify(value)}`);
  }
  assert.deepEqual(world.snapshot(), before);
}

for (const [name, { usual, good, bad }] of Object.entries(PROPERTIES)) {
  test(`a body's ${name} has a default, is given or assigned, and refuses bad values`, (t) => {
    const [world, twin] = [newWorld(t), newWorld(t)];
    const body = world.addBody();
    assert.deepEqual(plain(body[name]), usual);
    body[name] = good;
    assert.deepEqual([plain(body[name]), plain(twin.addBody({ [name]: good })[name])], [good, good]);
    for (const each of [world, twin]) each.step(DT);
    assert.equal(world.hash(), twin.hash());

    assertRefuses(world, name, bad, (value) => (body[name] = value));
    assertRefuses(world, name, bad, (value) => world.addBody({ [name]: value }));
    body.destroy();
    assert.throws(() => plain(body[name]), /the body has been destroyed/);
    assert.throws(() => (body[name] = good), /the body has been destroyed/);
  });
}

test('pairs are live, and spread and stringify like plain objects', (t) => {
  const world = newWorld(t, 600);
  const body = addBox(world, 0, 0, { velocity: { x: 3 } });
  const { velocity } = body;
  world.step(0.5);
  body.velocity = { x: 4 };
  assert.equal(JSON.stringify([velocity, world.gravity]), '[{"x":4,"y":300},{"x":0,"y":600}]');
  assert.deepEqual({ ...body.blocked }, { left: false, right: false, up: false, down: false });
  assertRefuses(world, 'velocity', NOT_FINITE, (value) => (velocity.x = value));
  assertRefuses(world, 'velocity', NOT_FINITE, (value) => velocity.set(1, value));
  assertRefuses(world, 'drag', NEGATIVE, (value) => body.drag.set(value, 1));
});

test("a world's calls refuse bad arguments", (t) => {
  const world = newWorld(t, 600, { width: 50, height: 60 });
  const body = addBox(world, 0, 0);
  assert.deepEqual(world.bounds, {
    x: 0,
    y: 0,
    width: 50,
    height: 60,
    sides: ['left', 'right', 'up', 'down'],
  });
  for (const [name, values, attempt] of [
    ['options', [null, 3], (value) => new World(value)],
    ['gravity', pairsOf(NOT_FINITE), (gravity) => new World({ gravity })],
    ['gravity', pairsOf(NOT_FINITE), (gravity) => (world.gravity = gravity)],
    ['bounds.width', [...NEGATIVE, undefined], (width) => new World({ bounds: { width, height: 1 } })],
    ['bounds.y', NOT_FINITE, (y) => (world.bounds = { y, width: 1, height: 1 })],
    ['options', [null, 3], (value) => world.addBody(value)],
    ['dt', [...NEGATIVE, undefined], (dt) => world.step(dt)],
    ['elapsed', [...NEGATIVE, undefined], (elapsed) => world.advance(elapsed)],
    ['dt', [...NEGATIVE, 0], (dt) => world.advance(1, dt)],
    ['maxSteps', [...NEGATIVE, 0, 1.5], (most) => world.advance(1, DT, most)],
    ['dy', NOT_FINITE, (dy) => body.moveBy(1, dy)],
    ['height', NEGATIVE, (height) => world.queryRect(0, 0, 1, height)],
    ['radius', NEGATIVE, (radius) => world.queryCircle(0, 0, radius)],
    ['mask', NOT_MASKS, (mask) => world.queryPoint(0, 0, mask)],
    ['y2', NOT_FINITE, (y) => world.castRay(0, 0, 1, y)],
  ]) {
    assertRefuses(world, name, values, attempt);
  }
});

test("a map's calls refuse bad arguments", (t) => {
  const world = newWorld(t);
  const map = addTiles(world, ['01', '10']);
  const add = (more) => world.addTilemap({ tiles: [[0]], tileWidth: 8, tileHeight: 8, ...more });
  const notKinds = [...NEGATIVE, 0.5, 65_536];
  for (const [name, values, attempt] of [
    ['options', [undefined, null], (value) => world.addTilemap(value)],
    ['tiles', [undefined, 'ab', [], [[]], [1, 2], [[0, 0], [0]], [[0], null]], (tiles) => add({ tiles })],
    ['tiles[1][0]', [...notKinds, undefined], (kind) => add({ tiles: [[0], [kind]] })],
    ['tileHeight', [...NEGATIVE, 0, undefined], (tileHeight) => add({ tileHeight })],
    ['kinds', [3, new Map(), { wall: {} }, { '-1': {} }, { 1: true }], (kinds) => add({ kinds })],
    ['kinds[4].blocks', [...NOT_MASKS, true], (blocks) => add({ kinds: { 4: { blocks } } })],
    ['belt', pairsOf(NOT_FINITE), (belt) => map.setKind(1, { belt })],
    ['number', notKinds, (number) => map.setKind(number, {})],
    ['number', notKinds, (number) => map.getKind(number)],
    ['column', [...NEGATIVE, 2, 0.5], (column) => map.setTile(column, 0, 1)],
    ['row', [...NEGATIVE, 2, 0.5], (row) => map.getTile(0, row)],
    ['kind', notKinds, (kind) => map.setTile(0, 0, kind)],
    ['blocking', NOT_MASKS, (mask) => map.queryRect(0, 0, 1, 1, mask)],
    ['y', NOT_FINITE, (y) => map.tileAt(0, y)],
  ]) {
    assertRefuses(world, name, values, attempt);
  }
});

test('a destroyed body or map cannot change the one that takes its slot', (t) => {
  const world = newWorld(t);
  const [body, map] = [addBox(world, 0, 0), addTiles(world, ['0'])];
  const { velocity } = body;
  for (const each of [body, map]) each.destroy();
  const [nextBody, nextMap] = [addBox(world, 0, 0), addTiles(world, ['0'])];
  const hash = world.hash();

  for (const each of [body, map]) each.destroy();
  assert.throws(() => body.moveBy(8, 0), /Body\.moveBy: the body has been destroyed/);
  assert.throws(() => (velocity.x = 8), /destroyed/);
  assert.throws(() => map.setTile(0, 0, 1), /Tilemap\.setTile: the tile map has been destroyed/);
  assert.equal(world.hash(), hash);
  assertSame([...world.bodies, ...world.tilemaps], [nextBody, nextMap]);
});

test('every call on a destroyed world, or on what it held, says so', (t) => {
  const world = newWorld(t);
  const [body, map, saved] = [addBox(world, 0, 0), addTiles(world, ['0']), world.snapshot()];
  for (const each of [world, world, body, map]) each.destroy();
  addBox(newWorld(t), 0, 0);
  const attempts = [
    ...['bodies', 'tilemaps', 'bounds'].map((name) => () => world[name]),
    ...['addBody', 'snapshot', 'hash'].map((name) => () => world[name]()),
    ...['step', 'advance', 'queryRect', 'queryCircle', 'queryPoint', 'castRay'].map(
      (name) => () => world[name](1, 1, 1, 1),
    ),
    ...['x', 'y', 'columns', 'rows', 'tileWidth', 'tileHeight'].map((name) => () => map[name]),
    ...['getTile', 'setTile', 'getKind', 'queryRect', 'queryCircle', 'tileAt'].map(
      (name) => () => map[name](0, 0, 0, 0),
    ),
    () => map.setKind(0, {}),
    () => addTiles(world, ['0']),
    () => world.restore(saved),
    () => (world.gravity.x = 1),
    () => body.blocked.down,
    () => body.previousX,
  ];
  for (const attempt of attempts)
    assert.throws(attempt, { name: 'TypeError', message: /has been destroyed/ });
});

test('bodies may be destroyed in a loop over them', (t) => {
  const world = newWorld(t);
  for (let i = 0; i < 10; i++) addBox(world, i, 0);
  assert.equal(world.bodies, world.bodies);
  for (const body of world.bodies) if (body.x % 2 === 0) body.destroy();
  addBox(world, 10, 0);
  assert.deepEqual(
    world.bodies.map(({ x }) => x),
    [1, 3, 5, 7, 9, 10],
  );
});
