// Seeded factories with edits, in a scene and in a `World`, which tests/c/lanes judges. The two must go the same way.
import assert from 'node:assert/strict';
import { ALL, World } from 'tickloom';
import { seededRandom } from '../../../support/random.mjs';
import { BELTS, SPEED, factory } from '../support/factory.mjs';
import { holds } from '../support/holds.mjs';
import { TILE } from '../support/stage.mjs';

const [COLUMNS, ROWS, STEPS] = [7, 6, 300];
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = Number(process.env.SEEDS ?? 6);
const MACHINES = { [TILE.x]: [{ x: SPEED }, { y: SPEED }, { x: -SPEED }], [TILE.o]: {} };
const WAYS = [
  ['>', 1, 0],
  ['v', 0, 1],
  ['<', -1, 0],
  ['^', 0, -1],
];

/** A wandering belt, which makes loops and merges where it meets itself. */
function randomRows(below) {
  const rows = Array.from({ length: ROWS }, () => Array(COLUMNS).fill('.'));
  for (let i = 0, x = 3, y = 3, way = 0; i < 70; i++) {
    if (below(3) === 0) way = (way + 1 + 2 * below(2)) % 4;
    const [character, dx, dy] = WAYS[way];
    rows[y][x] = below(8) === 0 ? 'x' : below(40) === 0 ? 'o' : character;
    if (rows[y + dy]?.[x + dx]) [x, y] = [x + dx, y + dy];
  }
  return rows.map((row) => row.join(''));
}

/** Ways to lay one factory on two layers: which has each tile, and the column at which the second begins. */
const LAYOUTS = {
  'on one layer': { layerOf: () => 0, start: 0 },
  'on two layers side by side': { layerOf: (x) => Number(x >= 3), start: 3 },
  'on two layers that take turns': { layerOf: (x, y) => (x + y) % 2, start: 0 },
};

function rowsOfLayer(rows, { layerOf, start }, layer) {
  return rows.map((row, y) =>
    [...row].map((character, x) => (layerOf(x, y) === layer ? character : '.')).slice(layer * start),
  );
}

function addLanes(world, rows, x = 0) {
  const kinds = Object.entries({ ...BELTS, ...MACHINES }).map(([index, belt]) => [index, { belt }]);
  return world.addTilemap({
    x,
    tiles: rows.map((row) => [...row].map((character) => Math.max(TILE[character], 0))),
    tileWidth: 32,
    tileHeight: 32,
    kinds: { ...Object.fromEntries(kinds), [TILE['#']]: { blocks: ALL } },
    lanes: true,
  });
}

function playBesideWorlds(stage, seed, layout, isByHand) {
  const { physics } = stage;
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const rows = randomRows(below);
  const parts = [0, 1].map((layer) => rowsOfLayer(rows, layout, layer));

  const { layer, items, put, belts, colliders } = factory(stage, parts[0], MACHINES);
  const layers = [layer, stage.tiles(parts[1], { x: 32 * layout.start })];
  const allBelts = [belts, physics.add.belts(items, layers[1], { ...BELTS, ...MACHINES }, { lanes: true })];
  if (isByHand) {
    for (const collider of colliders) collider.destroy();
    stage.onUpdate(() => physics.collide(items, items));
    // Lanes learn of the call in a frame that has a step, which takes a body.
    stage.box(500, 500);
    stage.run(1);
  }
  const [whole, split] = [new World(), new World()];
  const map = addLanes(whole, rows);
  const maps = parts.map((part, i) => addLanes(split, part, 32 * i * layout.start));

  const triples = [];
  for (const [y, row] of rows.entries()) {
    for (const [x, character] of [...row].entries()) {
      if (character === '.' || below(2) === 0) continue;
      const [size, isRound] = [8 + 2 * below(9), seed % 3 === 0];
      const corner = { x: x * 32 + 16 - size / 2, y: y * 32 + 16 - size / 2 };
      const shape = isRound ? { radius: size / 2 } : { width: size, height: size };
      const twins = [whole, split].map((world) => world.addBody({ ...corner, ...shape }));
      triples.push([...twins, put(x, y, size, isRound).body]);
    }
  }

  for (let step = 0; step < STEPS; step++) {
    const [x, y] = [below(COLUMNS), below(ROWS)];
    const part = layout.layerOf(x, y);
    const column = x - part * layout.start;
    if (seed % 2 === 0 && below(10) === 0) {
      const index = TILE['><^vxo.'[below(7)]];
      layers[part].putTileAt(index, column, y);
      maps[part].setTile(column, y, Math.max(index, 0));
      map.setTile(x, y, Math.max(index, 0));
    }
    stage.run(1);
    for (const world of [whole, split]) world.step(1 / 60);
    for (const turns of [allBelts, maps]) assert.equal(turns[part].getTurn(column, y), map.getTurn(x, y));
    triples.forEach(([twin, ...others], i) => {
      for (const ours of others) {
        const message = `step ${step}: item ${i} is at ${ours.x}, ${ours.y}, and its twin at ${twin.x}, ${twin.y}`;
        assert.ok(Math.hypot(ours.x - twin.x, ours.y - twin.y) < 1e-6, message);
      }
    });
  }
  for (const world of [whole, split]) world.destroy();
}

for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    holds(`random factory ${seed}, ${name}, goes as on one map of a World`, (stage) =>
      playBesideWorlds(stage, seed, layout, false),
    );
  }
  holds(`random factory ${seed}, collided by hand, goes as in a World`, (stage) =>
    playBesideWorlds(stage, seed, LAYOUTS['on one layer'], true),
  );
}
