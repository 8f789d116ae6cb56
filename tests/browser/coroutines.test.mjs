import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

browserTest(
  'the coroutines demo counts up, waits for a click, reuses its sparks, and stands still behind its menu',
  async ({ openDemo, screenshot }) => {
    const page = await openDemo('coroutines');
    const placesAfterAFrame = () =>
      page.evaluate(async () => {
        await new Promise((resolve) => window.demo.scene.game.events.once('poststep', resolve));
        const { flies, sparks } = window.demo;
        return [
          ...flies.view.subarray(0, 300),
          ...sparks.getChildren().flatMap(({ y, scale }) => [y, scale]),
        ];
      });

    await page.getByLabel('Time scale').fill('4');
    await page.waitForFunction(() => window.demo.state.isAsking, undefined, { timeout: 60_000 });
    await page.getByText('waits for WaitForEvent').waitFor();
    assert.match(await page.locator('pre').first().textContent(), /Sparks.behaviour +waits for/);
    const { size, pooled, active } = await page.evaluate(() => {
      const { scene, sparks } = window.demo;
      return { size: scene.coroutines.size, pooled: sparks.getLength(), active: sparks.countActive() };
    });
    assert.ok(active > 0 && pooled <= 100);
    assert.equal(size, 10_002 + active);
    assert.notDeepEqual(await placesAfterAFrame(), await placesAfterAFrame());
    await screenshot(page, 'coroutines');

    await page.locator('canvas').click();
    await page.waitForFunction(() => window.demo.state.level === 2);
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.waitForFunction(() => window.demo.scene.sys.isPaused());
    assert.deepEqual(await placesAfterAFrame(), await placesAfterAFrame());
    await screenshot(page, 'coroutines-paused');
    await page.keyboard.press('Escape');
    await page.waitForFunction(() => window.demo.scene.sys.isActive());
    assert.notDeepEqual(await placesAfterAFrame(), await placesAfterAFrame());
  },
);
