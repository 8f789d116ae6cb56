// The module that ships inside the package.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildModule } from '../lib/compile.mjs';
import { currentStamp, stampOf } from '../lib/sources.mjs';
import { ROOT } from '../lib/system.mjs';

export const COMMITTED_MODULE = join(ROOT, 'prebuilt', 'tickloom.wasm');
export const FRESH_MODULE = join(ROOT, 'build', 'tickloom.wasm');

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
