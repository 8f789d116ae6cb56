import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FRAME_MS, largestThatFits } from '../../bench/harness/capacity.mjs';
import { judge } from '../../bench/harness/figures.mjs';
import { compare } from '../../bench/harness/measure.mjs';
import { listWorkloads } from '../../bench/harness/workloads.mjs';

const medians = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, median]) => [name, { median }]));

/** A platform whose entrants give these rounds, and which logs whose turn it was. */
function scripted(rounds, turns = []) {
  function open() {
    let name;
    async function call(method, argument) {
      if (method === 'load') name = argument.entrant;
      if (method !== 'round') return undefined;
      turns.push(name);
      return rounds[name](turns.filter((turn) => turn === name).length);
    }
    return { call, close() {} };
  }
  return { open };
}

test('a target is judged against the fastest of its peers, in its own direction', () => {
  const workload = {
    entrants: { ours: null, slow: null, quick: null },
    targets: [
      { against: ['slow', 'quick'], faster: [5, 10] },
      { against: 'slow', faster: [5, 10] },
      { against: 'quick', timeAtMost: [0.1, 0.05] },
      { against: 'quick', throughput: [85, 97] },
      { atMost: [3, 1] },
    ],
  };
  const verdicts = judge(workload, medians({ ours: 2, slow: 40, quick: 12 }));
  assert.deepEqual(
    verdicts.map(({ peer, text, met }) => [peer, text, met]),
    [
      ['quick', '6× as fast', 'reach'],
      ['slow', '20× as fast', 'aim'],
      ['quick', '0.167× its time', 'neither'],
      ['quick', '600% of its throughput', 'aim'],
      [undefined, '2 ms', 'reach'],
    ],
  );
});

test('entrants take turns, and the median of their time for each step counts', async () => {
  const turns = [];
  const rounds = {
    a: (n) => ({ value: n === 2 ? 900 : 10, result: 7 }),
    b: (n) => ({ value: 10 * n, result: 7 }),
  };
  const figures = await compare(scripted(rounds, turns), { entrants: rounds, per: [10, 'step'] });

  assert.deepEqual(turns.slice(0, 4), ['a', 'b', 'b', 'a']);
  assert.deepEqual([figures.a.median, figures.a.max, figures.b.median], [1, 90, 5]);
});

test('an entrant that does less, or shows nothing, is refused', async () => {
  const honest = () => ({ value: 1, result: 7 });
  const lazy = { honest, lazy: (n) => ({ value: 1, result: n === 3 ? 6 : 7 }) };
  await assert.rejects(compare(scripted(lazy), { entrants: lazy }), /lazy gave a different result/);
  const silent = { silent: () => ({ value: 1 }) };
  await assert.rejects(compare(scripted(silent), { entrants: silent }), /silent gave no result/);
});

test('the capacity search ends on a size that fits, close to the largest', async () => {
  const costs = [(n) => n / 20_000, (n) => n / 100, (n) => (n * n) / 1e5, (n) => 10 + n / 3000];
  for (const cost of costs) {
    const { size } = await largestThatFits(async (n) => cost(n), 5000);
    assert.ok(cost(size) <= FRAME_MS && cost(size) > 0.75 * FRAME_MS, `${cost}: ${size}`);
  }
  assert.equal((await largestThatFits(async () => 1, 5000, 1e6)).size, 1e6);
  assert.equal((await largestThatFits(async () => 100, 5000)).size, 0);
});

test('every workload loads, has a name of its own, and aims at its own entrants', async () => {
  const workloads = await listWorkloads();
  assert.equal(new Set(workloads.map(({ name }) => name)).size, workloads.length);
  for (const workload of workloads) {
    const figures = medians(Object.fromEntries(Object.keys(workload.entrants).map((name) => [name, 1])));
    assert.equal(judge(workload, figures).length, workload.targets?.length ?? 0, workload.name);
  }
});
