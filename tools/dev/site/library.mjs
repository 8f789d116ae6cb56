// Vite plug-ins that tell a demo's `import 'tickloom'` where the package is.
import { join } from 'node:path';
import { normalizePath } from 'vite';
import { ROOT } from '../../lib/system.mjs';
import { refreshBindings } from '../bindings/index.mjs';
import { currentModule, inlinedSource } from '../stock-module.mjs';

const ENTRY = /^tickloom(\/phaser|\/rot)?$/;
const INLINED = '\0tickloom-inlined';
const ENGINE = normalizePath(join(ROOT, 'src'));

/** @type {(id: string, folder: string, index: string) => string | undefined} */
const entryIn = (id, folder, index) =>
  ENTRY.test(id) ? normalizePath(join(ROOT, folder, id.slice('tickloom'.length), index)) : undefined;

/** What a game would install. Expects dist/ to be built. @returns {import('vite').Plugin} */
export function builtLibrary() {
  return { name: 'built-library', enforce: 'pre', resolveId: (id) => entryIn(id, 'dist/esm', 'index.js') };
}

/** The sources, so that saving the library's TypeScript or C reloads the page too. @returns {import('vite').Plugin} */
export function liveLibrary() {
  return {
    name: 'live-library',
    enforce: 'pre',
    resolveId: (id) => (id === './inlined.js' ? INLINED : entryIn(id, 'web', 'index.ts')),
    async load(id) {
      if (id.endsWith('/bindings/generated.ts')) await refreshBindings();
      return id === INLINED ? inlinedSource(await currentModule()) : undefined;
    },
    configureServer({ watcher, moduleGraph, ws }) {
      watcher.add(ENGINE).on('all', (event, file) => {
        if (!normalizePath(file).startsWith(`${ENGINE}/`) || !/\.[ch]$/.test(file)) return;
        moduleGraph.invalidateAll();
        ws.send({ type: 'full-reload' });
      });
    },
  };
}
