// Compiles the engine, with or without a game's C, into one module.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { finishModule } from './finish.mjs';
import { LIBRARY_FLAGS, RECIPE, hashFiles, listFiles, withHeaders } from './sources.mjs';
import { CACHE, ROOT, onAllCores, run } from './system.mjs';
import { findToolchain } from './toolchain.mjs';

/** @typedef {import('./toolchain.mjs').Toolchain} Toolchain */

/**
 * Objects are named by all that shapes them, so every project on the machine shares them.
 * @param {string} source
 * @param {Toolchain} toolchain
 */
async function libraryObject(source, { emcc, env, version }) {
  const flags = [...LIBRARY_FLAGS];
  if (RECIPE.withoutLto.includes(source)) flags.push(...RECIPE.withoutLtoFlags);
  const key = hashFiles(withHeaders(source), [emcc, version, ...flags].join(' '));
  const object = join(CACHE, 'objects', `${basename(source, '.c')}-${key}.o`);
  if (existsSync(object)) return object;

  mkdirSync(dirname(object), { recursive: true });
  const partial = `${object}.${process.pid}.o`;
  await run(emcc, [...flags, '-c', source, '-o', partial], { cwd: ROOT, env });
  renameSync(partial, object);
  return object;
}

/**
 * @param {object} options
 * @param {string} options.output
 * @param {string[]} [options.sources] A game's C files. With none, the result is the stock module.
 * @param {string[]} [options.flags] More compiler flags for the game's files.
 * @param {boolean} [options.keepNames] Keeps function names, for stack traces and profiles.
 * @returns {Promise<string[]>} The functions that Asyncify instrumented.
 */
export async function buildModule({ output, sources = [], flags = [], keepNames = false }) {
  const isStock = sources.length === 0;
  const toolchain = await findToolchain({ pinned: isStock });
  const { emcc, env, binaryen } = toolchain;
  const folder = mkdtempSync(join(tmpdir(), 'tickloom-'));
  try {
    const gameFlags = [
      ...RECIPE.compile,
      ...RECIPE.stackCheck,
      `-I${join(ROOT, 'src', 'include')}`,
      ...flags,
    ];
    const game = await onAllCores(sources, async (source, index) => {
      const object = join(folder, `${index}-${basename(source)}.o`);
      await run(emcc, [...gameFlags, '-c', source, '-o', object], { env });
      return object;
    });
    const wanted = listFiles('src', /\.c$/).filter((file) => !isStock || !RECIPE.gamesOnly.includes(file));
    const library = await onAllCores(wanted, (source) => libraryObject(source, toolchain));

    const linked = join(folder, 'linked.wasm');
    await run(emcc, [...RECIPE.link, ...library, ...game, '-o', linked], { env });
    mkdirSync(dirname(output), { recursive: true });
    return await finishModule(linked, output, { binaryen, keepNames });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
