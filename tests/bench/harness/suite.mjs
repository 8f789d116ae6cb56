// Runs the chosen parts of the benchmark on the chosen workloads.
import { ToolError } from '../../../tools/lib/system.mjs';
import { compare, scale } from './measure.mjs';
import { chromiumPlatform, nodePlatform } from './platforms.mjs';
import { printComparison, printScaling } from './print.mjs';
import { listWorkloads } from './workloads.mjs';

async function runComparison(platform, workload, options) {
  const figures = await compare(platform, workload, options);
  printComparison(workload, platform.name, figures, options.size);
  return figures;
}

async function runScaling(platform, workload) {
  const points = await scale(platform, workload);
  printScaling(workload, points);
  return points;
}

const runsIn = (name) => (workload) => workload.platforms?.includes(name) ?? true;
const scales = (workload) => workload.size !== undefined && workload.scales !== false;

const PARTS = {
  node: { start: nodePlatform, takes: runsIn('node'), run: runComparison },
  chromium: { start: chromiumPlatform, takes: runsIn('chromium'), run: runComparison },
  scaling: { start: nodePlatform, takes: scales, run: runScaling },
};

function choose(all, filters) {
  const chosen = all.filter(
    ({ name }) => filters.length === 0 || filters.some((word) => name.includes(word)),
  );
  if (chosen.length > 0) return chosen;
  throw new ToolError(`no workload matches. Known: ${all.map(({ name }) => name).join(', ')}`);
}

export async function runSuite(filters, flags) {
  const options = { ...flags, size: flags.size === undefined ? undefined : Number(flags.size) };
  if (options.size !== undefined && !(Number.isInteger(options.size) && options.size > 0)) {
    throw new ToolError(`--size must be a whole number above 0, got ${flags.size}`);
  }
  const workloads = choose(await listWorkloads(), filters);
  const named = Object.keys(PARTS).filter((part) => flags[part]);
  const failures = [];
  for (const part of named.length > 0 ? named : Object.keys(PARTS)) {
    const { start, takes, run } = PARTS[part];
    const platform = await start(options);
    for (const workload of workloads.filter(takes)) {
      try {
        await run(platform, workload, options);
      } catch (error) {
        console.error(`\n${workload.name} (${part}) failed: ${error.message}`);
        failures.push(`${workload.name} (${part})`);
      }
    }
    await platform.close();
  }
  if (failures.length > 0) throw new ToolError(`failed: ${failures.join(', ')}`);
}
