// Tests that ours does what live stock Phaser does.
import assert from 'node:assert/strict';
import { firstDifference } from './describe.mjs';
import { testEachVersion } from './phasers.mjs';
import { seededDice, seeds } from '../../../support/random.mjs';
import { onStage } from './stage.mjs';

export function assertSameTrace(ours, stock, tolerance, context = '') {
  for (let i = 0; i < Math.max(ours.length, stock.length); i++) {
    const difference = firstDifference(ours[i], stock[i], tolerance);
    if (!difference) continue;
    const { frame, label } = stock[i] ?? ours[i];
    const [got, wanted] = [ours[i], stock[i]].map((entry) => JSON.stringify(entry));
    assert.fail(`${context}frame ${frame}, ${label}: ${difference}\n   ours ${got}\n  stock ${wanted}`);
  }
}

export async function compare({ stock, ours }, { arcade, tolerance = 1e-9 }, play, context = '') {
  const wanted = await onStage(stock, arcade, play);
  assert.deepEqual(wanted.silentSpies, [], `${context}the scene does not reach these callbacks`);
  assert.notEqual(wanted.trace.length, 0, `${context}the scene records nothing`);
  const got = await onStage(ours, arcade, play);
  assertSameTrace(got.trace, wanted.trace, tolerance, context);
}

/** Plays a scene with and without tickloom. Every watched body, spy and note must agree, in every frame. */
export function same(name, ...rest) {
  const play = rest.pop();
  testEachVersion(name, (version) => compare(version, rest[0] ?? {}, play));
}

/** The same for `count` random scenes. `invent(random)` gives one scene's `{ arcade, play(stage, random) }`. */
export function sameForSeeds(name, count, invent) {
  testEachVersion(name, async (version) => {
    for (const seed of seeds(count)) {
      const { play, about = '', ...options } = invent(seededDice(seed));
      await compare(version, options, (stage) => play(stage, seededDice(-seed)), `SEED=${seed} ${about} `);
    }
  });
}
