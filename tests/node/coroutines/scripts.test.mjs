// What C can ask of the game: calls, awaits, refs, races and memory.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { EventEmitter } from 'eventemitter3';
import {
  CoroutineExecutionAt,
  CoroutinesManager,
  MarkerTask,
  TaskManager,
  WaitForEvent,
  WaitForFrames,
  WaitForInterval,
  WaitForSeconds,
  WaitUntil,
  all,
  memoryInUse,
  native,
  race,
} from 'tickloom';
import { Engine, Scheduler } from 'tickloom/rot';
import { seededDice } from '../../support/random.mjs';
import { imports, log } from './scripts-game.mjs';
import { FRAME, after, fail, onStop, tickTimes, waitFor } from './support.mjs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const seconds = (count) => new WaitForSeconds(count);
const giving = (value) => () => value;

function setUp(t) {
  const errors = [];
  const before = memoryInUse();
  const manager = new CoroutinesManager(undefined, { onError: (error) => errors.push(error) });
  t.after(() => {
    manager.destroy();
    assert.equal(memoryInUse(), before);
  });
  log.length = 0;
  return { manager, errors, start: (...call) => manager.start(native(...call)) };
}

test('numbers, booleans, text and objects reach the game as they are', (t) => {
  const { start } = setUp(t);
  const [text, hero] = ['\uFEFFGrüße 🐉', () => {}];
  assert.equal(start('pass_everything', true, text, hero).result, Buffer.byteLength(text));
  assert.deepEqual(log, [[], [1, 2.5, true, 'log', null, text, hero, null]]);
});

test('a name may be built at run time, and an import added after init', (t) => {
  const { start } = setUp(t);
  for (const name of ['go', 'goal', 'gö']) imports[name] = () => void log.push(name);
  const names = ['go', 'goal', 'go', 'gö', 'gö'];
  assert.match(
    start('change_name', ...names, 'g').error.message,
    /tl_call: imports.g must be a function, got undefined/,
  );
  assert.deepEqual(log, names);
});

test('tl_call gives a number, and tl_call_ref anything', (t) => {
  const { start } = setUp(t);
  const plain = [2.5, true, false, null, undefined];
  assert.deepEqual(
    plain.map((value) => start('call', giving(value)).result),
    [2.5, 1, 0, 0, 0],
  );
  assert.match(
    start('call', giving('7')).error.message,
    /tl_call: give gave "7", not a number. Use tl_call_ref/,
  );
  assert.match(start('call', giving(Promise.resolve())).error.message, /Use tl_await/);
  const any = [{}, 'text', 0, false, 1n, null];
  for (const value of any) start('call_ref', giving(value));
  assert.deepEqual(log, any);
  assert.equal(log[0], any[0]);
});

test("a string's text is copied once, and freed with its ref", (t) => {
  const { manager, start } = setUp(t);
  assert.deepEqual(
    [start('echo_text', giving('naïve')).result, start('echo_text', giving(null)).result],
    [1, -1],
  );
  assert.deepEqual(log, ['naïve']);
  start('read_texts', giving('x'.repeat(1000)));
  manager.tick(FRAME);
  const before = memoryInUse();
  tickTimes(manager, 100);
  assert.equal(memoryInUse(), before);
});

test('slips end the coroutine with an error that names them', (t) => {
  const { manager, start } = setUp(t);
  for (const [call, message] of [
    [['use_released', {}], /tl_call: a tl_ref is stale/],
    [['use_orphan', giving({})], /tl_call: a tl_ref is stale/],
    [['call', 5], /tl_arg_ref: argument 0 must be an object or a function/],
    [['change_name', {}], /tl_arg_string: argument 0 must be a string/],
    [['echo_text', giving(5)], /tl_ref_string: the ref's value must be a string, got 5/],
    [['echo_text', giving('a\0b')], /tl_ref_string: the string must have no NUL/],
    [['call', () => fail('from the game')], /^from the game$/],
    [['await', () => fail('from the game')], /^from the game$/],
    [['await', giving(1500)], /^tl_await: cannot wait for 1500, which give gave. Use tl_call/],
    [
      ['await', giving(all(null))],
      /tl_await: give gave an object of type Array, not a number. Use tl_await_ref/,
    ],
    [['await_in_clean_up', giving(null)], /not in a deferred call/],
    [['race_nobody'], /tl_race: there must be at least one child/],
    [['race_a_stranger'], /tl_race: each id must name a child of the caller/],
    [['allocate', 2 ** 31 - 1, 0], /tl_alloc: out of memory/],
  ]) {
    const coroutine = start(...call);
    manager.tick(FRAME);
    assert.match(coroutine.error.message, message);
  }
  assert.throws(() => start('change_name', 'go', 'a\0b'), /RangeError: .*a string argument must have no NUL/);
});

test('a TL_IMPORT that gives a promise names tl_await, and another object fails only where it is read', (t) => {
  const { start } = setUp(t);
  imports.imported = Promise.resolve(7);
  for (const name of ['import_number', 'import_nothing']) assert.match(start(name).error.message, /tl_await/);
  imports.imported = seconds(1);
  assert.match(
    start('import_number').error.message,
    /number gave an object of type WaitForSeconds, not a number/,
  );
  assert.equal(start('import_nothing').result, 1);
});

test('every wait ends for C in the tick in which it does for a generator, with the same result', async (t) => {
  const { manager } = setUp(t);
  const tasks = new TaskManager(1);
  const door = new EventEmitter();
  let tick = 0;
  const waits = [
    () => undefined,
    () => seconds(0.1),
    () => new WaitForSeconds(0.1, CoroutineExecutionAt.PostUpdate),
    () => new WaitForInterval(0.004),
    () => new WaitUntil(() => tick === 4),
    () => new WaitForEvent(door, 'knock'),
    () => Promise.resolve('kept'),
    () => after(0.05, giving('child')),
    () => waitFor(),
    () => native('await', giving(after(0.05, giving(3)))),
    () => manager.start(after(0.05, giving('handle'))),
    () => tasks.add(new MarkerTask()),
    () => all(null, after(0.05, giving(2))),
    () => race(seconds(1), new WaitForFrames(3)),
  ];
  const ends = [[], []];
  function* generator(make) {
    log.push((yield make()) ?? null);
  }
  for (const [side, body] of [generator, (make) => native('await_ref', make)].entries()) {
    for (const make of waits) {
      tick = 0;
      const coroutine = manager.start(body(make));
      while (!coroutine.finished && ++tick < 20) {
        if (tick === 3) door.emit('knock', 'postman');
        await settle();
        tasks.tick();
        manager.tick(FRAME);
        manager.tick(FRAME, CoroutineExecutionAt.PostUpdate);
      }
      assert.equal(log.length, 1, String(make));
      ends[side].push([tick, log.pop()]);
    }
  }
  assert.deepEqual(ends[1], ends[0]);
  tasks.destroy();
});

test('tl_await gives the index of a race, and fails with the very rejection', async (t) => {
  const { manager, start, errors } = setUp(t);
  const reason = new Error('refused');
  const racer = start('await', giving(race(seconds(1), null)));
  const handles = ['await', 'await_in_child'].map((name) => start(name, () => Promise.reject(reason)));
  await settle();
  manager.tick(FRAME);
  assert.equal(racer.result, 1);
  assert.ok(handles.every(({ error }) => error === reason));
  assert.equal(errors.length, 2);
});

test('a stop cleans up what is awaited first, and a pause holds it', (t) => {
  const { manager, start } = setUp(t);
  const coroutine = start('await_in_child', () => onStop(() => log.push('awaited ends'), seconds(1)));
  manager.tick(0.25);
  coroutine.pause();
  manager.tick(5);
  assert.equal(coroutine.remaining, 0.75);
  assert.deepEqual(
    manager.inspect().map(({ depth, waitingFor }) => [depth, waitingFor]),
    [
      [0, 'a child'],
      [1, 'a child'],
      [2, 'WaitForSeconds: 0.75 s'],
    ],
  );
  coroutine.stop();
  assert.deepEqual([log, manager.size], [['awaited ends', 'first ends', 'parent ends'], 0]);
});

for (const steps of [0, 1]) {
  test(`an awaited generator that stops its C ancestor after ${steps} steps ends at its next yield, first`, (t) => {
    const { manager } = setUp(t);
    function* mutineer() {
      try {
        if (steps) yield;
        coroutine.stop();
        log.push('goes on');
        yield after(0, () => log.push('never'));
      } finally {
        log.push('awaited ends');
      }
    }
    const coroutine = manager.start(native('await_in_child', mutineer), FRAME);
    tickTimes(manager, 1 + steps);
    assert.deepEqual([log, manager.size], [['goes on', 'awaited ends', 'first ends', 'parent ends'], 0]);
  });
}

test('tl_race cleans up the loser before it returns, whenever and however the winner ends', (t) => {
  const { manager, start } = setUp(t);
  const loser = () => onStop(() => log.push('loser stops'));
  const timed = start('race_two', loser, giving(seconds(2)));
  assert.equal(timed.remaining, 2);
  manager.tick(2);
  assert.deepEqual(log.splice(0), ['second ends', 'loser stops', 'first ends', 1]);

  assert.equal(start('race_two', () => waitFor(), loser).result, 0);
  assert.deepEqual(log.splice(0), ['first ends', 'loser stops', 'second ends', 0]);

  const failing = start('race_two', loser, () => after(1, () => fail('tripped')));
  manager.tick(1);
  assert.deepEqual([log, failing.error.message], [['second ends', 'loser stops', 'first ends'], 'tripped']);
});

test('a loop in C hears every emission, until it waits for something else', (t) => {
  const { manager, start } = setUp(t);
  const door = new EventEmitter();
  const coroutine = start('listen_in_child', () => new WaitForEvent(door, 'knock'));
  for (const value of [1, 2, -3, 4]) door.emit('knock', value);
  tickTimes(manager, 3);
  door.emit('knock', 5);
  manager.tick(FRAME);
  coroutine.stop();
  assert.deepEqual([log, door.listenerCount('knock')], [[1, 2, -3, 5], 0]);
});

test('an endless recursion through C and JavaScript is refused, and cleaned up', (t) => {
  for (const isAtOnce of [true, false]) {
    const { manager, start, errors } = setUp(t);
    const deeper = () => waitFor(...(isAtOnce ? [] : [null]), native('await_in_child', deeper));
    start('await_in_child', deeper);
    tickTimes(manager, 300);
    assert.match(errors[0].message, /nested/);
    const stopped = start('await_in_child', deeper);
    tickTimes(manager, 240);
    stopped.stop();
    assert.equal(manager.size, 0);
    manager.destroy();
  }
});

test('what tl_alloc gives is zero and aligned, and lasts through the deferred calls of any ending', (t) => {
  const { manager, start } = setUp(t);
  const [returning] = [
    start('allocate', 100, 0),
    start('allocate', 100, 1),
    start('allocate', 100, 0).stop(),
  ];
  manager.tick(FRAME);
  assert.deepEqual([log, returning.result], [[7, 7, 7], 0]);
});

test('a task may call the game, but not wait for it', async (t) => {
  setUp(t);
  const tasks = new TaskManager(1000, undefined, { onError() {} });
  const calls = [
    native('echo_text', giving('hello')),
    native('allocate', 100, 0),
    native('await', giving(null)),
  ];
  const [echo, , waiter] = calls.map((call) => tasks.add(call));
  while (tasks.size > 0) tasks.tick();
  assert.deepEqual([await echo.done, log], [1, ['hello', 7]]);
  await assert.rejects(waiter.done, /tl_await is allowed only in a coroutine/);
  tasks.destroy();
});

test('an animation in C awaits, and fast-forwarding gets through its timeout', async () => {
  const scheduler = new Scheduler.Simple();
  const engine = new Engine(scheduler);
  const [played, timedOut, promised] = [
    native('await_in_child', giving(seconds(0.05))),
    native('race_two', giving(new WaitUntil(() => false)), () => waitFor(seconds(3))),
    native('await_in_child', () => waitFor(Promise.resolve())),
  ].map((call) => engine.animate(call));
  for (let frame = 0; frame < 6; frame++) engine.update(20);
  assert.deepEqual([played.result, timedOut.finished], [0, false]);
  engine.fastForward();
  await settle();
  assert.deepEqual([timedOut.result, promised.result], [1, 0]);
  engine.destroy();
  scheduler.destroy();
});

test('after a million starts and stops at random points, no ref is held and both heaps are flat', async (t) => {
  const { manager, errors } = setUp(t);
  const { integer, pick } = seededDice(1);
  const [door, never] = [new EventEmitter(), new Promise(() => {})];
  const waits = [
    () => null,
    () => never,
    () => new WaitForEvent(door, 'knock'),
    () => waitFor(null),
    () => race(never, null),
  ];
  let watched = [];
  function thing() {
    const made = () => pick(waits)();
    if (integer(0, 999) === 0) watched.push(new WeakRef(made));
    return made;
  }
  Object.assign(imports, { thing, text: () => 'some words' });

  const heaps = [];
  for (let check = 0; check < 5; check++) {
    const live = [];
    for (let i = 0; i < 200_000; i++) {
      const place = integer(0, 15);
      live[place]?.stop();
      live[place] = manager.start(native('busy', thing(), 'name'));
      if (i % 16 === 0) manager.tick(FRAME);
    }
    manager.stopAll();
    await settle();
    collect();
    assert.ok(watched.length > 100 && watched.every((ref) => ref.deref() === undefined));
    watched = [];
    heaps.push({ wasm: memoryInUse(), script: process.memoryUsage().heapUsed });
  }
  assert.deepEqual([errors, door.listenerCount('knock')], [[], 0]);
  for (const { wasm, script } of heaps) {
    assert.equal(wasm, heaps[0].wasm);
    assert.ok(
      script < heaps[0].script + 2 ** 20,
      `JavaScript's heap grew from ${heaps[0].script} to ${script}`,
    );
  }
});

test('a manager that is dropped is freed, though its C holds it by a ref', async () => {
  const before = memoryInUse();
  (() => {
    const manager = new CoroutinesManager();
    manager.start(native('await_in_child', () => waitFor(seconds(manager.size))));
  })();
  for (let tries = 0; tries < 100 && memoryInUse() > before; tries++) {
    await settle();
    collect();
  }
  assert.equal(memoryInUse(), before);
});
