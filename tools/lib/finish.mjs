// Turns a linked module into one that the loader takes: stack checks, Asyncify, optimisation and the stamp.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { customSection, stampSection, withLength, withoutSection } from './sections.mjs';
import { currentStamp } from './sources.mjs';
import { run } from './system.mjs';

/**
 * @typedef {object} Finish
 * @property {boolean} [keepNames] Keeps function names, for stack traces and profiles.
 * @property {boolean} [sourceMap] Carries the linker's map, which lies beside the module, through every pass.
 * @property {boolean} [quick] Leaves out the optimisation of the whole module.
 */

const MAP_SECTION = 'sourceMappingURL';
/** Exports of Emscripten's runtime and Binaryen's passes that the loader never calls. */
const UNUSED_EXPORT = /^(_?emscripten_|__|asyncify_)/;

/** The graph for wasm-metadce. @param {string} file */
function usedExports(file) {
  return WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(file)))
    .filter(({ name }) => !UNUSED_EXPORT.test(name))
    .map(({ name }) => ({ name: `export ${name}`, export: name, root: true }));
}

/** The map with the text of each source in it, so that a debugger has nothing to fetch. @param {string} file */
function selfContained(file) {
  /** @type {{ sources: string[] }} */
  const map = JSON.parse(readFileSync(file, 'utf8'));
  const paths = map.sources.map((source) => resolve(dirname(file), source));
  return JSON.stringify({
    ...map,
    sources: paths.map((path) => path.replaceAll('\\', '/')),
    sourcesContent: paths.map((path) => (existsSync(path) ? readFileSync(path, 'utf8') : null)),
  });
}

/**
 * @param {string} module It is overwritten on the way.
 * @param {string} binaryen
 * @param {Finish} options
 * @returns {Promise<{ bytes: Buffer<ArrayBuffer>, map?: string, instrumented: string[] }>} The last lists the
 * functions that Asyncify instrumented.
 */
export async function finishModule(
  module,
  binaryen,
  { keepNames = false, sourceMap = false, quick = false },
) {
  const mapFile = `${module}.map`;
  const maps = sourceMap ? ['--input-source-map', mapFile, '--output-source-map', mapFile] : [];
  /** @type {(tool: string, ...args: string[]) => Promise<string>} */
  const pass = (tool, ...args) =>
    run(join(binaryen, tool), [module, ...args, ...maps, '-o', module], { capture: true, explain: true });

  // Binaryen 121 mistypes the handler's call, and reading the module back in repairs that.
  await pass(
    'wasm-opt',
    '-g',
    '--no-validation',
    '--stack-check',
    '--pass-arg=stack-check-handler@__check_stack',
  );
  // The pass exports __set_stack_limits and imports its handler. Merged under the name "env", the module has both from itself.
  await pass('wasm-merge', 'env', '-g');
  const log = await pass(
    'wasm-opt',
    '-g',
    // Unoptimised, a wait would save several times as many locals. This level applies to Asyncify's output alone.
    ...(quick ? ['--optimize-level=1'] : []),
    '--asyncify',
    '--pass-arg=asyncify-ignore-imports',
    '--pass-arg=asyncify-verbose',
  );
  if (!quick) {
    const roots = `${module}.roots`;
    writeFileSync(roots, JSON.stringify(usedExports(module)));
    await pass('wasm-metadce', '-g', '--graph-file', roots);
    rmSync(roots);
    const names = keepNames ? ['-g'] : ['--strip-debug', '--strip-target-features'];
    // V8 compiles a few huge functions worse than many small ones, and profiles of them say nothing.
    const inlining = '--one-caller-inline-max-function-size=100';
    // Inlined, the call of a fault's handler would lose its line.
    const handlers = sourceMap ? ['--no-inline=__*'] : [];
    await pass(
      'wasm-opt',
      ...handlers,
      '-O3',
      inlining,
      '--low-memory-unused',
      '--strip-producers',
      ...names,
    );
  }

  const parts = [withoutSection(readFileSync(module), MAP_SECTION), stampSection(currentStamp())];
  const map = sourceMap ? selfContained(mapFile) : undefined;
  if (map) {
    // The linker's own URL is relative, and a module that is compiled from bytes has no address to resolve it by.
    const url = `data:application/json;base64,${Buffer.from(map).toString('base64')}`;
    parts.push(customSection(MAP_SECTION, withLength(Buffer.from(url))));
  }
  const instrumented = [...new Set(log.match(/(?<=\[asyncify\] )\S+(?= can change the state)/g))];
  return { bytes: Buffer.concat(parts), map, instrumented };
}
