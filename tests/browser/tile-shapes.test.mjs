import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

browserTest(
  'a shape lies where Phaser draws its tile, however that is flipped, turned and scaled',
  async (tools) => {
    const page = await tools.openModule(new URL('./support/drawn-shapes.mjs', import.meta.url));
    for (const renderer of ['CANVAS', 'WEBGL']) {
      const { rock, wrong } = await page.evaluate((name) => window.subject.compare(name), renderer);
      assert.ok(rock > 2000, `${renderer} drew ${rock} pixels`);
      assert.equal(wrong, 0, renderer);
    }
    await tools.screenshot(page, 'tile-shapes');
  },
);
