// `tickloom build --watch`.
import { existsSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from './system.mjs';

/** An editor saves a file in several steps. */
const SETTLING_MS = 50;

/**
 * Builds now, and again whenever an input changes. It never ends.
 * @param {import('./game.mjs').GameBuilder} builder
 * @param {() => Promise<void>} build
 */
export async function buildOnChange(builder, build) {
  /** Folders, since a file that is saved by renaming is lost to its own watcher. */
  const watched = new Set();
  let onChange = () => {};
  function watchNewFolders() {
    for (const folder of builder.folders().filter((path) => !watched.has(path) && existsSync(path))) {
      watched.add(folder);
      watch(folder, (_, name) => {
        if (!name || builder.dependsOn(join(folder, name))) onChange();
      });
    }
  }

  watchNewFolders();
  for (;;) {
    const changed = new Promise((resolve) => (onChange = () => resolve(undefined)));
    try {
      await build();
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      console.error(`tickloom: ${error.message}`);
    }
    watchNewFolders();
    if (watched.size === 0) throw new ToolError('there is nothing to watch');
    console.error('tickloom: watching for changes');
    await changed;
    await sleep(SETTLING_MS);
  }
}
