import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LISTING, apiFiles, linesOnlyIn } from '../../tools/dev/api/pages.mjs';
import { listFiles } from '../../tools/lib/sources.mjs';
import { ROOT } from '../../tools/lib/system.mjs';

const generated = await apiFiles();
const committed = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

test('nothing in the public API has gone or changed', () => {
  const gone = linesOnlyIn(committed(LISTING), generated.get(LISTING));
  assert.equal(gone.length, 0, `Games may rely on these:\n${gone.join('\n')}`);
});

test('the listing and the reference are up to date', () => {
  const stale = [...generated].filter(([path, text]) => committed(path) !== text).map(([path]) => path);
  assert.equal(stale.length, 0, `Run \`npm run api\` and review ${stale.join(', ')}`);
});

test('the listing misses no public name of the C headers', () => {
  const headers = listFiles('src/include', /\.h$/).map(committed).join('\n');
  const code = headers.replace(/\/\*.*?\*\/|\\\n(.*?\\\n)*[^\n]*/gs, '');
  const listed = new Set(generated.get(LISTING).match(/\w+/g));
  const names = new Set(code.match(/\btl_(?!internal)\w+/gi));
  assert.deepEqual(
    [...names].filter((name) => !listed.has(name)),
    [],
  );
});
