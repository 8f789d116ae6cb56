import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CoroutinesManager,
  NativeArray,
  TaskManager,
  distanceMap,
  init,
  memoryInUse,
  native,
  sieve,
} from 'tickloom';
import { buildGameModule } from '../support/game-module.mjs';
import { drain, failWith, setUp, slicer } from './support.mjs';

let onCall = () => {};
init({
  module: await buildGameModule(new URL('./game.c', import.meta.url)),
  imports: { call_game: () => onCall() },
});

function resultOf(call, tasks = slicer(5)) {
  const { done } = tasks.add(call);
  try {
    drain(tasks);
  } finally {
    tasks.destroy();
  }
  return done;
}

test('a recursion suspends at its checkpoints only when the budget is spent', async (t) => {
  const sliced = slicer(10);
  const handle = sliced.add(native('leaves', 8));
  assert.equal(drain(sliced), Math.ceil(511 / 10));
  assert.equal(await handle.done, 256);
  sliced.destroy();

  const { tasks, log } = setUp(t);
  tasks.on(TaskManager.TASK_PROGRESS, (task) => log.push(task.result));
  tasks.add(native('leaves', 8));
  tasks.tick();
  assert.deepEqual(log, [256]);
});

test('checkpoints read the real clock once in 64, and a spent budget ends the tick there', (t) => {
  let time = 0;
  const clock = t.mock.method(performance, 'now', () => (time += 0.01));
  const tasks = new TaskManager(1);
  const call = native('squares', new Float32Array(100_000));
  tasks.add(call);
  tasks.tick();
  assert.ok(clock.mock.callCount() <= 103);
  assert.ok(call.progress > 90 * 64 && call.progress <= 101 * 64);
  tasks.destroy();
});

test('a job takes a copy of a typed array, reports progress and gives a typed array', async () => {
  const tasks = slicer(0);
  const values = Float32Array.of(1, 2, 3, 4);
  const call = native('squares', values);
  const handle = tasks.add(call);
  values.fill(0);
  const seen = new Set();
  tasks.on(TaskManager.TASK_PROGRESS, (task) => seen.add(`${task === call} ${handle.progress}`));
  drain(tasks);
  assert.deepEqual([...seen], ['true 0', 'true 0.25', 'true 0.5', 'true 0.75', 'true 1']);
  assert.deepEqual(await handle.done, Float64Array.of(1, 4, 9, 16));
  tasks.destroy();
});

test('a result may be of any element type, or empty', async () => {
  const integers = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
  for (const [kind, type] of [...integers, Float32Array, Float64Array].entries()) {
    assert.deepEqual(await resultOf(native('result_of_kind', kind)), type.of(0, 5));
  }
  assert.deepEqual(await resultOf(native('squares', new Float32Array(0))), new Float64Array(0));
  assert.throws(() => resultOf(native('result_of_kind', 8)), /out of memory/);
});

test("each yield of a C coroutine is a step, and a coroutine's other waits fail", async (t) => {
  const { tasks, log } = setUp(t);
  tasks.on(TaskManager.TASK_PROGRESS, (task) => log.push(task.complete));
  const handle = tasks.add(native('steps', 2));
  tasks.tick();
  assert.deepEqual([log, await handle.done], [[false, false, true], 42]);
  assert.throws(() => resultOf(native('sleeps')), /coroutine/);
});

test("a game's job may have a shipped one's name", async () => {
  assert.deepEqual([await resultOf(native('sieve')), sieve(7).run().length], [7, 4]);
});

test('deferred calls run once and memory is freed, however a job ends', () => {
  const endings = {
    returns: [0, () => {}],
    traps: [1, () => {}],
    'its import throws': [0, () => failWith('import')],
    'cancels itself': [0, (handle) => handle.cancel()],
    'destroys its manager': [0, (handle, tasks) => tasks.destroy()],
    'runs another job': [0, () => assert.equal(sieve(1e5).run().length, 9592)],
  };
  for (const [name, [traps, action]] of Object.entries(endings)) {
    const before = memoryInUse();
    const errors = [];
    const tasks = slicer(0, { onError: (error) => errors.push(error) });
    const handle = tasks.add(native('holder', traps));
    let calls = 0;
    onCall = () => ++calls === 1 && action(handle, tasks);
    drain(tasks);
    tasks.destroy();
    assert.deepEqual([calls, errors.length, memoryInUse()], [2, +/traps|throws/.test(name), before], name);
  }
});

test('a job keeps a NativeArray alive until it ends, and a destroyed one is refused', async () => {
  const before = memoryInUse();
  const tasks = slicer(0);
  const array = new NativeArray(Float32Array, 2);
  const call = native('squares', array);
  const handle = tasks.add(call);
  array.view.set([3, 4]);
  array.destroy();
  assert.throws(() => tasks.add(call), /destroyed/);
  assert.equal(tasks.size, 1);
  drain(tasks);
  tasks.destroy();
  assert.deepEqual([[...(await handle.done)], memoryInUse()], [[9, 16], before]);
});

test('a C coroutine calls the shipped jobs, and its checkpoints do not suspend it', () => {
  const coroutines = new CoroutinesManager();
  const cells = [];
  const explorer = coroutines.start(native('explorer'), { onMessage: (x, y) => cells.push(`${x},${y}`) });
  for (let i = 0; i < 3; i++) coroutines.tick(0);
  assert.deepEqual([cells, explorer.result], [['1,1', '2,1', '3,1'], 2]);
  assert.equal(coroutines.start(native('leaves', 8)).result, 256);
  coroutines.destroy();
});

test('the shipped jobs check what native() gives them', () => {
  const ends = Int32Array.of(0, 0, 1, 1);
  const calls = [
    native('tl_find_path', 2, 2, new Uint8Array(3), 0, 1, 0, 0, 0, 0, ends),
    native('tl_find_path', 2, 2, new Uint8Array(4), 3, 1, 0, 0, 0, 0, ends),
    native('tl_find_path', 2, 2, new Uint8Array(4), 0, 1, 0, 0, 0, 0, ends.subarray(1)),
    native('tl_distance_map', 1, 4, new Uint8Array(4), 0, 1, 0, 9, ends),
    native('tl_distance_map', 2, 2, new Uint8Array(4), 0, 1, 0, 9, ends, new Float64Array(1)),
    native('tl_flee_map', 2, 2, new Uint8Array(4), 0, 1, 0, 9, new Float64Array(3), 1),
    native('tl_field_of_view', 2, 2, new Uint8Array(4), 2, 0, 9, 0, 360, 0, 1),
    native('tl_line_of_sight', 2, 2, new Uint8Array(4), 0, 0, 0, 2),
    native('tl_generate_caves', 1e5, 1e5, 0, 0.5, 1),
    native('tl_sieve', -1),
  ];
  for (const call of calls) assert.throws(() => resultOf(call), /out of range/);
});

test('running out of memory fails the job, and the module stays usable', () => {
  const tasks = slicer(5);
  const grid = { width: 2000, height: 2000, costs: new Uint8Array(4e6) };
  const before = memoryInUse();
  const hoard = [];
  // A job's stack is allocated but not touched, so the hoard costs little real memory.
  const hoarder = slicer(0, { fair: true, onError: (error) => hoard.push(error) });
  while (hoard.length === 0) {
    hoarder.add(native('leaves', 30).withStackSize(1 << 24), { priority: hoarder.size });
    hoarder.tick();
  }
  tasks.add(distanceMap(grid, []));
  assert.throws(() => drain(tasks), /out of memory/);
  hoarder.destroy();
  assert.equal(distanceMap(grid, []).run().at(0, 0), Infinity);
  assert.ok(memoryInUse() < before + 1000);
  tasks.destroy();
});
