// `npm run thumbnails [demo]`: plays each demo for a moment, and saves the picture that the gallery shows of it.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './dev/setup.mjs';
import { DEMOS } from './dev/site/folders.mjs';
import { ROOT, ToolError, main } from './lib/system.mjs';

const SITE = join(ROOT, 'build', 'thumbnails');
const FRAMES_PLAYED = 240;
const BARE_STAGE = '#game { width: 640px; border: 0; border-radius: 0 }';

/** Runs in the page. @param {number} frames */
async function play(frames) {
  while (frames-- > 0) await new Promise(requestAnimationFrame);
}

await main(async () => {
  await buildPackage();
  const { NO_CHROMIUM, findChromium, launchChromium } = await import('./dev/browsers.mjs');
  const { serve } = await import('./dev/serve.mjs');
  const { buildDemo, listDemos } = await import('./dev/site/demos.mjs');
  if (!findChromium()) throw new ToolError(NO_CHROMIUM);

  const demos = listDemos(process.argv.at(2));
  mkdirSync(SITE, { recursive: true });
  const [server, browser] = await Promise.all([serve(SITE), launchChromium()]);
  try {
    const page = await browser.newPage();
    for (const { name } of demos) {
      await page.goto(server.url + (await buildDemo(name, SITE)));
      await page.addStyleTag({ content: BARE_STAGE });
      await page.waitForSelector('#game canvas');
      await page.evaluate(play, FRAMES_PLAYED);
      await page.locator('#game').screenshot({ path: join(DEMOS, name, 'thumbnail.jpg'), quality: 80 });
    }
  } finally {
    await browser.close();
    await server.close();
  }
});
