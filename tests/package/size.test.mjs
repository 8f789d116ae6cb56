import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL_ENTRIES, IMPORTS, SIZE_CEILING, weigh } from '../../tools/dev/size.mjs';

async function foldersIn(game) {
  const { files } = await weigh(game);
  return [...new Set(files.flatMap((file) => /^dist\/esm\/(\w+)\//.exec(file)?.[1] ?? []))].sort();
}

test('all entries together, minified and gzipped with the wasm, fit the ceiling', async () => {
  const { bytes, files } = await weigh(IMPORTS[ALL_ENTRIES]);
  assert.ok(files.includes('dist/esm/runtime/inlined.js'));
  assert.ok(bytes <= SIZE_CEILING, `${bytes} bytes`);
});

test('a game that imports only coroutines bundles none of the other TypeScript', async () => {
  assert.deepEqual(await foldersIn(IMPORTS['Coroutines alone']), ['bindings', 'coroutines', 'runtime']);
});

test('a game that imports only World bundles none of the other TypeScript', async () => {
  const folders = await foldersIn(IMPORTS['`World` alone']);
  assert.deepEqual(
    folders.filter((folder) => folder !== 'bindings'),
    ['physics', 'runtime'],
  );
});

test('importing without using costs nothing', async () => {
  assert.deepEqual(
    await foldersIn(`import 'tickloom'; import 'tickloom/phaser'; import 'tickloom/rot';`),
    [],
  );
});

test('neither Phaser nor rot.js is ever bundled', async () => {
  const { files } = await weigh(IMPORTS[ALL_ENTRIES]);
  const packages = files.flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
  assert.deepEqual([...new Set(packages)], ['eventemitter3']);
});
