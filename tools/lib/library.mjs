// The engine's object files. Each is named by all that shapes it, so every project on the machine shares them.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runLinker } from './link.mjs';
import { LIBRARY_FLAGS, RECIPE, hashFiles, listFiles, withHeaders } from './sources.mjs';
import { CACHE, ROOT, inTemporaryFolder, onAllCores, run } from './system.mjs';

/** @typedef {import('./toolchain.mjs').Toolchain} Toolchain */

const OBJECTS = join(CACHE, 'objects');
/** How many files are compiled between two reports. A rebuild of fewer says nothing. */
const FILES_PER_REPORT = 10;

/**
 * Another build never sees the file half written.
 * @param {string} object
 * @param {(partial: string) => Promise<unknown>} make
 */
async function store(object, make) {
  mkdirSync(OBJECTS, { recursive: true });
  const partial = join(OBJECTS, `${randomUUID()}.o`);
  await make(partial);
  renameSync(partial, object);
}

/**
 * Gives the object of each source, compiling those that the cache lacks.
 * @param {string[]} sources
 * @param {Toolchain} toolchain
 */
export async function objectsOf(sources, { emcc, env, version }) {
  const units = sources.map((source) => {
    const flags = [...LIBRARY_FLAGS, ...(RECIPE.withoutLto.includes(source) ? RECIPE.withoutLtoFlags : [])];
    const key = hashFiles(withHeaders(source), [emcc, version, ...flags].join(' '));
    return { source, flags, object: join(OBJECTS, `${basename(source, '.c')}-${key}.o`) };
  });
  const missing = units.filter(({ object }) => !existsSync(object));
  await onAllCores(missing, ({ source, flags, object }, index) => {
    if (missing.length >= FILES_PER_REPORT && index % FILES_PER_REPORT === 0)
      console.error(
        `tickloom: compiling the library, once for this version (${index} of ${missing.length} files)`,
      );
    return store(object, (partial) => run(emcc, [...flags, '-c', source, '-o', partial], { cwd: ROOT, env }));
  });
  return units.map(({ object }) => object);
}

/** @param {Toolchain} toolchain */
export function stockLibrary(toolchain) {
  return objectsOf(
    listFiles('src', /\.c$/).filter((file) => !RECIPE.gamesOnly.includes(file)),
    toolchain,
  );
}

/** @param {Toolchain} toolchain */
export function gameLibrary(toolchain) {
  return objectsOf(listFiles('src', /\.c$/), toolchain);
}

/** The same with link-time optimisation already done, which is most of a link's work. @param {Toolchain} toolchain */
export async function prelinkedGameLibrary(toolchain) {
  const sources = listFiles('src', /\.c$/);
  const objects = await objectsOf(sources, toolchain);
  const flags = ['-r', ...RECIPE.lto, '-Wno-version-check'];
  const optimised = join(OBJECTS, `library-${hashFiles([], [...flags, ...objects].join())}.o`);
  const isPlain = (/** @type {number} */ index) => RECIPE.withoutLto.includes(sources[index]);
  if (!existsSync(optimised)) {
    console.error('tickloom: optimising the library, once for this version');
    const bitcode = objects.filter((_, index) => !isPlain(index));
    // The optimiser's own object is kept, since the linker's output forgets which functions are imports.
    await store(optimised, (partial) =>
      inTemporaryFolder((folder) =>
        runLinker(
          toolchain,
          [...flags, '-Xlinker', `--lto-obj-path=${partial}`],
          bitcode,
          join(folder, 'unused.o'),
        ),
      ),
    );
  }
  return [optimised, ...objects.filter((_, index) => isPlain(index))];
}
