// The process of one entrant. Its arguments are the workload's bundle and the clock to use.
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { GCProfiler, getHeapSpaceStatistics } from 'node:v8';

const [bundle, clock] = process.argv.slice(2);
const importFile = (file) => import(pathToFileURL(file));

function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function heapInUse() {
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc();
    await setImmediate();
  }
  const data = getHeapSpaceStatistics().filter(({ space_name: name }) => !name.startsWith('code'));
  return data.reduce((sum, space) => sum + space.space_used_size, process.memoryUsage().arrayBuffers);
}

/** New objects start in the young spaces. The others grow in lumps, as the compiler works. */
function youngBytes(spaces) {
  const young = spaces.filter((space) => (space.spaceName ?? space.space_name).startsWith('new_'));
  return young.reduce((sum, space) => sum + (space.spaceUsedSize ?? space.space_used_size), 0);
}

function allocationsOf(work) {
  globalThis.gc();
  const profiler = new GCProfiler();
  profiler.start();
  const before = youngBytes(getHeapSpaceStatistics());
  work();
  const after = youngBytes(getHeapSpaceStatistics());
  const { statistics } = profiler.stop();
  const freed = statistics.map(
    ({ beforeGC, afterGC }) =>
      youngBytes(beforeGC.heapSpaceStatistics) - youngBytes(afterGC.heapSpaceStatistics),
  );
  return { bytes: freed.reduce((sum, bytes) => sum + bytes, after - before), collections: statistics.length };
}

/** Reading the heap's size allocates too, so that much is taken off. */
function garbageOf(work) {
  const overhead = allocationsOf(() => {}).bytes;
  const { bytes, collections } = allocationsOf(work);
  return { bytes: Math.max(0, bytes - overhead), collections };
}

const now = clock === 'cpu' ? cpuTime : () => performance.now();
const { createEntrant, workloads } = await importFile(bundle);
const entrant = createEntrant(workloads, { now, readBytes: readFile, importFile, heapInUse, garbageOf });

process.on('disconnect', () => process.exit());
process.on('message', async ({ method, argument }) => {
  try {
    process.send({ value: await entrant[method](argument) });
  } catch (error) {
    process.send({ error: error?.stack ?? String(error) });
  }
});
process.send({});
