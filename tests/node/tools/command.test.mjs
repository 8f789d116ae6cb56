// The `tickloom` command's edit loop.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { ROOT } from '../../../tools/lib/system.mjs';
import { scratchFolder } from '../support/scratch.mjs';
import { COMMAND, loadAfresh, tickloomCommand } from './support.mjs';

/** Saves as many editors do, by renaming. */
function save(folder, name, text) {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}~`, text);
  renameSync(`${file}~`, file);
}

function resultOf(folder, name) {
  const { CoroutinesManager, native } = loadAfresh(readFileSync(join(folder, 'game.wasm')));
  return new CoroutinesManager().start(native(name)).result;
}

test('--watch builds again at each save, and outlives mistakes', { timeout: 180_000 }, async (t) => {
  const folder = join(scratchFolder(t), "Zoë's $game #1");
  const game = (head) =>
    `#include <tickloom/tickloom.h>\n${head}\nint bonus(void);\nTL_COROUTINE(score) { return PRIZE + bonus(); }`;
  save(folder, 'game.c', game('#include "prize.h"'));
  // As Notepad saves it.
  save(folder, 'bonus.c', '\uFEFFint bonus(void) {\r\n    return 100;\r\n}\r\n');
  save(folder, 'my headers/prize.h', '#define PRIZE 1');
  const args = ['build', 'game.c', 'bonus.c', '-I', 'my headers', '-o', 'game.wasm', '--watch'];
  const watcher = spawn(process.execPath, [COMMAND, ...args], { cwd: folder });
  const lines = on(createInterface(watcher.stderr), 'line', { signal: t.signal });
  /** Gives what was said, once a round of building has said `words`. */
  async function round(words) {
    let said = '';
    while (!(said.includes(words) && said.endsWith('watching for changes\n')))
      said += `${(await lines.next()).value[0]}\n`;
    return said;
  }

  try {
    await round('built game.wasm');
    assert.equal(resultOf(folder, 'score'), 101);

    save(folder, 'my headers/prize.h', '#define PRIZE 2');
    await round('built game.wasm');
    assert.equal(resultOf(folder, 'score'), 102);

    save(folder, 'game.c', game('#include "later.h"'));
    assert.match(await round('error'), /game\.c:2:\d+: fatal error: 'later\.h' file not found/);
    assert.equal(resultOf(folder, 'score'), 102);

    save(folder, 'later.h', '#define PRIZE 3');
    await round('built game.wasm');
    assert.equal(resultOf(folder, 'score'), 103);

    save(folder, 'bonus.c', '');
    assert.match(await round('error'), /undefined symbol: bonus/);
  } finally {
    watcher.kill();
    await once(watcher, 'close');
  }
});

test('--types makes a misspelt native() fail to compile', async (t) => {
  const folder = scratchFolder(t);
  save(
    folder,
    'game.c',
    '#include <tickloom/tickloom.h>\nTL_COROUTINE(ambush) { return 0; }\nTL_JOB(dig) { return 0; }',
  );
  await tickloomCommand(folder, 'build', 'game.c', '-o', 'game.wasm', '--dev', '--types', 'natives.d.ts');
  const game = [
    "import { init, native } from 'tickloom';",
    "import module from './game.c';",
    "init({ module }); native('ambush', 1); native('dig');",
    "native('ambsuh');",
  ];
  save(folder, 'game.ts', game.join('\n'));
  const compilerOptions = { strict: true, noEmit: true, target: 'es2022', module: 'preserve', types: [] };
  compilerOptions.paths = { tickloom: [join(ROOT, 'dist', 'esm', 'index.d.ts')] };
  save(folder, 'tsconfig.json', JSON.stringify({ compilerOptions }));

  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  await assert.rejects(promisify(execFile)(process.execPath, [tsc], { cwd: folder }), ({ stdout }) => {
    assert.match(stdout, /^game\.ts\(4,8\): error [^\n]*"ambsuh"[^\n]*\s*$/);
    return true;
  });
});

test('C++, and a --types that would overwrite a source, are refused with the reason', async (t) => {
  const folder = scratchFolder(t);
  for (const name of ['game.c', 'game.cpp']) save(folder, name, '');
  await assert.rejects(tickloomCommand(folder, 'build', 'game.c', 'game.cpp', '-o', 'game.wasm'), {
    stderr: /game\.cpp is C\+\+, and only C is supported/,
  });
  await assert.rejects(tickloomCommand(folder, 'build', 'game.c', '-o', 'game.wasm', '--types', 'main.ts'), {
    stderr: /--types must name a \.d\.ts file/,
  });
});
