// Projects outside the checkout that install the package as a game would.
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { refreshBindings } from '../../../tools/dev/bindings/index.mjs';
import { npm } from '../../../tools/dev/setup.mjs';
import { currentModule } from '../../../tools/dev/stock-module.mjs';
import { ROOT, VERSION } from '../../../tools/lib/system.mjs';

const outside = realpathSync(mkdtempSync(join(tmpdir(), 'tickloom-install-')));
after(() => rmSync(outside, { recursive: true, force: true }));

/** A file stands where the cache would, so whatever asks for Emscripten fails before it installs anything. */
const NO_CACHE = join(outside, 'no-toolchain-is-allowed');
writeFileSync(NO_CACHE, '');

const WITHOUT_EMSCRIPTEN = {
  EMSDK: '',
  TICKLOOM_CACHE: NO_CACHE,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !/emsdk|emscripten/.test(folder))
    .join(delimiter),
};

/** Gives a program's output, which is also the message if it fails. */
export async function output(cwd, program, args, env) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export const node = (cwd, ...args) => output(cwd, process.execPath, args);

/** A path inside the checkout's own packages. */
export const tool = (path) => join(ROOT, 'node_modules', path);

function quietNpm(cwd, ...args) {
  const options = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
  return npm([...args, ...options], { cwd, env: WITHOUT_EMSCRIPTEN, capture: true });
}

/** A git repository of the working tree as it stands, committed or not. */
export async function makeRepository() {
  await refreshBindings();
  const repository = join(outside, 'repository');
  const files = await output(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  cpSync(await currentModule(), join(repository, 'prebuilt', 'tickloom.wasm'));

  const settings = ['-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false'];
  for (const command of ['init --quiet', 'add --all', 'commit --quiet --message snapshot']) {
    await output(repository, 'git', [...settings, ...command.split(' ')]);
  }
  return repository;
}

/** Runs `npm pack` in a clone that has installed nothing, and gives the tarball's path. */
export async function pack(repository) {
  await quietNpm(repository, 'pack', '--pack-destination', outside);
  return join(outside, `tickloom-${VERSION}.tgz`);
}

/** A project that holds the fixtures and has installed the package from `source`. */
export async function makeProject(name, source) {
  const project = join(outside, name);
  mkdirSync(project);
  cpSync(join(ROOT, 'tests', 'package', 'fixtures'), project, { recursive: true });
  writeFileSync(
    join(project, 'package.json'),
    JSON.stringify({ name: 'game', private: true, type: 'module' }),
  );
  await quietNpm(project, 'install', source);
  return project;
}

/** Makes one of the checkout's Phasers the project's own. */
export function usePhaser(project, name) {
  const link = join(project, 'node_modules', 'phaser');
  rmSync(link, { force: true });
  symlinkSync(tool(name), link, 'junction');
}
