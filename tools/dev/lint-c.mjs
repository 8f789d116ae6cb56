// clang-format and clang-tidy, on every C file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../lib/sources.mjs';
import { condaPackage } from '../lib/install.mjs';
import { ROOT, ToolError, findOnPath, onAllCores, run } from '../lib/system.mjs';
import { findToolchain } from '../lib/toolchain.mjs';

/** Each version formats a little differently, so this one is preferred. */
const CLANG_VERSION = 14;
/** Paths through one function. The default, over four times this, spends minutes in the solver's loops. */
const ANALYSER_BUDGET = ['-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=50000'];

const SHARED_FLAGS = [
  '-std=gnu11',
  '-O2',
  '-Isrc',
  '-Isrc/include',
  '-Itests/c',
  '-Itests/package/fixtures/vite-c/headers',
  '-DFIXTURES=""',
];
/** What CMakeLists.txt builds natively. The rest is only ever WebAssembly. */
const NATIVE = /^(src\/(?!bindings\/|wasm\/)|tests\/c\/)/;

/** @param {'clang-format' | 'clang-tidy'} name */
async function findTool(name) {
  const pinned = findOnPath(`${name}-${CLANG_VERSION}`);
  if (pinned) return pinned;
  const prefix = await condaPackage('clang-tools', CLANG_VERSION);
  const tool = prefix ? join(prefix, 'bin', name) : findOnPath(name);
  if (!tool) throw new ToolError(`${name} is not on PATH (version ${CLANG_VERSION} is the one that CI uses)`);
  return tool;
}

/** @param {RegExp} pattern */
function listC(pattern) {
  return ['src', 'tests', 'web'].flatMap((folder) => listFiles(folder, pattern));
}

/** @param {boolean} fix */
export async function formatC(fix) {
  const options = fix ? ['-i'] : ['--dry-run', '--Werror'];
  await run(await findTool('clang-format'), [...options, ...listC(/\.[ch]$/)], { cwd: ROOT });
}

async function wasmFlags() {
  const { emcc, env } = await findToolchain();
  const flags = await run(emcc, ['--cflags', '-Wno-version-check'], { env, capture: true });
  const sysroot = /--sysroot=(.*?sysroot)/.exec(flags)?.[1];
  return ['--target=wasm32-unknown-emscripten', '-msimd128', `--sysroot=${sysroot}`];
}

export async function tidyC() {
  const tidy = await findTool('clang-tidy');
  const [native, wasm] = [SHARED_FLAGS, [...SHARED_FLAGS, ...(await wasmFlags())]];
  const runs = listC(/\.c$/).flatMap((file) => {
    const hasWasmBranch = /__wasm|__EMSCRIPTEN__/.test(readFileSync(join(ROOT, file), 'utf8'));
    const targets = !NATIVE.test(file) ? [wasm] : hasWasmBranch ? [native, wasm] : [native];
    return targets.map((flags) => ({ file, flags }));
  });
  /** @type {Set<string>} */
  const failed = new Set();
  await onAllCores(runs, ({ file, flags }) =>
    // Without carets, clang does not count aloud the warnings that it hid in system headers.
    run(tidy, ['--quiet', file, '--', ...flags, '-fno-caret-diagnostics', ...ANALYSER_BUDGET], {
      cwd: ROOT,
    }).catch(() => failed.add(file)),
  );
  if (failed.size > 0) throw new ToolError(`clang-tidy found faults in ${[...failed].join(', ')}`);
}
