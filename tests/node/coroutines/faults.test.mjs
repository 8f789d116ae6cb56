import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CoroutinesManager, NativeArray, memoryInUse, native } from 'tickloom';
import { setUp } from './game.mjs';
import { FRAME, tickTimes, waitFor } from './support.mjs';

const FAULTS = {
  overflows: /C stack overflow/,
  overflows_in_a_leaf: /C stack overflow/,
  suspends_too_deep: /too many nested calls/,
  recurses_for_ever: /call stack/,
  aborts: /unreachable/,
  exits: /exit\(3\)/,
  divides_by_zero: /divide by zero/,
  writes_far_away: /out of bounds/,
  gives_up: /no way out/,
  lacks_an_argument: /tl_arg: argument 12 must be a number/,
  waits_backwards: /seconds must be/,
  waits_in_clean_up: /not in a deferred call/,
};

for (const [name, message] of Object.entries(FAULTS)) {
  test(`a coroutine that ${name.replaceAll('_', ' ')} ends alone, and is cleaned up`, (t) => {
    const { manager, notes, errors } = setUp(t);
    const before = memoryInUse();
    manager.start(native('witness', 1));
    const faulty = manager.start(native(name));
    manager.start(native('witness', 2));
    tickTimes(manager, 2);
    assert.match(faulty.error.message, message);
    assert.deepEqual([notes, errors], [[1, 7, 2, 1, 2], [faulty.error]]);
    manager.stopAll();
    assert.equal(memoryInUse(), before);
  });
}

test('what an import throws is thrown into the generator that waits', (t) => {
  const { manager, setHook, notes } = setUp(t);
  const error = new TypeError('from the game');
  const parent = manager.start(waitFor(native('calls_hook')));
  setHook(() => {
    throw error;
  });
  manager.tick(FRAME);
  assert.deepEqual([parent.error, notes], [error, [7]]);
});

test('endless starts inside starts are an error', (t) => {
  const { manager, errors } = setUp(t);
  manager.start(native('starts_for_ever'));
  assert.match(errors[0].message, /starts are nested/);
  assert.equal(manager.size, 0);
});

test('ten thousand traps use up no stack and no memory', (t) => {
  const { manager, errors } = setUp(t);
  const before = memoryInUse();
  for (let i = 0; i < 10_000; i++) manager.start(native(i % 2 ? 'aborts' : 'overflows'));
  manager.tick(FRAME);
  assert.equal(errors.length, 10_000);
  assert.equal(memoryInUse(), before);
  assert.equal(manager.start(native('count_down', 0)).result, 42);
});

test('running out of memory is a clear error, ticks go on, and afterwards all works', (t) => {
  const { manager, notes } = setUp(t);
  const hoarder = manager.start(native('hoard_memory'));
  manager.start(native('witness', 1));
  manager.tick(FRAME);
  for (const call of [
    () => new CoroutinesManager(),
    () => new NativeArray(Uint8Array, 64),
    () => manager.start(native('use_arrays', new Uint8Array(64))),
    () => {
      for (;;) manager.start(waitFor(null));
    },
  ]) {
    assert.throws(call, (error) => error instanceof RangeError && /out of memory/.test(error.message));
  }
  manager.tick(FRAME);
  assert.deepEqual([notes, hoarder.finished], [[1, 1], false]);
  hoarder.stop();
  assert.equal(manager.start(native('count_down', 0)).result, 42);
});

test('a NativeArray of more than 1 GiB is refused, with the limit', () => {
  assert.throws(
    () => new NativeArray(Float64Array, 2 ** 27 + 1),
    /^RangeError: NativeArray: length .*134217728/,
  );
});
