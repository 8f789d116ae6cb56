// Runs a command's steps to the end, so that one failure does not hide the next.
import { ToolError } from '../lib/system.mjs';

/**
 * @param {Record<string, () => unknown>} steps
 * @param {string[]} chosen Names of steps; all of them if it is empty.
 */
export async function runSteps(steps, chosen) {
  const names = Object.keys(steps);
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown) throw new ToolError(`there is no step "${unknown}". Known: ${names.join(', ')}`);

  const summary = [];
  const failed = [];
  for (const name of chosen.length > 0 ? chosen : names) {
    console.log(`\n== ${name}`);
    const start = performance.now();
    try {
      await steps[name]();
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      console.error(`tickloom: ${error.message}`);
      failed.push(name);
    }
    const seconds = Math.round((performance.now() - start) / 1000);
    summary.push(`${failed.includes(name) ? 'FAILED' : 'ok    '} ${name} (${seconds} s)`);
  }
  console.log(`\n${summary.join('\n')}`);
  if (failed.length > 0) throw new ToolError(`failed: ${failed.join(', ')}`);
}
