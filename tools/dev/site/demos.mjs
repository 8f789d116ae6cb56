// Finds the demos, and builds one alone, for tests and thumbnails.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, normalizePath } from 'vite';
import { ToolError } from '../../lib/system.mjs';
import { tickloom } from '../../vite.mjs';
import { readJson } from '../setup.mjs';
import { DEMOS } from './folders.mjs';
import { builtLibrary } from './library.mjs';

/**
 * @typedef {object} Demo
 * @property {string} name Its folder.
 * @property {string} title
 * @property {string} blurb
 * @property {number} order Its place in the gallery.
 */

/** @param {string} [only] The name of the one demo to give. @returns {Demo[]} */
export function listDemos(only) {
  const names = readdirSync(DEMOS).filter((name) => existsSync(join(DEMOS, name, 'demo.json')));
  if (only !== undefined && !names.includes(only))
    throw new ToolError(`there is no demo "${only}". Known: ${names.join(', ')}`);
  return (only ? [only] : names)
    .map((name) => ({ name, order: Number.MAX_SAFE_INTEGER, ...readJson(join(DEMOS, name, 'demo.json')) }))
    .sort((a, b) => a.order - b.order);
}

/** A demo imports one of its C files, and is linked with them all. @param {string} imported */
function cFilesBeside(imported) {
  const names = readdirSync(dirname(imported)).filter((name) => name.endsWith('.c'));
  return names.map((name) => join(dirname(imported), name));
}

/** @param {import('vite').Plugin} library @returns {import('vite').Plugin[]} */
export function demoPlugins(library) {
  const folder = normalizePath(DEMOS);
  // The package's `sideEffects: false` is not true of its demos.
  const transform = (/** @type {string} */ _, /** @type {string} */ id) =>
    id.startsWith(folder) ? { moduleSideEffects: true } : undefined;
  /** The site's pages are first rendered in Node, where no demo runs. @type {import('vite').Plugin['load']} */
  const load = (id, options) =>
    options?.ssr && id.startsWith(folder) && id.endsWith('/main.ts') ? '' : undefined;
  return [library, { name: 'demos', transform, load }, tickloom({ sources: cFilesBeside })];
}

/**
 * Builds a page with nothing but a demo, and gives its path in `folder`. Expects dist/ to be built.
 * @param {string} name
 * @param {string} folder
 */
export async function buildDemo(name, folder) {
  const page = 'shared/alone.html';
  await build({
    configFile: false,
    root: DEMOS,
    logLevel: 'warn',
    define: { 'import.meta.env.DEMO': JSON.stringify(name) },
    plugins: demoPlugins(builtLibrary()),
    build: {
      outDir: folder,
      emptyOutDir: true,
      minify: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: join(DEMOS, page),
        output: { keepNames: true },
        checks: { pluginTimings: false },
      },
    },
  });
  return page;
}
