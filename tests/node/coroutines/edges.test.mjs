// Groups, ownership, errors and limits: the corners that the everyday tests leave out.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import {
  Coroutine,
  CoroutineExecutionAt,
  CoroutinesManager,
  WaitForEndOfFrame,
  WaitForEvent,
  WaitForFixedUpdate,
  WaitForFrames,
  WaitForSeconds,
  WaitForSecondsRealtime,
  WaitUntil,
  WaitWhile,
  all,
  race,
} from 'tickloom';
import { FRAME, after, everyTick, fail, onStop, tickTimes, ticksToFinish, waitFor } from './support.mjs';

const { Update, PreUpdate, FixedUpdate } = CoroutineExecutionAt;

function recordingManager() {
  const reported = [];
  return {
    reported,
    manager: new CoroutinesManager(undefined, { onError: ({ message }) => reported.push(message) }),
  };
}

function* give(value) {
  return value;
}

test('with a game, a bare yield from PreUpdate or FixedUpdate sits out that frame', () => {
  for (const phase of [PreUpdate, FixedUpdate]) {
    const game = { loop: { frame: 0 } };
    const manager = new CoroutinesManager(game);
    const frames = [];
    function* script() {
      yield;
      yield new WaitForSeconds(0, phase);
      frames.push(game.loop.frame);
      yield;
      frames.push(game.loop.frame);
    }
    assert.equal(manager.start(script()).startFrame, 0);
    for (; game.loop.frame < 5; game.loop.frame++) for (const at of [phase, Update]) manager.tick(FRAME, at);
    assert.deepEqual(frames, [2, 3]);
  }
});

test('with a game, the frame of the start charges no time', () => {
  const game = { loop: { frame: 3 } };
  const manager = new CoroutinesManager(game);
  const coroutine = manager.start(waitFor(new WaitForSeconds(1)));
  for (; !coroutine.finished; game.loop.frame++) manager.tick(0.5);
  assert.equal(game.loop.frame, 6);
});

test('real time ignores the time scale', () => {
  const manager = new CoroutinesManager();
  manager.timeScale = 0;
  assert.equal(ticksToFinish(manager, manager.start(waitFor(new WaitForSecondsRealtime(0.5)))), 30);
});

test('half a second is still 30 ticks after a year, or after an absurd delta', () => {
  const manager = new CoroutinesManager();
  const sleeper = manager.start(waitFor(new WaitForSeconds(3.2e7 + 1)));
  manager.tick(3.2e7);
  assert.equal(ticksToFinish(manager, manager.start(waitFor(new WaitForSeconds(0.5)))), 30);
  assert.equal(ticksToFinish(manager, sleeper), 30);
  manager.timeScale = 1e308;
  manager.tick(1e308);
  manager.timeScale = 1;
  assert.equal(ticksToFinish(manager, manager.start(waitFor(new WaitForSeconds(0.5)))), 30);
});

test('what has already ended gives its result at once', () => {
  const manager = new CoroutinesManager();
  const ended = manager.start(give('old'));
  assert.deepEqual(manager.start(waitFor(all(ended, give(1), all(), race(give(2), null)))).result, [
    'old',
    1,
    [],
    { index: 0, value: 2 },
  ]);
});

test('an error in one arm stops the rest before it is thrown in', () => {
  const manager = new CoroutinesManager();
  const log = [];
  function* script() {
    try {
      yield all(
        onStop(() => log.push('left')),
        after(0, () => fail('middle')),
        onStop(() => log.push('right')),
      );
    } catch ({ message }) {
      log.push(message);
    }
  }
  manager.start(script());
  manager.tick(FRAME);
  assert.deepEqual(log, ['left', 'right', 'middle']);
  assert.equal(manager.size, 0);
});

test('a race lets go of its losers, but does not stop a coroutine that it only joined', async () => {
  const manager = new CoroutinesManager();
  const door = new EventEmitter();
  const other = manager.start(waitFor(new WaitForSeconds(9)));
  const coroutine = manager.start(
    waitFor(race(other, new WaitForEvent(door, 'knock'), new WaitForFrames(2))),
  );
  assert.equal(manager.size, 2);
  tickTimes(manager, 2);
  assert.deepEqual(coroutine.result, { index: 2, value: undefined });
  assert.deepEqual([other.finished, door.listenerCount('knock')], [false, 0]);

  // This would be an unhandled rejection, which fails the test.
  manager.start(waitFor(race(give(1), Promise.reject(new Error('late')))));
  await settle();
});

test('a rejection is thrown in, and a paused coroutine keeps what its promise gave', async () => {
  const { manager, reported } = recordingManager();
  manager.start(waitFor(Promise.reject(new Error('offline'))));
  const paused = manager.start(waitFor(Promise.resolve(7)));
  paused.pause();
  await settle();
  tickTimes(manager, 2);
  assert.deepEqual([reported, paused.finished, paused.running], [['offline'], false, false]);
  paused.resume();
  manager.tick(FRAME);
  assert.equal(paused.result, 7);
});

test('done rejects with the error, gives undefined on stop, and needs no handler', async () => {
  const { manager } = recordingManager();
  const [failing, ignored] = [0, 1].map(() => manager.start(after(0, () => fail('oops'))));
  const stopped = manager.start(waitFor(null));
  assert.ok(ignored.done instanceof Promise);
  stopped.stop();
  manager.tick(FRAME);
  await assert.rejects(failing.done, /oops/);
  assert.equal(await stopped.done, undefined);
  await settle();
});

test('with no handler, start throws an early error and stop throws one from clean-up', () => {
  const manager = new CoroutinesManager();
  assert.throws(() => manager.start(waitFor('soon')), /cannot wait for "soon"/);
  const parent = manager.start(
    onStop(
      () => fail('outer'),
      onStop(() => fail('inner')),
    ),
  );
  assert.throws(
    () => parent.stop(),
    ({ errors }) => errors.map(({ message }) => message).join() === 'inner,outer',
  );
  assert.equal(manager.size, 0);
});

test("a predicate's error is thrown into its coroutine, and a listener's is reported beside it", () => {
  const { manager, reported } = recordingManager();
  const polling = manager.start(waitFor(new WaitUntil(() => fail('predicate'))));
  const listened = manager.start(waitFor(null, null), 0, false, () => fail('listener'));
  tickTimes(manager, 2);
  assert.equal(polling.error.message, 'predicate');
  assert.deepEqual([listened.finished, listened.error], [true, undefined]);
  assert.deepEqual(reported, ['listener', 'predicate', 'listener']);
});

test('a step listener added later hears bare yields', () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(everyTick(() => {}));
  tickTimes(manager, 2);
  const heard = [];
  coroutine.events.on(Coroutine.StepEvent, (_, yielder, step) => heard.push([yielder, step]));
  tickTimes(manager, 2);
  assert.deepEqual(heard, [
    [null, 3],
    [null, 4],
  ]);
  assert.equal(coroutine.step, 5);
});

test('an owner or a signal has one listener for all its coroutines, and none afterwards', () => {
  const manager = new CoroutinesManager();
  const owner = new EventEmitter();
  const controller = new AbortController();
  const owned = Array.from({ length: 20 }, () => manager.start(waitFor(null), { owner }));
  const signalled = manager.start(waitFor(null), { signal: controller.signal });
  assert.equal(owner.listenerCount('destroy'), 1);
  controller.abort();
  assert.equal(signalled.finished, true);
  assert.equal(
    manager.start(
      after(0, () => fail('ran')),
      { signal: controller.signal },
    ).step,
    0,
  );
  manager.tick(FRAME);
  assert.ok(owned.every(({ finished }) => finished));
  assert.equal(owner.listenerCount('destroy'), 0);
});

test('WaitForEvent takes a DOM event target too', () => {
  const manager = new CoroutinesManager();
  const target = new EventTarget();
  const coroutine = manager.start(waitFor(new WaitForEvent(target, 'click')));
  target.dispatchEvent(new Event('click'));
  manager.tick(FRAME);
  assert.equal(coroutine.result.type, 'click');
});

test('children nest, end and stop far deeper than the call stack, and joins chain to any length', () => {
  const manager = new CoroutinesManager();
  const DEPTH = 50_000;
  function* descend(depth) {
    return depth === 0 ? (yield, 0) : 1 + (yield descend(depth - 1));
  }
  const deep = manager.start(descend(DEPTH));
  let last = deep;
  for (let i = 0; i < DEPTH; i++) last = manager.start(waitFor(last));
  manager.start(descend(DEPTH)).stop();
  manager.tick(FRAME);
  assert.deepEqual([last.result, manager.size], [DEPTH, 0]);
});

test('a coroutine cannot wait for itself, nor tick its manager, nor refuse to stop', () => {
  const { manager, reported } = recordingManager();
  const selfish = manager.start(
    (function* () {
      yield;
      yield waitFor(selfish);
    })(),
  );
  manager.start(after(0, () => manager.tick(FRAME)));
  manager.tick(FRAME);
  const stubborn = { next: () => ({}), throw: () => ({}), return: () => ({}) };
  manager.start(stubborn).stop();
  assert.match(reported.join('\n'), /wait for itself\n.*inside itself\n.*goes on yielding/);
});

test('endless starts inside starts are an error that leaves nothing behind', () => {
  const manager = new CoroutinesManager();
  function* breed() {
    manager.start(breed());
  }
  assert.throws(() => manager.start(breed()), /starts are nested/);
  assert.deepEqual([manager.size, manager.start(give(1)).result], [0, 1]);
});

test('a manager may be destroyed by its own coroutine, and then refuses work', () => {
  const manager = new CoroutinesManager();
  const log = [];
  const destroyer = manager.start(
    onStop(
      () => log.push('destroyer'),
      after(0, () => manager.destroy()),
    ),
  );
  manager.start(onStop(() => log.push('other'), null));
  manager.tick(FRAME);
  assert.deepEqual(log, ['other', 'destroyer']);
  assert.throws(() => manager.tick(FRAME), /destroyed/);
  assert.throws(() => manager.start(waitFor()), /destroyed/);
  for (const method of ['stop', 'pause', 'resume', 'signal']) destroyer[method]();
  manager.stopAll();
  manager.destroy();
  assert.deepEqual([manager.size, manager.inspect(), destroyer.step], [0, [], 1]);
});

test('a coroutine that stands alone ends waits of any phase, and can be started afresh', () => {
  const coroutine = new Coroutine();
  assert.deepEqual([coroutine.running, coroutine.finished, coroutine.tick(1)], [false, false, false]);
  coroutine.start(waitFor(new WaitForEndOfFrame(), new WaitForFixedUpdate()));
  assert.throws(() => coroutine.start(waitFor()), /started already/);
  assert.deepEqual([coroutine.tick(0), coroutine.tick(0), coroutine.finished], [true, true, true]);
  coroutine.start(
    after(1, () => 'again'),
    0,
    true,
  );
  assert.equal(coroutine.tick(5), false);
  coroutine.resume();
  assert.deepEqual([coroutine.tick(5), coroutine.tick(1), coroutine.result], [true, true, 'again']);
});

test('inspect says what each coroutine is called, what it waits for and who owns it', () => {
  const manager = new CoroutinesManager();
  const owner = new EventEmitter();
  const intro = manager.start(waitFor(all(waitFor(new WaitForSeconds(2)), new WaitForFrames(9))), {
    name: 'intro',
    owner,
  });
  manager.start(waitFor(intro), { name: 'outro' }).pause();
  manager.start(waitFor(new WaitWhile(() => true)));
  manager.tick(0.5);
  assert.deepEqual(
    manager
      .inspect()
      .map((line) => [line.name, line.waitingFor, line.owner === owner, line.depth, line.paused]),
    [
      ['intro', 'all of 2', true, 0, false],
      ['child', 'WaitForSeconds: 1.50 s', true, 1, false],
      ['outro', 'coroutine intro', false, 0, true],
      ['generator', 'WaitWhile', false, 0, false],
    ],
  );
});

test('a refusal names the argument and the value, and starts nothing', () => {
  const manager = new CoroutinesManager();
  async function* asynchronous() {}
  for (const [call, message] of [
    [() => manager.start(waitFor), /generator must be.*call the generator function.*waitFor/],
    [() => manager.start(asynchronous()), /generator must be.*AsyncGenerator/],
    [() => manager.start(waitFor(), -1), /delay.*-1/],
    [() => manager.start(waitFor(), { delay: NaN }), /delay.*NaN/],
    [() => manager.start(waitFor(), 0, 'yes'), /paused.*"yes"/],
    [() => manager.start(waitFor(), 0, false, 3), /yieldCallback.*3/],
    [() => manager.start(waitFor(), { owner: {} }), /owner must be an event emitter/],
    [() => manager.start(waitFor(), { signal: true }), /signal.*true/],
    [() => manager.start(waitFor(), { name: 4 }), /name.*4/],
    [() => manager.start(waitFor(), { onMessage: 4 }), /onMessage.*4/],
    [() => manager.stop(7), /coroutine.*7/],
    [() => manager.tick(0, 4), /executeAt.*4/],
    [() => (manager.timeScale = -2), /timeScale.*-2/],
    [() => new CoroutinesManager(5), /game.*5/],
    [() => new CoroutinesManager(undefined, { onError: 1 }), /onError.*1/],
    [() => new WaitForSeconds(Infinity), /delay.*Infinity/],
    [() => new WaitForSeconds(1).setDelay('2'), /delay.*"2"/],
    [() => new WaitForSecondsRealtime(), /seconds.*undefined/],
    [() => new WaitForFrames(1.5), /frames.*1.5/],
    [() => new WaitUntil(true), /predicate.*true/],
    [() => new WaitForEvent(null, 'a'), /emitter.*null/],
    [() => race(), /at least one/],
  ]) {
    assert.throws(
      call,
      (error) => (error instanceof TypeError || error instanceof RangeError) && message.test(error.message),
      String(message),
    );
  }
  assert.equal(manager.size, 0);
});

test('an error with several waiters reaches onError once if all are stopped, and not if one hears it', () => {
  const reported = [];
  const manager = new CoroutinesManager(undefined, { onError: (error) => reported.push(error.message) });
  function* careful(wait) {
    try {
      yield wait;
    } catch {
      manager.stopAll();
    }
  }
  const caught = manager.start(after(0, () => fail('caught')));
  manager.start(careful(caught));
  manager.start(waitFor(caught));
  manager.tick(FRAME);
  assert.deepEqual(reported, []);

  const lost = manager.start(after(0, () => fail('lost')));
  manager.start(waitFor(lost)).pause();
  manager.start(waitFor(lost)).pause();
  manager.tick(FRAME);
  manager.stopAll();
  assert.deepEqual(reported, ['lost']);
});

test("a coroutine that is started afresh keeps its listeners, but not the last start's callback", () => {
  const coroutine = new Coroutine();
  const log = [];
  coroutine.events.on(Coroutine.FinishedEvent, () => log.push('finished'));
  for (const run of ['first', 'second'])
    coroutine.start(waitFor(null), 0, false, () => log.push(run)).tick(0);
  assert.deepEqual(log, ['first', 'finished', 'second', 'finished']);
});

test('an endless recursion of children ends with an error, and unwinds', () => {
  const manager = new CoroutinesManager();
  let entered = 0;
  let left = 0;
  function* self() {
    entered++;
    try {
      yield self();
    } finally {
      left++;
    }
  }
  assert.throws(() => manager.start(self()), {
    name: 'RangeError',
    message: 'yield: children are nested more than 100000 deep',
  });
  assert.deepEqual([entered, left, manager.size], [100_001, 100_001, 0]);
  manager.destroy();
});

test('the handle of an ended coroutine leaves alone the one that takes its slot', () => {
  const manager = new CoroutinesManager();
  const first = manager.start(waitFor(null, null));
  tickTimes(manager, 2);
  const second = manager.start(waitFor(null, null, null, null, null));
  first.events.on(Coroutine.StepEvent, () => fail('heard another coroutine'));
  tickTimes(manager, 3);
  assert.deepEqual([first.step, second.step], [2, 4]);
  manager.destroy();
});
