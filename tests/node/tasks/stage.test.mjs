import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RepeatTask, TaskManager, generateCaves, memoryInUse, sieve } from 'tickloom';
import { install } from 'tickloom/phaser';
import { bootGame, loadPhaser } from '../support/headless-phaser.mjs';
import { failWith, setUp, waitFor } from './support.mjs';

function fakeWindow() {
  const requests = new Map();
  return {
    requests,
    asked: 0,
    requestAnimationFrame(callback) {
      requests.set(++this.asked, callback);
      return this.asked;
    },
    cancelAnimationFrame: (id) => requests.delete(id),
    frame() {
      const callbacks = [...requests.values()];
      requests.clear();
      for (const callback of callbacks) callback(0);
    },
  };
}

test('a window is asked for one frame at a time, and for none while idle', (t) => {
  const window = fakeWindow();
  const { tasks, work, log } = setUp(t, {}, window);
  tasks.once(TaskManager.QUEUE_COMPLETE, () => tasks.add(work('b', 1, 10)));
  tasks.add(work('a', 2, 10));
  for (let i = 0; i < 5; i++) window.frame();
  assert.deepEqual([log, window.asked], [['a0', 'a1', 'b0'], 3]);
  tasks.add(work('c', 1)).cancel();
  window.frame();
  assert.deepEqual([window.requests.size, window.asked], [0, 4]);
  tasks.add(work('d', 1));
  tasks.destroy();
  assert.equal(window.requests.size, 0);
});

test('a task that is replaced in every frame of a window still runs', (t) => {
  const requests = new Map();
  let lastId = 0;
  const window = {
    requestAnimationFrame: (callback) => requests.set(++lastId, callback) && lastId,
    cancelAnimationFrame: (id) => requests.delete(id),
  };
  const { tasks, work, log } = setUp(t, {}, window);
  window.requestAnimationFrame(function loop() {
    window.requestAnimationFrame(loop);
    tasks.cancelAll();
    tasks.add(work('a', 2, 10));
  });
  for (let frame = 0; frame < 60; frame++) {
    for (const id of [...requests.keys()]) {
      const callback = requests.get(id);
      requests.delete(id);
      callback?.();
    }
  }
  assert.equal(log.length, 59);
});

test('a task that yields a promise fails, and says that it cannot wait', (t) => {
  const { tasks } = setUp(t);
  const handle = tasks.add(waitFor(Promise.resolve()));
  assert.throws(() => tasks.tick(), /TypeError: yield: a task cannot wait for a promise/);
  assert.equal(handle.finished, true);
});

test('frames go on after a tick that throws', (t) => {
  const window = fakeWindow();
  const { tasks, work, log } = setUp(t, {}, window);
  tasks.add(new RepeatTask(1, () => failWith('cave-in')));
  tasks.add(work('a', 2, 10));
  assert.throws(() => window.frame(), /cave-in/);
  window.frame();
  assert.deepEqual(log, ['a0', 'a1']);
});

test('a stage can be given later, changed and taken away', (t) => {
  const [first, second] = [fakeWindow(), fakeWindow()];
  const { tasks, work, log } = setUp(t);
  tasks.add(work('a', 9, 10));
  tasks.stage = first;
  first.frame();
  tasks.stage = second;
  second.frame();
  tasks.stage = null;
  assert.deepEqual([log, first.requests.size, second.requests.size], [['a0', 'a1'], 0, 0]);
});

for (const name of ['phaser', 'phaser3']) {
  const Phaser = loadPhaser(name);
  install(Phaser, { physics: false });

  async function bootScene(t, create = () => {}) {
    const { game, step } = await bootGame(Phaser, { scene: { key: 'level', create } });
    const play = (frames) => Array.from({ length: frames }, () => step(20));
    t.after(() => {
      game.destroy();
      play(1);
    });
    return { game, scene: game.scene.getScene('level'), play };
  }

  test(`${name}: scene.tasks ticks once a frame, and rests with its scene`, async (t) => {
    const { game, scene, play } = await bootScene(t);
    assert.equal(scene.tasks.budgetMs, 4);
    scene.tasks.budgetMs = 0;
    const task = new RepeatTask(100, () => {});
    scene.tasks.add(task);
    play(3);
    game.scene.pause('level');
    play(5);
    game.scene.resume('level');
    play(2);
    assert.equal(task.progress, 5);
  });

  test(`${name}: a scene's coroutine waits for a job`, async (t) => {
    const { scene, play } = await bootScene(t);
    const waiter = scene.coroutines.start(waitFor(scene.tasks.add(sieve(10))));
    for (let i = 0; i < 100 && !waiter.finished; i++) play(1);
    assert.deepEqual([...waiter.result], [2, 3, 5, 7]);
  });

  for (const ending of ['stop', 'remove']) {
    test(`${name}: scene.${ending} cancels tasks in silence, while the scene's objects exist`, async (t) => {
      const { game, scene, play } = await bootScene(t);
      const marker = scene.add.zone(0, 0, 8, 8);
      const log = [];
      function* endless() {
        try {
          for (;;) yield;
        } finally {
          log.push(marker.scene === scene, scene.tasks.add(sieve(10)).finished);
        }
      }
      const own = new TaskManager(0, scene);
      const handles = [scene.tasks.add(endless()), own.add(new RepeatTask(100, () => {}))];
      scene.tasks.on(TaskManager.QUEUE_COMPLETE, () => log.push('complete'));
      play(1);
      game.scene[ending]('level');
      play(1);
      assert.deepEqual(log, [true, true]);
      assert.deepEqual(await Promise.all(handles.map(({ done }) => done)), [undefined, undefined]);
      own.destroy();
    });
  }

  test(`${name}: restarts leave no task, listener or memory behind`, async (t) => {
    const { scene, play } = await bootScene(t, function () {
      this.tasks.budgetMs = 0;
      this.tasks.on(TaskManager.TASK_COMPLETE, () => {});
      this.tasks.add(generateCaves(500, 500));
    });
    function restart(times) {
      for (let i = 0; i < times; i++) {
        scene.scene.restart();
        play(3);
      }
      const listeners = ['update', 'shutdown', 'destroy'].map((event) => scene.events.listenerCount(event));
      return [scene.tasks.size, scene.tasks.listenerCount(TaskManager.TASK_COMPLETE), ...listeners];
    }
    const early = restart(2);
    const bytes = memoryInUse();
    assert.deepEqual(early.slice(0, 2), [1, 1]);
    assert.deepEqual(restart(10), early);
    assert.ok(memoryInUse() <= bytes);
  });
}
