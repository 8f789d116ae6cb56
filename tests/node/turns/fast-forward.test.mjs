import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { NativeArray, WaitForEvent, WaitForSeconds, WaitUntil, init, native, race } from 'tickloom';
import { buildGameModule } from '../support/game-module.mjs';
import { logByFrame, show, startGame } from './support.mjs';

init({ module: await buildGameModule(new URL('./game.c', import.meta.url)) });

const endless = () => ({ active: true, runTurn() {} });

function* between(log, wait) {
  yield* show(log, 'before');
  yield wait;
  yield* show(log, 'after1', 'after2');
}

test('fastForward plays what is queued as one frame, and later animations at their own pace', () => {
  const game = startGame((engine, log) => {
    engine.animate(between(log, new WaitForSeconds(600)));
    engine.animate(show(log, 'next'));
  });
  game.engine.events.on('frame', () => game.log.push('|'));
  game.engine.fastForward();
  assert.equal(game.log.splice(0).join(' '), 'before after1 after2 next | monster');
  game.engine.fastForward();
  game.engine.animate(show(game.log, 'x', 'y'));
  assert.deepEqual(logByFrame(game), ['', 'x |', 'y |', '|']);
});

test('fastForward works from a turn, an animation and a listener', () => {
  const places = [
    (engine) => engine.fastForward(),
    (engine) => engine.events.once('frame', () => engine.fastForward()),
    (engine) =>
      engine.animate(
        (function* () {
          engine.fastForward();
        })(),
        { parallel: true },
      ),
  ];
  for (const arrange of places) {
    const { log } = startGame((engine, log) => (engine.animate(show(log, 'a', 'b', 'c')), arrange(engine)));
    assert.deepEqual(log, ['a', 'b', 'c', 'monster']);
  }
});

for (const frameMs of [50, 0]) {
  test(`skipping at a frameMs of ${frameMs} pauses for the outside world, and then goes on`, async () => {
    const emitter = new EventEmitter();
    let [resolve, isOpen] = [undefined, false];
    const waits = [
      [new Promise((settler) => (resolve = settler)), () => resolve()],
      [new WaitForEvent(emitter, 'go'), () => emitter.emit('go')],
      [new WaitUntil(() => isOpen), (engine) => ((isOpen = true), engine.update(1))],
    ];
    for (const [wait, end] of waits) {
      const { engine, log } = startGame((engine, log) => engine.animate(between(log, wait)), { frameMs });
      engine.fastForward();
      await settle();
      assert.deepEqual([log, engine.animating], [['before'], true]);
      end(engine);
      await settle();
      assert.deepEqual(log, ['before', 'after1', 'after2', 'monster']);
    }
  });
}

test('a predicate that another animation makes true does not stop the skipping', () => {
  const { log } = startGame(
    (engine, log) => {
      engine.animate(between(log, new WaitUntil(() => log.includes('c'))));
      engine.animate(show(log, 'a', 'b', 'c'), { parallel: true });
    },
    { frameMs: 0 },
  );
  assert.equal(log.join(' '), 'before a b c after1 after2 monster');
});

test('an animation that loops until an event or a predicate pauses the skipping, and is no error', async () => {
  const emitter = new EventEmitter();
  let isOpen = false;
  function* blink() {
    for (;;) yield new WaitForSeconds(0.1);
  }
  for (const [wait, end] of [
    [new WaitForEvent(emitter, 'go'), () => emitter.emit('go')],
    [new WaitUntil(() => isOpen), (engine) => ((isOpen = true), engine.update(1))],
  ]) {
    const act = (engine, log) => engine.animate(between(log, race(wait, blink())));
    const { engine, log } = startGame(act, { frameMs: 0 });
    engine.update(1);
    assert.deepEqual([log, engine.animating], [['before'], true]);
    end(engine);
    await settle();
    assert.deepEqual(log, ['before', 'after1', 'after2', 'monster']);
  }
});

test('skipping does not let a parallel animation overtake one that waits for a promise', async () => {
  const { log } = startGame(
    (engine, log) => {
      engine.animate(between(log, Promise.resolve()));
      engine.animate(show(log, ...'abcde'), { parallel: true });
    },
    { frameMs: 0 },
  );
  await settle();
  assert.equal(log.join(' '), 'before a b after1 c after2 d e monster');
});

test('while skipping waits for a promise, the other animations get ordinary frames', async () => {
  const { engine, log } = startGame((engine, log) => {
    const first = engine.animate(show(log, ...'abc'));
    engine.animate(between(log, Promise.all([first.done])), { parallel: true });
  });
  engine.fastForward();
  engine.update(50);
  assert.equal(log.join(' '), 'a before b c');
  engine.update(50);
  await settle();
  assert.equal(log.join(' '), 'a before b c after1 after2 monster');
});

test('at a frameMs of 0 an animation queued outside a turn needs no timer', async () => {
  const { engine, log } = startGame((engine) => engine.lock(), { frameMs: 0 });
  await engine.animate(show(log, 'a', 'b')).done;
  assert.deepEqual(log, ['a', 'b']);
});

test('fast-forwarding an endless animation throws, and leaves it playing', () => {
  const animation = endless();
  const game = startGame((engine) => engine.animate(animation));
  assert.throws(() => game.engine.fastForward(), /^RangeError: .*loop for ever/);
  game.engine.update(50);
  assert.equal(game.engine.animating, true);
  animation.active = false;
  assert.deepEqual(logByFrame(game), ['', 'monster']);
});

test('at a frameMs of 0 an endless animation is stopped and reported, and the rest play', () => {
  const errors = [];
  const { log } = startGame(
    (engine, log) => {
      engine.animate(endless());
      engine.animate(show(log, 'next'));
    },
    { frameMs: 0, onError: (error) => errors.push(error.message) },
  );
  assert.deepEqual(log, ['next', 'monster']);
  assert.match(errors.join(), /loop for ever/);
});

test('an endless chain that never takes a frame is an error, not a hang', () => {
  function* again(engine) {
    engine.animate(again(engine));
  }
  assert.throws(() => startGame((engine) => engine.animate(again(engine))), /loop for ever/);
});

test('fast-forwarding a loop that nests deeper each frame is an error, not a hang', () => {
  function* again() {
    yield;
    yield again();
  }
  const { engine } = startGame((engine) => engine.animate(again()));
  assert.throws(() => engine.fastForward(), /loop for ever/);
  engine.destroy();
});

test('a loop that yields animations and never takes a frame is an error, not a hang', () => {
  function* again(engine) {
    for (;;) yield engine.animate(show([]));
  }
  const errors = [];
  const { log } = startGame((engine) => engine.animate(again(engine)), {
    onError: (error) => errors.push(error.message),
  });
  assert.deepEqual(log, ['monster']);
  assert.match(errors.join(), /loop for ever/);
});

const logMessages = (log) => ({ onMessage: (_tag, value) => log.push(value) });

test('a C coroutine waits for its place, and takes one turn a frame', () => {
  const game = startGame((engine, log) => {
    engine.animate(show(log, 'a'));
    engine.animate(native('count', 2), logMessages(log));
  });
  assert.deepEqual(logByFrame(game), ['a', '1', '2', '', 'monster']);
});

test("skipping runs through a C coroutine's timed waits, and pauses at its signals and predicates", async () => {
  const gate = new NativeArray(Uint8Array, 1);
  let handle;
  const act = (engine, log) => (handle = engine.animate(native('gated', gate), logMessages(log)));
  const { engine, log } = startGame(act, { frameMs: 0 });
  assert.deepEqual(log, [1, 2]);
  handle.signal(7);
  await settle();
  assert.deepEqual(log, [1, 2, 7]);
  gate.view[0] = 1;
  engine.update(0);
  assert.deepEqual(log, [1, 2, 7, 1, 2, 'monster']);
});
