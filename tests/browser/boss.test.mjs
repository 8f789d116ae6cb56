import assert from 'node:assert/strict';
import { browserTest } from './support/browser.mjs';

const lineIs = (page, text) =>
  page.waitForFunction((wanted) => {
    const { box, line } = window.demo.stage.dialogue ?? {};
    return box?.visible && line.text === wanted;
  }, text);

async function clickAt(page, x, y) {
  const box = await page.locator('canvas').boundingBox();
  await page.mouse.click(box.x + (x * box.width) / 820, box.y + (y * box.height) / 500, { delay: 50 });
}

const stateOf = (page) =>
  page.evaluate(() => {
    const { dialogue, bars, boss, bullets, children, tweens } = window.demo.stage;
    return {
      isTalking: dialogue.box.visible,
      hasBars: bars[0].visible,
      bossY: boss.y,
      hasBullets: bullets.countActive() > 0,
      buttons: children.list.filter(({ input }) => input).length,
      tweens: tweens.getTweens().filter((tween) => tween.isPlaying()).length,
    };
  });

const FIGHTING = { isTalking: false, hasBars: false, bossY: 130, hasBullets: true, buttons: 0, tweens: 1 };
const bulletsFly = (page, count) =>
  page.waitForFunction((least) => window.demo.stage.bullets.countActive() > least, count);

browserTest(
  "the boss's cutscene waits, times out and can be skipped, and the fight can be won",
  async (tools) => {
    const page = await tools.openDemo('boss');
    const skip = () => page.getByRole('button', { name: 'Skip' }).click();
    async function reachTheQuestion() {
      await lineIs(page, 'Nobody crosses my hall.  ▸');
      await clickAt(page, 410, 250);
      await lineIs(page, 'Will you fight me?');
    }
    async function win() {
      await page.evaluate(() => {
        for (let i = 0; i < 40; i++) window.demo.stage.events.emit('boss hit');
      });
      await lineIs(page, 'Well fought. Again!  ▸');
      assert.equal((await stateOf(page)).hasBullets, false);
      await clickAt(page, 410, 250);
    }

    await reachTheQuestion();
    await tools.screenshot(page, 'boss-question');
    await lineIs(page, 'Silence? I take it as a yes.  ▸');
    assert.equal((await stateOf(page)).buttons, 0);
    await clickAt(page, 410, 250);
    await bulletsFly(page, 80);
    await tools.screenshot(page, 'boss-fight');
    await win();

    await reachTheQuestion();
    await clickAt(page, 640, 450);
    await lineIs(page, 'Too late. But I will be gentle.  ▸');
    await skip();
    await bulletsFly(page, 0);
    assert.deepEqual(await stateOf(page), FIGHTING);
    await win();

    await page.waitForFunction(() => window.demo.stage.bars[0].visible);
    await skip();
    await bulletsFly(page, 0);
    assert.deepEqual(await stateOf(page), FIGHTING);
  },
);
