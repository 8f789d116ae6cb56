// Each tests/support/pinned-*.mjs gives its pinned result in Node, in Chromium and in Firefox.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { NO_FIREFOX, findFirefox } from '../../tools/dev/browsers.mjs';
import { bundleGame } from '../../tools/dev/game-bundle.mjs';
import { BLANK_PAGE } from '../../tools/dev/serve.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';
import { browserTest, skipWithout } from './support/browser.mjs';
import { runInFirefox } from './support/firefox.mjs';

const SCENARIOS = fileURLToPath(new URL('../support', import.meta.url));
const files = readdirSync(SCENARIOS).filter((name) => /^pinned-.*\.mjs$/.test(name));

const expected = {};
for (const file of files) expected[file] = (await import(pathToFileURL(join(SCENARIOS, file)))).expected;

/** Writes a subject.js whose `run()` gives every scenario's result by its file's name. */
async function bundleScenarios(t) {
  const folder = scratchFolder(t);
  const results = files.map((file) => `'${file}': await (await import('./${file}')).run()`);
  const contents = `export const run = async () => ({ ${results.join(', ')} });`;
  await bundleGame({ stdin: { contents, resolveDir: SCENARIOS }, outfile: join(folder, 'subject.js') });
  return folder;
}

test('physics and turns each have a pinned result', () => {
  assert.notEqual(expected['pinned-physics.mjs'], undefined);
  assert.notEqual(expected['pinned-turns.mjs'], undefined);
});

test('Node gives the pinned results', async (t) => {
  const { run } = await import(pathToFileURL(join(await bundleScenarios(t), 'subject.js')));
  assert.deepEqual(await run(), expected);
});

browserTest('Chromium gives the pinned results', async ({ openFolder }, t) => {
  const folder = await bundleScenarios(t);
  writeFileSync(join(folder, 'index.html'), BLANK_PAGE);
  const page = await openFolder(folder);
  assert.deepEqual(await page.evaluate(async () => (await import('/subject.js')).run()), expected);
});

test('Firefox gives the pinned results', { skip: skipWithout(findFirefox(), NO_FIREFOX) }, async (t) => {
  const { value, error, userAgent } = await runInFirefox(await bundleScenarios(t));
  assert.ifError(error);
  assert.match(userAgent, /Firefox/);
  assert.deepEqual(value, expected);
});
