// Builds a game's C, with the library, into a module: for the `tickloom` command and the Vite plug-in.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { gameLibrary, prelinkedGameLibrary } from './library.mjs';
import { linkModule } from './link.mjs';
import { RECIPE } from './sources.mjs';
import { ROOT, ToolError, inTemporaryFolder, onAllCores, run } from './system.mjs';
import { findToolchain } from './toolchain.mjs';

/**
 * @typedef {object} GameOptions
 * @property {string[]} sources
 * @property {string} [root] What relative paths start from, in these options and in messages.
 * @property {string[]} [include]
 * @property {string[]} [flags] More for the compiler.
 * @property {boolean} [debug] Keeps function names, and makes a source map.
 * @property {boolean} [keepNames]
 * @property {boolean} [dev] Optimises less, to build sooner.
 * @property {boolean} [nullChecks]
 */

export const CPP_FILE = /\.(cc|cp|cpp|cxx|c\+\+|C|CPP|mm)$/;
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 50;

/** The files that a rule for make depends on. @param {string} rule */
function prerequisitesOf(rule) {
  const words = rule.replace(/^object:|\\\r?\n/g, ' ').match(/(\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])|\$(\$)/g, '$1$2'));
}

/** It can build again and again, and compiles only the files that have changed. One build at a time. */
export class GameBuilder {
  /** @type {import('./toolchain.mjs').Toolchain | undefined} */
  toolchain;
  /** By source. @type {Map<string, { inputs: string[], startedAt: number, object?: Buffer }>} */
  units = new Map();

  /** @param {GameOptions} options */
  constructor(options) {
    this.options = options;
    this.root = resolve(options.root ?? '.');
    this.sources = [...new Set(options.sources.map((source) => resolve(this.root, source)))];
    this.include = (options.include ?? []).map((folder) => resolve(this.root, folder));
  }

  /** The sources, and the headers that they read when they were last compiled. */
  inputs() {
    return [...new Set([...this.sources, ...[...this.units.values()].flatMap(({ inputs }) => inputs)])];
  }

  /** Where a change may call for another build. */
  folders() {
    return [...new Set([...this.inputs().map((file) => dirname(file)), ...this.include])];
  }

  /** After a failure any header may matter, since it may be the one that was missing. @param {string} file */
  dependsOn(file) {
    const hasFailed = [...this.units.values()].some(({ object }) => !object);
    return this.inputs().includes(resolve(file)) || (hasFailed && /\.(h|inc)$/.test(file));
  }

  async build() {
    for (const source of this.sources) {
      const name = relative(this.root, source);
      if (CPP_FILE.test(source))
        throw new ToolError(
          `${name} is C++, and only C is supported: a stopped coroutine would run no destructor`,
        );
      if (!existsSync(source)) throw new ToolError(`there is no file ${name}`);
    }
    const { dev = false, debug = false, keepNames = dev || debug } = this.options;
    const toolchain = (this.toolchain ??= await findToolchain());
    return inTemporaryFolder(async (folder) => {
      const game = await onAllCores(this.sources, (source, index) =>
        this.compile(toolchain, source, join(folder, `${index}-${basename(source)}.o`)),
      );
      const library = await (dev ? prelinkedGameLibrary : gameLibrary)(toolchain);
      return linkModule(toolchain, [...library, ...game], folder, {
        keepNames,
        sourceMap: debug,
        quick: dev,
      });
    });
  }

  /** @private */
  flags() {
    const { dev, debug, nullChecks = true, flags = [] } = this.options;
    return [
      ...RECIPE.compile,
      ...RECIPE.stackCheck,
      ...(nullChecks ? [...RECIPE.nullChecks, `-isystem${join(ROOT, 'src', 'wasm', 'checked')}`] : []),
      `--include=${join(ROOT, 'src', 'wasm', 'game_heap.h')}`,
      // Not -O0, under which every local would need room on the coroutine's small stack.
      ...(dev ? ['-O1'] : []),
      ...(debug ? ['-gline-tables-only'] : []),
      ...[join(ROOT, 'src', 'include'), ...this.include].map((folder) => `-I${folder}`),
      ...flags,
    ];
  }

  /**
   * @private
   * @param {import('./toolchain.mjs').Toolchain} toolchain
   * @param {string} source
   * @param {string} object
   */
  async compile({ emcc, env }, source, object) {
    const last = this.units.get(source);
    /** @type {(file: string) => number} */
    const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
    if (last?.object && last.inputs.every((file) => changedAt(file) < last.startedAt - CLOCK_SLACK_MS)) {
      writeFileSync(object, last.object);
      return object;
    }

    /** @type {NonNullable<typeof last>} */
    const unit = { inputs: last?.inputs ?? [], startedAt: Date.now() };
    this.units.set(source, unit);
    const rule = `${object}.d`;
    const listInputs = ['-MMD', '-MT', 'object', '-MF', rule];
    try {
      const args = [...this.flags(), ...listInputs, '-c', relative(this.root, source), '-o', object];
      await run(emcc, args, { cwd: this.root, env, explain: true });
    } finally {
      if (existsSync(rule))
        unit.inputs = prerequisitesOf(readFileSync(rule, 'utf8')).map((file) => resolve(this.root, file));
    }
    unit.object = readFileSync(object);
    return object;
  }
}
