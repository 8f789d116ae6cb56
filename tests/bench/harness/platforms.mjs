// Where entrants run. `open(workload)` gives `call(method, argument)` on a new entrant.mjs, and `close()`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { NO_CHROMIUM, findChromium, launchChromium } from '../../../tools/dev/browsers.mjs';
import { BLANK_PAGE, serve } from '../../../tools/dev/serve.mjs';
import { ROOT, ToolError } from '../../../tools/lib/system.mjs';
import { BENCH, OUTPUT, bundleWorkloads } from './workloads.mjs';

/** Isolation gives a page precise timers, and Box2D its SIMD build. */
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

export function nodePlatform({ cpu = false, profile = false } = {}) {
  const profiling = profile ? ['--cpu-prof', `--cpu-prof-dir=${join(OUTPUT, 'profiles')}`] : [];
  return {
    name: 'node',
    version: `Node ${process.versions.node}`,
    locate: (file) => file,
    close() {},
    async open(workload) {
      const args = [await bundleWorkloads(workload.file, 'node'), cpu ? 'cpu' : 'wall'];
      const child = fork(new URL('node-child.mjs', import.meta.url), args, {
        cwd: ROOT,
        execArgv: ['--expose-gc', ...profiling, ...(workload.nodeFlags ?? [])],
        serialization: 'advanced',
      });
      const exited = once(child, 'exit').then(([code, signal]) => [
        { error: `exited with ${signal ?? code}` },
      ]);
      async function answer() {
        const [{ value, error }] = await Promise.race([once(child, 'message'), exited]);
        if (error) throw new Error(error);
        return value;
      }
      await answer();
      return {
        call(method, argument) {
          child.send({ method, argument });
          return answer();
        },
        async close() {
          if (child.connected) child.disconnect();
          await exited;
        },
      };
    },
  };
}

async function startInPage(bundle) {
  const { createEntrant, workloads } = await import(bundle);
  window.entrant = createEntrant(workloads, {
    now: () => performance.now(),
    readBytes: async (url) => (await fetch(url)).arrayBuffer(),
    importFile: (url) => import(url),
  });
}

export async function chromiumPlatform() {
  if (!findChromium()) throw new ToolError(`${NO_CHROMIUM}. To do without, pass --node`);
  writeFileSync(join(OUTPUT, 'index.html'), BLANK_PAGE);
  const browser = await launchChromium(['--js-flags=--expose-gc', '--enable-precise-memory-info']);
  const server = await serve(BENCH, { headers: ISOLATION });
  const locate = (file) => server.url + relative(BENCH, file).replaceAll('\\', '/');
  return {
    name: 'chromium',
    version: `Chromium ${browser.version()}`,
    locate,
    async close() {
      await browser.close();
      await server.close();
    },
    async open(workload) {
      const bundle = await bundleWorkloads(workload.file, 'browser');
      const page = await browser.newPage();
      await page.goto(locate(join(OUTPUT, 'index.html')));
      await page.evaluate(startInPage, locate(bundle));
      return {
        call: (...call) => page.evaluate(([method, argument]) => window.entrant[method](argument), call),
        close: () => page.close(),
      };
    },
  };
}
