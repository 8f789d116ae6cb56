// Finds the workloads, and builds what they need.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundleGame } from '../../../tools/dev/game-bundle.mjs';
import { cachedGameModule } from '../../../tools/dev/game-module.mjs';
import { hashFiles } from '../../../tools/lib/sources.mjs';
import { ROOT, run } from '../../../tools/lib/system.mjs';
import { findToolchain } from '../../../tools/lib/toolchain.mjs';

export const BENCH = join(ROOT, 'tests', 'bench');
export const OUTPUT = join(BENCH, 'build');
const WORKLOADS = join(BENCH, 'workloads');

const forBrowsers = {
  name: 'browser',
  setup(bundler) {
    // Box2D finds its wasm and its workers beside its own files, so it is served as it is.
    const box2d = { path: '/node_modules/box2d3-wasm/build/dist/es/entry.mjs', external: true };
    bundler.onResolve({ filter: /^box2d3-wasm$/ }, () => box2d);
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'absent' }));
    bundler.onLoad({ filter: /^/, namespace: 'absent' }, () => ({ contents: 'module.exports = {};' }));
  },
};

const BUNDLINGS = {
  node: { platform: 'node', packages: 'external' },
  browser: { platform: 'browser', plugins: [forBrowsers] },
  // No entrant runs, so the peers need not be installed.
  listing: { platform: 'node', packages: 'external', external: ['../node_modules/*'] },
};

async function bundle(file, purpose) {
  const outdir = join(OUTPUT, purpose, basename(file, '.mjs'));
  const contents = `export { default as workloads } from './workloads/${file}';
    export { createEntrant } from './harness/entrant.mjs';`;
  rmSync(outdir, { recursive: true, force: true });
  await bundleGame({
    stdin: { contents, resolveDir: BENCH },
    outdir,
    splitting: true,
    ...BUNDLINGS[purpose],
  });
  return join(outdir, 'stdin.js');
}

const bundles = new Map();

/** One file of workloads with the library, as a game would ship them. `platform` is "node" or "browser". */
export function bundleWorkloads(file, platform) {
  const key = `${platform}/${file}`;
  if (!bundles.has(key)) bundles.set(key, bundle(file, platform));
  return bundles.get(key);
}

export async function listWorkloads() {
  const all = [];
  for (const file of readdirSync(WORKLOADS).filter((name) => name.endsWith('.mjs'))) {
    const { workloads } = await import(pathToFileURL(await bundle(file, 'listing')));
    all.push(...workloads.map((workload) => ({ ...workload, file })));
  }
  return all;
}

async function buildPeerC({ source, flags = [] }) {
  const path = join(WORKLOADS, source);
  const output = join(OUTPUT, `peer-${hashFiles([relative(ROOT, path)], flags.join())}.mjs`);
  if (existsSync(output)) return output;

  const { emcc, env } = await findToolchain();
  const usual = ['-O3', '-Wno-version-check', '-sSINGLE_FILE', '-sALLOW_MEMORY_GROWTH'];
  await run(emcc, [...usual, ...flags, path, '-o', output], { env });
  return output;
}

async function buildGameC(sources) {
  const built = await cachedGameModule(sources.map((source) => join(WORKLOADS, source)));
  const served = join(OUTPUT, basename(built));
  copyFileSync(built, served);
  return served;
}

/** The paths of a workload's game module and of its C peer, where it has them. */
export async function buildC({ c, peerC }) {
  mkdirSync(OUTPUT, { recursive: true });
  return { module: c && (await buildGameC(c)), peerC: peerC && (await buildPeerC(peerC)) };
}
