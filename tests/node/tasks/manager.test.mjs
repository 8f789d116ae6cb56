import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CoroutinesManager, LoopTask, MarkerTask, RepeatTask, TaskManager, all } from 'tickloom';
import { seededRandom } from '../../support/random.mjs';
import { drain, logEvents, setUp, waitFor } from './support.mjs';

test('a tick goes on across tasks until the budget is spent', (t) => {
  const { tasks, work, log } = setUp(t);
  tasks.add(work('a', 2, 3));
  tasks.add(work('b', 4, 3));
  tasks.tick();
  assert.deepEqual(log.splice(0), ['a0', 'a1', 'b0', 'b1']);
  tasks.budgetMs = 0;
  tasks.tick();
  assert.deepEqual(log, ['b2']);
});

test('a higher priority takes over at the next step, on the real clock too', (t) => {
  const { tasks, work, log } = setUp(t, { now: undefined });
  const urge = (index) => (index === 100 ? tasks.add(work('urgent', 1), { priority: 0.5 }) : log.push(index));
  tasks.add(new RepeatTask(102, urge));
  tasks.add(work('idle', 1), { priority: -1 });
  drain(tasks);
  assert.deepEqual(log.slice(99), [99, 'urgent0', 101, 'idle0']);
});

test('tasks run by priority and then in order, whatever is added and cancelled meanwhile', (t) => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seededRandom(seed);
    const { tasks, spend } = setUp(t);
    const model = [];
    let steps = 0;
    function meddle() {
      if (random() < 0.2) model.splice(Math.floor(random() * model.length), 1)[0]?.handle.cancel();
      if (steps > 300 || random() > 0.6) return;
      const entry = { priority: Math.floor(random() * 3), left: 1 + Math.floor(random() * 3) };
      const step = () => {
        assert.equal(model[0], entry, `seed ${seed}`);
        if (--entry.left === 0) model.shift();
        steps++;
        spend(random() * 6);
        meddle();
      };
      entry.handle = tasks.add(new RepeatTask(entry.left, step), entry);
      model.push(entry);
      model.sort((a, b) => b.priority - a.priority);
    }
    while (steps <= 300 || model.length > 0) {
      meddle();
      tasks.tick();
      assert.equal(tasks.size, model.length);
    }
  }
});

test('a fair manager shares time, not steps, and only among equals', (t) => {
  const { tasks, work } = setUp(t, { fair: true });
  const [light, heavy, low] = [work('light', 1e6, 0.5), work('heavy', 1e6, 8), work('low', 1)];
  tasks.add(low, { priority: -1 });
  tasks.add(heavy);
  tasks.add(light);
  for (let i = 0; i < 100; i++) tasks.tick();
  assert.ok(heavy.progress > 50 && Math.abs(light.progress * 0.5 - heavy.progress * 8) < 12);
  assert.equal(low.progress, 0);
});

test('a fair manager with no budget gives its tasks a tick each', (t) => {
  const { tasks, work, log } = setUp(t, { fair: true });
  tasks.budgetMs = 0;
  for (const name of ['a', 'b']) tasks.add(work(name, 2));
  drain(tasks);
  assert.deepEqual(log, ['a0', 'b0', 'a1', 'b1']);
});

test('the real clock is read once in 16 tiny steps, and after every slow one', (t) => {
  let time = 0;
  const clock = t.mock.method(performance, 'now', () => time);
  const { tasks } = setUp(t, { now: undefined });
  const readings = [];
  const step = (index) => {
    time += index < 1600 ? 0.0001 : 1;
    readings.push(clock.mock.callCount());
  };
  tasks.add(new RepeatTask(1700, step));
  tasks.tick();
  assert.ok(readings[1599] >= 100 && readings[1599] < 110);
  assert.ok(readings.length <= 1600 + 16);
  const before = readings.length;
  tasks.tick();
  assert.equal(readings.length - before, 10);
});

test('events come in order, also after a cancel or a failure', (t) => {
  const { tasks, work, log } = setUp(t, {
    onError: (error, task) => log.push(`${task.source} ${error.name}`),
  });
  logEvents(tasks, log);
  tasks.add(work('a', 1));
  tasks.add(new RepeatTask(1, () => null.x, 'b'));
  tasks.tick();
  tasks.tick();
  tasks.add(work('c', 1)).cancel();
  assert.equal(log.join(', '), 'a0, step a, done a, 1 left, b TypeError, 0 left, empty, 0 left, empty');
});

test('the queue completes once, and not while a listener refills it', (t) => {
  const { tasks, work, log } = setUp(t);
  tasks.on(TaskManager.QUEUE_COMPLETE, () => log.push('empty'));
  tasks.once(TaskManager.TASK_COMPLETE, () => {
    tasks.add(work('b', 1));
    const doomed = tasks.add(work('c', 1));
    tasks.once(TaskManager.TASK_COMPLETE, () => doomed.cancel());
  });
  tasks.add(work('a', 1));
  tasks.tick();
  assert.deepEqual(log, ['a0', 'b0', 'empty']);
});

test('the queue completes last, even if a listener cancels what remains', (t) => {
  const { tasks, work, log } = setUp(t);
  logEvents(tasks, log);
  tasks.on(TaskManager.TASK_COMPLETE, () => tasks.cancelAll());
  tasks.add(work('a', 1));
  tasks.add(work('b', 1));
  tasks.tick();
  assert.equal(log.join(', '), 'a0, step a, done a, 0 left, 0 left, empty');
});

test('addEventListener takes a context, and removeEventListener undoes it', (t) => {
  const { tasks, work, log } = setUp(t);
  tasks.addEventListener(TaskManager.QUEUE_PROGRESS, log.push, log);
  tasks.add(new MarkerTask());
  tasks.tick();
  tasks.removeEventListener(TaskManager.QUEUE_PROGRESS, log.push, log);
  tasks.add(work('a', 1));
  tasks.tick();
  assert.deepEqual(log, [0, 'a0']);
});

test('a task with nothing to do completes in its turn, without a step', (t) => {
  const { tasks, work, log } = setUp(t);
  logEvents(tasks, log);
  const handle = tasks.add(work('a', 0));
  tasks.add(new LoopTask([], assert.fail, 'b'));
  assert.equal(handle.progress, 0);
  tasks.tick();
  assert.equal(log.join(', '), 'done a, 1 left, done b, 0 left, empty');
  assert.equal(handle.progress, 1);
});

test('a loop follows its array as it grows, takes any iterable, and can end itself with a result', async (t) => {
  const { tasks, log } = setUp(t);
  const rooms = ['hall'];
  tasks.add(new LoopTask(rooms, (room, index) => log.push(room) && index === 0 && rooms.push('attic')));
  function findEven(number) {
    if (number % 2 === 0) Object.assign(this, { complete: true, result: number });
  }
  const handle = tasks.add(new LoopTask(new Set([1, 4, 6]), findEven));
  tasks.tick();
  assert.deepEqual(log, ['hall', 'attic']);
  assert.equal(await handle.done, 4);
});

test('a subclass can add to each step', async (t) => {
  class Sum extends RepeatTask {
    result = 0;
    constructor(count) {
      super(count, Sum.prototype.addTerm);
    }
    addTerm(index) {
      this.result += index;
    }
    doNextItem() {
      super.doNextItem();
      if (this.complete) this.result *= 10;
    }
  }
  const { tasks } = setUp(t);
  const { done } = tasks.add(new Sum(5));
  tasks.tick();
  assert.equal(await done, 100);
});

test('listeners get a generator itself, with its progress and result', (t) => {
  const { tasks, log } = setUp(t);
  function* dig() {
    yield 0.5;
    yield 'anything';
    return 'cave';
  }
  const generator = dig();
  const handle = tasks.add(generator);
  tasks.on(TaskManager.TASK_PROGRESS, (task) => log.push(task.progress / task.total, handle.progress));
  tasks.on(TaskManager.TASK_COMPLETE, (task) => log.push(task === generator, task.result));
  tasks.tick();
  assert.deepEqual(log, [0.5, 0.5, 0.5, 0.5, 1, 1, true, 'cave']);
});

test('cancelling a generator runs its finally blocks: at once, or after the step that cancelled it', async (t) => {
  const { tasks, log, spend } = setUp(t);
  function* dig(name, inStep) {
    try {
      try {
        inStep();
        log.push(name);
        yield;
        log.push('unreachable');
      } finally {
        yield;
      }
    } finally {
      log.push(`${name} tidied`);
    }
  }
  const own = tasks.add(dig('own', () => own.cancel()));
  const other = tasks.add(dig('other', () => spend(10)));
  tasks.tick();
  other.cancel();
  other.cancel();
  assert.deepEqual(log, ['own', 'own tidied', 'other', 'other tidied']);
  assert.deepEqual([await own.done, await other.done, other.finished], [undefined, undefined, true]);
});

test('a coroutine gets the results of tasks that are running, complete or cancelled', (t) => {
  const { tasks } = setUp(t);
  const coroutines = new CoroutinesManager();
  function* give(value) {
    return value;
  }
  const early = tasks.add(give('early'));
  tasks.tick();
  const [late, cancelled] = [tasks.add(give('late')), tasks.add(give('never'))];
  const waiter = coroutines.start(waitFor(all(early, late, cancelled)));
  coroutines.start(waitFor(late)).stop();
  cancelled.cancel();
  tasks.tick();
  coroutines.tick(0);
  assert.deepEqual(waiter.result, ['early', 'late', undefined]);
});

test('a manager holds 1,048,576 tasks, refuses more and stays usable', (t) => {
  const { tasks } = setUp(t);
  const marker = new MarkerTask();
  const first = tasks.add(marker);
  while (tasks.size < 2 ** 20) tasks.add(marker);
  assert.throws(() => tasks.add(marker), { name: 'RangeError', message: /limit is 1048576 tasks/ });
  first.cancel();
  tasks.add(marker);
  assert.equal(tasks.size, 2 ** 20);
});
