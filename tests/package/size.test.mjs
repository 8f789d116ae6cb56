import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHORT_FIELD_NAMES } from '../../tools/dev/field-names.mjs';
import { ALL_ENTRIES, IMPORTS, MAIN_ENTRY, weigh } from '../../tools/dev/size.mjs';
import { shortExportNames } from '../../tools/lib/export-names.mjs';
import { propertyUses } from './support/properties.mjs';

const GOAL_BYTES = 60 * 1024;
/** For all three entries. A little above the present size, so that growth is a decision. */
const CEILING_BYTES = 81 * 1024;

async function foldersIn(game) {
  const { files } = await weigh(game);
  return [...new Set(files.flatMap((file) => /^dist\/esm\/(\w+)\//.exec(file)?.[1] ?? []))].sort();
}

test('all of the tickloom entry, minified and gzipped with its wasm, fits 60 KB', async () => {
  const { bytes, files } = await weigh(IMPORTS[MAIN_ENTRY]);
  assert.ok(files.includes('dist/esm/runtime/inlined.js'));
  assert.ok(bytes <= GOAL_BYTES, `${bytes} bytes`);
});

test('with both adapters, the package has not grown past its ceiling', async () => {
  const { bytes } = await weigh(IMPORTS[ALL_ENTRIES]);
  assert.ok(bytes <= CEILING_BYTES, `${bytes} bytes`);
});

test('the build shortens only internal fields, and to names that are free', () => {
  const uses = propertyUses();
  const faultOf = (name) => uses.get(name)?.fault ?? (uses.get(name)?.isField ? undefined : 'is not a field');
  const faults = [...SHORT_FIELD_NAMES.keys()].filter(faultOf).map((name) => `${name} ${faultOf(name)}`);
  assert.deepEqual(faults, [], `take these out of tools/dev/field-names.mjs: ${faults.join('; ')}`);
  const shortNames = [...SHORT_FIELD_NAMES.values(), ...shortExportNames().values()];
  assert.deepEqual(
    shortNames.filter((name) => uses.has(name)),
    [],
  );

  for (const unsafe of ['velocity', 'byteLength', 'displayOriginX', 'whenEnded'])
    assert.ok(faultOf(unsafe), unsafe);
});

test('a game that imports only coroutines bundles none of the other TypeScript', async () => {
  assert.deepEqual(await foldersIn(IMPORTS['Coroutines alone']), ['coroutines', 'runtime']);
});

test('a game that imports only World bundles none of the other TypeScript', async () => {
  assert.deepEqual(await foldersIn(IMPORTS['`World` alone']), ['physics', 'runtime']);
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
