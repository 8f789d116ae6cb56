import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { cachedGameModule } from '../../../tools/dev/game-module.mjs';

/** Builds the C files at these URLs as `tickloom build` does, and gives the bytes for `init({ module })`. */
export async function buildGameModule(...sources) {
  return readFile(await cachedGameModule(sources.map((source) => fileURLToPath(source))));
}
