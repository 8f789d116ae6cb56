// Measures a workload: side by side with its peers, and alone at other sizes.
import assert from 'node:assert/strict';
import { onAllCores } from '../../../tools/lib/system.mjs';
import { buildC } from './workloads.mjs';

const MOST_ROUNDS = 9;
const FEWEST_ROUNDS = 5;
/** Past this, a workload stops as soon as it has the fewest rounds. */
const ROUNDS_BUDGET_MS = 2000;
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
    return { entrant, size, call, close };
  }
  try {
    return await body(start);
  } finally {
    for (const close of opened) await close();
  }
}

export function checkResult(workload, { entrant, size }, result, resultsBySize = new Map()) {
  if (workload.check) return workload.check(result, { size, entrant });

  assert.notEqual(result, undefined, `${entrant} gave no result to check`);
  if (!resultsBySize.has(size)) resultsBySize.set(size, result);
  assert.deepEqual(result, resultsBySize.get(size), `${entrant} gave a different result`);
}

/** One round's figure, once its result has passed: milliseconds for each step, or the entrant's own sample. */
export async function checkedRound(workload, runner, resultsBySize) {
  const { value, result } = await runner.call('round');
  assert.ok(Number.isFinite(value), `${runner.entrant} measured ${value}`);
  if (workload.unit) return value;

  checkResult(workload, runner, result, resultsBySize);
  return value / countPerRun(workload, runner.size);
}

export function entrantsOf(workload, only = '') {
  return Object.keys(workload.entrants).filter((name) => name.includes(only));
}

async function warmRunner(start, entrant, size) {
  const runner = await start(entrant, size);
  await runner.call('setUp', size);
  await runner.call('warmUp');
  return runner;
}

/** Takes each round in a new process or page. */
function coldRunner(start, entrant, size) {
  async function call(method) {
    const runner = await start(entrant, size);
    await runner.call('setUp', size);
    return runner.call(method).finally(runner.close);
  }
  return { entrant, size, call };
}

/** Each round runs every entrant once, and starts with a different one. */
async function interleave(workload, runners, fewestRounds = FEWEST_ROUNDS) {
  const samples = runners.map(() => []);
  const resultsBySize = new Map();
  const deadline = performance.now() + ROUNDS_BUDGET_MS;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (round >= fewestRounds && performance.now() > deadline) break;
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
export function compare(platform, workload, { size = workload.size, only } = {}) {
  const names = entrantsOf(workload, only);
  return withEntrants(platform, workload, async (start) => {
    // Nothing is timed yet, so entrants may get ready side by side.
    const prepare = workload.cold ? coldRunner : warmRunner;
    const runners = await onAllCores(names, (name) => prepare(start, name, size));
    const figures = await interleave(workload, runners);
    return Object.fromEntries(names.map((name, index) => [name, figures[index]]));
  });
}

/** Our time and memory at a tenth of the size, at the size and at ten times it. */
export function scale(platform, workload) {
  const [ours] = Object.keys(workload.entrants);
  const sizes = SCALES.map((factor) => Math.max(1, Math.round(workload.size * factor)));
  return withEntrants(platform, workload, async (start) => {
    const runners = await onAllCores(sizes, async (size) => {
      const runner = await start(ours, size);
      // A small first run loads and compiles the libraries, so that they do not count as the workload's memory.
      await runner.call('setUp', sizes[0]);
      for (const method of ['round', 'dispose', 'markMemory']) await runner.call(method);
      await runner.call('setUp', size);
      await runner.call('warmUp');
      return { ...runner, bytes: await runner.call('memorySinceMark') };
    });
    // A run at ten times the size can take many seconds, and is then steady enough alone.
    const figures = await interleave(workload, runners, 1);
    return runners.map(({ size, bytes }, index) => ({ size, value: figures[index].median, bytes }));
  });
}

/** For each entrant: bytes of JavaScript heap a step, and the wasm allocations and collections of a whole run. */
export function countGarbage(platform, workload, { size = workload.size, only } = {}) {
  return withEntrants(platform, workload, async (start) => {
    const figures = {};
    for (const name of entrantsOf(workload, only)) {
      const runner = await warmRunner(start, name, size);
      const runs = [];
      while (runs.length < FEWEST_ROUNDS) runs.push(await runner.call('garbage'));
      for (const { result } of runs) checkResult(workload, runner, result);

      const middle = (field) => median(runs.map((run) => run[field]));
      const bytes = middle('bytes') / countPerRun(workload, size);
      figures[name] = { bytes, allocations: middle('allocations'), collections: middle('collections') };
    }
    return figures;
  });
}
