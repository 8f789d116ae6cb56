// Finds Emscripten and Binaryen, and installs the pinned ones into the user's cache where there are none.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE, ToolError, findOnPath, run } from './system.mjs';

export const EMSCRIPTEN = '4.0.9';
const OLDEST_EMSCRIPTEN_MAJOR = 4;
/** conda-forge pairs Emscripten with Binaryen 117, which cannot read its output. */
const BINARYEN = 121;
const SCRIPT = process.platform === 'win32' ? '.bat' : '';

/**
 * @typedef {object} Toolchain
 * @property {string} emcc
 * @property {string} cmakeFile Emscripten's CMake toolchain file.
 * @property {string} binaryen The folder of wasm-opt and wasm-merge.
 * @property {string} version Emscripten's.
 * @property {NodeJS.ProcessEnv} env For the compiler alone: its PATH may hold another Node.
 */

/**
 * @param {string} root Emscripten's own folder.
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<Toolchain>}
 */
export async function toolchainAt(root, env) {
  const binaryenRoot = await run(join(root, `em-config${SCRIPT}`), ['BINARYEN_ROOT'], { env, capture: true });
  return {
    emcc: join(root, `emcc${SCRIPT}`),
    cmakeFile: join(root, 'cmake', 'Modules', 'Platform', 'Emscripten.cmake'),
    binaryen: join(binaryenRoot.trim(), 'bin'),
    version: versionAt(root),
    env,
  };
}

/** @param {string} root */
function versionAt(root) {
  const file = join(root, 'emscripten-version.txt');
  return existsSync(file) ? (/[\d.]+/.exec(readFileSync(file, 'utf8'))?.[0] ?? '0') : '0';
}

/** @param {boolean} pinned */
async function fromPath(pinned) {
  const { EMSDK } = process.env;
  const emcc = findOnPath('emcc');
  const roots = [EMSDK && join(EMSDK, 'upstream', 'emscripten'), emcc && dirname(realpathSync(emcc))];
  for (const root of roots) {
    if (!root) continue;
    const version = versionAt(root);
    if (pinned ? version !== EMSCRIPTEN : parseInt(version) < OLDEST_EMSCRIPTEN_MAJOR) continue;
    const toolchain = await toolchainAt(root, {});
    const banner = await run(join(toolchain.binaryen, 'wasm-opt'), ['--version'], { capture: true });
    if (Number(/\d+/.exec(banner)?.[0]) >= BINARYEN) return toolchain;
  }
  return undefined;
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    process.kill(Number(readFileSync(lock, 'utf8')), 0);
    return false;
  } catch {
    return true;
  }
}

/**
 * Fills a cache folder once, even when several builds start together or an earlier try was cut off.
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} install
 */
async function cached(name, install) {
  const folder = join(CACHE, name);
  const marker = join(folder, '.installed');
  const lock = `${folder}.lock`;
  mkdirSync(CACHE, { recursive: true });
  while (!existsSync(marker)) {
    if (existsSync(lock) && !isAbandoned(lock)) {
      await sleep(500);
      continue;
    }
    writeFileSync(lock, String(process.pid));
    await sleep(100);
    if (readFileSync(lock, 'utf8') !== String(process.pid)) continue;
    try {
      console.error(`tickloom: installing ${name} into ${CACHE} (once)`);
      rmSync(folder, { recursive: true, force: true });
      await install(folder);
      writeFileSync(marker, '');
    } finally {
      rmSync(lock, { force: true });
    }
  }
  return folder;
}

/**
 * Gives the prefix that holds a conda-forge package, or nothing where there is no conda.
 * @param {string} name
 * @param {string | number} version
 */
export async function condaPackage(name, version) {
  const conda = ['micromamba', 'mamba', 'conda'].map(findOnPath).find(Boolean);
  if (!conda) return undefined;
  const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  return cached(`${name}-${version}`, (prefix) =>
    run(conda, ['create', ...options, '--prefix', prefix, `${name}=${version}`], { capture: true }),
  );
}

async function fromConda() {
  try {
    const prefix = await condaPackage('emscripten', EMSCRIPTEN);
    if (!prefix) return undefined;
    return await toolchainAt(join(prefix, 'lib', `emscripten-${EMSCRIPTEN}`), {
      PATH: join(prefix, 'bin') + delimiter + (process.env.PATH ?? ''),
      EM_BINARYEN_ROOT: await condaPackage('binaryen', BINARYEN),
    });
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    console.error(`tickloom: conda-forge gave no Emscripten (${error.message}); trying the emsdk`);
    return undefined;
  }
}

async function fromEmsdk() {
  const emsdk = await cached(`emsdk-${EMSCRIPTEN}`, async (folder) => {
    const repository = 'https://github.com/emscripten-core/emsdk.git';
    try {
      await run('git', ['clone', '--quiet', '--depth', '1', '--branch', EMSCRIPTEN, repository, folder]);
      for (const verb of ['install', 'activate'])
        await run(join(folder, `emsdk${SCRIPT}`), [verb, EMSCRIPTEN]);
    } catch (error) {
      throw new ToolError(
        `could not install the emsdk (${/** @type {Error} */ (error).message}). ` +
          `Put emcc ${OLDEST_EMSCRIPTEN_MAJOR} or later on PATH, or install micromamba.`,
      );
    }
  });
  return toolchainAt(join(emsdk, 'upstream', 'emscripten'), { EM_CONFIG: join(emsdk, '.emscripten') });
}

/**
 * @param {{ pinned?: boolean }} [options] `pinned` accepts only the version that builds the committed module.
 * @returns {Promise<Toolchain>}
 */
export async function findToolchain({ pinned = false } = {}) {
  return (await fromPath(pinned)) ?? (await fromConda()) ?? fromEmsdk();
}
