import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

browserTest(
  'the coroutines demo counts up, waits for a click, and pauses',
  async ({ openDemo, screenshot }) => {
    const page = await openDemo('coroutines');
    const placesAfterAFrame = () =>
      page.evaluate(async () => {
        await new Promise((resolve) => window.demo.scene.game.events.once('poststep', resolve));
        return [...window.demo.flies.view.subarray(0, 300)];
      });

    await page.getByLabel('Time scale').fill('4');
    await page.waitForFunction(() => window.demo.state.isAsking, undefined, { timeout: 60_000 });
    await page.getByText('waits for WaitForEvent').waitFor();
    assert.match(await page.locator('pre').first().textContent(), /firefly \(C\) +waits for/);
    assert.equal(await page.evaluate(() => window.demo.scene.coroutines.size), 10_001);
    assert.notDeepEqual(await placesAfterAFrame(), await placesAfterAFrame());
    await screenshot(page, 'coroutines');

    await page.locator('canvas').click();
    await page.waitForFunction(() => window.demo.state.level === 2);
    await page.getByLabel('Pause').check();
    assert.deepEqual(await placesAfterAFrame(), await placesAfterAFrame());
  },
);
