// The module that ships inside the package.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stockLibrary } from '../lib/library.mjs';
import { linkModule } from '../lib/link.mjs';
import { stampOf } from '../lib/sections.mjs';
import { currentStamp } from '../lib/sources.mjs';
import { ROOT, inTemporaryFolder, writeWhole } from '../lib/system.mjs';
import { findToolchain } from '../lib/toolchain.mjs';

export const COMMITTED_MODULE = join(ROOT, 'prebuilt', 'tickloom.wasm');
export const FRESH_MODULE = join(ROOT, 'build', 'tickloom.wasm');

/**
 * @param {{ output: string, keepNames?: boolean }} options
 * @returns {Promise<string[]>} The functions that Asyncify instrumented.
 */
export async function buildModule({ output, keepNames }) {
  const toolchain = await findToolchain({ pinned: true });
  const objects = await stockLibrary(toolchain);
  const { bytes, instrumented } = await inTemporaryFolder((folder) =>
    linkModule(toolchain, objects, folder, { keepNames }),
  );
  writeWhole(output, bytes);
  return instrumented;
}

/** @param {string} file */
export function isCurrent(file) {
  return existsSync(file) && stampOf(readFileSync(file)) === currentStamp();
}

/** Gives the committed module, which needs no compiler, unless the C has changed since. */
export async function currentModule() {
  if (isCurrent(COMMITTED_MODULE)) return COMMITTED_MODULE;
  if (!isCurrent(FRESH_MODULE)) await buildModule({ output: FRESH_MODULE });
  return FRESH_MODULE;
}

/** The same module with its C function names, for profiles. */
export async function moduleWithNames() {
  const output = FRESH_MODULE.replace(/wasm$/, 'names.wasm');
  if (!isCurrent(output)) await buildModule({ output, keepNames: true });
  return output;
}

/** The text of runtime/inlined.js. @param {string} module */
export function inlinedSource(module) {
  const bytes = readFileSync(module);
  return `export const STAMP = '${stampOf(bytes)}';\nexport const MODULE = '${bytes.toString('base64')}';\n`;
}
