// What the package adds to a game's download.
import { gzipSync } from 'node:zlib';
import { ROOT } from '../lib/system.mjs';
import { bundleGame } from './game-bundle.mjs';

/** In gzipped bytes, for all entries together. It stands just above their size, so that growth is a decision. */
export const SIZE_CEILING = 355 * 1024;

export const ALL_ENTRIES = 'The same with `tickloom/phaser` and `tickloom/rot`';

/** Games that import more or less of the package. */
export const IMPORTS = {
  'All of the `tickloom` entry': `export * from 'tickloom';`,
  [ALL_ENTRIES]: `export * from 'tickloom'; export * as phaser from 'tickloom/phaser'; export * as rot from 'tickloom/rot';`,
  '`install` for Phaser': `export { install } from 'tickloom/phaser';`,
  '`tickloom/rot`': `export * from 'tickloom/rot';`,
  '`World` alone': `export { World } from 'tickloom';`,
  'Coroutines alone': `export { CoroutinesManager, WaitForSeconds, WaitUntil, all, race, native } from 'tickloom';`,
};

/**
 * Bundles and minifies a game. Gives the bundle, its gzipped size, and the files that left code in it.
 * @param {string} contents
 */
export async function weigh(contents) {
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles = [], metafile } = await bundleGame({
    stdin,
    minify: true,
    write: false,
    metafile: true,
  });
  const [{ inputs }] = Object.values(metafile?.outputs ?? {});
  return {
    bundle: outputFiles[0].contents,
    bytes: gzipSync(outputFiles[0].contents, { level: 9 }).length,
    files: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  };
}
