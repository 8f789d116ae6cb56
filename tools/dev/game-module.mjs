// Game modules for tests and workloads, each built once for its sources.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { GameBuilder } from '../lib/game.mjs';
import { currentStamp, hashFiles } from '../lib/sources.mjs';
import { ROOT, writeWhole } from '../lib/system.mjs';

/**
 * @param {string[]} sources Absolute paths of C files. Their own headers must lie beside them.
 * @param {{ dev?: boolean }} [options] `dev` optimises less, to build sooner.
 * @returns {Promise<string>} The module's path.
 */
export async function cachedGameModule(sources, { dev = false } = {}) {
  const headers = [...new Set(sources.map(dirname))].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.h'))
      .map((name) => join(folder, name)),
  );
  const files = [...sources, ...headers].map((file) => relative(ROOT, file));
  const output = join(ROOT, 'build', 'modules', `${hashFiles(files, [currentStamp(), dev].join())}.wasm`);
  if (!existsSync(output)) {
    const { bytes } = await new GameBuilder({ sources, dev, root: ROOT, keepNames: true }).build();
    writeWhole(output, bytes);
  }
  return output;
}
