import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import * as ROT from 'rot-js';
import { memoryInUse } from 'tickloom';
import * as ours from 'tickloom/rot';
import { oneTurnEach, repeating, runner, show, startGame } from './support.mjs';

const { Engine, Scheduler } = ours;
const stumble = () => assert.fail('stumbled');

/** A player who waits for keys in one of rot.js's styles, among two monsters. Gives all that happened. */
async function playInStyle(style, { Engine: AnEngine }, { Scheduler: { Speed } }) {
  const log = [];
  const scheduler = new Speed();
  const engine = new AnEngine(scheduler);
  let pressKey;
  const waits = {
    promise: () => new Promise((resolve) => (pressKey = resolve)),
    thenable: () => ({ then: (resolve) => (pressKey = resolve) }),
    lock() {
      engine.lock();
      pressKey = () => engine.unlock();
    },
  };
  const actor = (id, speed, act) => ({
    ...runner(id, speed),
    act: () => (log.push(`${id} ${scheduler.getTime()}`), act?.()),
  });
  const fidget = () => (engine.lock().unlock(), log.push('fidgeted'));
  repeating(scheduler, [actor('player', 10, waits[style]), actor('bat', 17), actor('ogre', 3, fidget)]);
  assert.equal(engine.start(), engine);
  for (let key = 0; key < 20; key++) {
    pressKey();
    log.push(`lock ${engine._lock}`);
    await settle();
  }
  return log;
}

for (const style of ['promise', 'thenable', 'lock']) {
  test(`a ${style}-style game plays as on rot.js, with either engine and either scheduler`, async () => {
    const expected = await playInStyle(style, ROT, ROT);
    assert.ok(expected.length > 80);
    for (const [engines, schedulers] of [
      [ours, ours],
      [ours, ROT],
      [ROT, ours],
    ]) {
      assert.deepEqual(await playInStyle(style, engines, schedulers), expected);
    }
  });
}

test("spreading the entry over rot.js's namespace replaces three names and adds none", () => {
  const mixed = { ...ROT, ...ours };
  const changed = Object.keys(mixed).filter((name) => mixed[name] !== ROT[name]);
  assert.deepEqual(changed.sort(), ['Engine', 'EventQueue', 'Scheduler']);
});

test('with no actors the engine locks itself, and one unlock too many throws', () => {
  const scheduler = oneTurnEach();
  const engine = new Engine(scheduler).start();
  assert.equal(engine._lock, 1);
  scheduler.add({ act: () => assert.throws(() => engine.unlock(), /Cannot unlock unlocked engine/) }, false);
  assert.equal(engine.unlock()._lock, 1);
});

test("a subclass hears the same locks and unlocks as one of rot.js's engine", async () => {
  async function callsOn(Base) {
    const calls = [];
    class Watched extends Base {
      lock() {
        calls.push('lock');
        return super.lock();
      }

      unlock() {
        calls.push('unlock');
        return super.unlock();
      }
    }
    new Watched(oneTurnEach(async () => calls.push('act'))).start();
    await settle();
    return calls;
  }
  assert.deepEqual(await callsOn(Engine), await callsOn(ROT.Engine));
});

test('turns that each unlock the engine themselves do not overflow the stack', () => {
  let turns = 0;
  const scheduler = repeating(new Scheduler.Simple(), [
    { act: () => (++turns < 100_000 ? engine.lock().unlock() : engine.lock()) },
  ]);
  const engine = new Engine(scheduler);
  engine.start();
  assert.equal(turns, 100_000);
});

test('throws, rejections and broken actors go to onError with the actor, and turns go on', async () => {
  const log = [];
  const actors = [
    { act: stumble },
    { act: async () => stumble() },
    { act: () => ({ then: stumble }) },
    { name: 'no act' },
    { act: () => log.push('last') },
  ];
  const scheduler = new Scheduler.Simple();
  for (const actor of actors) scheduler.add(actor, false);
  const onError = (error, actor) =>
    log.push(`${actors.indexOf(actor)} ${/stumbled|act\(\)/.exec(error.message)}`);
  new Engine(scheduler, { onError }).start();
  await settle();
  assert.deepEqual(log, ['0 stumbled', '1 stumbled', '2 stumbled', '3 act()', 'last']);
});

test('an error that no handler takes is rethrown, and one unlock resumes the game', () => {
  const lockAndStumble = (engine) => engine.lock() && stumble();
  for (const [act, options] of [
    [stumble],
    [lockAndStumble],
    [() => assert.fail('first'), { onError: stumble }],
  ]) {
    const log = [];
    const engine = new Engine(
      oneTurnEach(
        () => act(engine),
        () => log.push('next'),
      ),
      options,
    );
    assert.throws(() => engine.start(), /stumbled/);
    assert.deepEqual([log, engine._lock], [[], 1]);
    engine.unlock();
    assert.deepEqual(log, ['next']);
  }
});

test('a rejection that no handler takes is an unhandled rejection, and one unlock resumes the game', () => {
  const script = `
    const { Engine, Scheduler } = require('tickloom/rot');
    const scheduler = new Scheduler.Simple();
    scheduler.add({ act: () => Promise.reject(new Error('stumbled')) }, false);
    scheduler.add({ act: () => console.log('next') }, false);
    const engine = new Engine(scheduler).start();
    process.on('unhandledRejection', (error) => (console.log(error.message), engine.unlock()));`;
  const { stdout } = spawnSync(process.execPath, ['-e', script], { cwd: new URL('.', import.meta.url) });
  assert.equal(String(stdout), 'stumbled\nnext\n');
});

test('a turn that locks and then rejects leaves the engine locked only once', () => {
  let reject;
  const log = [];
  const act = () => (engine.lock(), { then: (_resolve, onRejected) => (reject = onRejected) });
  const engine = new Engine(oneTurnEach(act, () => log.push('next')));
  engine.start();
  assert.throws(() => reject(new Error('stumbled')), /stumbled/);
  assert.deepEqual([log, engine._lock], [[], 1]);
  engine.unlock();
  assert.deepEqual(log, ['next']);
});

test('an actor whose speed turns NaN is reported and dropped', () => {
  const log = [];
  const ghost = { ...runner('ghost', 2), act: () => (log.push('ghost'), (ghost.speed = NaN)) };
  const hero = { ...runner('hero', 1), act: () => log.push('hero') > 4 && engine.lock() };
  const scheduler = repeating(new Scheduler.Speed(), [ghost, hero]);
  const engine = new Engine(scheduler, { onError: (error, actor) => log.push(`${actor.id}: ${error.name}`) });
  engine.start();
  assert.deepEqual(log, ['ghost', 'ghost: RangeError', 'hero', 'hero', 'hero']);
  assert.deepEqual(scheduler._repeat, [hero]);
});

test('a scheduler that always throws is reported once, not for ever', () => {
  const errors = [];
  const engine = new Engine({ next: stumble }, { onError: (error) => errors.push(error) }).start();
  assert.deepEqual([errors.length, engine._lock], [1, 1]);
});

test('input is kept up to the size of the buffer, and reaches every waiter', async () => {
  for (const [inputBuffer, kept] of [
    [0, ''],
    [undefined, 'h'],
    [3, 'hjk'],
  ]) {
    const engine = new Engine(oneTurnEach(), { inputBuffer });
    assert.equal([...'hjkl'].filter((key) => engine.sendInput(key)).join(''), kept);
    for (const key of kept) assert.equal(await engine.nextInput(), key);
    const waiters = [engine.nextInput(), engine.nextInput()];
    assert.equal(engine.sendInput(undefined), true);
    assert.deepEqual(await Promise.all(waiters), [undefined, undefined]);
  }
});

/** A monster whose ten turns each take 2 ms of a mock clock. */
function slowGame(t, options, finish = () => {}) {
  const game = { turns: 0 };
  t.mock.method(performance, 'now', () => game.turns * 2);
  const acts = Array(10).fill(() => (game.turns++, finish()));
  game.engine = new Engine(oneTurnEach(...acts), options).start();
  return game;
}

test('with a budget, a long run of turns goes on at each update', (t) => {
  const game = slowGame(t, { budgetMs: 5, clock: 'manual' });
  assert.equal(game.turns, 3);
  game.engine.update(16);
  assert.equal(game.turns, 6);
  assert.equal(slowGame(t, { budgetMs: 0, clock: 'manual' }).turns, 1);
  assert.equal(slowGame(t, { clock: 'manual' }).turns, 10);
});

test('a budget spans turns that return promises, and timers go on with them', async (t) => {
  const timers = [];
  t.mock.method(globalThis, 'setTimeout', (callback) => void timers.push(callback));
  const game = slowGame(t, { budgetMs: 5 }, () => Promise.resolve());
  for (const turns of [3, 6, 9, 10]) {
    await settle();
    assert.equal(game.turns, turns);
    timers.shift()();
  }
});

test('bad arguments are named', () => {
  const scheduler = oneTurnEach();
  const engine = new Engine(scheduler);
  const withOptions = (options) => () => new Engine(scheduler, options);
  for (const [call, message] of [
    [() => new Engine(), /TypeError: Engine: scheduler.*got undefined/],
    [withOptions(50), /TypeError.*options.*got 50/],
    [withOptions({ frameMs: -1 }), /RangeError.*frameMs.*got -1/],
    [withOptions({ frameMs: 2 ** 31 }), /RangeError.*frameMs.*at most/],
    [withOptions({ clock: 'raf' }), /TypeError.*clock.*got "raf"/],
    [withOptions({ inputBuffer: 1.5 }), /RangeError.*inputBuffer.*got 1.5/],
    [withOptions({ budgetMs: NaN }), /RangeError.*budgetMs.*got NaN/],
    [withOptions({ onError: true }), /TypeError.*onError.*got true/],
    [() => engine.update(), /TypeError: Engine.update: deltaMs.*got undefined/],
    [() => engine.update(-1), /RangeError: Engine.update: deltaMs.*got -1/],
    [() => engine.animate(show), /TypeError: Engine.animate: animation.*got the function show/],
    [() => engine.animate({ runTurn() {} }), /TypeError.*runTurn\(\) and active/],
    [() => engine.animate(show([]), null), /TypeError.*options.*got null/],
    [() => engine.animate(show([]), { parallel: 1 }), /TypeError.*parallel.*got 1/],
    [() => engine.animate(show([]), { blocking: 'turns' }), /TypeError.*blocking.*got "turns"/],
    [() => (engine.frameMs = -1), /RangeError.*frameMs.*got -1/],
    [() => engine.nextInput(50), /TypeError: Engine.nextInput: options.*got 50/],
    [() => engine.nextInput({ timeoutMs: -1 }), /RangeError.*timeoutMs.*got -1/],
    [() => engine.nextInput({ signal: {} }), /TypeError.*signal must be an AbortSignal/],
    [() => engine.animate(show([]), { delay: -1 }), /RangeError.*delay.*got -1/],
  ]) {
    assert.throws(call, message);
    assert.equal(engine.animating, false);
  }
});

test('destroy cleans up animations, frees their memory, and later calls say so', () => {
  const scheduler = oneTurnEach(stumble);
  const before = memoryInUse();
  const engine = new Engine(scheduler);
  const log = [];
  function* held() {
    try {
      yield* show(log, 'a', 'b');
    } finally {
      engine.unlock();
      log.push('cleaned');
    }
  }
  const handles = [engine.animate(held()), engine.animate(held())];
  engine.start();
  engine.destroy();
  engine.destroy();
  assert.deepEqual([log, engine.animating, memoryInUse()], [['a', 'cleaned'], false, before]);
  assert.ok(handles.every((handle) => handle.finished));
  assert.equal(engine.sendInput('h'), false);
  for (const method of [
    'start',
    'lock',
    'unlock',
    'animate',
    'fastForward',
    'update',
    'nextInput',
    'clearInput',
    'stopAnimations',
    'settle',
  ]) {
    assert.throws(() => engine[method](0), new RegExp(`^TypeError: Engine.${method}: .* destroyed`));
  }
});

test('the engine may be destroyed from any callback, and no turn follows', async () => {
  const places = {
    turn: (engine) => engine.destroy(),
    animation: (engine) => engine.animate({ active: true, runTurn: () => engine.destroy() }),
    frame: (engine) => engine.events.on('frame', () => engine.destroy()),
    idle: (engine) => engine.events.on('idle', () => engine.destroy()),
    finish: (engine) => engine.animate(show([], 'a')).events.on('finished', () => engine.destroy()),
  };
  for (const frameMs of [50, 0]) {
    for (const [place, arrange] of Object.entries(places)) {
      const { engine, log } = startGame((engine) => (engine.animate(show([], 'a')), arrange(engine)), {
        frameMs,
      });
      while (engine.animating) engine.update(50);
      await settle();
      assert.deepEqual(log, [], place);
      assert.throws(() => engine.lock(), /destroyed/);
    }
  }
});

test('an engine and its scheduler work through a proxy, and a subclass may use any name', () => {
  class Game extends Engine {
    loop = 'its own';
    animator = 'its own';
  }
  const log = [];
  const scheduler = new Proxy(new Scheduler.Action(), {});
  const engine = new Proxy(new Game(scheduler, { frameMs: 0 }), {});
  scheduler.add({ act: () => engine.animate(show(log, 'a', 'b')) }, false);
  engine.start();
  assert.deepEqual(log, ['a', 'b']);
  engine.destroy();
  scheduler.destroy();
});

test('a scheduler destroyed in a turn ends the turns quietly', () => {
  const scheduler = oneTurnEach(() => scheduler.destroy(), stumble);
  assert.equal(new Engine(scheduler).start()._lock, 1);
  assert.throws(() => new Engine(scheduler), /scheduler has been destroyed/);
});
