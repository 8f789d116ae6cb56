// Lanes through `World`. tests/c/lanes has the rules themselves, and the random factories.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL, World } from 'tickloom';

const [FLOOR, RIGHT, DOWN, SPLITTER, OVEN] = [0, 1, 2, 3, 4];
const EXITS = [{ x: 90 }, { y: 90 }];
const FORK = [
  [RIGHT, RIGHT, RIGHT, RIGHT, SPLITTER, RIGHT, RIGHT, OVEN],
  ...Array(3).fill([FLOOR, FLOOR, FLOOR, FLOOR, DOWN, FLOOR, FLOOR, FLOOR]),
];

function fork(t, splitter = EXITS) {
  const world = new World();
  t.after(() => world.destroy());
  const kinds = {
    [RIGHT]: { belt: EXITS[0] },
    [DOWN]: { belt: EXITS[1] },
    [SPLITTER]: { belt: splitter },
    [OVEN]: { belt: {} },
  };
  const map = world.addTilemap({ tiles: FORK, tileWidth: 32, tileHeight: 32, kinds, lanes: true });
  const items = [3, 2, 1, 0].map((column) =>
    world.addBody({ x: column * 32 + 6, y: 6, width: 20, height: 20 }),
  );
  return { world, map, items };
}

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step(1 / 60);
}

const placesOf = (items) => items.map(({ x, y }) => `${x},${y}`).join(' ');

test('a splitter deals items in turn, to a tile that holds and to the end of a belt', (t) => {
  const { world, items } = fork(t);
  run(world, 400);
  assert.equal(placesOf(items), '230,6 134,108 210,6 134,88');
});

test('a turn can be read and set, and replacing the tile resets it', (t) => {
  const { world, map, items } = fork(t);
  map.setTurn(4, 0, 1);
  assert.equal(map.getTurn(4, 0), 1);
  run(world, 400);
  assert.equal(placesOf(items), '134,108 230,6 134,88 210,6');
  map.setTile(4, 0, SPLITTER);
  assert.equal(map.getTurn(4, 0), 0);
});

test('choose is asked once for each body, and undefined takes turns', (t) => {
  const asked = [];
  const choose = (body, tile) => {
    asked.push([items.indexOf(body), tile.column]);
    return asked.length <= 2 ? 1 : undefined;
  };
  const { world, items } = fork(t, { exits: EXITS, choose });
  run(world, 400);
  assert.equal(placesOf(items), '134,108 134,88 230,6 134,68');
  assert.equal(asked.join(' '), '0,4 1,4 2,4 3,4');
});

test('a choose that gives no exit is reported, and its body takes its turn', (t) => {
  const { world, items } = fork(t, { exits: EXITS, choose: (body) => (body === items[0] ? 2 : undefined) });
  assert.throws(() => run(world, 400), /result of choose must be a whole number from 0 to 1, got 2/);
  run(world, 400);
  assert.equal(placesOf(items), '230,6 134,108 210,6 134,88');
});

test('choose may destroy its body, its map or the world', (t) => {
  for (const victim of [({ body }) => body, ({ map }) => map, ({ world }) => world]) {
    const { world, map } = fork(t, {
      exits: EXITS,
      choose: (body) => void victim({ body, map, world }).destroy(),
    });
    for (let i = 0; i < 200 && !world.destroyed; i++) world.step(1 / 60);
    assert.ok(world.destroyed || map.destroyed || world.bodies.length === 0);
  }
});

test('turns are part of hashes, and a snapshot goes on the same in another world', (t) => {
  const { world, map } = fork(t);
  const before = world.hash();
  map.setTurn(4, 0, 1);
  assert.notEqual(world.hash(), before);
  run(world, 70);
  const other = new World();
  t.after(() => other.destroy());
  other.restore(world.snapshot());
  run(world, 70);
  run(other, 70);
  assert.equal(other.hash(), world.hash());
  assert.equal(other.tilemaps[0].lanes, true);
});

test('what getKind gives, setKind takes', (t) => {
  const { world, map } = fork(t);
  map.setKind(FLOOR, { blocks: ALL });
  const before = world.hash();
  for (const number of [FLOOR, RIGHT, SPLITTER, OVEN]) map.setKind(number, map.getKind(number));
  assert.equal(world.hash(), before);
  assert.equal(map.getKind(FLOOR).belt, undefined);
  assert.deepEqual(map.getKind(SPLITTER).belt, [
    { x: 90, y: 0 },
    { x: 0, y: 90 },
  ]);
});

test('a belt that cannot be a lane is refused before anything changes', (t) => {
  const { world, map } = fork(t);
  const plain = world.addTilemap({ tiles: [[0]], tileWidth: 8, tileHeight: 8 });
  const before = world.hash();
  assert.throws(
    () => map.setKind(RIGHT, { belt: { x: 1, y: 2 } }),
    /kind.belt must lie along one axis.*x: 1, y: 2/,
  );
  assert.throws(() => map.setKind(RIGHT, { belt: [] }), /number of exits in kind.belt .* 1 to 16, got 0/);
  assert.throws(
    () => map.setKind(RIGHT, { belt: [{ x: 1 }, { y: NaN }] }),
    /kind.belt\[1\].y must be a finite/,
  );
  assert.throws(() => map.setKind(RIGHT, { belt: { exits: EXITS, choose: 1 } }), /choose must be a function/);
  assert.throws(() => map.setTurn(4, 0, -1), /turn must be a whole number/);
  assert.throws(() => plain.setKind(0, { belt: EXITS }), /needs { lanes: true }/);
  assert.throws(() => plain.getTurn(0, 0), /lanes: true/);
  assert.equal(world.hash(), before);
});
