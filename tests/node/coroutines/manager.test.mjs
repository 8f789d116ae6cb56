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
  WaitForFrames,
  WaitForSeconds,
  WaitUntil,
  WaitWhile,
  Yielder,
  all,
  race,
} from 'tickloom';
import {
  FRAME,
  after,
  everyTick,
  fail,
  isBadArgument,
  onStop,
  tickTimes,
  ticksToFinish,
  waitFor,
} from './support.mjs';

const { Update, PostUpdate } = CoroutineExecutionAt;

test('start runs to the first yield, and each bare yield waits for one Update', () => {
  const manager = new CoroutinesManager();
  const log = [];
  function* script() {
    log.push('a');
    yield;
    log.push('b');
    yield null;
    log.push('c');
  }
  manager.start(script());
  manager.tick(FRAME, PostUpdate);
  assert.deepEqual(log, ['a']);
  manager.tick(FRAME, Update);
  assert.deepEqual(log, ['a', 'b']);
  manager.tick(FRAME);
  assert.deepEqual(log, ['a', 'b', 'c']);
});

test('with a game, the frame of the start skips Update but not PostUpdate', () => {
  const game = { loop: { frame: 7 } };
  const manager = new CoroutinesManager(game);
  function* noteFrames(frames, wait) {
    for (let i = 0; i < 3; i++) {
      frames.push(game.loop.frame);
      yield wait;
    }
  }
  const inUpdate = [];
  const inPostUpdate = [];
  manager.start(noteFrames(inUpdate, null));
  manager.start(noteFrames(inPostUpdate, new WaitForEndOfFrame()));
  for (; game.loop.frame < 12; game.loop.frame++) {
    manager.tick(FRAME, Update);
    manager.tick(FRAME, PostUpdate);
  }
  assert.deepEqual(inUpdate, [7, 8, 9]);
  assert.deepEqual(inPostUpdate, [7, 7, 8]);
});

test('a delayed start runs nothing until the delay has passed', () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(waitFor(), 1);
  assert.equal(ticksToFinish(manager, coroutine, 0.25), 4);
});

test('a coroutine works without a manager, and its tick says whether it stepped', () => {
  const coroutine = new Coroutine();
  coroutine.start(waitFor(new WaitForSeconds(0.5), null));
  const stepped = [1, 2, 3, 4].map(() => coroutine.tick(0.25));
  assert.deepEqual(stepped, [false, true, true, false]);
  assert.equal(coroutine.finished, true);
});

test('the step callback hears every yield, counting from 0', () => {
  const manager = new CoroutinesManager();
  const waits = [new WaitForSeconds(0), new WaitForSeconds(0)];
  const context = { heard: [] };
  function onStep(coroutine, yielder, step) {
    this.heard.push([coroutine.id, waits.indexOf(yielder), step]);
  }
  const { id } = manager.start(waitFor(...waits), 0, false, onStep, context);
  tickTimes(manager, 3);
  assert.deepEqual(context.heard, [
    [id, 0, 0],
    [id, 1, 1],
  ]);
});

test('the finished event comes on return and not on stop', () => {
  const manager = new CoroutinesManager();
  const returning = manager.start(waitFor(null));
  const stopped = manager.start(waitFor(null));
  const heard = [];
  for (const { events } of [returning, stopped])
    events.on(Coroutine.FinishedEvent, ({ id }) => heard.push(id));
  manager.stop(stopped);
  manager.tick(FRAME);
  assert.deepEqual(heard, [returning.id]);
  assert.equal(stopped.finished, true);
});

test("a game's own yielder is asked once a tick, and only after its delay", () => {
  let asked = 0;
  class ThirdTimeLucky extends Yielder {
    get keepWaiting() {
      return ++asked < 3;
    }
  }
  const manager = new CoroutinesManager();
  const coroutine = manager.start(waitFor(new ThirdTimeLucky(1)));
  tickTimes(manager, 3, 0.25);
  assert.equal(asked, 0);
  assert.equal(ticksToFinish(manager, coroutine, 0.25), 3);
});

test('one yielder serves many waits at once', () => {
  const manager = new CoroutinesManager();
  const second = new WaitForSeconds(5).setDelay(1);
  const early = manager.start(waitFor(second));
  tickTimes(manager, 2, 0.25);
  const late = manager.start(waitFor(second));
  assert.equal(ticksToFinish(manager, early, 0.25), 2);
  assert.equal(ticksToFinish(manager, late, 0.25), 2);
});

test('a wait that is over before it begins still costs one tick', () => {
  const manager = new CoroutinesManager();
  const script = waitFor(new WaitForSeconds(0), new WaitUntil(() => true), new WaitWhile(() => false));
  assert.equal(ticksToFinish(manager, manager.start(script)), 3);
});

test('each phase has its own clock', () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(waitFor(new WaitForSeconds(1, PostUpdate)));
  manager.tick(10, Update);
  manager.tick(0.5, PostUpdate);
  assert.equal(coroutine.finished, false);
  manager.tick(0.5, PostUpdate);
  assert.equal(coroutine.finished, true);
});

test('pausing a parent freezes the delay of its child', () => {
  const manager = new CoroutinesManager();
  const parent = manager.start(waitFor(waitFor(new WaitForSeconds(1))));
  manager.tick(0.25);
  parent.pause();
  tickTimes(manager, 20, 0.25);
  parent.resume();
  assert.equal(ticksToFinish(manager, parent, 0.25), 3);
});

test('a time scale of 0 freezes timed waits but not frame counts', () => {
  const manager = new CoroutinesManager();
  manager.timeScale = 0;
  const timed = manager.start(waitFor(new WaitForSeconds(1)));
  assert.equal(ticksToFinish(manager, manager.start(waitFor(new WaitForFrames(5))), 1), 5);
  manager.timeScale = 2;
  assert.equal(ticksToFinish(manager, timed, 0.25), 2);
});

test('coroutines due in one tick run in the order they were started', () => {
  const manager = new CoroutinesManager();
  const log = [];
  manager.start(after(0.9, () => log.push('slow')));
  manager.start(everyTick(() => log.push('steady')));
  manager.start(after(0.1, () => log.push('quick')));
  manager.tick(1);
  assert.deepEqual(log, ['slow', 'steady', 'quick']);
});

test('three waits of 0.1 s take 9 frames at 30 Hz', () => {
  const manager = new CoroutinesManager();
  const tenth = new WaitForSeconds(0.1);
  assert.equal(ticksToFinish(manager, manager.start(waitFor(tenth, tenth, tenth)), 1 / 30), 9);
});

test('a loop of 0.1 s fires 600 times a minute at any frame rate', () => {
  for (const hertz of [24, 60, 144]) {
    const manager = new CoroutinesManager();
    const loop = waitFor(...Array(600).fill(new WaitForSeconds(0.1)));
    const coroutine = manager.start(loop);
    tickTimes(manager, 60 * hertz - 1, 1 / hertz);
    assert.equal(ticksToFinish(manager, coroutine, 1 / hertz), 1, `at ${hertz} Hz`);
  }
});

test('a very long frame brings no burst, then or afterwards', () => {
  const manager = new CoroutinesManager();
  const second = new WaitForSeconds(1);
  const coroutine = manager.start(waitFor(second, second));
  manager.tick(30);
  assert.equal(ticksToFinish(manager, coroutine, 0.25), 4);
});

test('stopping a finished coroutine cannot harm a later one', () => {
  const manager = new CoroutinesManager();
  const old = manager.start(waitFor());
  const young = manager.start(waitFor(null));
  assert.equal(old.finished, true);
  old.stop();
  assert.equal(ticksToFinish(manager, young), 1);
});

test('stopping runs finally blocks at once, children first', () => {
  const manager = new CoroutinesManager();
  const log = [];
  const child = onStop(() => log.push('child'));
  manager.start(onStop(() => log.push('parent'), child)).stop();
  assert.deepEqual(log, ['child', 'parent']);
  assert.equal(manager.size, 0);
});

test('a yield inside finally does not undo a stop', () => {
  const manager = new CoroutinesManager();
  const log = [];
  function* inner() {
    try {
      yield;
    } finally {
      log.push('inner cleanup');
      yield;
      log.push('rest of the inner cleanup');
    }
  }
  function* script() {
    try {
      yield* inner();
      log.push('carried on');
    } finally {
      log.push('outer cleanup');
    }
  }
  manager.start(script()).stop();
  tickTimes(manager, 3);
  assert.deepEqual(log, ['inner cleanup', 'outer cleanup']);
});

test('after stopAll inside a tick, the caller ends at its next yield and nobody else runs', () => {
  const manager = new CoroutinesManager();
  const log = [];
  manager.start(
    everyTick(() => {
      manager.stopAll();
      log.push('caller');
    }),
  );
  manager.start(everyTick(() => log.push('other')));
  tickTimes(manager, 3);
  assert.deepEqual(log, ['caller']);
  assert.equal(manager.size, 0);
});

test('a predicate is never asked again once its owner is destroyed', () => {
  const manager = new CoroutinesManager();
  const owner = new EventEmitter();
  let asked = 0;
  const coroutine = manager.start(waitFor(new WaitWhile(() => ++asked > 0)), { owner });
  manager.tick(FRAME);
  owner.emit('destroy');
  tickTimes(manager, 3);
  assert.equal(asked, 1);
  assert.equal(coroutine.finished, true);
});

test('an error is thrown into the waiting parent, and reaches onError only if nobody catches it', () => {
  const reported = [];
  const onError = (error, { id }) => reported.push([error.message, id]);
  const manager = new CoroutinesManager(undefined, { onError });
  function* careful() {
    try {
      yield after(0, () => fail('caught'));
    } catch (error) {
      return error.message;
    }
  }
  const parent = manager.start(careful());
  const loner = manager.start(after(0, () => fail('lost')));
  manager.tick(FRAME);
  assert.equal(parent.result, 'caught');
  assert.equal(loner.error.message, 'lost');
  assert.deepEqual(reported, [['lost', loner.id]]);
});

test('with no handler, tick throws the errors together after everyone has run', () => {
  const manager = new CoroutinesManager();
  let turns = 0;
  manager.start(after(0, () => fail('first')));
  manager.start(after(0, () => fail('second')));
  manager.start(everyTick(() => turns++));
  assert.throws(
    () => manager.tick(FRAME),
    (error) => error instanceof AggregateError && error.errors.length === 2,
  );
  manager.tick(FRAME);
  assert.equal(turns, 2);
});

test('a result climbs through nested children in the tick they end', async () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(waitFor(waitFor(after(0.5, () => 'gold'))));
  assert.equal(ticksToFinish(manager, coroutine), 30);
  assert.equal(await coroutine.done, 'gold');
});

test('a settled promise gives its value in the next Update, not before', async () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(waitFor(Promise.resolve('level 2')));
  await settle();
  assert.equal(coroutine.finished, false);
  manager.tick(FRAME);
  assert.equal(coroutine.result, 'level 2');
});

test('all waits for the slowest and keeps the order of its arguments', () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(
    waitFor(
      all(
        after(1, () => 'slow'),
        after(0.25, () => 'quick'),
      ),
    ),
  );
  assert.equal(ticksToFinish(manager, coroutine, 0.25), 4);
  assert.deepEqual(coroutine.result, ['slow', 'quick']);
});

test('race gives the leftmost of the first to end, and stops the rest', () => {
  const manager = new CoroutinesManager();
  let loserStopped = false;
  const loser = onStop(() => (loserStopped = true));
  const coroutine = manager.start(
    waitFor(
      race(
        loser,
        after(1, () => 'left'),
        after(1, () => 'right'),
      ),
    ),
  );
  manager.tick(1);
  assert.deepEqual(coroutine.result, { index: 1, value: 'left' });
  assert.equal(loserStopped, true);
});

test('WaitForEvent gives the first argument of one emission and leaves no listener', () => {
  const manager = new CoroutinesManager();
  const door = new EventEmitter();
  const coroutine = manager.start(waitFor(new WaitForEvent(door, 'knock')));
  manager.tick(FRAME);
  door.emit('knock', 'postman', 'parcel');
  door.emit('knock', 'neighbour');
  assert.equal(ticksToFinish(manager, coroutine), 1);
  assert.equal(coroutine.result, 'postman');
  assert.equal(door.listenerCount('knock'), 0);
});

test('yielding something that is no wait throws in a TypeError that names it', () => {
  const manager = new CoroutinesManager(undefined, { onError() {} });
  const coroutine = manager.start(waitFor(1500));
  manager.tick(FRAME);
  assert.ok(coroutine.error instanceof TypeError);
  assert.match(coroutine.error.message, /1500/);
});

test('a bad delta is refused and moves no clock', () => {
  const manager = new CoroutinesManager();
  const coroutine = manager.start(waitFor(new WaitForSeconds(1)));
  for (const delta of [NaN, Infinity, -1, 'soon']) assert.throws(() => manager.tick(delta), isBadArgument);
  assert.equal(ticksToFinish(manager, coroutine, 0.25), 4);
});
