// Searches for the largest size of a workload whose frame fits 60 Hz.
import { checkedRound, entrantsOf, median, withEntrants } from './measure.mjs';

export const FRAME_MS = 16.7;
const ROUNDS = 3;
const MOST_PROBES = 10;
/** A peer may turn quadratic past some size, where a bolder guess would take many minutes. */
const LONGEST_LEAP = 3;
/** The search ends when a size that fits takes this share of the frame, or is this share of one that does not. */
const CLOSE_ENOUGH = 0.9;
/** A guess aims a little short. */
const AIM_MS = 0.96 * FRAME_MS;

/** The power of the size that time grows with, kept within what noise cannot explain. */
function growthBetween(before, after) {
  const power = before ? Math.log(after.value / before.value) / Math.log(after.size / before.size) : 1.15;
  return Math.min(2, Math.max(0.8, power));
}

/** `probe(size)` gives a frame's milliseconds. The answer is always a size that was probed and fitted. */
export async function largestThatFits(probe, first, most = Infinity) {
  let fits = { size: 0, value: 0 };
  let tooLarge = Infinity;
  let size = first;
  let previous;
  for (let probes = 1; size > fits.size; probes++) {
    const value = await probe(size);
    if (value <= FRAME_MS) fits = { size, value };
    else tooLarge = size;
    if (fits.value >= CLOSE_ENOUGH * FRAME_MS || fits.size >= CLOSE_ENOUGH * tooLarge) break;
    if (probes >= MOST_PROBES && fits.size > 0) break;

    let guess =
      size * Math.min(LONGEST_LEAP, (AIM_MS / value) ** (1 / growthBetween(previous, { size, value })));
    previous = { size, value };
    if (guess <= fits.size || guess >= tooLarge) guess = (fits.size + tooLarge) / 2;
    size = Math.min(Math.floor(Number(guess.toPrecision(3))), most, tooLarge - 1);
  }
  return fits;
}

export function findCapacity(platform, workload, { only } = {}) {
  return withEntrants(platform, workload, async (start) => {
    const figures = {};
    for (const name of entrantsOf(workload, only)) {
      // A new process each time, so that no size pays for the garbage of the last.
      async function probe(size) {
        const runner = await start(name, size);
        await runner.call('setUp', size);
        await runner.call('warmUp');
        const values = [];
        while (values.length < ROUNDS) values.push(await checkedRound(workload, runner));
        await runner.close();
        return median(values);
      }
      figures[name] = await largestThatFits(probe, workload.size, workload.most);
    }
    return figures;
  });
}
