// Playwright drives only its own build of Firefox. So the page posts its answer to the server instead.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { findFirefox } from '../../../tools/dev/browsers.mjs';
import { BLANK_PAGE, serve } from '../../../tools/dev/serve.mjs';

const TIMEOUT_MS = 180_000;

/** These keep a new profile from calling out to anything but the test's own server. */
const PREFERENCES = {
  'app.normandy.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.update.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
};

const REPORTER = `<script type="module">
  const answer = await import('./subject.js')
    .then(async ({ run }) => ({ value: await run() }))
    .catch((error) => ({ error: error + '\\n' + error.stack }));
  await fetch('/answer', { method: 'POST', body: JSON.stringify({ ...answer, userAgent: navigator.userAgent }) });
</script>`;

function writeProfile(profile) {
  mkdirSync(profile);
  const lines = Object.entries(PREFERENCES).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
}

/** Calls `run()` of the folder's subject.js, and gives `{ value, error, userAgent }`. */
export async function runInFirefox(folder) {
  const profile = join(folder, 'profile');
  writeProfile(profile);
  writeFileSync(join(folder, 'index.html'), BLANK_PAGE + REPORTER);

  let settle;
  const answer = new Promise((resolve) => (settle = resolve));
  function takeAnswer(request, response) {
    settle(json(request).finally(() => response.end()));
  }
  const plugin = {
    name: 'answer',
    configurePreviewServer: (vite) => void vite.middlewares.use('/answer', takeAnswer),
  };
  const server = await serve(folder, { plugins: [plugin] });
  const args = ['--headless', '--no-remote', '--profile', profile, server.url];
  const firefox = spawn(findFirefox(), args, { stdio: 'ignore', timeout: TIMEOUT_MS });
  const exited = once(firefox, 'exit');
  try {
    return await Promise.race([answer, exited.then(() => ({ error: 'Firefox ended without an answer' }))]);
  } finally {
    firefox.kill();
    await Promise.all([exited, server.close()]);
  }
}
