// The static site, as `npm run site` builds it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listDemos } from '../../tools/dev/site/demos.mjs';
import { DEMOS } from '../../tools/dev/site/folders.mjs';
import { buildSite } from '../../tools/dev/site/index.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { browserTest } from './support/browser.mjs';

const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 375, height: 700 };
const FOLDER = join(ROOT, 'build', 'site-test');
/** Hosts often put a site below a path of their own. */
const BASE = 'tickloom/';

await buildSite(join(FOLDER, BASE), `/${BASE}`);

const scrollsSideways = (locator) => locator.evaluate((element) => element.scrollWidth > element.clientWidth);
const untilRunning = (page) => page.waitForSelector('[data-state="running"] #game canvas');

browserTest('the manual is searched, and leads to a demo and to the reference', async (tools) => {
  const page = await tools.openFolder(FOLDER, BASE, { viewport: LAPTOP });
  await tools.screenshot(page, 'site-home');
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('searchbox').fill('setTimeOf');
  await page.locator('.result').filter({ hasText: 'Haste' }).click();
  await page.getByRole('heading', { name: 'Turns and input' }).waitFor();
  await tools.screenshot(page, 'site-manual');

  await page.getByRole('link', { name: 'roguelike demo' }).click();
  await untilRunning(page);
  await page.keyboard.press('l');
  await page.getByText('There is no saved game.').first().waitFor();
  const reloaded = page.waitForEvent('load');
  await page.goBack();
  await reloaded;
  assert.equal(await page.evaluate(() => window.demo), undefined, 'the game ends with its page');

  await page.setViewportSize(PHONE);
  assert.equal(await scrollsSideways(page.locator('html')), false);
  await tools.screenshot(page, 'site-manual-phone');
  await page.setViewportSize(LAPTOP);
  await page.getByRole('link', { name: 'API reference' }).click();
  await page.locator('.col-content').getByRole('link', { name: 'tickloom/rot', exact: true }).click();
  await page.locator('.col-content').getByRole('link', { name: 'Engine', exact: true }).click();
  await page.locator('.col-content #fastforward').waitFor();
});

/** Drags a finger upwards from a point. */
async function swipeUp(page, x, y) {
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => input.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  for (const distance of [20, 40, 60]) await touch('touchMove', { x, y: y - distance });
  await touch('touchEnd');
}

for (const { name, title } of listDemos()) {
  browserTest(`the ${name} demo fits a phone and a laptop, and lets the page scroll`, async (tools) => {
    const page = await tools.openFolder(FOLDER, `${BASE}demos/`, { viewport: PHONE, hasTouch: true });
    await page.getByRole('heading', { name: title }).click();
    await untilRunning(page);
    assert.equal(await scrollsSideways(page.locator('html')), false);
    const canvas = page.locator('#game canvas').first();
    const { x, y } = await canvas.boundingBox();
    await tools.screenshot(page, `site-${name}-phone`);

    await page.mouse.move(x + 20, y + 80);
    await page.mouse.wheel(0, 10);
    await page.waitForFunction(() => window.scrollY === 10);
    // A game that is steered by a thumb on its canvas says so.
    if ((await canvas.evaluate((element) => getComputedStyle(element).touchAction)) !== 'none') {
      await swipeUp(page, x + 20, y + 80);
      await page.waitForFunction(() => window.scrollY > 10);
    }

    await page.setViewportSize(LAPTOP);
    const [game, source] = await Promise.all(
      ['#game', '.source'].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(source.x >= game.x + game.width, 'the source stands beside the demo');
    await page.evaluate(() => window.scrollTo(0, 0));
    await tools.screenshot(page, `site-${name}`);
    const tab = page.locator('.source label').last();
    await tab.dispatchEvent('click');
    const shown = page.locator('.source pre:visible');
    const file = readFileSync(join(DEMOS, name, await tab.textContent()), 'utf8');
    assert.equal(await shown.textContent(), file.trimEnd());
    assert.equal(await scrollsSideways(shown), false);
  });
}

browserTest('keys go to the source while it has the focus, and otherwise to the game', async (tools) => {
  const page = await tools.openFolder(FOLDER, `${BASE}demos/roguelike.html`, { viewport: LAPTOP });
  await untilRunning(page);
  await page.locator('.source pre:visible').click();
  for (const key of ['ArrowDown', 'Space']) await page.keyboard.press(key);
  await page.waitForFunction(() => document.querySelector('.source pre').scrollTop > 100);
  assert.equal(await page.evaluate(() => window.demo.game.scheduler.getTime()), 0);

  await page.locator('canvas').click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('ArrowDown');
  await page.waitForFunction(() => window.demo.game.scheduler.getTime() > 0);
});

browserTest(
  'a demo whose code is slow says so, and one whose code is missing can be tried again',
  async (tools) => {
    const page = await tools.openFolder(FOLDER, `${BASE}demos/`, { viewport: LAPTOP });
    await page.getByRole('heading', { name: 'Caves' }).waitFor();
    await tools.screenshot(page, 'site-gallery');
    const request = new Promise((resolve) => void page.route('**/chunks/main.*.js', resolve, { times: 1 }));
    await page.getByRole('heading', { name: 'Caves' }).click();
    const route = await request;
    const notice = await page
      .locator('#game')
      .evaluate((stage) => getComputedStyle(stage, '::before').content);
    assert.match(notice, /Loading/);

    // As a host does that answers every path with its home page.
    const failure = page.waitForEvent('pageerror');
    await route.fulfill({ contentType: 'text/html', body: '<!doctype html>' });
    await failure;
    assert.match(await page.getByRole('alert').textContent(), /could not be loaded/);
    tools.errors.length = 0;
    await page.getByRole('button', { name: 'Try again' }).click();
    await untilRunning(page);
  },
);
