// Runs the examples in the docs. DOCS=physics chooses pages by name.
//
// - A js block runs alone, as a module: in Chromium if it needs Phaser or a page, otherwise in Node.
// - `// prints: text` in it says that such a line is logged.
// - A page's c blocks that have an #include are built into the game.wasm that its js blocks load, or
//   import as a .c file.
// - A ts block is type-checked.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { bundleGame } from '../../tools/dev/game-bundle.mjs';
import { cachedGameModule } from '../../tools/dev/game-module.mjs';
import { BLANK_PAGE } from '../../tools/dev/serve.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';
import { browserTest } from './support/browser.mjs';
import { firstMissing, listPages } from './support/examples.mjs';

const TIMEOUT_MS = 60_000;
const FRAMES_WATCHED = 15;

const runNode = (args, options) => promisify(execFile)(process.execPath, args, options);
const stemOf = (page, { line }) => `${basename(page, '.md')}-line-${line}`;

function buildExamples(page, examples) {
  const folder = join(ROOT, 'build', 'docs');
  mkdirSync(folder, { recursive: true });
  const sources = examples.map((example, index) => {
    const source = join(folder, `${basename(page, '.md')}-${index}.c`);
    writeFileSync(source, `#line ${example.line + 1} "${page}"\n${example.code}`);
    return source;
  });
  return cachedGameModule(sources, { dev: true });
}

function assertPrinted({ prints }, printed) {
  const missing = firstMissing(prints, printed);
  assert.equal(
    missing,
    undefined,
    `"${missing}" was not printed in its turn. Printed:\n${printed.join('\n')}`,
  );
}

async function runInNode(folder, example) {
  const { stdout } = await runNode(['example.mjs'], { cwd: folder, timeout: TIMEOUT_MS });
  assertPrinted(example, stdout.split('\n'));
}

async function runInChromium(folder, example, { openFolder, errors }) {
  await bundleGame({ entryPoints: [join(folder, 'example.mjs')], outfile: join(folder, 'bundle.js') });
  writeFileSync(join(folder, 'index.html'), BLANK_PAGE);
  const page = await openFolder(folder);
  const printed = [];
  page.on('console', (message) => printed.push(message.text()));
  await page.evaluate(async (frames) => {
    await import('/bundle.js');
    while (frames-- > 0) await new Promise(requestAnimationFrame);
  }, FRAMES_WATCHED);

  const deadline = Date.now() + TIMEOUT_MS;
  while (firstMissing(example.prints, printed) && errors.length === 0 && Date.now() < deadline)
    await sleep(50);
  assertPrinted(example, printed);
}

const pages = listPages(process.env.DOCS);

for (const { page, examples } of pages) {
  const inC = examples.filter(({ language, code }) => language === 'c' && code.includes('#include'));
  if (inC.length > 0) test(`${page}: the C examples build`, () => buildExamples(page, inC));

  async function prepare(t, { code }) {
    const folder = scratchFolder(t);
    writeFileSync(join(folder, 'example.mjs'), code.replace(/from '[^']*\.c'/, "from './module.mjs'"));
    if (inC.length > 0) {
      const bytes = readFileSync(await buildExamples(page, inC));
      writeFileSync(join(folder, 'game.wasm'), bytes);
      writeFileSync(join(folder, 'module.mjs'), `export default new Uint8Array([${bytes.join()}]);`);
    }
    return folder;
  }

  for (const example of examples.filter(({ language }) => language === 'js')) {
    const name = `${page}:${example.line} runs`;
    if (example.needsPage) {
      browserTest(name, async (tools, t) => runInChromium(await prepare(t, example), example, tools));
    } else {
      test(name, async (t) => runInNode(await prepare(t, example), example));
    }
  }
}

const typed = pages.flatMap(({ page, examples }) =>
  examples
    .filter(({ language }) => language === 'ts')
    .map((example) => [stemOf(page, example), example.code]),
);

if (typed.length > 0) {
  test('the TypeScript examples type-check', async (t) => {
    const folder = scratchFolder(t);
    for (const [stem, code] of typed) writeFileSync(join(folder, `${stem}.ts`), code);
    const compilerOptions = { noUnusedLocals: false, noImplicitOverride: false, moduleDetection: 'force' };
    const config = { extends: join(ROOT, 'tsconfig.json'), compilerOptions, include: ['.'] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

    const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
    await runNode([tsc], { cwd: folder }).catch(({ stdout }) => assert.fail(stdout));
  });
}
