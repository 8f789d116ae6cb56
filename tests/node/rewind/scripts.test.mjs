import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import {
  CoroutineExecutionAt,
  CoroutinesManager,
  NativeArray,
  Timeline,
  WaitForEvent,
  WaitForSeconds,
  memoryInUse,
  native,
  nativeGlobal,
  race,
} from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import { FRAME, everyTick, onStop, tickTimes, waitFor } from '../coroutines/support.mjs';
import { imports, times } from './support.mjs';

function setUp(t, game) {
  const manager = new CoroutinesManager(game);
  t.after(() => manager.destroy());
  const heard = [];
  imports.hear = (...words) => void heard.push(words.join(' '));
  return { manager, heard, timeline: new Timeline([manager]) };
}

const atStart = new Timeline([nativeGlobal('wave')]);
const start = atStart.mark();

/** A game whose every frame follows from its seed and the frame's number. With `isBusy`, generators run beside it. */
function wanderers(seed, isBusy) {
  atStart.rewind(start);
  const clock = { loop: { frame: 0 } };
  const manager = new CoroutinesManager(clock);
  const state = { frame: 0, handles: [] };
  const own = {
    save: () => ({ frame: state.frame, handles: [...state.handles] }),
    load: ({ frame, handles }) => Object.assign(state, { frame, handles: [...handles] }),
  };
  // Apart, since the end of a generator's C child has the tick deliver the messages so far.
  const [log, messages] = [[], []];
  Object.assign(imports, { hear: (...words) => void log.push(words.join(' ')), nameOf: ({ name }) => name });

  function act({ integer, pick }) {
    const name = `n${state.frame}`;
    const handle = state.handles.length > 0 ? pick(state.handles) : undefined;
    const choice = integer(0, 11);
    if (choice < 2) {
      const call = native('wanderer', integer(0, 1e6), { name }, name, Int32Array.of(1, 2, 3));
      const onMessage = (...message) => messages.push(`${name} ${message}`);
      state.handles.push(
        manager.start(call, { onMessage, delay: pick([0, 0, 0.05]), paused: !integer(0, 9) }),
      );
    } else if (choice === 2) handle?.pause();
    else if (choice < 5) handle?.resume();
    else if (choice === 5 && !integer(0, 3)) handle?.stop();
    else if (choice === 6) manager.timeScale = pick([1, 0.5, 3]);
    else handle?.signal(choice);
  }

  const noise = seededDice(seed + 1);
  function playFrame() {
    const dice = seededDice(seed * 1000 + state.frame++);
    clock.loop.frame++;
    if (isBusy)
      manager.start(
        waitFor(null, native('sleeper', noise.integer(0, 9) / 99), race(native('sleeper', 1), null)),
      );
    act(dice);
    manager.tick(FRAME * dice.pick([1, 1, 2.5]));
    act(dice);
    manager.tick(FRAME, CoroutineExecutionAt.PostUpdate);
    const handles = state.handles.map(({ running, finished, result, step }) => [
      running,
      finished,
      result,
      step,
    ]);
    return { log: log.splice(0), messages: messages.splice(0), handles };
  }
  return { manager, state, playFrame, parts: [manager, own, nativeGlobal('wave')] };
}

test('marked and rewound in any order, C coroutines do and hash as in a run that never rewound', () => {
  const FRAMES = 90;
  for (const seed of seeds(8)) {
    const { integer, pick } = seededDice(seed);
    const plain = wanderers(seed, false);
    const plainTimeline = new Timeline(plain.parts);
    const expected = times(FRAMES, () => ({ ...plain.playFrame(), hash: plainTimeline.hash() }));
    plain.manager.destroy();
    assert.equal(new Set(expected.map(({ hash }) => hash)).size, FRAMES);

    // Its memory lies elsewhere.
    const padding = new NativeArray(Uint8Array, integer(1, 50_000));
    const { manager, state, playFrame, parts } = wanderers(seed, true);
    const timeline = new Timeline(parts);
    const marks = [timeline.mark()];
    for (let turn = 0; turn < 400; turn++) {
      if (state.frame === FRAMES || integer(0, 14) === 0) {
        timeline.rewind(pick(marks));
        if (state.frame > 0) assert.equal(timeline.hash(), expected[state.frame - 1].hash, `seed ${seed}`);
        if (state.frame === FRAMES) continue;
      }
      const found = { ...playFrame(), hash: timeline.hash() };
      assert.deepEqual(found, expected[state.frame - 1], `seed ${seed}, frame ${state.frame}`);
      if (integer(0, 5) === 0) marks.push(timeline.mark());
      if (marks.length > 8) marks.splice(integer(0, 8), 1)[0].release();
    }
    manager.destroy();
    padding.destroy();
  }
});

test('coroutines that started before their timeline rewind too, and all memory comes back with the manager', () => {
  const before = memoryInUse();
  for (const seed of seeds(3)) {
    const { manager, playFrame, parts } = wanderers(seed, true);
    times(30, playFrame);
    const timeline = new Timeline(parts);
    const mark = timeline.mark();
    const play = () => times(120, () => ({ ...playFrame(), hash: timeline.hash() }));
    const first = play();
    timeline.rewind(mark);
    assert.deepEqual(play(), first, `seed ${seed}`);
    manager.destroy();
  }
  assert.equal(memoryInUse(), before);
});

test('one that has ended lives again under its handle, and one that started since is dropped unheard', async (t) => {
  const { manager, heard, timeline } = setUp(t);
  const owner = new EventEmitter();
  const old = manager.start(native('counter', 3), { owner });
  const mark = timeline.mark();
  tickTimes(manager, 3);
  assert.equal(await old.done, 3);
  const young = manager.start(native('counter', 9), { owner });
  const waiter = manager.start(waitFor(young));
  heard.length = 0;

  timeline.rewind(mark);
  assert.deepEqual([old.running, old.result, old.step], [true, undefined, 1]);
  assert.deepEqual([young.finished, waiter.finished, await young.done, heard], [true, true, undefined, []]);
  assert.deepEqual(
    manager.inspect().map(({ coroutine, owner }) => [coroutine, owner]),
    [[old, owner]],
  );
  const { done } = old;
  owner.emit('destroy');
  assert.deepEqual([await done, heard, manager.size], [undefined, ['deferred'], 0]);
});

test('a listener that came after the mark still hears steps', (t) => {
  const { manager, timeline } = setUp(t);
  const counter = manager.start(native('counter', 9));
  const mark = timeline.mark();
  const steps = [];
  counter.events.on('yieldStep', (_coroutine, _yielder, step) => steps.push(step));
  timeline.rewind(mark);
  tickTimes(manager, 2);
  assert.deepEqual(steps, [1, 2]);
});

test('generators run on untouched, with what is left of their waits and the C that they yielded', (t) => {
  const { manager, timeline } = setUp(t);
  tickTimes(manager, 4, 0.25);
  const mark = timeline.mark();
  const waits = [new WaitForSeconds(2), native('sleeper', 2)].map((wait) => manager.start(waitFor(wait)));
  tickTimes(manager, 5, 0.25);
  timeline.rewind(mark);
  assert.deepEqual(
    waits.map(({ remaining }) => remaining),
    [0.75, 0.75],
  );
  tickTimes(manager, 3, 0.25);
  assert.deepEqual(
    waits.map(({ finished }) => finished),
    [true, true],
  );
});

test("a generator may mark and rewind in its own manager's tick", (t) => {
  const { manager, timeline } = setUp(t);
  const counts = [];
  manager.start(native('counter', 9), { onMessage: (_tag, count) => counts.push(count) });
  let mark;
  manager.start(
    everyTick(() => {
      if (counts.length === 2) mark = timeline.mark();
      if (counts.length === 4) timeline.rewind(mark);
    }),
  );
  tickTimes(manager, 6);
  assert.deepEqual(counts, [1, 2, 3, 4, 3, 4]);
});

for (const [who, args] of [
  ['a coroutine', []],
  ['its child', [1]],
]) {
  test(`an await of ${who} goes on if it was under way, is stopped if it began since, and refuses if it has ended`, (t) => {
    const { manager, heard, timeline } = setUp(t);
    const door = new EventEmitter();
    imports.wait = function* () {
      yield onStop(() => heard.push('left'), new WaitForEvent(door, 'knock'));
      return 7;
    };
    const asker = manager.start(native('asker', ...args), { onMessage: (_tag, value) => heard.push(value) });
    const before = timeline.mark();
    tickTimes(manager, 3);
    timeline.rewind(before);
    assert.deepEqual([heard.splice(0), manager.size, door.listenerCount('knock')], [['left'], 1, 0]);

    tickTimes(manager, 3);
    const during = timeline.mark();
    tickTimes(manager, 3);
    asker.pause();
    timeline.rewind(during);
    door.emit('knock');
    tickTimes(manager, 1);
    assert.deepEqual([heard.splice(0), asker.result], [['left', 7], 0]);

    const hash = timeline.hash();
    assert.throws(() => timeline.rewind(during), /asker was in tl_await\("wait"\), which has ended since/);
    assert.deepEqual([timeline.hash(), asker.finished], [hash, true]);
    timeline.rewind(before);
    tickTimes(manager, 3);
    door.emit('knock');
    tickTimes(manager, 1);
    assert.deepEqual(heard, ['left', 7]);
  });
}

test('a timed await that goes on keeps what is left of it', (t) => {
  const { manager, timeline } = setUp(t);
  imports.wait = () => new WaitForSeconds(2);
  const asker = manager.start(native('asker'));
  tickTimes(manager, 2, 0.25);
  const mark = timeline.mark();
  tickTimes(manager, 3, 0.25);
  timeline.rewind(mark);
  assert.equal(asker.remaining, 1.25);
  tickTimes(manager, 5, 0.25);
  assert.equal(asker.finished, true);
});

test('a NativeArray rewinds as a part, and a coroutine cannot live again without its array', (t) => {
  const { manager } = setUp(t);
  const array = new NativeArray(Float32Array, 2);
  const timeline = new Timeline([manager, array]);
  const fills = manager.start(native('fills', array));
  const mark = timeline.mark();
  tickTimes(manager, 3);
  fills.stop();
  timeline.rewind(mark);
  tickTimes(manager, 1);
  assert.deepEqual([...array.view], [0, 2]);

  const alone = new Timeline([manager]);
  const last = alone.mark();
  array.destroy();
  alone.rewind(last);
  fills.stop();
  assert.throws(() => alone.rewind(last), /fills cannot live again, since a world or NativeArray/);
  assert.throws(() => timeline.rewind(mark), /the NativeArray has been destroyed/);
  assert.equal(manager.size, 0);
});

test('C may neither mark nor rewind its own manager, and a stack overflow is still caught', (t) => {
  const { manager, timeline } = setUp(t);
  const mark = timeline.mark();
  for (imports.wait of [() => timeline.mark(), () => timeline.rewind(mark)]) {
    manager.start(native('calls_back'));
    assert.throws(() => manager.tick(FRAME), /cannot be called while the manager's C coroutines are running/);
  }
  const roomy = manager.start(native('overflows', 20_000), { stackSize: 32_768 });
  assert.throws(() => manager.start(native('overflows', 20_000)), /C stack overflow/);
  manager.tick(FRAME);
  assert.equal(roomy.result, 1);
});

test('a name that C has not registered is refused, with those that it has', () => {
  assert.throws(() => nativeGlobal('unregistered'), /there is no TL_GLOBAL "unregistered". Known: wave/);
});
