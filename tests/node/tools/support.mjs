import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../../tools/lib/system.mjs';

export const COMMAND = join(ROOT, 'tools', 'tickloom.mjs');

export const tickloomCommand = (cwd, ...args) =>
  promisify(execFile)(process.execPath, [COMMAND, ...args], { cwd });

/** A new copy of the package, since each can `init` only once. */
export function loadAfresh(module) {
  const require = createRequire(import.meta.url);
  const file = join(ROOT, 'dist', 'cjs', 'all.js');
  delete require.cache[file];
  const tickloom = require(file).index;
  tickloom.init({ module });
  return tickloom;
}
