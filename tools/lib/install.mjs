// Installs programs into the user's cache, once.
import { existsSync, writeFileSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE, ToolError, findOnPath, run } from './system.mjs';

const MARKER = '.installed';

/** Gives the folder of a finished install. @param {string} name */
export function installed(name) {
  return existsSync(join(CACHE, name, MARKER)) ? join(CACHE, name) : undefined;
}

/** Gives the function that unlocks. The lock of a build that was killed lapses in ten seconds. @param {string} folder */
async function lock(folder) {
  const { default: lockfile } = await import('proper-lockfile');
  for (let tries = 0; ; tries++) {
    try {
      return await lockfile.lock(folder, { realpath: false, lockfilePath: `${folder}.installing` });
    } catch (error) {
      const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code !== 'ELOCKED') throw new ToolError(`cannot lock ${folder}: ${message}`);
      if (tries === 0) console.error(`tickloom: waiting for another build to install ${folder}`);
      await sleep(500);
    }
  }
}

/**
 * Fills a cache folder once, even when several builds start together or an earlier try was cut off.
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} fill Rejects unless what it installed works.
 */
export async function install(name, fill) {
  const folder = join(CACHE, name);
  if (installed(name)) return folder;
  await mkdir(CACHE, { recursive: true }).catch((/** @type {Error} */ error) => {
    throw new ToolError(`cannot make the cache (${error.message}). Set TICKLOOM_CACHE to another folder.`);
  });
  const unlock = await lock(folder);
  try {
    if (installed(name)) return folder;
    console.error(`tickloom: installing ${name} into ${CACHE} (once)`);
    await rm(folder, { recursive: true, force: true });
    await fill(folder);
    writeFileSync(join(folder, MARKER), '');
    return folder;
  } finally {
    await unlock();
  }
}

/**
 * Gives the prefix that holds a conda-forge package, or nothing where there is no conda.
 * @param {string} name
 * @param {string | number} version
 * @param {(prefix: string) => Promise<unknown>} [check] Rejects if a new install does not work.
 */
export async function condaPackage(name, version, check) {
  const conda = ['micromamba', 'mamba', 'conda'].map(findOnPath).find(Boolean);
  if (!conda) return installed(`${name}-${version}`);
  const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  return install(`${name}-${version}`, async (prefix) => {
    await run(conda, ['create', ...options, '--prefix', prefix, `${name}=${version}`], { capture: true });
    await check?.(prefix);
  });
}
