// The two kinds of test: ours does what stock Phaser does, or ours does what geometry says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { firstDifference } from './describe.mjs';
import { VERSIONS } from './phasers.mjs';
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

export function testEachVersion(name, body) {
  for (const version of VERSIONS) test(`${name} (${version.name})`, () => body(version));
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

/** Plays a scene with tickloom, where stock Phaser is no guide. It must give `want`, within 1e-6. */
export function gives(name, { arcade, want }, play) {
  testEachVersion(name, async ({ ours }) => {
    const { result } = await onStage(ours, arcade, play);
    const differs = firstDifference(result, want, 1e-6);
    assert.ok(!differs, `got ${JSON.stringify(result)}, wanted ${JSON.stringify(want)}`);
  });
}
