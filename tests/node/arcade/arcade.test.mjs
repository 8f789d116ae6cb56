// All in one process, because loading the two Phasers takes longer than any of these.
import { readdirSync } from 'node:fs';
import './belts.mjs';
import './by-hand.mjs';
import './faults.mjs';
import './interpolation.mjs';
import './lifetime.mjs';
import './moves.mjs';
import './statics.mjs';
import './tile-rules.mjs';
import { assertNear, sceneTest } from './stage.mjs';

// A `fault` is a scene that stock Phaser gets wrong: its values follow from geometry. The values of a `parity` scene
// were recorded from stock Phaser.
for (const file of readdirSync(new URL('./scenes/', import.meta.url))) {
  const { default: scenes } = await import(`./scenes/${file}`);
  for (const { fault, parity, arcade, play, want, tolerance } of scenes) {
    sceneTest(fault ?? parity, arcade, (stage) => assertNear(play(stage), want, tolerance));
  }
}
