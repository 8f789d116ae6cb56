import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildModule } from '../../tools/dev/stock-module.mjs';
import { listFiles } from '../../tools/lib/sources.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';

const NEVER_YIELDS = /^src\/(bindings\/)?(geometry|physics|arcade|turns|lanes|shapes|queries|snapshots)/;

function functionsIn(files) {
  const definition = /^\w[^\n=;]*?\b(\w+)\([^;{]*\) \{/gm;
  const texts = files.map((file) => readFileSync(join(ROOT, file), 'utf8'));
  return new Set(texts.flatMap((text) => [...text.matchAll(definition)].map(([, name]) => name)));
}

test('Asyncify instruments nothing in physics or turns', async (t) => {
  const files = listFiles('src', /\.[ch]$/);
  const plain = functionsIn(files.filter((file) => NEVER_YIELDS.test(file)));
  const others = functionsIn(files.filter((file) => !NEVER_YIELDS.test(file)));
  const instrumented = await buildModule({ output: join(scratchFolder(t), 'stock.wasm') });

  assert.ok(plain.has('tl_world_step'));
  assert.ok(
    instrumented.some((name) => others.has(name)),
    'the list names functions as the sources do',
  );
  // The linker tells static functions of one name apart with a number.
  const names = instrumented.map((name) => name.replace(/[._]\d+$/, ''));
  assert.deepEqual(
    names.filter((name) => plain.has(name) && !others.has(name)),
    [],
  );
});
