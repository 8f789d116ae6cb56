// `npm test [step ...]`: sets up what is missing, builds, and runs every test.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { BINDINGS, areBindingsCurrent } from './dev/bindings/index.mjs';
import { runCTests } from './dev/ctest.mjs';
import { installPackages } from './dev/setup.mjs';
import { runSteps } from './dev/steps.mjs';
import { COMMITTED_MODULE, FRESH_MODULE, buildModule, isCurrent } from './dev/stock-module.mjs';
import { listFiles } from './lib/sources.mjs';
import { ROOT, ToolError, main, run } from './lib/system.mjs';

/** @param {string} folder */
async function runNodeTests(folder) {
  const files = existsSync(join(ROOT, folder)) ? listFiles(folder, /\.test\.mjs$/) : [];
  if (files.length === 0) throw new ToolError(`${folder} holds no tests`);
  const options = ['--test', '--test-reporter=spec', `--test-concurrency=${availableParallelism()}`];
  await run(process.execPath, [...options, ...files], { cwd: ROOT });
}

/** Building rewrites stale bindings, so this is noted first. */
const stale = [
  ...(isCurrent(COMMITTED_MODULE) ? [] : ['prebuilt/tickloom.wasm']),
  ...(areBindingsCurrent() ? [] : [BINDINGS]),
];

function checkStamp() {
  if (stale.length === 0) return;
  throw new ToolError(
    `not built from these sources: ${stale.join(', ')}. Run \`npm run module\` and commit.`,
  );
}

/** The modules to test. Two with the same bytes need only one run. */
function distinctModules() {
  if (!isCurrent(COMMITTED_MODULE)) return [FRESH_MODULE];
  const isSame = readFileSync(COMMITTED_MODULE).equals(readFileSync(FRESH_MODULE));
  console.log(`A fresh build ${isSame ? 'has the same bytes as' : 'differs from'} the committed module.`);
  return isSame ? [COMMITTED_MODULE] : [COMMITTED_MODULE, FRESH_MODULE];
}

await main(async () => {
  await installPackages();
  const { bundle } = await import('./dev/bundle.mjs');
  const { NO_CHROMIUM, NO_FIREFOX, findChromium, findFirefox } = await import('./dev/browsers.mjs');
  await buildModule({ output: FRESH_MODULE });
  const modules = distinctModules();

  // The C tests need dist/ too, for its loader.
  let [bundled] = modules;
  await bundle(bundled);

  /** @type {(folder: string, some?: string[]) => Promise<void>} */
  async function testWithModules(folder, some = modules) {
    for (const module of some) {
      if (module !== bundled) await bundle(module);
      bundled = module;
      await runNodeTests(folder);
    }
  }

  const steps = {
    stamp: checkStamp,
    'c-native': () => runCTests('native'),
    'c-wasm': () => runCTests('wasm'),
    node: () => testWithModules('tests/node'),
    browser: () => testWithModules('tests/browser'),
    package: () => testWithModules('tests/package', modules.slice(0, 1)),
  };
  try {
    await runSteps(steps, process.argv.slice(2));
  } finally {
    if (!findChromium()) console.log(`The tests in Chromium did not run: ${NO_CHROMIUM}.`);
    if (!findFirefox()) console.log(`The tests in Firefox did not run: ${NO_FIREFOX}.`);
  }
});
