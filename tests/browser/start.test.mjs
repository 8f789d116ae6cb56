import assert from 'node:assert/strict';
import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { startSite } from '../../tools/dev/site/index.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { browserTest } from './support/browser.mjs';

browserTest(
  "the development server reloads a demo when its code or the library's is saved",
  async (tools, t) => {
    const server = await startSite(0);
    t.after(() => server.close());
    const page = await tools.newPage();
    await page.goto(`${server.resolvedUrls.local[0]}demos/roguelike.html`);

    for (const file of [
      'web/demos/roguelike/view.ts',
      'web/demos/roguelike/blast.c',
      'web/rot/engine.ts',
      'src/turns/queue.c',
    ]) {
      await page.waitForSelector('[data-state="running"] #game canvas');
      const reloaded = page.waitForEvent('load');
      const path = join(ROOT, file);
      utimesSync(path, statSync(path).atime, new Date());
      await reloaded;
    }
    await page.waitForSelector('body[data-state]:not([data-state="loading"])');
    assert.equal(await page.getAttribute('body', 'data-state'), 'running');
  },
);
