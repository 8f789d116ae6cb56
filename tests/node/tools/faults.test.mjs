// What a mistake in a game's C looks like, in an optimised module and in one for development.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { TraceMap, originalPositionFor, sourceContentFor } from '@jridgewell/trace-mapping';
import { scratchFolder } from '../support/scratch.mjs';
import { loadAfresh, tickloomCommand } from './support.mjs';

const SOURCE = fileURLToPath(new URL('faults.c', import.meta.url));
const TEXT = readFileSync(SOURCE, 'utf8');
const lineOf = (words) => TEXT.split('\n').findIndex((line) => line.includes(words)) + 1;

async function build(t, ...options) {
  const folder = scratchFolder(t);
  await tickloomCommand(folder, 'build', SOURCE, '-o', 'game.wasm', ...options);
  const module = readFileSync(join(folder, 'game.wasm'));
  const { CoroutinesManager, native } = loadAfresh(module);
  const coroutines = new CoroutinesManager();
  function play(call, ...args) {
    const messages = [];
    try {
      const onMessage = (tag, value) => messages.push(value);
      const handle = coroutines.start(typeof call === 'string' ? native(call, ...args) : call, { onMessage });
      coroutines.tick(1);
      return { result: handle.result, messages };
    } catch (error) {
      return { error, messages };
    }
  }
  return { folder, module, native, play };
}

describe("faults in a game's C", () => {
  for (const options of [['-g'], ['-g', '--dev']]) {
    test(`built with ${options.join(' ')}`, async (t) => {
      const { folder, module, native, play } = await build(t, ...options);

      await t.test('each use of NULL ends its coroutine with the cause and the line', () => {
        const causes = {
          reads: 'read through a NULL pointer',
          writes: 'write through a NULL pointer',
          reads_field: 'access through a NULL pointer',
          writes_element: 'index into a NULL pointer',
          measures: 'NULL pointer passed to a function that uses it',
          clears: 'NULL pointer passed to memset',
        };
        for (const [name, cause] of Object.entries(causes)) {
          const { error } = play(native(name).withStackSize(64));
          assert.equal(error?.message, `${cause}, at faults.c:${lineOf(`(${name})`)}`);
        }
      });

      await t.test('deferred calls still run', () => {
        const { error, messages } = play('fails_late');
        assert.match(error.message, /NULL/);
        assert.deepEqual(messages, [1]);
      });

      await t.test('an empty array may be NULL', () => assert.equal(play('handles_empty_array').result, 1));

      await t.test('one function can do without the checks', () => assert.equal(play('opts_out').result, 0));

      await t.test('a failed assert gives its expression, file and line', () => {
        const pattern = `^assertion failed: tl_arg_count\\(\\) > 0, at .*faults\\.c:${lineOf('(doubts)')}$`;
        assert.match(play('doubts').error.message, new RegExp(pattern));
        assert.equal(play('doubts', 1).result, 0);
      });

      await t.test('static data may take 128 MiB', () => {
        assert.deepEqual([play('lifts', 8191).result, play('lifts', 8191).result], [1, 2]);
      });

      await t.test("a fault's position maps back to its line of C", () => {
        const text = readFileSync(join(folder, 'game.wasm.map'), 'utf8');
        const map = new TraceMap(text);
        for (const [name, words] of [
          ['traps', '(traps)'],
          ['doubts', '(doubts)'],
          ['fails_late', "fails_late's mistake"],
        ]) {
          const { stack } = play(name).error;
          const [, offset] = new RegExp(`tl_body_of_${name} .*:(0x\\w+)`).exec(stack) ?? assert.fail(stack);
          const { source, line } = originalPositionFor(map, { line: 1, column: Number(offset) });
          assert.deepEqual([source, line], [SOURCE.replaceAll('\\', '/'), lineOf(words)]);
          assert.equal(sourceContentFor(map, source), TEXT);
        }
        const links = WebAssembly.Module.customSections(new WebAssembly.Module(module), 'sourceMappingURL');
        assert.equal(links.length, 1);
        assert.equal(
          Buffer.from(Buffer.from(links[0]).toString().split('base64,')[1], 'base64').toString(),
          text,
        );
      });
    });
  }

  test('--no-null-checks lets a read through NULL pass', async (t) => {
    const { play } = await build(t, '--dev', '--no-null-checks');
    assert.deepEqual(play('reads'), { result: 0, messages: [] });
  });
});
