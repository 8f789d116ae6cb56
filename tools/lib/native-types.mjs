// Tells TypeScript what a game's module holds.
import { existsSync, readFileSync } from 'node:fs';
import { ToolError, writeWhole } from './system.mjs';

/**
 * Any other name might be that of a source file.
 * @param {string} option
 * @param {string} file
 */
export function requireTypesFile(option, file) {
  if (!/\.d\.[cm]?ts$/.test(file)) throw new ToolError(`${option} must name a .d.ts file, got "${file}"`);
}

/**
 * Writes a .d.ts that types the import of a C file, and limits `native()` to the module's coroutines and jobs.
 * @param {string} file
 * @param {Uint8Array<ArrayBuffer>[]} modules
 */
export function writeNativeTypes(file, modules) {
  const names = modules
    .flatMap((bytes) => WebAssembly.Module.exports(new WebAssembly.Module(bytes)))
    .flatMap(({ name }) => /^native__(.+)/.exec(name)?.[1] ?? []);
  const text = `// Written by tickloom from the game's C. Do not edit.
declare module '*.c' {
  import 'tickloom';
  module 'tickloom' {
    interface Natives {
${[...new Set(names)]
  .sort()
  .map((name) => `      ${name}: true;\n`)
  .join('')}    }
  }
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
`;
  // Writing the same text again would wake whatever watches it.
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeWhole(file, text);
}
