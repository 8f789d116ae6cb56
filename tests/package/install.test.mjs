// The package as a game gets it: packed, installed elsewhere, and with no Emscripten.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import tickloom from 'tickloom/vite';
import * as vite from 'vite';
import webpack from 'webpack';
import { cmakeProgram } from '../../tools/dev/ctest.mjs';
import { installPackages, npm } from '../../tools/dev/setup.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { cmakeFileOf, findToolchain } from '../../tools/lib/toolchain.mjs';
import { browserTest } from '../browser/support/browser.mjs';
import { makeProject, makeRepository, node, output, pack, tool, usePhaser } from './support/projects.mjs';

const repository = await makeRepository();
const tarball = await pack(repository);
const project = await makeProject('from-tarball', tarball);
const game = join(project, 'game');

const OUTCOME = { crate: [45, 60], turns: ['hero', 'rat', 'hero'], sharesMemory: true };

async function assertPlays(page) {
  const outcome = await page.waitForFunction(() => window.outcome);
  assert.deepEqual(await outcome.jsonValue(), OUTCOME);
}

/** Gives a folder for a bundler's main.js, with the page that loads it. */
function siteFor(bundler) {
  cpSync(join(game, 'index.html'), join(project, bundler, 'index.html'));
  return join(project, bundler);
}

function installedFiles(from) {
  const root = join(from, 'node_modules', 'tickloom');
  const files = readdirSync(root, { recursive: true }).filter((file) => statSync(join(root, file)).isFile());
  return new Map(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
}

test('the package installs with no compiler', () => {
  assert.ok(existsSync(join(project, 'node_modules', 'tickloom', 'dist')));
});

test('it brings neither our tests nor what only they need', () => {
  const packages = readdirSync(join(project, 'node_modules'));
  assert.ok(packages.includes('eventemitter3'));
  assert.deepEqual(
    packages.filter((name) => /colyseus/.test(name)),
    [],
  );
  assert.ok(!existsSync(join(project, 'node_modules', 'tickloom', 'tests')));
});

test('Node imports and requires one instance', async () => {
  assert.equal(await node(game, 'server.mjs'), 'landed at 80\n');
});

test('a git URL installs the very same files, with no compiler', async () => {
  const fromGit = await makeProject('from-git', `git+${pathToFileURL(repository)}`);
  const [expected, actual] = [project, fromGit].map(installedFiles);
  const names = new Set([...expected.keys(), ...actual.keys()]);

  assert.deepEqual(
    [...names].filter((name) => expected.get(name) !== actual.get(name)),
    [],
  );
  assert.equal(await node(join(fromGit, 'game'), 'server.mjs'), 'landed at 80\n');
});

test('publint finds nothing', async () => {
  assert.match(await node(project, tool('publint/src/cli.js'), '--strict', tarball), /All good/);
});

test('the types resolve in every module mode, and those of the Vite plug-in as an ES module', async () => {
  const check = (...args) => node(project, tool('@arethetypeswrong/cli/dist/index.js'), tarball, ...args);
  assert.match(await check('--exclude-entrypoints', 'vite'), /No problems found/);
  assert.match(
    await check('--entrypoints', 'vite', '--ignore-rules', 'cjs-resolves-to-esm'),
    /No problems found/,
  );
});

/** Gives the compiler's complaints, but for those about Phaser's own declarations. */
async function typeErrors(file, ...options) {
  const args = ['--strict', '--noEmit', '--target', 'es2022', '--pretty', 'false', ...options, file];
  const report = await node(join(project, 'typescript'), tool('typescript/bin/tsc'), ...args).catch(
    ({ cause }) => {
      assert.match(cause.stdout, /error TS/, cause.message);
      return cause.stdout;
    },
  );
  return report
    .split(/\n(?! )/)
    .filter((error) => error && !/^[^(]*\/types\/(phaser|matter)\.d\.ts\(/.test(error));
}

test('a strict CommonJS project type-checks without Phaser', async () => {
  rmSync(join(project, 'node_modules', 'phaser'), { force: true });
  assert.deepEqual(await typeErrors('server.cts', '--module', 'node16'), []);
});

for (const phaser of ['phaser', 'phaser3']) {
  test(`a strict game type-checks with ${phaser}, and so do our declarations`, async () => {
    usePhaser(project, phaser);
    assert.deepEqual(await typeErrors('game.ts', '--module', 'esnext', '--moduleResolution', 'bundler'), []);
  });

  browserTest(`a game with ${phaser} runs from script tags on file://`, async ({ newPage }) => {
    usePhaser(project, phaser);
    const source = readFileSync(join(game, 'main.js'), 'utf8')
      .replace("import Phaser from 'phaser';", '')
      .replace(
        /import (.*) from '(.*)';/g,
        (_, names, entry) => `const ${names} = ${entry.replace('/', '.')};`,
      );
    const libraries = ['phaser/dist/phaser.min.js', 'tickloom/dist/tickloom.min.js'];
    const tags = libraries.map((file) => `<script src="node_modules/${file}"></script>`);
    writeFileSync(join(project, 'tags.html'), `<!doctype html>${tags.join('')}<script>${source}</script>`);

    const page = await newPage();
    await page.goto(pathToFileURL(join(project, 'tags.html')).href);
    await assertPlays(page);
  });
}

browserTest("a game runs under Vite's dev server", async ({ newPage }, t) => {
  usePhaser(project, 'phaser');
  const server = await vite.createServer({
    root: game,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  t.after(() => server.close());
  await server.listen();

  const page = await newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await assertPlays(page);
});

browserTest('a game runs as Vite builds it', async ({ openFolder }) => {
  usePhaser(project, 'phaser');
  await vite.build({ root: game, logLevel: 'error' });
  await assertPlays(await openFolder(join(game, 'dist')));
});

/** A copy of the Vite game that has C of its own, and a way to edit its files. */
function gameInC(name) {
  cpSync(join(project, 'vite-c'), join(project, name), { recursive: true });
  const root = join(project, name, 'game');
  const edit = (file, from, to) =>
    writeFileSync(join(root, file), readFileSync(join(root, file), 'utf8').replace(from, to));
  return { root, edit };
}

const scores = (page, score) => page.waitForFunction((expected) => window.score === expected, score);

browserTest(
  "under Vite's dev server, saving C reloads the game or shows the mistake",
  async ({ newPage, errors }, t) => {
    const { root, edit } = gameInC('edited');
    const server = await vite.createServer({
      root,
      logLevel: 'silent',
      server: { host: '127.0.0.1', port: 0 },
    });
    t.after(() => server.close());
    await server.listen();
    const page = await newPage();
    const debug = await page.context().newCDPSession(page);
    const maps = [];
    debug.on('Debugger.scriptParsed', ({ scriptLanguage, sourceMapURL }) => {
      if (scriptLanguage === 'WebAssembly') maps.push(sourceMapURL);
    });
    await debug.send('Debugger.enable');

    await page.goto(server.resolvedUrls.local[0]);
    await scores(page, 1011);
    assert.match(readFileSync(join(root, 'natives.d.ts'), 'utf8'), /score: true/);
    const { sourcesContent } = await (await fetch(maps[0])).json();
    assert.ok(
      sourcesContent.includes(readFileSync(join(root, 'scripts.c'), 'utf8')),
      "the debugger has the C's text",
    );

    edit('scripts.c', '+ 1', '+ 2');
    await scores(page, 1012);
    edit('../headers/prize.h', '10', '20');
    await scores(page, 1022);

    edit('bonus.c', 'LEVEL + PRIZE', 'LEVEL + <b>');
    const overlay = page.locator('vite-error-overlay');
    assert.match(
      await overlay.locator('.message-body').textContent(),
      /bonus\.c:7:\d+: error: expected expression/,
    );
    assert.match(await overlay.locator('.file').textContent(), /bonus\.c:7:\d+/);
    assert.match(await overlay.locator('.frame').textContent(), /return LEVEL \+ <b>;/);
    await page.screenshot({ path: join(ROOT, 'build', 'screenshots', 'overlay.png') });
    assert.deepEqual(
      errors.splice(0).filter((error) => !/status of 500/.test(error)),
      [],
    );

    edit('bonus.c', '<b>', '30');
    await scores(page, 1032);
    assert.equal(await overlay.count(), 0);
  },
);

browserTest('a game with C of its own runs as Vite builds it', async ({ openFolder }) => {
  const { root, edit } = gameInC('built');
  await vite.build({ root, logLevel: 'error' });
  await scores(await openFolder(join(root, 'dist')), 1011);

  edit('scripts.c', 'tl_yield();', 'tl_yield()');
  await assert.rejects(vite.build({ root, logLevel: 'silent' }), /scripts\.c:6:\d+: error: expected ';'/);
});

test("the Vite plug-in's options are checked at once", () => {
  assert.throws(() => tickloom({ source: ['a.c'] }), /there is no option "source"/);
  assert.throws(() => tickloom({ sources: 'a.c' }), /sources must be an array of paths.*got 'a\.c'/);
  assert.throws(() => tickloom({ define: ['DEBUG'] }), /define must be an object/);
  assert.throws(() => tickloom({ types: 'main.ts' }), /types must name a \.d\.ts file/);
});

browserTest('a game runs as webpack builds it', async ({ openFolder }) => {
  usePhaser(project, 'phaser');
  const site = siteFor('webpack');
  // Minifying Phaser would take most of a minute.
  const settings = { mode: 'production', optimization: { minimize: false }, performance: false };
  const stats = await promisify(webpack)({
    ...settings,
    context: game,
    entry: './main.js',
    output: { path: site },
  });

  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
  await assertPlays(await openFolder(site));
});

browserTest('a game runs as esbuild builds it', async ({ openFolder }) => {
  usePhaser(project, 'phaser');
  const site = siteFor('esbuild');
  const { warnings } = await esbuild.build({
    entryPoints: [join(game, 'main.js')],
    outdir: site,
    bundle: true,
    minify: true,
  });

  assert.deepEqual(warnings, []);
  await assertPlays(await openFolder(site));
});

/** Runs one of the fixtures' tests with a runner's default settings, and gives what the game came to. */
async function outcomeUnder(runner, ...args) {
  const runners = join(ROOT, 'tests', 'package', 'runners');
  await installPackages(runners);
  usePhaser(project, 'phaser');
  const report = await node(project, join(runners, 'node_modules', runner), ...args);
  return JSON.parse(/outcome: (.*)/.exec(report)[1]);
}

test('a game runs in Vitest, with jsdom', async () => {
  assert.deepEqual(await outcomeUnder('vitest/vitest.mjs', 'run', 'runners/vitest.test.js'), OUTCOME);
});

test('a game runs in Jest, with jsdom', async () => {
  const source = readFileSync(join(game, 'main.js'), 'utf8');
  writeFileSync(join(game, 'main.cjs'), source.replace(/import (.*) from (.*);/g, 'const $1 = require($2);'));
  assert.deepEqual(await outcomeUnder('jest/bin/jest.js', 'runners/jest.test.cjs'), OUTCOME);
});

test("`npx tickloom build` makes a module of a game's C", async () => {
  const args = ['tickloom', 'build', 'c/game.c', '-D', 'PRIZE=42', '-o', 'game.wasm'];
  await npm(['exec', '--no', '--', ...args], { cwd: project });
  assert.equal(await node(project, 'c/play.mjs', 'game.wasm'), '2\n1\nresult 42\n');
});

test('`tickloom build` names each mistake on its command line', async () => {
  const mistakes = {
    '': /no command/,
    bild: /unknown command "bild"/,
    'build -o game.wasm': /at least one C file/,
    'build c/game.c': /-o game\.wasm/,
    'build c/game.c -o c/game.c': /would overwrite a source file/,
    'build c/none.c -o game.wasm': /there is no file c\/none\.c/,
    'build c/game.c --fast': /--fast/,
    'build broken.c -o broken.wasm': /broken\.c:1:/,
  };
  writeFileSync(join(project, 'broken.c'), 'int broken(void) { return }\n');
  for (const [line, message] of Object.entries(mistakes)) {
    const args = line.split(' ').filter(Boolean);
    await assert.rejects(node(project, 'node_modules/tickloom/tools/tickloom.mjs', ...args), ({ cause }) => {
      assert.match(cause.stderr, message);
      assert.doesNotMatch(cause.stderr, /^ +at /m);
      return true;
    });
  }
});

test("the CMake function makes a module of a game's C", async () => {
  const toolchain = await findToolchain();
  const [cmakeFile, env] = [await cmakeFileOf(toolchain), toolchain.env];
  const cmake = await cmakeProgram('cmake');
  await output(project, cmake, ['-S', 'c', '-B', 'c/build', `-DCMAKE_TOOLCHAIN_FILE=${cmakeFile}`], env);
  await output(project, cmake, ['--build', 'c/build', '--parallel', String(availableParallelism())], env);
  assert.equal(await node(project, 'c/play.mjs', 'c/build/game.wasm'), '2\n1\nresult 7\n');
});
