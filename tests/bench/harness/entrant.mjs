// Runs one entrant of one workload. It is bundled with the workload, and has a process or a page to itself.
import { init, memoryInUse } from 'tickloom';
import { exportsOf } from '../../../dist/esm/runtime/module.js';

const ROUND_MS = 300;
const WARM_UP_MS = 300;
/** Only the timed part counts as warming up, so an entrant with a slow reset needs a second limit. */
const LONGEST_WARM_UP_MS = 1200;

/**
 * `host` has `now()` in milliseconds, `readBytes(file)` and `importFile(file)`. In Node it also has `heapInUse()`
 * and `garbageOf(work)`.
 */
export function createEntrant(workloads, host) {
  let setUp, subject;
  let memoryBefore = 0;
  let isCold = true;

  const memory = async () => (await host.heapInUse()) + memoryInUse();

  async function runOnce() {
    await subject.reset?.();
    if (subject.sample) return { value: await subject.sample() };

    const start = host.now();
    const pending = subject.run();
    if (pending instanceof Promise) await pending;
    const value = host.now() - start;
    return { value, result: await subject.result() };
  }

  /** An entrant has been idle while the others ran, so a short run is repeated and its cold first go left out. */
  async function round() {
    const runs = [];
    const deadline = performance.now() + ROUND_MS;
    do runs.push(await runOnce());
    while (!subject.sample && !isCold && performance.now() < deadline);
    const warm = runs.slice(runs.length > 1 ? 1 : 0).sort((a, b) => a.value - b.value);
    return warm[warm.length >> 1];
  }

  async function warmUp() {
    const deadline = performance.now() + LONGEST_WARM_UP_MS;
    let spent = 0;
    isCold = false;
    do spent += (await runOnce()).value;
    while (!subject.sample && spent < WARM_UP_MS && performance.now() < deadline);
  }

  return {
    round,
    warmUp,
    async load({ name, entrant, module, peerC }) {
      const workload = workloads.find((candidate) => candidate.name === name);
      if (module) init({ module: await host.readBytes(module), imports: workload.imports });
      const loadPeerC = async (options) => (await host.importFile(peerC)).default(options);
      setUp = (size) => workload.entrants[entrant]({ size, loadPeerC });
    },
    async setUp(size) {
      subject = await setUp(size);
    },
    async dispose() {
      await subject.dispose?.();
      subject = undefined;
    },
    /** What one run allocates in each heap, and the collections that it causes. */
    async garbage() {
      const { allocation_count: allocationCount } = exportsOf();
      await subject.reset?.();
      const before = allocationCount();
      const garbage = host.garbageOf(() => subject.run());
      return { ...garbage, allocations: allocationCount() - before, result: await subject.result() };
    },
    async markMemory() {
      memoryBefore = await memory();
    },
    async memorySinceMark() {
      return (await memory()) - memoryBefore;
    },
  };
}
