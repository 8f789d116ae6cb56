import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

const BUTTONS = { left: 70, right: 190, down: 630, up: 750 };

async function open(tools, options) {
  const page = await tools.openDemo('platformer', options);
  await page.waitForFunction(() => window.demo.level.hero?.sprite.body.blocked.down);
  return page;
}

/** Waits until a function of the hero's body and the level holds. */
const until = (page, condition) =>
  page.waitForFunction(`(${condition})(window.demo.level.hero.sprite.body, window.demo.level)`);

const placeHero = (page, x, y) =>
  page.evaluate(([...place]) => void window.demo.level.hero.sprite.body.reset(...place), [x, y]);

browserTest('the platformer is played with the keyboard, past a guard whose mind is C', async (tools) => {
  const page = await open(tools);
  await page.evaluate(() => {
    const { level } = window.demo;
    const { body } = level.hero.sprite;
    window.stepsInTheAir = 0;
    level.physics.world.on('worldstep', () => (window.stepsInTheAir += body.x < 440 && !body.blocked.down));
  });
  await page.keyboard.down('ArrowRight');
  await until(page, (hero) => hero.x > 450);
  await page.keyboard.up('ArrowRight');
  assert.equal(await page.evaluate(() => window.stepsInTheAir), 0);

  // The hero pushes a crate onto the belt, which takes it up the slope.
  await placeHero(page, 585, 360);
  await page.keyboard.down('ArrowRight');
  await until(page, (hero) => hero.x > 630);
  await page.keyboard.up('ArrowRight');
  await until(page, (_, { crates }) => crates.getLast(true).x > 740);
  await page.getByLabel('Debug view').check();
  await tools.screenshot(page, 'platformer-belt');

  // Up the one-way ramp, over the guard, and down through the walkway.
  await placeHero(page, 1060, 300);
  await page.keyboard.down('ArrowRight');
  await until(page, (hero) => hero.x > 1200 && hero.bottom === 224);
  await page.keyboard.up('ArrowRight');
  await tools.screenshot(page, 'platformer-debug');
  await page.getByLabel('Debug view').uncheck();
  await page.keyboard.down('ArrowDown');
  await until(page, (hero) => hero.bottom > 260 || hero.x < 200);
  await page.keyboard.up('ArrowDown');
  await until(page, (_, { message }) => message.text === 'Caught!');

  await placeHero(page, 1660, 360);
  await page.keyboard.down('ArrowRight');
  await until(page, (_, { message }) => message.text === 'You made it!');
});

browserTest('the platformer is played with two thumbs', async (tools) => {
  const page = await open(tools, { hasTouch: true, viewport: { width: 740, height: 560 } });
  const box = await page.locator('canvas').boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...names) =>
    screen.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: names.map((name, id) => ({
        id,
        x: box.x + (BUTTONS[name] * box.width) / 820,
        y: box.y + (436 * box.height) / 480,
      })),
    });
  await touch('touchStart', 'right');
  await until(page, (hero) => hero.floorNormal.x < 0);
  await touch('touchStart', 'right', 'up');
  await until(page, ({ velocity }) => velocity.x > 0 && velocity.y < 0);
  await tools.screenshot(page, 'platformer-touch');
  await touch('touchEnd');
  await until(page, (hero) => hero.blocked.down && hero.velocity.x === 0);
});

browserTest("holding R runs the platformer backward, and the guard's mind with it", async (tools) => {
  const page = await open(tools);
  await placeHero(page, 1060, 300);
  await page.evaluate(() => {
    const { level } = window.demo;
    const [mind] = level.coroutines.inspect();
    window.seen = { forward: [], backward: [] };
    level.events.on('postupdate', () => {
      const { hero, guard, pad } = level;
      const state = [hero.sprite.x, hero.sprite.y, guard.sprite.x, guard.mood, mind.coroutine.step].join();
      window.seen[pad.keys.back ? 'backward' : 'forward'].push(state);
    });
  });
  await page.waitForFunction(() => window.seen.forward.length > 20);
  await page.evaluate(() => {
    const { hero, guard } = window.demo.level;
    hero.sprite.body.reset(guard.sprite.x + (guard.sprite.flipX ? -70 : 70), guard.sprite.y);
  });
  await until(page, (_, { message }) => message.text === 'Caught!');

  await page.keyboard.down('r');
  await until(page, (hero, { guard, message }) => guard.mood > 0 && message.text === '' && hero.x > 1000);
  await tools.screenshot(page, 'platformer-rewind');
  await page.waitForFunction(() => window.seen.backward.length >= window.seen.forward.length);
  const { forward, backward } = await page.evaluate(() => window.seen);
  assert.deepEqual(backward.slice(0, forward.length - 1), forward.slice(0, -1).reverse());
  assert.ok(new Set(forward.map((state) => state.split(',')[3])).size > 1, 'the mood changed');

  await page.keyboard.up('r');
  await placeHero(page, 100, 300);
  const { x } = await page.evaluate(() => ({ x: window.demo.level.guard.sprite.x }));
  await page.waitForFunction((before) => Math.abs(window.demo.level.guard.sprite.x - before) > 20, x);
});
