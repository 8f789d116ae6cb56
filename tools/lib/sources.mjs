// The engine's sources, how they are compiled, and the stamp that ties a module to them.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, VERSION } from './system.mjs';

export const RECIPE_FILE = 'cmake/recipe.json';
const BUILD_FILES = [RECIPE_FILE, 'tools/lib/finish.mjs'];
const GENERATED_FOLDERS = ['build', 'node_modules'];

/**
 * Compiler flags, shared with cmake/tickloom.cmake. docs/internals/architecture.md gives the reasons for them.
 * @type {Record<'compile' | 'stackCheck' | 'library' | 'withoutLto' | 'withoutLtoFlags' | 'gamesOnly' | 'nullChecks' | 'lto' | 'link', string[]>}
 */
export const RECIPE = JSON.parse(readFileSync(join(ROOT, RECIPE_FILE), 'utf8'));

/** For the library's own files, compiled from the package's root. */
export const LIBRARY_FLAGS = [
  ...RECIPE.compile,
  ...RECIPE.stackCheck,
  ...RECIPE.library,
  '-Isrc',
  '-Isrc/include',
];

/**
 * Files below a folder of the package, as sorted paths from its root with forward slashes.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function listFiles(folder, pattern) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !GENERATED_FOLDERS.includes(name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return listFiles(path, pattern);
      return pattern.test(path) ? [path] : [];
    })
    .sort();
}

/**
 * @param {string[]} files
 * @param {string} [salt]
 */
export function hashFiles(files, salt = '') {
  const hash = createHash('sha256').update(salt);
  for (const file of files) {
    hash.update(`${file}\0${readFileSync(join(ROOT, file), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * A source file and every header of ours that it reaches.
 * @param {string} source
 */
export function withHeaders(source) {
  const files = new Set([source]);
  for (const file of files) {
    const folders = [file.replace(/\/[^/]*$/, ''), 'src', 'src/include'];
    for (const [, name] of readFileSync(join(ROOT, file), 'utf8').matchAll(/#include ["<](.+?)[">]/g)) {
      const header = folders
        .map((folder) => `${folder}/${name}`)
        .find((path) => existsSync(join(ROOT, path)));
      if (header) files.add(header);
    }
  }
  return [...files];
}

/** The library's version and a hash of all that goes into the module. */
export function currentStamp() {
  return `${VERSION}+${hashFiles([...listFiles('src', /\.[ch]$/), ...BUILD_FILES])}`;
}
