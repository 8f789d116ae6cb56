import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  CoroutinesManager,
  LoopTask,
  RepeatTask,
  TaskManager,
  all,
  generateCaves,
  memoryInUse,
  sieve,
} from 'tickloom';
import { drain, failWith, setUp, slicer, waitFor } from './support.mjs';

const failing = (message) => new RepeatTask(3, () => failWith(message));

test('without onError, tick throws once the other tasks have had their turn', async (t) => {
  const { tasks, work, log } = setUp(t);
  const handle = tasks.add(failing('one'));
  tasks.add(work('a', 1));
  assert.throws(() => tasks.tick(), { message: 'one' });
  assert.deepEqual(log, ['a0']);
  await assert.rejects(handle.done, { message: 'one' });

  // An unhandled rejection would fail this test.
  assert.ok(tasks.add(failing('two')).done);
  tasks.add(failing('three'));
  assert.throws(
    () => tasks.tick(),
    ({ errors }) => errors.map(({ message }) => message).join() === 'two,three',
  );
});

test('an error is thrown into the coroutine that waits, and goes to onError only if none does', (t) => {
  const { tasks, log } = setUp(t, { onError: (error) => log.push(`tasks: ${error.message}`) });
  const coroutines = new CoroutinesManager(null, {
    onError: (error) => log.push(`waiter: ${error.message}`),
  });
  coroutines.start(waitFor(tasks.add(failing('awaited'))));
  coroutines.start(waitFor(tasks.add(failing('abandoned')))).stop();
  tasks.tick();
  coroutines.tick(0);
  assert.deepEqual(log, ['tasks: abandoned', 'waiter: awaited']);
});

test('an error reaches onError, once, if every coroutine that waits is stopped before it resumes', (t) => {
  const { tasks, log } = setUp(t, { onError: (error, task) => log.push(error.message, task.total) });
  const coroutines = new CoroutinesManager();
  const handle = tasks.add(failing('unheard'));
  const first = coroutines.start(waitFor(handle));
  const second = coroutines.start(waitFor(all(handle)));
  tasks.tick();
  first.stop();
  assert.deepEqual(log, []);
  second.stop();
  coroutines.tick(0);
  assert.deepEqual(log, ['unheard', 3]);
});

test('an error that one coroutine has heard is not reported when another is stopped', (t) => {
  const { tasks, log } = setUp(t, { onError: () => log.push('tasks') });
  const coroutines = new CoroutinesManager(null, { onError: () => log.push('waiter') });
  const handle = tasks.add(failing('heard'));
  coroutines.start(waitFor(handle));
  const paused = coroutines.start(waitFor(handle));
  paused.pause();
  tasks.tick();
  coroutines.tick(0);
  paused.stop();
  assert.deepEqual(log, ['waiter']);
});

test('with no onError, stopping the coroutine that was to hear an error throws it', (t) => {
  const { tasks } = setUp(t);
  const coroutine = new CoroutinesManager().start(waitFor(tasks.add(failing('unheard'))));
  tasks.tick();
  assert.throws(() => coroutine.stop(), { message: 'unheard' });
  assert.equal(coroutine.finished, true);
});

test('a listener or an onError that throws costs no task its turn', (t) => {
  const { tasks, work, log } = setUp(t, { onError: (error) => failWith(`again ${error.message}`) });
  tasks.once(TaskManager.TASK_PROGRESS, () => failWith('listener'));
  tasks.add(work('a', 2));
  tasks.add(work('b', 1));
  assert.throws(() => tasks.tick(), { message: 'again listener' });
  assert.deepEqual(log, ['a0', 'a1', 'b0']);
});

test("an error in a generator's clean-up is thrown by the call that cancelled it", (t) => {
  const { tasks, work, spend } = setUp(t);
  function* messy() {
    try {
      yield spend(10);
    } finally {
      failWith('mess');
    }
  }
  tasks.add(messy());
  const other = tasks.add(work('a', 1));
  tasks.tick();
  assert.throws(() => tasks.cancelAll(), { message: 'mess' });
  assert.deepEqual([tasks.size, other.finished], [0, true]);
});

test('a tick from inside a tick fails that task alone', (t) => {
  const { tasks, work, log } = setUp(t);
  tasks.add(new RepeatTask(1, () => tasks.tick()));
  tasks.add(work('a', 1));
  assert.throws(() => tasks.tick(), /inside itself/);
  assert.deepEqual(log, ['a0']);
});

test('a broken clock is reported, and leaves the tasks queued', (t) => {
  const readings = [0, NaN];
  const { tasks, work, log } = setUp(t, { now: () => readings.shift() ?? 0 });
  tasks.add(work('a', 2));
  assert.throws(() => tasks.tick(), /result of now\(\) must be a finite number, got NaN/);
  tasks.tick();
  assert.deepEqual(log, ['a0', 'a1']);
});

for (const place of ['step', 'now', 'onError', 'taskProgress', 'taskComplete', 'queueProgress']) {
  for (const method of ['destroy', 'cancelAll']) {
    test(`${method}() is safe from inside ${place}`, () => {
      const before = memoryInUse();
      let readings = 0;
      const end = (where) => where === place && tasks[method]();
      const now = () => (++readings === 12 && end('now'), readings);
      const tasks = new TaskManager(100, null, { now, onError: () => end('onError') });
      tasks.on(place, () => end(place));
      tasks.add(new RepeatTask(2, () => end('step')));
      tasks.add(failing('failure'));
      const last = tasks.add(sieve(1e6));
      tasks.tick();
      assert.deepEqual([tasks.size, last.finished, last.progress < 1], [0, true, true]);
      tasks.destroy();
      assert.equal(memoryInUse(), before);
    });
  }
}

test('a destroyed manager refuses work, and ending it again does nothing', (t) => {
  const { tasks, work } = setUp(t);
  const handle = tasks.add(work('a', 1));
  tasks.destroy();
  for (const end of [() => tasks.destroy(), () => tasks.cancelAll(), () => handle.cancel()]) end();
  assert.throws(() => tasks.add(work('b', 1)), { name: 'TypeError', message: /destroyed/ });
  assert.throws(() => tasks.tick(), { name: 'TypeError', message: /destroyed/ });
});

test('bad arguments are named, and change nothing', (t) => {
  const { tasks, work } = setUp(t);
  const cases = [
    [() => new TaskManager(), TypeError, /budgetMs .* got undefined/],
    [() => new TaskManager(-1), RangeError, /budgetMs .* got -1/],
    [() => new TaskManager(Infinity), RangeError, /budgetMs .* got Infinity/],
    [() => new TaskManager(4, { fair: true }), TypeError, /stage must be a window or a Phaser scene/],
    [() => new TaskManager(4, null, null), TypeError, /options/],
    [() => new TaskManager(4, null, { fair: 1 }), TypeError, /fair .* got 1/],
    [() => new TaskManager(4, null, { now: 0 }), TypeError, /now .* got 0/],
    [() => new TaskManager(4, null, { onError: 'log' }), TypeError, /onError/],
    [() => (tasks.budgetMs = NaN), RangeError, /budgetMs .* got NaN/],
    [() => (tasks.stage = 7), TypeError, /stage .* got 7/],
    [() => tasks.add(), TypeError, /task must be .* got undefined/],
    [() => tasks.add({ doNextItem() {} }), TypeError, /complete and doNextItem/],
    [() => tasks.add(function* () {}), TypeError, /call the generator function first/],
    [() => tasks.add((async function* () {})()), TypeError, /task must be/],
    [() => tasks.add(work('a', 1), 1), TypeError, /options .* got 1/],
    [() => tasks.add(work('a', 1), { priority: NaN }), RangeError, /priority .* got NaN/],
    [() => new RepeatTask(1.5, () => {}), RangeError, /count .* got 1.5/],
    [() => new RepeatTask(1), TypeError, /fn .* got undefined/],
    [() => new LoopTask(3, () => {}), TypeError, /items .* got 3/],
    [() => new LoopTask([], null), TypeError, /fn .* got null/],
  ];
  const before = memoryInUse();
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
  assert.deepEqual([tasks.size, tasks.budgetMs, tasks.stage, memoryInUse()], [0, 10, undefined, before]);
});

test('a manager that is dropped in the middle of a job is freed', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const kept = slicer(1);
  const start = memoryInUse();
  (() => {
    const dropped = slicer(20);
    dropped.add(generateCaves(1000, 1000));
    dropped.tick();
  })();
  assert.ok(memoryInUse() > start + 1e6);
  for (let i = 0; i < 100 && memoryInUse() > start; i++) {
    collect();
    await new Promise((resolve) => setTimeout(resolve));
  }
  assert.ok(memoryInUse() <= start);
  kept.add(sieve(10));
  assert.equal(drain(kept) > 0, true);
});
