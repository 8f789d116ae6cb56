// Runs the chosen parts of the benchmark on the chosen workloads.
import { brotliCompressSync } from 'node:zlib';
import { IMPORTS, weigh } from '../../../tools/dev/size.mjs';
import { ToolError } from '../../../tools/lib/system.mjs';
import { writeReport } from '../report/page.mjs';
import { findCapacity } from './capacity.mjs';
import { compare, countGarbage, scale } from './measure.mjs';
import { chromiumPlatform, nodePlatform } from './platforms.mjs';
import { printCapacity, printComparison, printGarbage, printScaling, printSizes } from './print.mjs';
import { readResults, saveResults } from './results.mjs';
import { listWorkloads } from './workloads.mjs';

const runsIn = (name) => (workload) => !workload.part && (workload.platforms?.includes(name) ?? true);
const scales = ({ part, unit, size, scales = true }) => scales && !part && !unit && size !== undefined;
const belongsTo = (part) => (workload) => workload.part === part;

const secondsSince = (start) => Math.round((performance.now() - start) / 1000);

const PARTS = {
  node: { takes: runsIn('node'), measure: compare, print: printComparison },
  chromium: { takes: runsIn('chromium'), measure: compare, print: printComparison, start: chromiumPlatform },
  scaling: { takes: scales, measure: scale, print: printScaling },
  capacity: { takes: belongsTo('capacity'), measure: findCapacity, print: printCapacity },
  garbage: { takes: belongsTo('garbage'), measure: countGarbage, print: printGarbage },
};

function choose(all, filters) {
  const chosen = all.filter(
    ({ name }) => filters.length === 0 || filters.some((word) => name.includes(word)),
  );
  if (chosen.length > 0) return chosen;
  throw new ToolError(`no workload matches. Known: ${all.map(({ name }) => name).join(', ')}`);
}

function checkedOptions(flags) {
  const size = flags.size === undefined ? undefined : Number(flags.size);
  if (size !== undefined && !(Number.isInteger(size) && size > 0)) {
    throw new ToolError(`--size must be a whole number above 0, got ${flags.size}`);
  }
  const unusual = ['size', 'only', 'cpu', 'profile'].find((name) => flags[name]);
  if (flags.save && unusual) throw new ToolError(`figures taken with --${unusual} cannot be saved`);
  return { ...flags, size };
}

/** Gives the figures by workload. One that failed has none, and is added to `failures`. */
async function runPart(part, workloads, options, failures) {
  const { measure, print, start = nodePlatform } = PARTS[part];
  const platform = await start(options);
  const began = performance.now();
  const rows = {};
  for (const workload of workloads) {
    try {
      const rowBegan = performance.now();
      rows[workload.name] = await measure(platform, workload, options);
      print(workload, rows[workload.name], { part, size: options.size });
      console.log(`  (measured in ${secondsSince(rowBegan)} s)`);
    } catch (error) {
      console.error(`\n${workload.name} (${part}) failed: ${error.message}`);
      failures.push(`${workload.name} (${part})`);
      rows[workload.name] = undefined;
    }
  }
  await platform.close();
  console.log(`\nThe ${part} part took ${secondsSince(began)} s.`);
  return { engine: platform.version, rows };
}

async function weighAll() {
  const sizes = {};
  for (const [name, game] of Object.entries(IMPORTS)) {
    const { bytes, bundle } = await weigh(game);
    sizes[name] = { gzip: bytes, brotli: brotliCompressSync(bundle).length };
  }
  printSizes(sizes);
  return sizes;
}

export async function runSuite(filters, flags) {
  const options = checkedOptions(flags);
  const all = await listWorkloads();
  const chosen = choose(all, filters);
  const named = Object.keys(PARTS).filter((part) => flags[part]);
  const parts = named.length > 0 || flags.report ? named : Object.keys(PARTS);

  const failures = [];
  for (const part of parts) {
    const workloads = chosen.filter(PARTS[part].takes);
    if (workloads.length === 0) continue;
    const measured = await runPart(part, workloads, options, failures);
    if (flags.save) saveResults(part, measured, all);
  }
  const writes = flags.save || flags.report;
  const sizes = writes || filters.length + named.length === 0 ? await weighAll() : undefined;
  if (writes) await writeReport(all, readResults(), sizes);
  if (failures.length > 0) throw new ToolError(`failed: ${failures.join(', ')}`);
}
