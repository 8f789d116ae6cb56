import assert from 'node:assert/strict';
import { join } from 'node:path';
import { listDemos } from '../../tools/dev/site/demos.mjs';
import { buildReference, buildSite } from '../../tools/dev/site/index.mjs';
import { demoPage } from '../../tools/dev/site/pages.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';
import { browserTest } from './support/browser.mjs';

const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 375, height: 700 };

const scrollsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);

/** Whether the source stands beside the demo or below it, once it is sure that the demo fits the width. */
async function placeOfSource(page, viewport) {
  await page.setViewportSize(viewport);
  assert.equal(await scrollsSideways(page), false, page.url());
  const [game, source] = await Promise.all(
    ['#game', '.source'].map((part) => page.locator(part).boundingBox()),
  );
  return source.x >= game.x + game.width ? 'beside' : 'below';
}

browserTest(
  'the static gallery leads to every demo, its source and the reference, on a laptop and a phone',
  async (tools, t) => {
    const folder = scratchFolder(t);
    // Hosts often put a site below a path of their own.
    await buildSite(join(folder, 'demos'), { minify: true });
    await buildReference(join(folder, 'demos'));
    const page = await tools.openFolder(folder, 'demos/', { viewport: PHONE });
    const demos = listDemos();
    assert.equal(await scrollsSideways(page), false);
    assert.deepEqual(
      await page.locator('.card h2').allTextContents(),
      demos.map(({ title }) => title),
    );

    for (const { name, sources } of demos) {
      await page.click(`.card[href="${name}/"]`);
      await page.waitForSelector('[data-state="running"] #game canvas');
      assert.equal(await placeOfSource(page, LAPTOP), 'beside', name);
      assert.equal(await placeOfSource(page, PHONE), 'below', name);

      await page.locator('.source label').last().dispatchEvent('click');
      assert.equal(await page.locator('.source pre:visible').textContent(), sources.at(-1).text);
      await page.locator('.brand').dispatchEvent('click');
    }

    await page.getByRole('link', { name: 'API reference' }).click();
    await page.locator('.col-content').getByRole('link', { name: 'tickloom/rot', exact: true }).click();
    await page.locator('.col-content').getByRole('link', { name: 'Engine', exact: true }).click();
    await page.locator('.col-content #fastforward').waitFor();
  },
);

browserTest("a demo's title, blurb and source stay text", async ({ newPage }) => {
  const text = '"></title></pre><b id="markup">&amp;';
  const demo = { name: 'odd', title: text, blurb: text, sources: [{ name: 'main.ts', text }] };
  const page = await newPage({ javaScriptEnabled: false });
  await page.setContent(demoPage(demo, [demo]));

  assert.equal(await page.locator('#markup').count(), 0);
  assert.deepEqual(await page.locator('h1, .play p, .source code').allTextContents(), [text, text, text]);
});
