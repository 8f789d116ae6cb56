// Builds and runs the C tests.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { condaPackage } from '../lib/install.mjs';
import { ROOT, ToolError, findOnPath, run } from '../lib/system.mjs';
import { cmakeFileOf, findToolchain } from '../lib/toolchain.mjs';

/** @param {'cmake' | 'ctest'} name */
export async function cmakeProgram(name) {
  const found = findOnPath(name);
  if (found) return found;
  const prefix = await condaPackage('cmake', 3);
  if (!prefix) throw new ToolError('the C tests need CMake 3.20 or later on PATH');
  return join(prefix, 'bin', name);
}

/**
 * Writes the build files, compile_commands.json among them.
 * @param {'native' | 'wasm'} platform
 */
async function configure(platform) {
  const folder = join(ROOT, 'build', platform);
  const toolchain = platform === 'wasm' ? await findToolchain() : undefined;
  const options = toolchain
    ? [`-DCMAKE_TOOLCHAIN_FILE=${await cmakeFileOf(toolchain)}`, `-DTICKLOOM_NODE=${process.execPath}`]
    : [];
  const env = toolchain?.env;
  await run(await cmakeProgram('cmake'), ['-S', ROOT, '-B', folder, ...options], { env, capture: true });
  return { folder, env };
}

/**
 * @param {'native' | 'wasm'} platform
 * @param {string} [area] One folder of tests/c; all by default.
 */
export async function runCTests(platform, area) {
  const { folder, env } = await configure(platform);
  const parallel = ['--parallel', String(availableParallelism())];
  const target = area ? ['--target', `${area}_test`] : [];
  await run(await cmakeProgram('cmake'), ['--build', folder, ...parallel, ...target], { env, capture: true });
  const selection = area ? ['--tests-regex', `^${area}$`] : [];
  const options = [
    '--test-dir',
    folder,
    '--output-on-failure',
    '--no-tests=error',
    ...parallel,
    ...selection,
  ];
  await run(await cmakeProgram('ctest'), options);
}
