import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  Coroutine,
  CoroutineExecutionAt,
  CoroutinesManager,
  NativeArray,
  init,
  memoryInUse,
  native,
  race,
} from 'tickloom';
import { bytes, setUp } from './game.mjs';
import { FRAME, everyTick, fail, onStop, tickTimes, ticksToFinish, waitFor } from './support.mjs';

function startHeard(manager, call) {
  const heard = [];
  return { heard, coroutine: manager.start(call, { onMessage: (...message) => heard.push(message) }) };
}

test('messages arrive before the start or tick that produced them returns', (t) => {
  const { manager } = setUp(t);
  const { heard, coroutine } = startHeard(manager, native('count_down', 2));
  assert.deepEqual(heard, [[1, 2]]);
  manager.tick(1);
  assert.deepEqual(heard.at(-1), [1, 1]);
  manager.tick(1);
  assert.deepEqual([coroutine.result, coroutine.step], [42, 2]);
});

test('C waits for frames, phases and predicates, and sees scaled deltas', (t) => {
  const { manager } = setUp(t);
  manager.timeScale = 2;
  const { heard, coroutine } = startHeard(manager, native('every_wait'));
  for (const delta of [1, 2, 3]) manager.tick(delta);
  manager.tick(5, CoroutineExecutionAt.PostUpdate);
  assert.deepEqual(heard, [
    [1, 4],
    [2, 10],
  ]);
  assert.equal(ticksToFinish(manager, coroutine), 3);
});

test('a C coroutine that stands alone ends waits of any phase', () => {
  const coroutine = new Coroutine().start(native('every_wait'));
  assert.equal(ticksToFinish(coroutine, coroutine), 6);
});

test('C runs first, but a generator that waits for it resumes straight after it ends', (t) => {
  const { manager, notes } = setUp(t);
  manager.start(everyTick(() => notes.push('generator')));
  manager.start(onStop(() => notes.push('waiter'), native('count_down', 1)));
  manager.start(native('witness', 9));
  manager.tick(1);
  assert.deepEqual(notes, ['waiter', 9, 'generator']);
});

test('signals are kept in order until they are asked for', (t) => {
  const { manager } = setUp(t);
  const { heard, coroutine } = startHeard(manager, native('echo_signals'));
  for (const value of [1, 2, 3]) coroutine.signal(value);
  assert.deepEqual(heard, []);
  manager.tick(FRAME);
  assert.deepEqual(
    heard.map(([, value]) => value),
    [1, 2, 3],
  );
  assert.throws(() => {
    for (;;) coroutine.signal(0);
  }, /limit/);
  assert.throws(() => coroutine.signal(NaN), /value.*NaN/);
  assert.throws(() => manager.start(waitFor(null)).signal(1), /only a C coroutine/);
});

test('a C coroutine has the events, delay and pausing of a generator', (t) => {
  const { manager } = setUp(t);
  const heard = [];
  const coroutine = manager.start(native('count_down', 2), 1, false, (_, __, step) => heard.push(step));
  coroutine.events.on(Coroutine.FinishedEvent, () => heard.push('finished'));
  tickTimes(manager, 3, 0.5);
  coroutine.pause();
  tickTimes(manager, 9, 0.5);
  coroutine.resume();
  assert.equal(ticksToFinish(manager, coroutine, 0.5), 3);
  assert.deepEqual(heard, [0, 1, 'finished']);
});

test('a typed array is copied at the start, and a NativeArray is shared and outlives its destroy', (t) => {
  const { manager, errors } = setUp(t);
  const before = memoryInUse();
  const copied = Uint8Array.of(9, 1, 2, 3).subarray(1);
  const shared = new NativeArray(Float32Array, 2);
  const coroutine = manager.start(native('use_arrays', copied, shared));
  copied.fill(0);
  shared.view.set([1.5, 4]);
  new NativeArray(Uint8Array, 1 << 25).destroy();
  manager.tick(FRAME);
  assert.deepEqual([coroutine.result, ...shared.view], [8, 3, 8]);

  manager.start(native('use_arrays', copied, shared));
  manager.start(native('use_arrays', new Int16Array(1)));
  shared.destroy();
  assert.throws(() => manager.start(native('use_arrays', copied, shared)), /NativeArray has been destroyed/);
  manager.tick(FRAME);
  assert.deepEqual(
    errors.map(({ message }) => message),
    ['tl_arg_u8: argument 0 must be a Uint8Array'],
  );
  assert.equal(memoryInUse(), before);
});

test('printf reaches the console, a line at a time', (t) => {
  const { manager } = setUp(t);
  const [log, error] = ['log', 'error'].map((method) => t.mock.method(console, method, () => {}));
  manager.start(native('print', 3));
  manager.tick(FRAME);
  assert.deepEqual(
    [log, error].map(({ mock }) => mock.calls.flatMap((call) => call.arguments)),
    [['héllo 3, 2.5'], ['oh']],
  );
});

test('children of C pause and stop with a generator above them, children first', (t) => {
  const { manager, notes } = setUp(t);
  const top = manager.start(onStop(() => notes.push('generator'), race(native('parent'))));
  manager.tick(FRAME);
  assert.deepEqual(
    manager.inspect().map(({ name, depth, waitingFor }) => `${depth} ${name}: ${waitingFor}`),
    ['0 generator: race of 1', '1 parent: a child', '2 counter: the next Update'],
  );
  top.pause();
  tickTimes(manager, 5);
  top.stop();
  assert.deepEqual(notes, [2, -1, 'generator']);
});

test("a child's trap fails a parent that joins it, and is reported beside one that does not", (t) => {
  const { manager, errors } = setUp(t);
  const [joining, aloof] = [true, false].map((joins) => manager.start(native('has_trapping_child', joins)));
  tickTimes(manager, 2);
  assert.equal(errors.length, 2);
  assert.deepEqual([joining.error, aloof.result], [errors[0], 5]);
});

test('an import may start and stop others, from a stack too small for that', (t) => {
  const { manager, notes, setHook, errors } = setUp(t);
  const victim = manager.start(native('parent'));
  manager.start(native('calls_hook'), { stackSize: 256 });
  setHook(() => {
    victim.stop();
    return manager.start(native('keeps_array', 1)).step + manager.start(native('count_down', 0)).result;
  });
  manager.tick(FRAME);
  assert.deepEqual([notes, errors], [[2, -1, 43], []]);
});

for (const ending of ['stopAll', 'destroy']) {
  test(`a C coroutine whose import calls ${ending} ends at its next wait`, (t) => {
    const { manager, notes, setHook } = setUp(t);
    manager.start(onStop(() => notes.push('parent'), native('calls_hook')));
    setHook(() => (manager[ending](), 1));
    manager.tick(FRAME);
    assert.deepEqual([notes, manager.size], [[1, 7, 'parent'], 0]);
  });
}

test('locals of every kind survive, among coroutines that scribble on free stacks', (t) => {
  const { manager, errors } = setUp(t);
  const kinds = ['array', 'late_vla', 'late_alloca', 'order_in_qsort', 'recursion', 'all_through_growth'];
  const keepers = [];
  for (let seed = 0; seed < 30; seed++) {
    for (const kind of kinds) keepers.push(manager.start(native(`keeps_${kind}`, seed)));
    manager.start(native('scribbler', seed));
  }
  tickTimes(manager, 60);
  assert.deepEqual([errors, new Set(keepers.map(({ result }) => result))], [[], new Set([1])]);
});

test('a coroutine with no addressable local holds no stack', (t) => {
  const { manager } = setUp(t);
  const before = memoryInUse();
  for (let i = 0; i < 10_000; i++) manager.start(native('idle'));
  manager.tick(FRAME);
  assert.ok(memoryInUse() - before <= 256 * 10_000);
  manager.stopAll();
  assert.equal(memoryInUse(), before);
});

test('bad names, arguments and modules are refused with the cause', () => {
  assert.throws(() => native('count_dwon'), /no C function "count_dwon".*count_down/);
  assert.throws(() => native('idle', null), /argument 0.*null/);
  assert.throws(() => native('idle', NaN), /argument 0.*NaN/);
  assert.throws(() => native('idle', ...Array(33).fill(0)), /number of arguments.*33/);
  assert.throws(() => native('idle').withStackSize(2 ** 25), /stackSize/);
  assert.throws(() => new NativeArray(Array, 1), /type must be/);
  assert.throws(() => new NativeArray(Uint8Array, -1), /length.*-1/);
  assert.throws(() => init({ module: 'game.wasm' }), /module must be bytes/);
  assert.throws(() => init({ module: Buffer.from('<!doctype html>') }), /cannot be compiled/);
  assert.throws(() => init({ module: Buffer.from('\0asm\x01\0\0\0') }), /not built by tickloom/);
  const other = Buffer.from(bytes);
  other.write('9', other.lastIndexOf('tickloom') + 'tickloom'.length);
  assert.throws(() => init({ module: other }), /built with tickloom version 9\./);
  assert.throws(() => init({ module: bytes }), /already in use/);
});

test('thousands of message listeners may each start and stop C coroutines, one after another', (t) => {
  const { manager, errors } = setUp(t);
  const heard = [];
  const ids = Array.from({ length: 5000 }, () => {
    const coroutine = manager.start(native('count_down', 2));
    coroutine.events.on('message', () => {
      manager.start(native('idle'));
      coroutine.stop();
      heard.push(coroutine.id);
    });
    return coroutine.id;
  });
  manager.tick(1);
  assert.equal(errors.length, 0);
  assert.deepEqual(heard, ids);
});

test("a listener's error never ends another coroutine, whose import happens to start one", (t) => {
  const { setHook } = setUp(t);
  const manager = new CoroutinesManager();
  t.after(() => manager.destroy());
  manager.start(native('count_down', 2)).events.on('message', () => fail('listener'));
  const caller = manager.start(native('calls_hook'));
  setHook(() => manager.start(native('idle')).id);
  assert.throws(() => manager.tick(1), /listener/);
  assert.equal(caller.error, undefined);
});

test('a listener that stops the parent of a C coroutine that has just returned sees its clean-up at once', (t) => {
  const { manager } = setUp(t);
  const log = [];
  const talker = manager.start(native('count_down', 2));
  const parent = manager.start(onStop(() => log.push('clean-up'), native('count_down', 1)));
  talker.events.on('message', () => {
    parent.stop();
    log.push('stopped');
  });
  manager.tick(1);
  assert.deepEqual([log, manager.size], [['clean-up', 'stopped'], 1]);
});

test("the messages of a generator's C children reach its handle", (t) => {
  const { manager } = setUp(t);
  const { heard } = startHeard(manager, waitFor(race(waitFor(native('count_down', 2)))));
  manager.tick(1);
  assert.deepEqual(heard.flat(), [1, 2, 1, 1]);
});

test('init refuses a compiled module in place of its options', () => {
  assert.throws(() => init(new WebAssembly.Module(bytes)), /\{ module \}/);
});
