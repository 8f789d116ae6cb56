// Tests in Chromium. They expect dist/ to be built.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { NO_CHROMIUM, findChromium, launchChromium } from '../../../tools/dev/browsers.mjs';
import { bundleGame } from '../../../tools/dev/game-bundle.mjs';
import { BLANK_PAGE, serve } from '../../../tools/dev/serve.mjs';
import { buildDemo } from '../../../tools/dev/site/demos.mjs';
import { ROOT } from '../../../tools/lib/system.mjs';
import { scratchFolder } from '../../node/support/scratch.mjs';

const TEST_TIMEOUT_MS = 240_000;
const WAIT_TIMEOUT_MS = 60_000;
const GRACE_MS = 10_000;

let launching;
after(async () => (await launching)?.close());

/** A demo is built once for a file of tests, since linking its C takes seconds. */
const builtDemos = {};
const demosFolder = scratchFolder({ after });

/** The `skip` option for a test that needs a browser. CI never skips. */
export function skipWithout(browser, reason) {
  if (browser) return false;
  assert.ok(!process.env.CI, reason);
  return reason;
}

function toolsFor(t, errors) {
  async function newPage(options = {}) {
    const browser = await (launching ??= launchChromium());
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    t.after(() => page.close());
    page.setDefaultTimeout(WAIT_TIMEOUT_MS);
    page.on('pageerror', (error) => errors.push(error.stack || error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
    });
    return page;
  }

  async function openFolder(folder, path = '', { headers, ...options } = {}) {
    const page = await newPage(options);
    const server = await serve(folder, { headers });
    t.after(server.close);
    await page.goto(server.url + path);
    return page;
  }

  async function openDemo(name, options) {
    const folder = join(demosFolder, name);
    const page = await openFolder(folder, await (builtDemos[name] ??= buildDemo(name, folder)), options);
    await page.waitForSelector('body[data-state]:not([data-state="loading"])', { state: 'attached' });
    assert.equal(await page.getAttribute('body', 'data-state'), 'running');
    return page;
  }

  async function openModule(url, options) {
    const folder = scratchFolder(t);
    await bundleGame({ entryPoints: [fileURLToPath(url)], outfile: join(folder, 'subject.js') });
    writeFileSync(join(folder, 'index.html'), BLANK_PAGE);
    const page = await openFolder(folder, '', options);
    await page.evaluate(async () => {
      window.subject = await import('/subject.js');
    });
    return page;
  }

  function screenshot(page, name, options) {
    return page.screenshot({ path: join(ROOT, 'build', 'screenshots', `${name}.png`), ...options });
  }

  return { newPage, openFolder, openDemo, openModule, screenshot, errors };
}

/** Rejects once an error has been left in the list for a while, which saves waiting on a dead page. */
function failOnLastingError(t, errors) {
  return new Promise((resolve, reject) => {
    let seen;
    const timer = setInterval(() => {
      if (seen && errors.includes(seen)) reject(new Error(seen));
      [seen] = errors;
    }, GRACE_MS);
    t.after(() => clearInterval(timer));
  });
}

/**
 * A test whose body gets ways to open pages. It fails on any console error or uncaught exception in them;
 * a test that expects one takes it out of `errors`.
 */
export function browserTest(name, body) {
  test(name, { skip: skipWithout(findChromium(), NO_CHROMIUM), timeout: TEST_TIMEOUT_MS }, async (t) => {
    const errors = [];
    try {
      await Promise.race([body(toolsFor(t, errors), t), failOnLastingError(t, errors)]);
    } finally {
      for (const error of errors) t.diagnostic(`page error: ${error}`);
    }
    assert.deepEqual(errors, []);
  });
}
