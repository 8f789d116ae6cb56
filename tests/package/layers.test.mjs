// Includes and imports run one way. ESLint checks which folders of web/ may import which.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { listFiles } from '../../tools/lib/sources.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { findCycle } from './support/graphs.mjs';

/** The folders of src/ that each one may include, besides itself and `include`. */
const INCLUDES = {
  include: [],
  core: [],
  wasm: ['core'],
  fiber: ['core', 'wasm'],
  coroutines: ['core', 'fiber'],
  jobs: ['core', 'fiber'],
  turns: ['core'],
  geometry: ['core'],
  physics: ['core', 'geometry'],
  arcade: ['core', 'geometry', 'physics'],
  steering: ['core', 'fiber', 'physics'],
  bindings: ['core', 'fiber', 'coroutines', 'jobs', 'turns', 'geometry', 'physics', 'arcade'],
};

/** Maps each file to those that `resolve` makes of its matches of `pattern`. */
function graphOf(files, pattern, resolve) {
  const namesIn = (file) => [...readFileSync(join(ROOT, file), 'utf8').matchAll(pattern)];
  return new Map(files.map((file) => [file, namesIn(file).map(([, name]) => resolve(name, file))]));
}

const assertNoCycle = (graph) => assert.equal(findCycle(graph)?.join(' -> '), undefined);

const includes = graphOf(listFiles('src', /\.[ch]$/), /^#include (?:"|<(?=tickloom\/))(.*)[">]/gm, (name) =>
  name.startsWith('tickloom/') ? `src/include/${name}` : `src/${name}`,
);

test('each folder of C includes only those beneath it', () => {
  const folderOf = (file) => file.split('/')[1];
  assert.ok(includes.get('src/physics/world.h').includes('src/include/tickloom/physics.h'));
  for (const [file, headers] of includes) {
    const allowed = [folderOf(file), 'include', ...INCLUDES[folderOf(file)]];
    for (const header of headers) assert.ok(allowed.includes(folderOf(header)), `${file} includes ${header}`);
  }
});

test('no header includes itself, however indirectly', () => assertNoCycle(includes));

test('no module imports itself, however indirectly, except for types', () => {
  const imports = graphOf(
    [...listFiles('web', /\.ts$/), ...listFiles('tools', /\.mjs$/)],
    /^(?:import|export) (?!type )[^;]*?from '(\.[^']*)'/gm,
    (name, file) => posix.join(file, '..', name.replace(/\.js$/, '.ts')),
  );
  assert.ok(imports.get('web/index.ts').includes('web/physics/index.ts'));
  assertNoCycle(imports);
});
