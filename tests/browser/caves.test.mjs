import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

const PATHS = 600;

/** Runs in the page: how many different colours the cave's canvas shows. */
function countColours() {
  const canvas = document.querySelector('canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

const framesOf = (page) =>
  page.evaluate(() => {
    const { sliced, unsliced } = window.demo.runs;
    return { sliced: sliced.frames, unsliced: unsliced.frames };
  });

browserTest('the cave is crossed over many frames, or in one, and can be cancelled', async (browser) => {
  const page = await browser.openDemo('caves');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const pathsFound = () => page.evaluate(() => window.demo.pathsFound);
  const waitForPaths = (count) => page.waitForFunction((least) => window.demo.pathsFound >= least, count);

  await waitForPaths(1);
  await page.evaluate(() => void (window.demo.tasks.budgetMs = 0));
  await press('Cancel');
  const whenCancelled = await pathsFound();
  assert.ok(whenCancelled < PATHS);
  assert.equal(await page.evaluate(() => window.demo.tasks.size), 0);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await pathsFound(), whenCancelled);
  await page.getByText('sliced, cancelled').waitFor();
  assert.equal(
    await page.locator('button:disabled').evaluate((button) => getComputedStyle(button).opacity),
    '0.4',
  );

  for (const mode of ['unsliced', 'sliced']) {
    await press(`Run ${mode}`);
    await waitForPaths(PATHS);
  }
  await browser.screenshot(page, 'caves');
  const { sliced, unsliced } = await framesOf(page);
  assert.ok(unsliced.length <= 6 && sliced.length > 12, `${unsliced.length} and ${sliced.length} frames`);
  // Rock, floor and the paths from four camps.
  assert.equal(await page.evaluate(countColours), 6);
});

browserTest(
  'a freeze counts for the run that caused it, and time in another tab for none',
  async (browser) => {
    const page = await browser.openDemo('caves');
    await page.evaluate(async () => {
      const press = (name) =>
        [...document.querySelectorAll('button')].find((each) => each.textContent === name).click();
      const now = performance.now.bind(performance);
      let skipped = 0;
      performance.now = () => now() + skipped;

      press('Run unsliced');
      skipped += 60_000;
      press('Run sliced');
      await new Promise(requestAnimationFrame);
      skipped += 60_000;
      document.dispatchEvent(new Event('visibilitychange'));
      await new Promise(requestAnimationFrame);
    });
    const { sliced, unsliced } = await framesOf(page);
    assert.ok(Math.max(...unsliced) >= 60_000);
    assert.ok(sliced.length >= 2 && Math.max(...sliced) < 60_000, sliced.join());
  },
);
