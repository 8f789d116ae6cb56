import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

const [SPIKES_X, WALL_X] = [8 * 48, 9 * 48];

/** Runs in the page: notes how far east each kind of thing is ever drawn, on each side. */
function followBothSides() {
  window.furthest = {};
  for (const side of ['stock', 'ours']) {
    const bakery = window.demo[side];
    const furthest = (window.furthest[side] = { box: 0, baker: 0, robot: 0 });
    const see = (kind, { x, width }) => (furthest[kind] = Math.max(furthest[kind], x + width / 2));
    bakery.events.on('render', () => {
      for (const box of bakery.boxes.getChildren()) see('box', box);
      for (const kind of ['baker', 'robot']) see(kind, bakery[kind]);
    });
  }
}

browserTest('boxes and the baker leave the bakery on stock Phaser only', async ({ openDemo, screenshot }) => {
  const page = await openDemo('bakery');
  await page.evaluate(followBothSides);
  await page.waitForFunction(() => window.demo.stock.lostBoxes >= 16 && window.demo.stock.lostBakers > 0);
  await screenshot(page, 'bakery');

  const { stock, ours } = await page.evaluate(() => window.furthest);
  assert.ok(stock.box > WALL_X + 48 && stock.baker > WALL_X + 48, JSON.stringify(stock));
  for (const [kind, limit] of Object.entries({ box: WALL_X, baker: WALL_X, robot: SPIKES_X })) {
    assert.ok(Math.abs(ours[kind] - limit) < 1e-6, `the ${kind} got to ${ours[kind]}, not ${limit}`);
  }
  assert.equal(await page.evaluate(() => window.demo.ours.lostBoxes + window.demo.ours.lostBakers), 0);

  // Each side keeps its own physics when it starts again.
  await page.getByLabel('Belt speed').fill('8');
  await page.getByRole('button', { name: 'Start again' }).click();
  await page.waitForFunction(() => window.demo.stock.lostBoxes === 0);
  await page.waitForFunction(() => window.demo.stock.lostBoxes >= 3);
  assert.ok((await page.evaluate(() => window.furthest.ours.box)) < WALL_X + 1e-6);
});

browserTest('a tap on either bakery sends both bakers there', async ({ openDemo }) => {
  const page = await openDemo('bakery', { hasTouch: true });
  const canvas = page.locator('canvas').last();
  const { width } = await canvas.boundingBox();
  await canvas.tap({ position: { x: (width * 2.5) / 13, y: (width * 7.5) / 13 } });
  await page.waitForFunction(() =>
    [window.demo.stock, window.demo.ours].every(({ baker }) => baker.y < 8 * 48),
  );
});

browserTest(
  'the factory bakes, and takes a third oven that the player lays',
  async ({ openDemo, screenshot }) => {
    const page = await openDemo('bakery');
    const canvas = page.locator('canvas').first();
    await canvas.scrollIntoViewIfNeeded();
    const box = await canvas.boundingBox();
    const at = (column, row) =>
      [column + 0.5, row + 0.5].map((cell, axis) => [box.x, box.y][axis] + (cell * box.width) / 16);
    const nextFrame = () => page.evaluate(() => new Promise(requestAnimationFrame));

    await page.mouse.move(...at(5, 3));
    await page.mouse.down();
    await page.mouse.move(...at(10, 3));
    await page.mouse.up();
    await nextFrame();
    await page.mouse.click(...at(10, 7));
    await nextFrame();
    await page.mouse.click(...at(7, 3));
    await page.waitForFunction(() => {
      const { items } = window.demo.works;
      const isBaked = ({ x, y, texture }) => texture.key === 'loaf' && y === 3.5 * 48 && x < 10 * 48;
      return items.getChildren().some(isBaked) && window.demo.works.loaves >= 4;
    });
    await screenshot(page, 'bakery-works');

    await page.mouse.click(...at(7, 3));
    await page.waitForFunction(() => window.demo.works.layer.getTileAt(7, 3).rotation === Math.PI / 2);
  },
);
