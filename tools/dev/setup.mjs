// Set-up that a fresh clone needs. It imports no package, since it is what installs them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, findOnPath, run } from '../lib/system.mjs';
import { currentModule, moduleWithNames } from './stock-module.mjs';

/**
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv, capture?: boolean }} [options]
 */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) return run(process.execPath, [script, ...args], options);
  return run(findOnPath('npm') ?? 'npm', args, options);
}

/** @param {string} file */
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/**
 * Installs a folder's packages, unless each is there at its locked version.
 * @param {string} [folder]
 */
export async function installPackages(folder = ROOT) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  const names = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  const isInstalled = (/** @type {string} */ name) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`].version;
  };
  if (names.every(isInstalled)) return;
  // Under `npm pack --dry-run`, npm would pass that setting on.
  const options = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--dry-run=false'];
  await npm(['ci', ...options], { cwd: folder });
}

/**
 * Installs the packages and fills dist/.
 * @param {{ types?: boolean, names?: boolean }} [options] `names` keeps C function names, for profiles.
 */
export async function buildPackage({ types = false, names = false } = {}) {
  await installPackages();
  const { bundle } = await import('./bundle.mjs');
  await bundle(await (names ? moduleWithNames() : currentModule()), { types });
}
