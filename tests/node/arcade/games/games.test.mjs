// Four small games, written as Phaser's tutorials write them, each played to its end with and without tickloom.
import assert from 'node:assert/strict';
import { testEachVersion } from '../support/phasers.mjs';
import breakout from './breakout.mjs';
import cratePusher from './crate-pusher.mjs';
import platformer from './platformer.mjs';
import shooter from './shooter.mjs';
import { play, replaying } from './support/session.mjs';

const eventsOf = ({ story }) => story.map(({ event }) => event);

const GAMES = [
  ['a platformer', platformer, ['coin 3', 'killed by a slime', 'prize', 'stomp']],
  ['a crate pusher', cratePusher, ['plate 0', 'the door is locked', 'plate 1', 'the door opens']],
  ['a shooter', shooter, ['block at 408', 'alien 0', 'alien 11', 'ship hit', 'boss hit']],
  ['breakout', breakout, ['ball lost', 'brick 0', 'brick 14']],
];

for (const [name, game, milestones] of GAMES) {
  testEachVersion(`${name} is won with and without tickloom`, async ({ stock, ours }) => {
    const before = await play(stock, game, game.player);
    assert.equal(before.outcome, 'won');
    for (const event of milestones) assert.ok(eventsOf(before).includes(event), `no ${event}`);

    // The very keys that won on stock Phaser win again, and the same things happen in the same frames.
    // The shooter fires from a key's listener, between frames, where interpolated sprites are as they were drawn.
    for (const interpolate of game === shooter ? [false] : [false, true]) {
      const after = await play(
        ours,
        { ...game, arcade: { ...game.arcade, interpolate } },
        replaying(before.inputs),
      );
      assert.deepEqual(after.story, before.story, `with interpolate: ${interpolate}`);
      assert.equal(after.outcome, 'won');
    }
  });
}
