// Finds Emscripten and Binaryen, and installs the pinned ones where there are none.
import { realpathSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { condaPackage, install, installed } from './install.mjs';
import { ToolError, findIn, findOnPath, run } from './system.mjs';

export const EMSCRIPTEN = '4.0.9';
const OLDEST_EMSCRIPTEN_MAJOR = 4;
/** conda-forge pairs Emscripten with Binaryen 117, which cannot read its output. */
const BINARYEN = 121;
const EMSDK_NAME = `emsdk-${EMSCRIPTEN}`;

/**
 * @typedef {object} Toolchain
 * @property {string} emcc
 * @property {string} binaryen The folder of wasm-opt and wasm-merge.
 * @property {string} version Emscripten's.
 * @property {NodeJS.ProcessEnv} env For the compiler alone: its PATH may hold another Node.
 */

/** Emscripten's launchers end in .bat or .exe on Windows, by version. @type {(folder: string, name: string) => string} */
function launcher(folder, name) {
  const file = findIn(folder, name);
  if (!file) throw new ToolError(`there is no ${name} in ${folder}`);
  return file;
}

/**
 * One of Emscripten's settings.
 * @param {Pick<Toolchain, 'emcc' | 'env'>} toolchain
 * @param {string} name
 */
export async function settingOf({ emcc, env }, name) {
  const program = findIn(dirname(emcc), 'em-config') ?? launcher(dirname(realpathSync(emcc)), 'em-config');
  return (await run(program, [name], { env, capture: true })).trim();
}

/** @param {Pick<Toolchain, 'emcc' | 'env'>} toolchain */
async function versionOf({ emcc, env }) {
  const version = /\d+\.\d+\.\d+/.exec(await run(emcc, ['--version'], { env, capture: true }))?.[0];
  if (!version) throw new ToolError(`${emcc} --version gave no version`);
  return version;
}

/** @param {Toolchain} toolchain */
export async function cmakeFileOf(toolchain) {
  return join(
    await settingOf(toolchain, 'EMSCRIPTEN_ROOT'),
    'cmake',
    'Modules',
    'Platform',
    'Emscripten.cmake',
  );
}

/** @param {string} folder One that holds emcc. */
export async function binaryenFor(folder) {
  return join(await settingOf({ emcc: launcher(folder, 'emcc'), env: {} }, 'BINARYEN_ROOT'), 'bin');
}

/**
 * Says why a way of getting Emscripten failed, so that the next can be tried.
 * @param {string} source
 * @param {Promise<Toolchain | undefined>} attempt
 */
function orNothing(source, attempt) {
  return attempt.catch((error) => {
    if (!(error instanceof ToolError)) throw error;
    console.error(`tickloom: not using ${source}: ${error.message}`);
    return undefined;
  });
}

/**
 * It may be a wrapper script, so all that is known of it comes from running it.
 * @param {string} emcc
 * @param {boolean} pinned
 * @returns {Promise<Toolchain>}
 */
async function usersOwn(emcc, pinned) {
  /** @type {NodeJS.ProcessEnv} */
  const env = {};
  const [version, binaryen] = await Promise.all([versionOf({ emcc, env }), binaryenFor(dirname(emcc))]);
  if (pinned && version !== EMSCRIPTEN)
    throw new ToolError(`it is ${version}, and this build needs ${EMSCRIPTEN}`);
  if (parseInt(version) < OLDEST_EMSCRIPTEN_MAJOR)
    throw new ToolError(`it is ${version}, older than ${OLDEST_EMSCRIPTEN_MAJOR}`);
  const banner = await run(launcher(binaryen, 'wasm-opt'), ['--version'], { capture: true });
  if (!(Number(/\d+/.exec(banner)?.[0]) >= BINARYEN))
    throw new ToolError(`its Binaryen is older than ${BINARYEN}`);
  return { emcc, binaryen, version, env };
}

/** @param {boolean} pinned */
async function fromEnvironment(pinned) {
  const { EMSDK } = process.env;
  for (const emcc of new Set([
    EMSDK && findIn(join(EMSDK, 'upstream', 'emscripten'), 'emcc'),
    findOnPath('emcc'),
  ])) {
    const toolchain = emcc && (await orNothing(emcc, usersOwn(emcc, pinned)));
    if (toolchain) return toolchain;
  }
  return undefined;
}

/** @type {(prefix: string, binaryen: string) => Toolchain} */
const condaToolchain = (prefix, binaryen) => ({
  emcc: launcher(join(prefix, 'lib', `emscripten-${EMSCRIPTEN}`), 'emcc'),
  binaryen: join(binaryen, 'bin'),
  version: EMSCRIPTEN,
  env: { PATH: join(prefix, 'bin') + delimiter + (process.env.PATH ?? ''), EM_BINARYEN_ROOT: binaryen },
});

/** @type {(emsdk: string) => Toolchain} */
const emsdkToolchain = (emsdk) => ({
  emcc: launcher(join(emsdk, 'upstream', 'emscripten'), 'emcc'),
  binaryen: join(emsdk, 'upstream', 'bin'),
  version: EMSCRIPTEN,
  env: { EM_CONFIG: join(emsdk, '.emscripten') },
});

function cachedEmsdk() {
  const emsdk = installed(EMSDK_NAME);
  if (!emsdk) return undefined;
  if (findIn(join(emsdk, 'upstream', 'emscripten'), 'emcc')) return emsdkToolchain(emsdk);
  // It is marked as done, but holds no compiler.
  rmSync(emsdk, { recursive: true, force: true });
  return undefined;
}

async function fromConda() {
  const binaryen = await condaPackage('binaryen', BINARYEN);
  if (!binaryen) return undefined;
  const prefix = await condaPackage('emscripten', EMSCRIPTEN, (folder) =>
    versionOf(condaToolchain(folder, binaryen)),
  );
  return prefix ? condaToolchain(prefix, binaryen) : undefined;
}

async function fromEmsdk() {
  const emsdk = await install(EMSDK_NAME, async (folder) => {
    const repository = 'https://github.com/emscripten-core/emsdk.git';
    try {
      await run('git', ['clone', '--quiet', '--depth', '1', '--branch', EMSCRIPTEN, repository, folder]);
      for (const verb of ['install', 'activate']) await run(launcher(folder, 'emsdk'), [verb, EMSCRIPTEN]);
      // emsdk.bat exits with 0 even after a failed download.
      await versionOf(emsdkToolchain(folder));
    } catch (error) {
      throw new ToolError(
        `could not install the emsdk (${/** @type {Error} */ (error).message}). ` +
          `Try again, put emcc ${OLDEST_EMSCRIPTEN_MAJOR} or later on PATH, or install micromamba.`,
      );
    }
  });
  return emsdkToolchain(emsdk);
}

/**
 * @param {{ pinned?: boolean }} [options] `pinned` accepts only the version that builds the committed module.
 * @returns {Promise<Toolchain>}
 */
export async function findToolchain({ pinned = false } = {}) {
  return (
    (await fromEnvironment(pinned)) ??
    cachedEmsdk() ??
    (await orNothing('conda-forge', fromConda())) ??
    fromEmsdk()
  );
}
