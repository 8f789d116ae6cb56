import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LISTING, apiListing, linesOnlyIn } from '../../tools/dev/api/listing.mjs';
import { listFiles } from '../../tools/lib/sources.mjs';
import { ROOT } from '../../tools/lib/system.mjs';

const generated = await apiListing();
const committed = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

test('nothing in the public API has gone or changed', () => {
  const gone = linesOnlyIn(committed(LISTING), generated);
  assert.equal(gone.length, 0, `Games may rely on these:\n${gone.join('\n')}`);
});

test('the listing is up to date', () => {
  assert.ok(committed(LISTING) === generated, `Run \`npm run api\` and review ${LISTING}`);
});

test('the listing misses no public name of the C headers', () => {
  const headers = listFiles('src/include', /\.h$/).map(committed).join('\n');
  const code = headers.replace(/\/\*.*?\*\/|\\\n(.*?\\\n)*[^\n]*/gs, '');
  const listed = new Set(generated.match(/\w+/g));
  const names = new Set(code.match(/\btl_(?!internal)\w+/gi));
  assert.deepEqual(
    [...names].filter((name) => !listed.has(name)),
    [],
  );
});
