import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

/** Runs in the page. The enemies start in the western rooms, whose wall ends at x = 500. */
function survey() {
  const { enemies, physics, player } = window.demo.ours;
  const walls = physics.world.colliders.getActive().at(-1).object2;
  const isInWall = ({ body: { x, y, width } }) =>
    walls.getTilesWithinWorldXY(x + 0.01, y + 0.01, width - 0.02, width - 0.02, { isColliding: true })
      .length > 0;
  return {
    through: enemies.filter(({ x }) => x > 500).length,
    inWalls: [player, ...enemies].filter(isInWall).length,
  };
}

browserTest('the horde gets through the doors, and into no wall', async ({ openDemo, screenshot }) => {
  const page = await openDemo('horde');
  await page.getByLabel('Enemies').fill('1000');
  await page.waitForFunction(() =>
    Object.values(window.demo).every((side) => side.enemies.length === 1000 && side.frames > 5),
  );
  await page.getByLabel('Run the stock side').uncheck();
  const frames = await page.evaluate(() => window.demo.stock.frames);
  await page.waitForFunction(() => window.demo.ours.frames > 240);
  await screenshot(page, 'horde');

  const { through, inWalls } = await page.evaluate(survey);
  assert.ok(through > 100, `only ${through} got through`);
  assert.equal(inWalls, 0);
  assert.ok((await page.evaluate(() => window.demo.stock.frames)) <= frames + 2);
  assert.equal(await page.getByText(/^\d+\.\d ms a frame$/).count(), 2);
});
