// Tests of what geometry or the manual says, where stock Phaser is not always a guide.
import assert from 'node:assert/strict';
import { testEachVersion } from './phasers.mjs';
import { onStage } from './stage.mjs';

/** Compares numbers within `tolerance`. `{ atLeast, atMost }` stands for a range. */
export function assertNear(got, want, tolerance = 1e-6, path = 'result') {
  const range = typeof want === 'number' ? { atLeast: want, atMost: want } : want;
  if (range?.atLeast !== undefined || range?.atMost !== undefined) {
    const { atLeast = -Infinity, atMost = Infinity } = range;
    const isInRange = typeof got === 'number' && got >= atLeast - tolerance && got <= atMost + tolerance;
    assert.ok(isInRange, `${path} is ${got}, and should be ${JSON.stringify(want)}`);
  } else if (typeof want === 'object' && want !== null) {
    assert.deepEqual(Object.keys(got).sort(), Object.keys(want).sort(), `${path} is ${JSON.stringify(got)}`);
    for (const key of Object.keys(want)) assertNear(got[key], want[key], tolerance, `${path}.${key}`);
  } else {
    assert.equal(got, want, `${path} is ${got}, and should be ${want}`);
  }
}

async function check(Phaser, { arcade, want, tolerance }, play, path) {
  const { result } = await onStage(Phaser, arcade, play, { isTraced: false });
  if (want !== undefined) assertNear(result, want, tolerance, path);
}

/** Plays a scene with tickloom. It gives `want`, or else asserts for itself. `{ arcade, want, tolerance }` may be left out. */
export function holds(name, ...rest) {
  const play = rest.pop();
  testEachVersion(name, ({ ours }) => check(ours, rest[0] ?? {}, play));
}

/** The same, for a result that stock Phaser must give too. */
export function holdsAsInPhaser(name, options, play) {
  testEachVersion(name, async ({ stock, ours }) => {
    await check(stock, options, play, "stock Phaser's result");
    await check(ours, options, play);
  });
}
