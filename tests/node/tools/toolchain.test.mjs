// Finding and installing Emscripten. PATH holds nothing but stand-in scripts, so nothing is downloaded.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../../tools/lib/system.mjs';
import { scratchFolder } from '../support/scratch.mjs';

const AS_WINDOWS = "Object.defineProperty(process, 'platform', { value: 'win32' });";
const LOCK = 'cache/emsdk-4.0.9.installing';

function makeMachine(t) {
  const home = scratchFolder(t);
  function script(file, body) {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    writeFileSync(join(home, file), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  function addEmscripten(folder, version, ending = '') {
    script(`${folder}/emcc${ending}`, `echo "emcc (Emscripten) ${version} (0123abc)"`);
    script(`${folder}/em-config${ending}`, `echo "${home}/binaryen"`);
    script(`binaryen/bin/wasm-opt${ending}`, 'echo wasm-opt version 130');
  }
  /** A `git` that clones this machine's `origin` folder. */
  function addGit(pause = 0) {
    script(
      'bin/git',
      `for last; do :; done; echo cloning >&2; /bin/sleep ${pause}; /bin/cp -R origin "$last"`,
    );
    script('origin/emsdk', 'exit 0');
  }
  function evaluate(file, expression, { env, before = '' } = {}) {
    const url = pathToFileURL(join(ROOT, 'tools', 'lib', file)).href;
    const code = `${before} const lib = await import(${JSON.stringify(url)}); console.log(${expression});`;
    const options = {
      cwd: home,
      env: { PATH: join(home, 'bin'), TICKLOOM_CACHE: 'cache', ...env },
      timeout: 60_000,
    };
    return new Promise((resolve) => {
      execFile(process.execPath, ['--input-type=module', '-e', code], options, (error, stdout, stderr) =>
        resolve({ answer: stdout.trim(), stderr, signal: error?.signal }),
      );
    });
  }
  const find = (options) => evaluate('toolchain.mjs', '(await lib.findToolchain()).version', options);
  return { home, script, addEmscripten, addGit, evaluate, find };
}

describe('the toolchain', { skip: process.platform === 'win32' && 'the stand-ins are shell scripts' }, () => {
  test("an active emsdk with Windows's .exe launchers is used", async (t) => {
    const { home, addEmscripten, find } = makeMachine(t);
    addEmscripten('emsdk/upstream/emscripten', '6.0.8', '.exe');
    const { answer, stderr } = await find({ before: AS_WINDOWS, env: { EMSDK: join(home, 'emsdk') } });
    assert.equal(answer, '6.0.8', stderr);
  });

  test('an emcc that is a wrapper script is asked for its version', async (t) => {
    const { home, script, addEmscripten, find } = makeMachine(t);
    addEmscripten('libexec', '4.0.20');
    for (const name of ['emcc', 'em-config']) script(`bin/${name}`, `exec "${home}/libexec/${name}" "$@"`);
    assert.equal((await find()).answer, '4.0.20');
  });

  test('an emcc that is too old or broken is passed over, with the reason', async (t) => {
    const { script, addEmscripten, addGit, find } = makeMachine(t);
    addGit();
    addEmscripten('origin/upstream/emscripten', '4.0.9');
    addEmscripten('bin', '3.1.6');
    assert.match((await find()).stderr, /not using .*emcc: it is 3\.1\.6, older than 4/);
    script('bin/emcc', 'exit 3');
    const { answer, stderr } = await find();
    assert.equal(answer, '4.0.9');
    assert.match(stderr, /not using .*exit code 3/);
  });

  test('an install counts as done only once emcc runs', async (t) => {
    const { script, addEmscripten, addGit, find } = makeMachine(t);
    addGit();
    assert.match((await find()).stderr, /cloning.*could not install the emsdk/s);
    script('origin/upstream/emscripten/emcc', 'exit 1');
    assert.match((await find()).stderr, /cloning.*could not install the emsdk/s);
    addEmscripten('origin/upstream/emscripten', '4.0.9');
    assert.match((await find()).stderr, /cloning/);
    assert.deepEqual(await find(), { answer: '4.0.9', stderr: '', signal: undefined });
  });

  test('a cached emsdk with no compiler in it is installed again', async (t) => {
    const { script, addEmscripten, addGit, find } = makeMachine(t);
    addGit();
    addEmscripten('origin/upstream/emscripten', '4.0.9');
    script('cache/emsdk-4.0.9/.installed', '');
    assert.equal((await find()).answer, '4.0.9');
  });

  test('builds that start together install once', async (t) => {
    const { addEmscripten, addGit, find } = makeMachine(t);
    addGit(1);
    addEmscripten('origin/upstream/emscripten', '4.0.9');
    const builds = await Promise.all([find(), find(), find()]);
    assert.deepEqual(
      builds.map(({ answer }) => answer),
      ['4.0.9', '4.0.9', '4.0.9'],
    );
    assert.equal(builds.filter(({ stderr }) => stderr.includes('cloning')).length, 1);
  });

  test('Ctrl-C leaves no lock, and that of a killed build lapses', async (t) => {
    const { home, script, addEmscripten, addGit, find } = makeMachine(t);
    script('bin/git', 'kill -INT $PPID; /bin/sleep 1');
    assert.equal((await find()).signal, 'SIGINT');
    assert.equal(existsSync(join(home, LOCK)), false);

    script('bin/git', 'kill -KILL $PPID');
    assert.equal((await find()).signal, 'SIGKILL');
    const nearlyLapsed = new Date(Date.now() - 9000);
    utimesSync(join(home, LOCK), nearlyLapsed, nearlyLapsed);
    addGit();
    addEmscripten('origin/upstream/emscripten', '4.0.9');
    assert.equal((await find()).answer, '4.0.9');
  });

  test('after a conda has failed, the emsdk is installed and then used with no more tries', async (t) => {
    const { script, addEmscripten, addGit, find } = makeMachine(t);
    script('bin/conda', 'echo solving >&2; exit 1');
    addGit();
    addEmscripten('origin/upstream/emscripten', '4.0.9');
    assert.match((await find()).stderr, /solving.*cloning/s);
    assert.deepEqual(await find(), { answer: '4.0.9', stderr: '', signal: undefined });
  });

  test('a cache that cannot be made is named before anything is installed', async (t) => {
    const { script, addGit, find } = makeMachine(t);
    addGit();
    script('bin/conda', 'echo solving >&2');
    script('cache', '');
    const { stderr } = await find();
    assert.match(stderr, /cannot make the cache/);
    assert.doesNotMatch(stderr, /solving|cloning/);
  });

  test('a relative TICKLOOM_CACHE is resolved', async (t) => {
    const { home, evaluate } = makeMachine(t);
    assert.equal((await evaluate('system.mjs', 'lib.CACHE')).answer, join(home, 'cache'));
  });

  test("arguments with spaces, quotes or a final backslash are escaped for Windows's batch files", async (t) => {
    const { home, script, evaluate } = makeMachine(t);
    script('cmd', 'for last; do :; done; printf %s "$last" > line');
    writeFileSync(join(home, 'emcc.bat'), '@echo off');
    const args = ['two words', '-DNAME="Zed"', 'C:\\my headers\\'];
    const call = `await lib.run(process.cwd() + '/emcc.bat', ${JSON.stringify(args)})`;
    await evaluate('system.mjs', call, { before: AS_WINDOWS, env: { comspec: join(home, 'cmd') } });
    // cmd takes out the carets. What is left is read by the C runtime's rules.
    const line = readFileSync(join(home, 'line'), 'utf8').replaceAll('^', '');
    assert.ok(line.endsWith(String.raw` "two words" "-DNAME=""Zed""" "C:\my headers\\""`), line);
  });
});
