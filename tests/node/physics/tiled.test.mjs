// World.addTiledMap, beside Phaser's own loader.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { ALL } from 'tickloom';
import { loadPhaser } from '../support/headless-phaser.mjs';
import {
  DRAWINGS,
  FLIPS,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  RISE,
  polygon,
  tiledMap,
} from '../support/tiled.mjs';
import { near, newWorld } from './stage.mjs';

const base64 = (cells, pack = (bytes) => bytes) =>
  Buffer.from(pack(new Uint8Array(Uint32Array.from(cells).buffer))).toString('base64');
const level = () =>
  tiledMap(
    [
      [0, 1, 2],
      [2 + FLIP_Y, 0, 1 + FLIP_X],
    ],
    [[{ polygon: RISE }], []],
  );

function changed(change) {
  const json = level();
  change(json, json.layers[0], json.tilesets[0]);
  return json;
}

const FORMS = {
  CSV: level(),
  Base64: changed((_, layer) =>
    Object.assign(layer, { encoding: 'base64', compression: '', data: base64(layer.data) }),
  ),
  'groups with offsets': changed((json, layer) => {
    const inner = {
      type: 'group',
      name: 'in',
      x: 0,
      y: 0,
      offsetx: 5,
      layers: [{ ...layer, offsety: -2.5 }],
    };
    json.layers = [
      layer,
      { type: 'objectgroup', name: 'spawns', objects: [] },
      { type: 'group', name: 'out', x: 0, y: 0, offsety: 7, layers: [inner] },
    ];
  }),
  infinite: changed((json, layer) => {
    const chunk = (x, y) => ({ x, y, width: 3, height: 2, data: base64(layer.data) });
    json.infinite = true;
    Object.assign(layer, {
      encoding: 'base64',
      startx: -3,
      starty: -2,
      width: 6,
      height: 4,
      chunks: [chunk(-3, -2), chunk(0, 0)],
      data: undefined,
    });
  }),
  'infinite, as CSV': changed((json, layer) => {
    const { data, ...rest } = layer;
    json.infinite = true;
    json.layers = [
      { ...rest, startx: 16, starty: -16, chunks: [{ x: 16, y: -16, width: 3, height: 2, data }] },
    ];
  }),
  'a hidden layer behind an image': changed((json, layer) => {
    json.layers = [
      { type: 'imagelayer', name: 'sky', image: 'sky.png' },
      { ...layer, visible: false },
    ];
  }),
  'two tilesets': changed((json, _, tileset) =>
    json.tilesets.push({ ...tileset, name: 'more', firstgid: 2, tiles: undefined }),
  ),
};

for (const [name, json] of Object.entries(FORMS)) {
  test(`a level has the layers, places and tiles that Phaser reads: ${name}`, (t) => {
    const before = structuredClone(json);
    const { layers, indexOf } = newWorld(t).addTiledMap(json);
    assert.deepEqual(json, before);
    const theirs = loadPhaser().Tilemaps.Parsers.Tiled.ParseJSONTiled('level', before, false).layers;
    assert.deepEqual(
      Object.keys(layers),
      theirs.map((layer) => layer.name),
    );
    for (const { name: key, x, y, width, height, data } of theirs) {
      const map = layers[key];
      assert.deepEqual([map.x, map.y, map.columns, map.rows], [x, y, width, height]);
      data.forEach((row, r) =>
        row.forEach((tile, c) => assert.equal(indexOf(map.getTile(c, r)), Math.max(tile?.index ?? 0, 0))),
      );
    }
  });
}

for (const [name, [objects, heights]] of Object.entries(DRAWINGS)) {
  test(`a shape loads from the collision editor: ${name}`, (t) => {
    const world = newWorld(t);
    world.addTiledMap(tiledMap([[1]], [objects]), { kinds: { 1: { blocks: ALL } } });
    const got = [4, 16, 28].map((x) => world.castRay(x, -50, x, 50)?.y ?? null);
    got.forEach((y, i) => (heights[i] === null ? assert.equal(y, null) : near(y, heights[i])));
  });
}

test("a shape follows Tiled's flips: across the diagonal first, and then sideways and over", (t) => {
  for (const flips of FLIPS) {
    const world = newWorld(t);
    const { ground } = world.addTiledMap(
      tiledMap([[1 + flips]], [[{ x: 4, y: 10, width: 2, height: 2 }]]),
    ).layers;
    let [x, y] = flips & FLIP_DIAGONAL ? [11, 5] : [5, 11];
    if (flips & FLIP_X) x = 32 - x;
    if (flips & FLIP_Y) y = 32 - y;
    assert.equal(ground.queryCircle(x, y, 0.1, ALL).length, 1);
    assert.equal(ground.queryCircle(y, x, 0.1, ALL).length, 0);
  }
});

test('a tile blocks if it has a shape or collides, unless the game says what each does', (t) => {
  const blocking = (json, options) => {
    const { ground } = newWorld(t).addTiledMap(json, options).layers;
    return [1, 2].map((index) => ground.getKind(index).blocks);
  };
  const collides = changed((_, __, { tiles }) =>
    Object.assign(tiles[1], { type: 'ice', properties: [{ name: 'collides', type: 'bool', value: true }] }),
  );
  const old = changed((_, __, tileset) =>
    Object.assign(tileset, { tiles: { 0: tileset.tiles[0] }, tileproperties: { 1: { collides: true } } }),
  );
  assert.deepEqual(blocking(level()), [ALL, 0]);
  assert.deepEqual(blocking(collides), [ALL, ALL]);
  assert.deepEqual(blocking(old), [ALL, ALL]);
  assert.deepEqual(blocking(collides, { shapes: false }), [0, ALL]);
  assert.deepEqual(blocking(level(), { kinds: { 2: { blocks: 4 } } }), [0, 4]);
  assert.deepEqual(
    blocking(collides, {
      kinds: ({ type, layer }) => ({ blocks: type === 'ice' && layer === 'ground' ? 2 : 8 }),
    }),
    [8, 2],
  );
});

test('a level that cannot be read names the cause, and adds nothing', (t) => {
  const world = newWorld(t);
  const second = (more) => changed((json, layer) => json.layers.push({ ...layer, name: 'top', ...more }));
  const zipped = second({
    encoding: 'base64',
    compression: 'zlib',
    data: base64([0, 0, 0, 0, 0, 0], deflateSync),
  });
  const cases = [
    [zipped, /"top" is compressed with "zlib".*"Tile Layer Format"/],
    [
      changed((json) => (json.tilesets = [{ firstgid: 1, source: 'rock.tsx' }])),
      /"rock.tsx".*"Embed tilesets"/,
    ],
    [changed((json) => (json.orientation = 'isometric')), /"isometric".*"Orientation"/],
    [tiledMap([[1]], [[{ template: 'ramp.tx' }]]), /tile 1 .*"Detach templates"/],
    [
      tiledMap([[2]], [[], [{ polygon: polygon(0, 0, 32, 32, 32, 0, 0, 32) }]]),
      /tile 2 \(ID 1 of tileset "rock"\) crosses itself/,
    ],
    [second({ data: [1, 2] }), /"top" is 3 by 2 tiles, but its data has 2/],
    [second({ data: [1, 2, 'x', 0, 0, 0] }), /cell 2 of layer "top"/],
    [second({ data: 'A' }), /the data of layer "top" must be Base64/],
    [second({ type: 'TileLayer' }), /the type of layer "top" must be "tilelayer".*got "TileLayer"/],
    [second({ name: undefined }), /each layer's name must be a string, got undefined/],
    [JSON.stringify(level()), /json must be the parsed JSON/],
    [level().tilesets[0], /json.layers must be/],
  ];
  for (const [json, message] of cases) assert.throws(() => world.addTiledMap(json), message);
  assert.throws(
    () => world.addTiledMap(level(), { layers: ['sky'] }),
    /no tile layer "sky". The map has "ground"/,
  );
  assert.equal(world.tilemaps.length, 0);
  assert.deepEqual(Object.keys(world.addTiledMap(zipped, { layers: ['ground'] }).layers), ['ground']);
});
