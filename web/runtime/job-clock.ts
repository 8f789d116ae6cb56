// The clock of the TaskManager that is ticking, which its queue and its jobs' checkpoints read.
import { f64 } from './heap.js';

let gameClock: (() => number) | undefined;

/** Sets a game's clock, or with `undefined` the real one. Gives the one that it replaces. */
export function swapClock(clock: (() => number) | undefined): (() => number) | undefined {
  const previous = gameClock;
  gameClock = clock;
  return previous;
}

export function readClock(address: number): void {
  if (gameClock) {
    // Before `f64` is looked up, since the game's code may make memory grow.
    const time = gameClock();
    f64[address >>> 3] = time;
  } else {
    f64[address >>> 3] = performance.now();
  }
}
