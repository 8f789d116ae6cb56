import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Runs in the page. `film` gets what each frame shows, and `arrange` leaves only some monsters, at offsets from the hero. */
function addProbes() {
  const { demo } = window;
  window.film = [];
  window.state = () => {
    const { sparks, dungeon, scheduler } = demo.game;
    return {
      sparks: [...sparks.values()],
      health: dungeon.things.map(({ hp }) => hp),
      places: dungeon.things.map(({ x, y }) => [x, y]),
      barrels: dungeon.things.filter(({ kind, hp }) => kind === 'barrel' && hp > 0).length,
      time: scheduler.getTime(),
      order: demo.turnOrder().map(({ kind }) => kind),
    };
  };
  demo.game.engine.events.on('frame', () => {
    if (demo.game.engine.animating) window.film.push({ ...window.state(), sliding: demo.game.drawnAt.size });
  });
  window.arrange = (monsters) => {
    const { dungeon, scheduler, actors } = demo.game;
    const spare = new Set(dungeon.things.slice(1));
    window.cast = monsters.map(([kind, dx, dy, hp]) => {
      const thing = [...spare].find((each) => each.kind === kind);
      spare.delete(thing);
      return Object.assign(thing, { x: dungeon.hero.x + dx, y: dungeon.hero.y + dy, hp: hp ?? thing.hp });
    });
    for (const thing of spare) {
      thing.hp = 0;
      scheduler.remove(actors.get(thing));
    }
  };
}

async function openGame(openDemo, options) {
  const page = await openDemo('roguelike', options);
  await page.evaluate(addProbes);
  return page;
}

const stateOf = (page) => page.evaluate(() => window.state());
const logSays = (page, text) => page.getByRole('log').filter({ hasText: text }).waitFor();

/** Does something that takes the hero's turn, and waits for the next. */
async function takeTurn(page, act) {
  const { time } = await stateOf(page);
  await (typeof act === 'string' ? page.keyboard.press(act) : act());
  await page.waitForFunction((since) => {
    const { engine, scheduler } = window.demo.game;
    return !engine.animating && scheduler.getTime() > since && scheduler._current.thing.kind === 'hero';
  }, time);
  return stateOf(page);
}

browserTest('the roguelike: damage lands with the rocket, and no save is lost', async (tools) => {
  const page = await openGame(tools.openDemo);
  const { keyboard } = page;
  const start = await stateOf(page);
  const turnsOf = (kind) => start.order.filter((each) => each === kind).length;
  assert.ok(turnsOf('hero') > turnsOf('ogre'), start.order.join());
  await keyboard.press('l');
  await logSays(page, 'no saved game');
  await keyboard.press('s');
  await logSays(page, 'Game saved.');
  await tools.screenshot(page, 'roguelike-start');

  const end = await takeTurn(page, 'f');
  const film = await page.evaluate(() => window.film);
  const landing = film.findIndex(({ sparks }) => !sparks.includes('rocket'));
  assert.ok(landing >= 3, `it flew for ${landing} frames`);
  for (const frame of film.slice(0, landing)) assert.deepEqual(frame.health, start.health);
  assert.ok(new Set(film.map(({ barrels }) => barrels)).size >= 4, 'three barrels go off one by one');
  for (const frame of film.filter(({ sparks }) => sparks.includes('fire'))) {
    assert.deepEqual([frame.places, frame.time], [start.places, start.time]);
  }
  assert.ok(end.health.filter((hp, id) => hp < start.health[id]).length > start.barrels - end.barrels);
  assert.doesNotMatch(await page.getByRole('log').textContent(), /saved/, 'old lines leave the log');
  const moved = await takeTurn(page, 'ArrowUp');

  // The same again on a stopped clock: a key and a save come while the barrels explode.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await keyboard.press('l');
  assert.deepEqual(await stateOf(page), start);
  await keyboard.press('f');
  await page.clock.runFor(30 * (landing + 13));
  await tools.screenshot(page, 'roguelike');
  assert.ok((await stateOf(page)).sparks.includes('fire'));
  for (const key of ['ArrowUp', 's', 'n', 'l']) await keyboard.press(key);
  assert.deepEqual(await stateOf(page), moved);

  // The dead cannot save.
  await page.evaluate(() => window.demo.game.hurt(window.demo.game.dungeon.hero, 100));
  await keyboard.press('s');
  await page.clock.runFor(60);
  await logSays(page, 'Not saved: you are dead');
  await keyboard.press('l');
  assert.deepEqual(await stateOf(page), moved);

  const key = 'tickloom-roguelike-manual';
  const file = await page.evaluate((key) => localStorage.getItem(key), key);
  const damages = [
    '{',
    'null',
    '[]',
    file.replace('"things"', '"thing"'),
    file.replace(/"time":/, '"time":1'),
  ];
  for (const damaged of damages) {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, damaged]);
    await keyboard.press('l');
    assert.deepEqual(await page.evaluate(() => window.demo.game.log), [
      'Not loaded: the saved game is damaged.',
    ]);
    assert.deepEqual(await stateOf(page), moved);
  }
});

browserTest('the roguelike: monsters slide together, go round each other and flee', async ({ openDemo }) => {
  const page = await openGame(openDemo);
  const ranges = () =>
    page.evaluate(() => {
      const { hero } = window.demo.game.dungeon;
      return window.cast.map(({ x, y }) => Math.abs(x - hero.x) + Math.abs(y - hero.y));
    });
  await page.evaluate(() =>
    window.arrange([
      ['goblin', 2, 0],
      ['goblin', 3, 0],
      ['goblin', 4, 0],
      ['goblin', 2, 1, 1],
    ]),
  );
  for (let turn = 0; turn < 10; turn++) await takeTurn(page, '.');
  const [a, b, c, wounded] = await ranges();
  assert.deepEqual([a, b, c], [1, 1, 1]);
  assert.ok(wounded > 5, `the wounded one is ${wounded} cells away`);
  assert.equal(await page.evaluate(() => Math.max(...window.film.map(({ sliding }) => sliding))), 4);
});

browserTest('the roguelike: exploring stops at a key, and leaving the page saves', async ({ openDemo }) => {
  const page = await openGame(openDemo);
  await page.evaluate(() => window.arrange([]));
  await page.keyboard.press('x');
  await page.waitForFunction(() => window.demo.game.scheduler.getTime() >= 30);
  await page.keyboard.press('q');
  await logSays(page, 'You stop.');
  const stopped = await stateOf(page);
  await page.waitForTimeout(300);
  assert.deepEqual(await stateOf(page), stopped);

  await page.reload();
  await logSays(page, 'Welcome back.');
  await page.evaluate(addProbes);
  assert.deepEqual(await stateOf(page), stopped);

  // Hidden with a rocket in the air.
  await page.keyboard.press('n');
  const before = await stateOf(page);
  await page.keyboard.press('f');
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  const { things } = await page.evaluate(() => JSON.parse(localStorage.getItem('tickloom-roguelike-auto')));
  assert.ok(things.some(({ hp }, id) => hp < before.health[id]));
});

browserTest('the roguelike: it plays by touch on a phone', async ({ openDemo, screenshot }) => {
  const page = await openGame(openDemo, PHONE);
  await logSays(page, 'barrels');
  await screenshot(page, 'roguelike-phone');
  await page.evaluate(() => window.arrange([['ogre', 1, 0]]));
  const { cell, ...position } = await page.evaluate(() => {
    const { left, top, cell } = window.demo.camera;
    const { x, y } = window.cast[0];
    return { x: ((x + 0.5) * cell - left) / 2, y: ((y + 0.5) * cell - top) / 2, cell: cell / 2 };
  });
  assert.ok(cell >= 24, `a cell is ${cell} px wide`);
  const struck = await takeTurn(page, () => page.locator('canvas').tap({ position }));
  assert.equal(await page.evaluate(() => window.cast[0].hp), 10, 'a tap on a neighbour is a blow');
  assert.ok(await page.evaluate(() => window.film.every(({ sparks }) => !sparks.includes('fire'))));

  const [x, y] = struck.places[0];
  const moved = await takeTurn(page, () => page.getByRole('button', { name: 'Up' }).tap());
  assert.deepEqual(moved.places[0], [x, y - 1]);
});
