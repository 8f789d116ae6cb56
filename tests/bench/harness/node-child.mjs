// The process of one entrant. Its arguments are the workload's bundle and the clock to use.
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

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
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const now = clock === 'cpu' ? cpuTime : () => performance.now();
const { createEntrant, workloads } = await importFile(bundle);
const entrant = createEntrant(workloads, { now, readBytes: readFile, importFile, heapInUse });

process.on('disconnect', () => process.exit());
process.on('message', async ({ method, argument }) => {
  try {
    process.send({ value: await entrant[method](argument) });
  } catch (error) {
    process.send({ error: error?.stack ?? String(error) });
  }
});
process.send({});
