// A seeded game whose turns and times must be the same everywhere. tests/c/turns/pinned_test.c plays it in C.
import { Scheduler } from 'tickloom/rot';

export const expected = { corrected: 1895602682, exact: 227486631 };

const ACTORS = 50;
const TURNS = 20_000;

/** Plays on any Speed scheduler, and gives a hash of every actor's id and every time's bits. */
export function play(scheduler) {
  let seed = 1;
  const randomBelow = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) % limit;
  };
  const actors = Array.from({ length: ACTORS }, (_, id) => {
    const speed = (1 + randomBelow(30)) / 3;
    return { id, getSpeed: () => speed };
  });
  for (const actor of actors) scheduler.add(actor, true);

  const bits = new DataView(new ArrayBuffer(8));
  let hash = 0x811c9dc5;
  for (let turn = 0; turn < TURNS; turn++) {
    const actor = scheduler.next();
    bits.setFloat64(0, scheduler.getTime());
    for (const word of [actor.id, bits.getUint32(0), bits.getUint32(4)])
      hash = Math.imul(hash ^ word, 0x01000193);
    const victim = actors[randomBelow(ACTORS)];
    if (turn % 7 === 0 && victim !== actor) {
      scheduler.remove(victim);
      scheduler.add(victim, true);
    }
  }
  return hash >>> 0;
}

export function run() {
  return { corrected: play(new Scheduler.Speed()), exact: play(new Scheduler.Speed({ exact: true })) };
}
