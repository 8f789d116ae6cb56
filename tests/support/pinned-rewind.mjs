// The pinned minute of physics again, with a wrong guess and a rewind every few steps. It must end just the same.
import { Timeline } from 'tickloom';
import { STEPS, buildBusyWorld, expected as plain, scriptFor } from './pinned-physics.mjs';

export const expected = plain;

export function run() {
  const world = buildBusyWorld();
  const script = scriptFor(world);
  const timeline = new Timeline([world, script]);
  for (let step = 0; step < STEPS; step++) {
    if (step % 25 === 0) {
      const mark = timeline.mark();
      for (const wrong of [0, 53, 97]) script.play(wrong);
      timeline.rewind(mark);
    }
    script.play(step);
  }
  const hash = world.hash();
  world.destroy();
  return { hash };
}
