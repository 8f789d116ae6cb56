import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { browserTest } from './support/browser.mjs';

const ROT_SCRIPT = createRequire(import.meta.url).resolve('rot-js');
const OUR_SCRIPT = fileURLToPath(new URL('../../dist/tickloom.min.js', import.meta.url));

/** Runs in the page. Each key fires an arrow, and then an ogre moves. */
function startGame(style) {
  const { ROT, tickloom } = window;
  Object.assign(ROT, tickloom.rot);
  const log = (window.log = []);
  const scheduler = new ROT.Scheduler.Simple();
  const engine = new ROT.Engine(scheduler, { frameMs: 5 });
  function* arrow(key) {
    yield;
    log.push(`${key} lands`);
  }
  const player = {
    promise: async () => engine.animate(arrow(await engine.nextInput())),
    lock: () => engine.lock(),
  };
  const onKey = {
    promise: ({ key }) => engine.sendInput(key),
    lock: ({ key }) => engine.animating || (engine.animate(arrow(key)), engine.unlock()),
  };
  scheduler.add({ act: player[style] }, true).add({ act: () => log.push('ogre') }, true);
  addEventListener('keydown', onKey[style]);
  engine.start();
}

for (const style of ['promise', 'lock']) {
  browserTest(`a ${style}-style game on the global ROT switches with one line`, async ({ newPage }) => {
    const page = await newPage();
    await page.addScriptTag({ path: ROT_SCRIPT });
    await page.addScriptTag({ path: OUR_SCRIPT });
    await page.evaluate(startGame, style);
    for (const [index, key] of ['a', 'b'].entries()) {
      await page.keyboard.press(key);
      await page.waitForFunction((length) => window.log.length === length, 2 * index + 2);
    }
    assert.deepEqual(await page.evaluate(() => window.log), ['a lands', 'ogre', 'b lands', 'ogre']);
  });
}
