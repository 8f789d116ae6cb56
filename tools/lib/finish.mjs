// Turns a linked module into one that the loader takes: stack checks, Asyncify, optimisation and the stamp.
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stampSection } from './sources.mjs';
import { run } from './system.mjs';

/** Exports of Emscripten's runtime and Binaryen's passes that the loader never calls. */
const UNUSED_EXPORT = /^(_?emscripten_|__|asyncify_)/;

/**
 * @param {string} linked
 * @param {string} output
 * @param {{ binaryen: string, keepNames?: boolean }} options
 * @returns {Promise<string[]>} The functions that Asyncify instrumented.
 */
export async function finishModule(linked, output, { binaryen, keepNames = false }) {
  const module = `${linked}.work`;
  /** @type {(tool: string, ...args: string[]) => Promise<string>} */
  const pass = (tool, ...args) =>
    run(join(binaryen, tool), [module, ...args, '-o', module], { capture: true });
  copyFileSync(linked, module);
  try {
    // Binaryen 121 mistypes the handler's call, and reading the module back in repairs that.
    await pass(
      'wasm-opt',
      '-g',
      '--stack-check',
      '--pass-arg=stack-check-handler@stack_overflow',
      '--roundtrip',
    );
    // The pass exports __set_stack_limits. Merged under the name "self", the module imports it from itself.
    await pass('wasm-merge', 'self', '-g');
    const log = await pass(
      'wasm-opt',
      '-g',
      '--asyncify',
      '--pass-arg=asyncify-ignore-imports',
      '--pass-arg=asyncify-verbose',
    );
    await dropUnusedExports(module, UNUSED_EXPORT, binaryen, ['-g']);
    const names = keepNames ? ['-g'] : ['--strip-debug', '--strip-target-features'];
    // V8 compiles a few huge functions worse than many small ones, and profiles of them say nothing.
    const inlining = '--one-caller-inline-max-function-size=100';
    await pass('wasm-opt', '-O3', inlining, '--low-memory-unused', '--strip-producers', ...names);
    writeFileSync(output, Buffer.concat([await readFile(module), stampSection()]));
    return [...new Set(log.match(/(?<=\[asyncify\] )\S+(?= can change the state)/g))];
  } finally {
    rmSync(module, { force: true });
  }
}

/**
 * Takes exports out of a module, with all that only they reach.
 * @param {string} file
 * @param {RegExp} unused
 * @param {string} binaryen
 * @param {string[]} options For wasm-metadce.
 */
async function dropUnusedExports(file, unused, binaryen, options) {
  const graph = WebAssembly.Module.exports(await WebAssembly.compile(await readFile(file)))
    .filter(({ name }) => !unused.test(name))
    .map(({ name }) => ({ name: `export ${name}`, export: name, root: true }));
  const roots = `${file}.roots`;
  writeFileSync(roots, JSON.stringify(graph));
  try {
    const args = [file, ...options, '--graph-file', roots, '-o', file];
    await run(join(binaryen, 'wasm-metadce'), args, { capture: true });
  } finally {
    rmSync(roots);
  }
}
