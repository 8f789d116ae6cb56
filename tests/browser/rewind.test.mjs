// Random games with C in them, rewound in Chromium and Firefox, hash as they do in Node without a rewind.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { NO_FIREFOX, findFirefox } from '../../tools/dev/browsers.mjs';
import { bundleGame } from '../../tools/dev/game-bundle.mjs';
import { BLANK_PAGE } from '../../tools/dev/serve.mjs';
import { buildGameModule } from '../node/support/game-module.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';
import { browserTest, skipWithout } from './support/browser.mjs';
import { runInFirefox } from './support/firefox.mjs';

const GAMES = new URL('../node/rewind/', import.meta.url);
const module = await buildGameModule(new URL('minds.c', GAMES));

const contents = `
  import { Timeline, init } from 'tickloom';
  import { seededDice } from '../../support/random.mjs';
  import { buildGame } from './world-game.mjs';

  init({ module: Uint8Array.from(atob('${module.toString('base64')}'), (letter) => letter.charCodeAt(0)) });

  export const run = (rewinds = true) => [1, 2, 3].flatMap((seed) => {
    const { parts, play } = buildGame(seed);
    const timeline = new Timeline(parts);
    return Array.from({ length: 150 }, (_, frame) => {
      if (rewinds && frame % 7 === 0) {
        const mark = timeline.mark();
        for (let wrong = 1; wrong < 5; wrong++) play(seededDice(-frame - wrong));
        timeline.rewind(mark);
      }
      return [play(seededDice(seed * 1000 + frame))[0], timeline.hash()].join();
    });
  });`;

async function setUp(t) {
  const folder = scratchFolder(t);
  const outfile = join(folder, 'subject.js');
  await bundleGame({ stdin: { contents, resolveDir: fileURLToPath(GAMES) }, outfile });
  return { folder, expected: (await import(pathToFileURL(outfile))).run(false) };
}

browserTest(
  'Chromium rewinds to the hashes and callbacks of a straight run in Node',
  async ({ openFolder }, t) => {
    const { folder, expected } = await setUp(t);
    writeFileSync(join(folder, 'index.html'), BLANK_PAGE);
    const page = await openFolder(folder);
    assert.deepEqual(await page.evaluate(async () => (await import('/subject.js')).run()), expected);
  },
);

test('so does Firefox', { skip: skipWithout(findFirefox(), NO_FIREFOX) }, async (t) => {
  const { folder, expected } = await setUp(t);
  const { value, error } = await runInFirefox(folder);
  assert.ifError(error);
  assert.deepEqual(value, expected);
});
