// One player in seeded levels, beside stock Phaser. TILED_MAPS may list more levels, as files that Tiled saved.
import assert from 'node:assert/strict';
import { delimiter } from 'node:path';
import { seeds } from '../../support/random.mjs';
import { LEVELS, tiledLevel } from './plays/levels.mjs';
import { playInLockstep } from './plays/lockstep.mjs';
import { compareMeeting } from './plays/meetings.mjs';
import { testEachVersion } from './support/phasers.mjs';

const maps = (process.env.TILED_MAPS?.split(delimiter) ?? []).map((file) => [file, tiledLevel(file)]);

for (const [name, level] of [...Object.entries(LEVELS), ...maps]) {
  testEachVersion(`each step is Phaser's, or one that Phaser gets wrong: ${name}`, async (version, t) => {
    const tally = {};
    for (const seed of seeds(12)) await playInLockstep(version, level, seed, tally);
    t.diagnostic(JSON.stringify(tally));
    assert.ok(tally['the same contact'] > 0);
  });
}

testEachVersion(
  'two movable bodies meet in the step, and on the side, that they do in Phaser',
  async (version, t) => {
    const tally = {};
    for (const seed of seeds(400)) await compareMeeting(version, seed, tally);
    t.diagnostic(JSON.stringify(tally));
    assert.ok(tally['the same meeting'] > 0);
  },
);
