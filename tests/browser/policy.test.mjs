import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLANK_PAGE } from '../../tools/dev/serve.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';
import { browserTest } from './support/browser.mjs';

const GAME = `try {
  const coroutines = new tickloom.CoroutinesManager();
  window.outcome = coroutines.start((function* () { return 'ran'; })()).result;
} catch (error) {
  window.outcome = error.message;
}`;

async function outcomeUnder(policy, { openFolder }, t) {
  const folder = scratchFolder(t);
  copyFileSync(join(ROOT, 'dist', 'tickloom.min.js'), join(folder, 'tickloom.js'));
  writeFileSync(join(folder, 'game.js'), GAME);
  writeFileSync(
    join(folder, 'index.html'),
    `${BLANK_PAGE}<script src="tickloom.js"></script><script src="game.js"></script>`,
  );
  const page = await openFolder(folder, '', { headers: { 'content-security-policy': policy } });
  return page.evaluate(() => window.outcome);
}

browserTest('a Content-Security-Policy needs only wasm-unsafe-eval', async (tools, t) => {
  assert.equal(
    await outcomeUnder("default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'", tools, t),
    'ran',
  );
});

browserTest('a policy without it gives an error that says so', async (tools, t) => {
  assert.match(
    await outcomeUnder("script-src 'self'", tools, t),
    /^tickloom cannot compile.*'wasm-unsafe-eval' in any Content-Security-Policy/,
  );
});
