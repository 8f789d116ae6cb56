// Paths and child processes, for the other tools.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @type {string} */
export const VERSION = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version;

/** Holds the toolchain and compiled library objects. Safe to delete. */
export const CACHE =
  process.env.TICKLOOM_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(homedir(), '.cache'), 'tickloom');

/** A failure whose message says it all, so that no stack trace is printed. */
export class ToolError extends Error {}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function findOnPath(name) {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.bat`, `${name}.cmd`] : [name];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => names.map((file) => join(folder, file)))
    .find((path) => existsSync(path));
}

/**
 * Runs a program to its end. Its output passes through, or with `capture` is returned.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv, capture?: boolean }} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, { cwd, env, capture = false } = {}) {
  // Node starts a Windows batch file only through the shell, which needs quotes.
  const shell = /\.(bat|cmd)$/.test(program);
  const quote = (/** @type {string} */ word) => (shell ? `"${word}"` : word);
  return new Promise((resolve, reject) => {
    const child = spawn(quote(program), args.map(quote), {
      cwd,
      env: { ...process.env, ...env },
      shell,
      stdio: ['ignore', capture ? 'pipe' : 'inherit', 'inherit'],
    });
    let output = '';
    child.stdout?.on('data', (chunk) => (output += String(chunk)));
    child.on('error', (error) => reject(new ToolError(`cannot run ${program}: ${error.message}`)));
    child.on('close', (code, signal) => {
      if (code === 0) resolve(output);
      else reject(new ToolError(`${program} failed with ${signal ?? `exit code ${String(code)}`}`));
    });
  });
}

/**
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item, index: number) => Promise<Result>} work
 */
export async function onAllCores(items, work) {
  /** @type {Result[]} */
  const results = [];
  const queue = items.entries();
  async function worker() {
    for (const [index, item] of queue) results[index] = await work(item, index);
  }
  // After a failure, the caller may clean up what the other workers are still using.
  const workers = Array.from({ length: availableParallelism() }, worker);
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return results;
}

/**
 * @template {NonNullable<import('node:util').ParseArgsConfig['options']>} Options
 * @param {string} usage Shown after a mistake.
 * @param {Options} options
 */
export function parseCommandLine(usage, options) {
  try {
    return parseArgs({ allowPositionals: true, options });
  } catch (error) {
    throw new ToolError(`${/** @type {Error} */ (error).message}\n\n${usage}`);
  }
}

/**
 * Runs a command's body, and turns a ToolError into one line and a failing exit code.
 * @param {() => Promise<void>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    console.error(`tickloom: ${error.message}`);
    process.exitCode = 1;
  }
}
