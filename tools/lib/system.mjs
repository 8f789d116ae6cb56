// Paths, files and child processes, for the other tools.
import { spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism, homedir, tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @type {string} */
export const VERSION = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version;

/** Holds the toolchain and compiled library objects. Safe to delete. */
export const CACHE = resolve(
  process.env.TICKLOOM_CACHE ||
    join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache'), 'tickloom'),
);

/** A failure whose message says it all, so that no stack trace is printed. */
export class ToolError extends Error {}

/**
 * The program of this name in a folder.
 * @param {string} folder
 * @param {string} name
 */
export function findIn(folder, name) {
  const endings = process.platform === 'win32' ? ['.exe', '.bat', '.cmd'] : [''];
  return endings.map((ending) => resolve(folder, name + ending)).find((path) => existsSync(path));
}

/** @param {string} name */
export function findOnPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => findIn(folder, name)).find(Boolean);
}

/**
 * Runs a program to its end. Its output passes through, or with `capture` is returned. With `explain`, what it
 * complains of becomes the message of its failure.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv, capture?: boolean, explain?: boolean }} [options]
 * @returns {Promise<string>}
 */
export async function run(program, args, { cwd, env, capture = false, explain = false } = {}) {
  // Node refuses to start a Windows batch file, whose arguments need escaping for cmd.
  const start = /\.(bat|cmd)$/i.test(program) ? (await import('cross-spawn')).default : spawn;
  return new Promise((succeed, fail) => {
    const child = start(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', capture ? 'pipe' : 'inherit', explain ? 'pipe' : 'inherit'],
    });
    let [output, complaints] = ['', ''];
    child.stdout?.setEncoding('utf8').on('data', (chunk) => (output += chunk));
    child.stderr?.setEncoding('utf8').on('data', (chunk) => (complaints += chunk));
    child.on('error', (error) => fail(new ToolError(`cannot run ${program}: ${error.message}`)));
    child.on('close', (code, signal) => {
      if (code === 0) {
        if (complaints) console.error(complaints.trimEnd());
        return succeed(output);
      }
      // emcc ends by quoting the whole command that it ran.
      const explanation = complaints.replace(/^emcc: error: '.*' failed \(returned \d+\)\s*$/m, '').trim();
      fail(new ToolError(explanation || `${program} failed with ${signal ?? `exit code ${String(code)}`}`));
    });
  });
}

/**
 * Writes a file so that nothing ever reads half of it.
 * @param {string} file
 * @param {string | Uint8Array} content
 */
export function writeWhole(file, content) {
  const partial = `${file}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(partial, content);
    renameSync(partial, file);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw new ToolError(`cannot write ${file}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @template Result
 * @param {(folder: string) => Promise<Result>} work
 */
export async function inTemporaryFolder(work) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tickloom-')));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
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
