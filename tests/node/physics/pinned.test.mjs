import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { buildBusyWorld, expected, run } from '../../support/pinned-physics.mjs';
import { newWorld } from './stage.mjs';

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

test('a snapshot of version 1 is still read, and written again the same', (t) => {
  const bytes = readFileSync(new URL('../../fixtures/world-v1.bin', import.meta.url));
  const [restored, built] = [newWorld(t), buildBusyWorld()];
  t.after(() => built.destroy());
  restored.restore(bytes);
  assert.deepEqual(contentsOf(restored), contentsOf(built));
  assert.deepEqual(Buffer.from(restored.snapshot()), bytes);
});
