// The gallery of demos and the API reference: served by Vite while one works, or built as static files.
import { mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, createServer, normalizePath } from 'vite';
import { ROOT, run } from '../../lib/system.mjs';
import { tickloom } from '../../vite.mjs';
import { DEMOS, listDemos } from './demos.mjs';
import { builtLibrary, liveLibrary } from './library.mjs';
import { demoPage, galleryPage } from './pages.mjs';

/** Files that are served as they are. */
export const PUBLIC = join(ROOT, 'build', 'public');

/** Each page's HTML, by its path in the site. @param {string} [only] */
function listPages(only) {
  const demos = listDemos(only);
  return new Map([
    ['/index.html', () => galleryPage(demos)],
    ...demos.map((demo) => /** @type {const} */ ([`/${demo.name}/index.html`, () => demoPage(demo, demos)])),
  ]);
}

/** The pages are written from each demo.json, and are no files. @param {string} [only] @returns {import('vite').Plugin} */
function pages(only) {
  const root = normalizePath(DEMOS);
  const pageAt = (/** @type {string} */ id) =>
    id.endsWith('.html') ? listPages(only).get(id.slice(root.length)) : undefined;
  return {
    name: 'pages',
    config: () => ({
      build: { rolldownOptions: { input: [...listPages(only).keys()].map((path) => root + path) } },
    }),
    resolveId: (id) => pageAt(id) && id,
    load: (id) => pageAt(id)?.(),
    // The package's `sideEffects: false` is not true of its demos.
    transform: (_, id) => (id.startsWith(root) ? { moduleSideEffects: true } : undefined),
    configureServer(server) {
      server.middlewares.use(({ url = '/' }, response, next) => {
        const path = url.replace(/\?.*/, '').replace(/\/$/, '/index.html');
        const page = pageAt(root + path);
        if (!page) return next();
        server
          .transformIndexHtml(path, page())
          .then((html) => response.setHeader('content-type', 'text/html').end(html), next);
      });
    },
  };
}

/** A demo imports one of its C files, and is linked with them all. @param {string} imported */
function cFilesBeside(imported) {
  const names = readdirSync(dirname(imported)).filter((name) => name.endsWith('.c'));
  return names.map((name) => join(dirname(imported), name));
}

/**
 * @param {import('vite').Plugin} library
 * @param {string} [only]
 * @returns {import('vite').InlineConfig}
 */
const configFor = (library, only) => ({
  configFile: false,
  root: DEMOS,
  appType: 'mpa',
  logLevel: 'warn',
  plugins: [library, pages(only), tickloom({ sources: cFilesBeside })],
});

/** Writes TypeDoc's pages into a site's api/. @param {string} site */
export async function buildReference(site) {
  const typedoc = join(ROOT, 'node_modules', 'typedoc', 'bin', 'typedoc');
  await run(process.execPath, [typedoc, '--out', join(site, 'api')], { cwd: ROOT });
}

/**
 * Gives the demos that it built. Expects dist/ to be built.
 * @param {string} site The folder to fill.
 * @param {{ only?: string, minify?: boolean }} [options] `only` names one demo.
 */
export async function buildSite(site, { only, minify = false } = {}) {
  await build({
    ...configFor(builtLibrary(), only),
    base: './',
    build: {
      outDir: site,
      emptyOutDir: true,
      minify,
      chunkSizeWarningLimit: Infinity,
      // inspect() shows generators by name.
      rolldownOptions: { output: { keepNames: true }, checks: { pluginTimings: false } },
    },
  });
  return listDemos(only);
}

/**
 * Starts the development server, on this machine alone.
 * @param {{ only?: string, port: number }} options The next free port is taken if that one is not.
 */
export async function startSite({ only, port }) {
  mkdirSync(PUBLIC, { recursive: true });
  const server = await createServer({
    ...configFor(liveLibrary(), only),
    publicDir: PUBLIC,
    optimizeDeps: { entries: ['*/main.ts'] },
    server: { host: '127.0.0.1', port },
  });
  return server.listen();
}
