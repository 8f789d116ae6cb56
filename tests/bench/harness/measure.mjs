// Measures a workload: side by side with its peers, and alone at other sizes.
import assert from 'node:assert/strict';
import { buildC } from './workloads.mjs';

const MOST_ROUNDS = 9;
const FEWEST_ROUNDS = 3;
/** Past this, a workload stops as soon as it has the fewest rounds. */
const ROUNDS_BUDGET_MS = 3000;
const SCALES = [0.1, 1, 10];

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** How many steps, frames or calls one run holds. */
export function countPerRun({ per: [count] = [1] }, size) {
  return typeof count === 'function' ? count(size) : count;
}

/** Gives `body` a function that starts entrants, and ends them all afterwards. */
export async function withEntrants(platform, workload, body) {
  const { module, peerC } = await buildC(workload);
  const files = { module: module && platform.locate(module), peerC: peerC && platform.locate(peerC) };
  const opened = [];
  async function start(entrant, size) {
    const { call, close } = await platform.open(workload);
    opened.push(close);
    await call('load', { name: workload.name, entrant, ...files });
    return { entrant, size, call };
  }
  try {
    return await body(start);
  } finally {
    for (const close of opened) await close();
  }
}

/** One round's figure, once its result has passed: milliseconds for each step, or the entrant's own sample. */
export async function checkedRound(workload, { entrant, size, call }, resultsBySize = new Map()) {
  const { value, result } = await call('round');
  assert.ok(Number.isFinite(value), `${entrant} measured ${value}`);
  if (workload.unit) return value;

  if (workload.check) {
    workload.check(result, { size, entrant });
  } else {
    assert.notEqual(result, undefined, `${entrant} gave no result to check`);
    if (!resultsBySize.has(size)) resultsBySize.set(size, result);
    assert.deepEqual(result, resultsBySize.get(size), `${entrant} gave a different result`);
  }
  return value / countPerRun(workload, size);
}

/** Each round runs every entrant once, and starts with a different one. */
async function interleave(workload, runners) {
  const samples = runners.map(() => []);
  const resultsBySize = new Map();
  const deadline = performance.now() + ROUNDS_BUDGET_MS;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (round >= FEWEST_ROUNDS && performance.now() > deadline) break;
    for (let turn = 0; turn < runners.length; turn++) {
      const index = (round + turn) % runners.length;
      samples[index].push(await checkedRound(workload, runners[index], resultsBySize));
    }
  }
  return samples.map((values) => ({
    median: median(values),
    min: Math.min(...values),
    max: Math.max(...values),
    rounds: values.length,
  }));
}

/** Gives each entrant's figures by name. */
export function compare(platform, workload, { size = workload.size, only = '' } = {}) {
  const names = Object.keys(workload.entrants).filter((name) => name.includes(only));
  return withEntrants(platform, workload, async (start) => {
    const runners = [];
    for (const name of names) {
      const runner = await start(name, size);
      await runner.call('setUp', size);
      await runner.call('warmUp');
      runners.push(runner);
    }
    const figures = await interleave(workload, runners);
    return Object.fromEntries(names.map((name, index) => [name, figures[index]]));
  });
}

/** Our time and memory at a tenth of the size, at the size and at ten times it. */
export function scale(platform, workload) {
  const [ours] = Object.keys(workload.entrants);
  const sizes = SCALES.map((factor) => Math.max(1, Math.round(workload.size * factor)));
  return withEntrants(platform, workload, async (start) => {
    const runners = [];
    const bytes = [];
    for (const size of sizes) {
      const runner = await start(ours, size);
      // A small first run loads and compiles the libraries, so that they do not count as the workload's memory.
      await runner.call('setUp', sizes[0]);
      for (const method of ['round', 'dispose', 'markMemory']) await runner.call(method);
      await runner.call('setUp', size);
      await runner.call('warmUp');
      bytes.push(await runner.call('memorySinceMark'));
      runners.push(runner);
    }
    const figures = await interleave(workload, runners);
    return sizes.map((size, index) => ({ size, value: figures[index].median, bytes: bytes[index] }));
  });
}
