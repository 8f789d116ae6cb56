import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

const COLUMNS = 40;
const ROWS = 24;

/** Opens the demo, and records what each animation frame shows in `window.film`. */
async function openGame(openDemo, options) {
  const page = await openDemo('roguelike', options);
  await page.evaluate(() => {
    const { game } = window.demo;
    window.film = [];
    window.state = () => ({
      sparks: [...game.sparks.values()],
      health: game.dungeon.things.map(({ hp }) => hp),
      cells: game.dungeon.things.map(({ cell }) => cell),
      barrels: game.dungeon.things.filter(({ kind, hp }) => kind === 'barrel' && hp > 0).length,
      time: game.scheduler.getTime(),
      order: window.demo.turnOrder().map(({ kind }) => kind),
    });
    game.engine.events.on('frame', () => window.film.push(window.state()));
  });
  return page;
}

const stateOf = (page) => page.evaluate(() => window.state());

async function heroTurnAfter(page, time) {
  await page.waitForFunction((since) => {
    const { engine, scheduler } = window.demo.game;
    return !engine.animating && scheduler.getTime() > since && scheduler._current.thing.kind === 'hero';
  }, time);
  return stateOf(page);
}

browserTest('the roguelike: damage lands when the rocket does', async ({ openDemo, screenshot }) => {
  const page = await openGame(openDemo);
  const start = await stateOf(page);
  const turnsOf = (kind) => start.order.filter((each) => each === kind).length;
  assert.ok(turnsOf('bat') > turnsOf('hero') && turnsOf('hero') > turnsOf('ogre'), start.order.join());
  await screenshot(page, 'roguelike-start');

  await page.keyboard.press('s');
  await page.keyboard.press('f');
  const end = await heroTurnAfter(page, start.time);
  const film = await page.evaluate(() => window.film.splice(0));
  const landing = film.findIndex(({ sparks }) => !sparks.includes('rocket'));
  assert.ok(landing >= 3, `it flew for ${landing} frames`);
  for (const frame of film.slice(0, landing)) assert.deepEqual(frame.health, start.health);
  assert.equal(film[landing].barrels, start.barrels - 1);
  assert.ok(new Set(film.map(({ barrels }) => barrels)).size >= 4, 'three barrels go off one by one');
  for (const frame of film) assert.deepEqual([frame.cells, frame.time], [start.cells, start.time]);
  assert.ok(end.health.filter((hp, id) => hp < start.health[id]).length > start.barrels - end.barrels);

  await page.keyboard.press('l');
  assert.deepEqual(await stateOf(page), start);

  // The same shot again on a stopped clock: played into the chain for a picture, and then skipped.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.keyboard.press('f');
  await page.clock.runFor(60 * (landing + 6) + 30);
  await screenshot(page, 'roguelike');
  assert.ok((await stateOf(page)).sparks.includes('fire'));
  await page.keyboard.press('Space');
  assert.deepEqual(await stateOf(page), end);
});

browserTest('the roguelike: keys, taps and buttons play it to the end of a life', async ({ openDemo }) => {
  const page = await openGame(openDemo, { hasTouch: true });
  const message = () => page.evaluate(() => window.demo.game.message);
  await page.getByRole('button', { name: 'Load' }).tap();
  assert.match(await message(), /no saved game/);

  const start = await stateOf(page);
  await page.keyboard.press('ArrowUp');
  const moved = await heroTurnAfter(page, start.time);
  assert.equal(moved.cells[0], start.cells[0] - COLUMNS);

  const { width, height } = await page.locator('canvas').boundingBox();
  const [column, row] = [start.cells[0] % COLUMNS, Math.floor(start.cells[0] / COLUMNS)];
  const position = { x: ((column + 0.5) * width) / COLUMNS, y: ((row + 0.5) * height) / ROWS };
  await page.locator('canvas').tap({ position });
  assert.equal((await heroTurnAfter(page, moved.time)).cells[0], start.cells[0]);

  for (let turn = 0; turn < 30 && !(await message()).includes('You die'); turn++) {
    await page.keyboard.press('.');
    await page.keyboard.press('Space');
  }
  assert.match(await message(), /You die/);
  await page.keyboard.press('n');
  assert.equal((await stateOf(page)).health[0], start.health[0]);
});
