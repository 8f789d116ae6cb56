// Bundles code that uses the package as a game's bundler would: demos, browser tests and workloads.
import { build } from 'esbuild';
import { join } from 'node:path';
import { ROOT } from '../lib/system.mjs';

/** @type {import('esbuild').Plugin} */
const builtPackage = {
  name: 'tickloom',
  setup(bundler) {
    bundler.onResolve({ filter: /^tickloom(\/phaser|\/rot)?$/ }, ({ path }) => ({
      path: join(ROOT, 'dist', 'esm', path.slice('tickloom'.length), 'index.js'),
      sideEffects: false,
    }));
  },
};

/** @param {import('esbuild').BuildOptions} options */
export function bundleGame(options) {
  return build({
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'error',
    ...options,
    plugins: [builtPackage, ...(options.plugins ?? [])],
  });
}
