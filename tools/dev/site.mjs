// Builds the gallery of demos as static files.
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../lib/sources.mjs';
import { ROOT, ToolError } from '../lib/system.mjs';
import { bundleGame } from './game-bundle.mjs';
import { cachedGameModule } from './game-module.mjs';
import { readJson } from './setup.mjs';
import { demoPage, galleryPage } from './site-pages.mjs';

export const DEMOS = join(ROOT, 'web', 'demos');

/**
 * @typedef {object} Demo
 * @property {string} name Its folder.
 * @property {string} title
 * @property {string} blurb
 * @property {number} order Its place in the gallery.
 * @property {boolean} hasStyle
 * @property {boolean} hasThumbnail
 * @property {{ name: string, text: string }[]} sources
 */

/** @param {string} name @returns {Demo} */
function readDemo(name) {
  const folder = join(DEMOS, name);
  const files = listFiles(`web/demos/${name}`, /\.(ts|c|h)$/).map((file) =>
    file.split('/').slice(3).join('/'),
  );
  return {
    name,
    order: Number.MAX_SAFE_INTEGER,
    ...readJson(join(folder, 'demo.json')),
    hasStyle: existsSync(join(folder, 'style.css')),
    hasThumbnail: existsSync(join(folder, 'thumbnail.jpg')),
    sources: [...new Set(['main.ts', ...files])].map((file) => ({
      name: file,
      text: readFileSync(join(folder, file), 'utf8'),
    })),
  };
}

export function listDemos() {
  return readdirSync(DEMOS)
    .filter((name) => existsSync(join(DEMOS, name, 'demo.json')))
    .map(readDemo)
    .sort((a, b) => a.order - b.order);
}

/**
 * @param {Demo} demo
 * @param {Demo[]} all
 * @param {string} site
 */
async function writeDemo(demo, all, site) {
  const [from, to] = [join(DEMOS, demo.name), join(site, demo.name)];
  mkdirSync(to, { recursive: true });
  writeFileSync(join(to, 'index.html'), demoPage(demo, all));
  if (demo.hasStyle) copyFileSync(join(from, 'style.css'), join(to, 'style.css'));
  if (demo.hasThumbnail) copyFileSync(join(from, 'thumbnail.jpg'), join(to, 'thumbnail.jpg'));

  const sources = demo.sources.filter(({ name }) => name.endsWith('.c')).map(({ name }) => join(from, name));
  if (sources.length > 0) copyFileSync(await cachedGameModule(sources), join(to, 'game.wasm'));
}

/**
 * Gives the demos that it built. Expects dist/ to be built.
 * @param {string} site The folder to fill.
 * @param {{ only?: string, minify?: boolean }} [options] `only` names one demo.
 */
export async function buildSite(site, { only, minify = false } = {}) {
  const all = listDemos();
  const demos = all.filter(({ name }) => only === undefined || name === only);
  if (only !== undefined && demos.length === 0) {
    throw new ToolError(`there is no demo "${only}". Known: ${all.map(({ name }) => name).join(', ')}`);
  }
  await bundleGame({
    entryPoints: [
      join(DEMOS, 'shared', 'site.css'),
      ...demos.map(({ name }) => join(DEMOS, name, 'main.ts')),
    ],
    outbase: DEMOS,
    outdir: site,
    splitting: true,
    chunkNames: 'shared/[hash]',
    // inspect() shows generators by name.
    minifyWhitespace: minify,
    minifySyntax: minify,
  });
  for (const demo of demos) await writeDemo(demo, demos, site);
  writeFileSync(join(site, 'index.html'), galleryPage(demos));
  return demos;
}
