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

function twinOf(rows) {
  const world = new World();
  const kinds = Object.entries({ ...BELTS, ...MACHINES }).map(([index, belt]) => [index, { belt }]);
  const map = world.addTilemap({
    tiles: rows.map((row) => [...row].map((character) => Math.max(TILE[character], 0))),
    tileWidth: 32,
    tileHeight: 32,
    kinds: { ...Object.fromEntries(kinds), [TILE['#']]: { blocks: ALL } },
    lanes: true,
  });
  return { world, map };
}

for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
  holds(`random factory ${seed} goes as in a World`, (stage) => {
    const random = seededRandom(seed);
    const below = (count) => Math.floor(random() * count);
    const rows = randomRows(below);
    const { layer, put, belts } = factory(stage, rows, MACHINES);
    const { world, map } = twinOf(rows);
    const pairs = [];
    layer.forEachTile(({ x, y, index }) => {
      if (index < 0 || below(2) === 0) return;
      const [size, isRound] = [8 + 2 * below(9), seed % 3 === 0];
      const corner = { x: x * 32 + 16 - size / 2, y: y * 32 + 16 - size / 2 };
      const shape = isRound ? { radius: size / 2 } : { width: size, height: size };
      pairs.push([put(x, y, size, isRound).body, world.addBody({ ...corner, ...shape })]);
    });

    for (let step = 0; step < STEPS; step++) {
      const [x, y] = [below(COLUMNS), below(ROWS)];
      if (seed % 2 === 0 && below(10) === 0) {
        const index = TILE['><^vxo.'[below(7)]];
        layer.putTileAt(index, x, y);
        map.setTile(x, y, Math.max(index, 0));
      }
      stage.run(1);
      world.step(1 / 60);
      assert.equal(belts.getTurn(x, y), map.getTurn(x, y));
      pairs.forEach(([ours, twin], i) => {
        const message = `step ${step}: item ${i} is at ${ours.x}, ${ours.y}, and its twin at ${twin.x}, ${twin.y}`;
        assert.ok(Math.hypot(ours.x - twin.x, ours.y - twin.y) < 1e-6, message);
      });
    }
    world.destroy();
  });
}
