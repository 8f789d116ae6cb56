import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { buildBusyWorld, expected, run } from '../../support/pinned-physics.mjs';
import { near, newWorld } from './stage.mjs';

test('the long busy run ends on the pinned hash', () => {
  assert.deepEqual(run(), expected);
});

const BODY_FIELDS =
  'type x y width height radius mass category sensor bounce drag maxVelocity surfaceVelocity';

function contentsOf({ gravity, bounds, bodies, tilemaps: [map] }) {
  return {
    gravity: { ...gravity },
    bounds,
    bodies: bodies.map((body) => JSON.stringify(BODY_FIELDS.split(' ').map((name) => body[name]))),
    tiles: map.queryRect(0, 0, 1000, 1000).map(({ column, row, kind }) => [column, row, map.getKind(kind)]),
  };
}

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}.bin`, import.meta.url));

for (const version of [1, 2]) {
  test(`a snapshot of version ${version} opens whole`, (t) => {
    const [restored, built] = [newWorld(t), buildBusyWorld()];
    t.after(() => built.destroy());
    restored.restore(fixture(`world-v${version}`));
    assert.deepEqual(contentsOf(restored), contentsOf(built));
    assert.equal(restored.hash(), built.hash());
    assert.deepEqual(Buffer.from(restored.snapshot()), fixture('world-v2'));
  });
}

// It holds sleepers, a rider, a write, a move, a new wall on a box and 0.01 s to step. The places are those that
// release 0.1.0, which saved it, went on to.
test('a snapshot of version 1 from the middle of a game goes on as it did', (t) => {
  const world = newWorld(t);
  world.restore(fixture('world-v1-running'));
  const blocked = () => world.bodies.filter((body) => body.blocked.down).length;
  assert.equal(blocked(), 8);

  near(world.advance(0.01), 0.2);
  const places = world.bodies.map(({ x, y }) => `${+x.toFixed(6)},${+y.toFixed(6)}`);
  assert.equal(places.join(' '), '0,184 0,168 0,152 45,184 107,184 300,100 310,84 31,40 41,24 264,184');
  assert.equal(blocked(), 8);
  const { mass, gravityScale, category, mask } = world.bodies[6];
  assert.deepEqual([mass, gravityScale, category, mask], [3, 2, 4, 5]);
  assert.deepEqual(world.bounds.sides, ['left', 'right', 'down']);
});
