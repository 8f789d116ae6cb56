import assert from 'node:assert/strict';
import { Timeline } from 'tickloom';
import { seededDice } from '../../support/random.mjs';

/**
 * Plays a game with a timeline, and gives what each frame gave with its hash. `play(dice)` plays one frame. With
 * `expected`, which is such a result, it marks, guesses wrongly and rewinds at random, and must find the same.
 */
export function playThrough(seed, frames, { parts, hooks, play }, expected) {
  let frame = 0;
  const timeline = new Timeline([...parts, { save: () => frame, load: (saved) => (frame = saved) }], hooks);
  const playFrame = () => ({ outcome: play(seededDice(seed * 1000 + frame++)), hash: timeline.hash() });
  if (!expected) return Array.from({ length: frames }, playFrame);

  const { integer, pick, chance } = seededDice(seed);
  const marks = [timeline.mark()];
  for (let turn = 0; turn < 3 * frames; turn++) {
    if (frame === frames || chance(0.05)) {
      for (let wrong = integer(0, 6); wrong > 0; wrong--) {
        play(seededDice(-turn - wrong));
        if (chance(0.3)) timeline.mark();
      }
      timeline.rewind(chance() ? marks.at(-1) : pick(marks));
      if (frame > 0)
        assert.equal(timeline.hash(), expected[frame - 1].hash, `seed ${seed}, back at ${frame}`);
    }
    if (chance(0.15)) marks.push(timeline.mark());
    if (marks.length > 8) marks.splice(integer(1, 8), 1)[0].release();
    assert.deepEqual(playFrame(), expected[frame - 1], `seed ${seed}, frame ${frame}`);
  }
  return expected;
}
