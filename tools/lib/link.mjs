// Links object files into a module that the loader takes.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { finishModule } from './finish.mjs';
import { RECIPE } from './sources.mjs';
import { run } from './system.mjs';

/** @typedef {import('./toolchain.mjs').Toolchain} Toolchain */

/**
 * @param {Toolchain} toolchain
 * @param {string[]} flags
 * @param {string[]} objects They go through a file, since Windows limits the length of a command.
 * @param {string} output
 */
export async function runLinker({ emcc, env }, flags, objects, output) {
  const list = `${output}.rsp.utf-8`;
  writeFileSync(list, objects.map((object) => JSON.stringify(object)).join('\n'));
  try {
    await run(emcc, [...flags, `@${list}`, '-o', output], { env, explain: true });
  } finally {
    rmSync(list);
  }
}

/**
 * @param {Toolchain} toolchain
 * @param {string[]} objects
 * @param {string} folder For intermediate files.
 * @param {import('./finish.mjs').Finish} options
 */
export async function linkModule(toolchain, objects, folder, options) {
  const linked = join(folder, 'game.wasm');
  const flags = [...RECIPE.link, ...RECIPE.lto, ...(options.sourceMap ? ['-gsource-map'] : [])];
  await runLinker(toolchain, flags, objects, linked);
  return finishModule(linked, toolchain.binaryen, options);
}
