import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import {
  Coroutine,
  CoroutinesManager,
  WaitForEndOfFrame,
  WaitForFixedUpdate,
  WaitForSeconds,
  all,
} from 'tickloom';
import { Engine } from 'tickloom/rot';
import { logByFrame, oneTurnEach, show, startGame } from './support.mjs';

const framesOf = (act, options) => logByFrame(startGame(act, options));

test('a rocket flies, explodes and deals its damage before the monster moves', () => {
  function* rocket(log) {
    yield* show(log, 'fly1', 'fly2');
    yield show(log, 'blast');
    log.push('damage');
    return 7;
  }
  let handle;
  const frames = framesOf((engine, log) => {
    handle = engine.animate(rocket(log));
    log.push('fired');
  });
  assert.deepEqual(frames, ['fired fly1', 'fly2', 'blast', 'damage monster']);
  assert.ok(handle instanceof Coroutine);
  assert.equal(handle.result, 7);
});

test("an object's last picture gets its frame, and an inactive one gets no turn", () => {
  const flash = (log, turns) => ({
    active: turns > 0,
    runTurn() {
      log.push('flash');
      this.active = --turns > 0;
    },
  });
  assert.deepEqual(
    framesOf((engine, log) => engine.animate(flash(log, 2))),
    ['flash', 'flash', 'monster'],
  );
  assert.deepEqual(
    framesOf((engine, log) => engine.animate(flash(log, 0))),
    ['monster'],
  );
});

test('an object that is made active again and queued anew plays once more, not twice', () => {
  const game = startGame((engine, log) => {
    const flash = { active: true, runTurn: () => (log.push('flash'), (flash.active = false)) };
    engine.events.once('frame', () => engine.animate(Object.assign(flash, { active: true })));
    engine.animate(flash);
  });
  assert.deepEqual(logByFrame(game), ['flash', 'flash', 'monster']);
});

test('what an animation starts plays straight after it, depth first', () => {
  const frames = framesOf((engine, log) => {
    function* barrel(name, ...others) {
      for (const other of others) engine.animate(other);
      yield* show(log, name);
    }
    engine.animate(barrel('a', barrel('a1', barrel('a1x')), barrel('a2')));
    engine.animate(barrel('b', barrel('b1')));
  });
  assert.deepEqual(frames, ['a', 'a1', 'a1x', 'a2', 'b', 'b1', 'monster']);
});

test('an animation that its parent yields plays at once, alone or in a group', () => {
  const frames = framesOf((engine, log) => {
    function* parent() {
      engine.animate(show(log, 'later'));
      yield engine.animate(show(log, 'child'));
      yield all(engine.animate(show(log, 'x')), engine.animate(show(log, 'y1', 'y2')));
      log.push('done');
    }
    engine.animate(parent());
  });
  assert.deepEqual(frames, ['child', 'x y1', 'y2', 'done later', 'monster']);
});

test('what a yielded animation starts goes before what its parent had queued', () => {
  const frames = framesOf((engine, log) => {
    function* blast() {
      engine.animate(show(log, 'sparks'));
      yield* show(log, 'blast');
    }
    function* rocket() {
      engine.animate(show(log, 'smoke'));
      yield engine.animate(blast());
      engine.animate(show(log, 'ash'));
    }
    engine.animate(rocket());
    engine.animate(show(log, 'arrow'));
  });
  assert.deepEqual(frames, ['blast', 'sparks', 'smoke', 'ash', 'arrow', 'monster']);
});

test("another manager's coroutine waits for an animation without moving it up the queue", () => {
  const frames = framesOf((engine, log) => {
    engine.animate(show(log, 'a'));
    new CoroutinesManager().start(
      (function* () {
        yield engine.animate(show(log, 'b'));
        log.push('seen');
      })(),
    );
  });
  assert.deepEqual(frames, ['a', 'b', 'seen monster']);
});

test('a parallel animation joins the last one queued, even one that is playing', () => {
  const frames = framesOf((engine, log) => {
    function* last() {
      yield* show(log, 'd1');
      engine.animate(show(log, 'e'), { parallel: true });
      yield* show(log, 'd2');
    }
    engine.animate(show(log, 'a'), { parallel: true });
    engine.animate(show(log, 'b'));
    engine.animate(show(log, 'never')).stop();
    engine.animate(show(log, 'c1', 'c2'), { parallel: true });
    engine.animate(last());
  });
  assert.deepEqual(frames, ['a', 'b c1', 'c2', 'd1', 'd2 e', 'monster']);
});

test('timed waits, delays and phases count frames', () => {
  const frames = framesOf((engine, log) => {
    function* waits() {
      for (const wait of [new WaitForSeconds(0.1), new WaitForEndOfFrame(), new WaitForFixedUpdate(), null]) {
        yield wait;
        log.push(wait?.constructor.name ?? 'frame');
      }
    }
    engine.animate(waits());
    engine.animate(show(log, 'late'), { delay: 0.1 });
  });
  const expected = [
    '',
    '',
    'WaitForSeconds WaitForEndOfFrame',
    'WaitForFixedUpdate',
    'frame',
    '',
    'late',
    'monster',
  ];
  assert.deepEqual(frames, expected);
});

test('in a lock-style game the first turn comes at unlock, and a surplus unlock is ignored', () => {
  const game = startGame((engine) => engine.lock());
  game.engine.animate(show(game.log, 'a', 'b'));
  assert.deepEqual([game.log, game.engine.animating], [[], true]);
  game.engine.unlock().unlock();
  assert.deepEqual(logByFrame(game), ['a', 'b', 'monster']);
});

test('animations play while locked, from the next frame, and the lock outlasts them', () => {
  const game = startGame((engine) => engine.lock());
  game.engine.update(40);
  game.engine.animate(show(game.log, 'a'));
  game.engine.update(40);
  assert.deepEqual(logByFrame(game), ['', 'a', '']);
  game.engine.unlock();
  assert.deepEqual(game.log, ['monster']);
});

test('a surplus unlock does not end a turn whose promise is pending', async () => {
  const log = [];
  const act = () => (engine.animate(show(log, 'a')), engine.nextInput());
  const engine = new Engine(
    oneTurnEach(act, () => log.push('monster')),
    { clock: 'manual' },
  );
  engine.start().unlock().update(500);
  assert.deepEqual(log, ['a']);
  engine.sendInput('.');
  await settle();
  assert.deepEqual(log, ['a', 'monster']);
});

test('update gathers short deltas and splits long ones', () => {
  const { engine, log } = startGame((engine, log) => engine.animate(show(log, ...'abcdefg')));
  const counts = Array.from({ length: 6 }, () => (engine.update(1000 / 60), log.length));
  assert.deepEqual(counts, [1, 1, 2, 2, 2, 3]);
  engine.update(160);
  assert.equal(log.length, 6);
  engine.update(1e300);
  assert.equal(log.at(-1), 'monster');
});

test('on timers, frame follows each frame, and idle comes before the next actor', (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const { engine, log } = startGame(
    (engine, log) => {
      for (const event of ['frame', 'idle']) engine.events.on(event, () => log.push(event));
      engine.animate(show(log, 'a1', 'a2'));
      engine.animate(show(log, 'b'), { parallel: true });
    },
    { clock: 'timers', frameMs: 20 },
  );
  const after = (ms) => (t.mock.timers.tick(ms), log.splice(0).join(' '));
  assert.deepEqual([19, 1, 20, 100].map(after), ['a1 b frame', 'a2 frame', 'frame idle monster', '']);
  assert.equal(engine.animating, false);
});

test('stopping the last animation lets the actors go on, though not inside stop', async () => {
  const owner = new EventEmitter();
  const { engine, log } = startGame((engine, log) => engine.animate(show(log, 'a', 'b'), { owner }));
  owner.emit('destroy');
  assert.deepEqual([engine.animating, log], [false, ['a']]);
  await settle();
  assert.deepEqual(log, ['a', 'monster']);
});

test('a paused animation holds its place, even if it was paused before it began', () => {
  let handle;
  const game = startGame((engine, log) => {
    handle = engine.animate(show(log, 'a'));
    handle.pause();
    engine.animate(show(log, 'b'));
  });
  game.engine.update(500);
  handle.resume();
  assert.deepEqual(logByFrame(game), ['', 'a', 'b', 'monster']);
});

function* fizzle(message) {
  yield;
  throw new Error(message);
}

test("an animation's error, or a listener's, goes to onError and costs the others nothing", () => {
  const heard = [];
  let handle;
  const frames = framesOf(
    (engine, log) => {
      engine.events.once('frame', () => assert.fail('redraw'));
      handle = engine.animate(fizzle('dud'));
      engine.animate(show(log, 'b'));
    },
    { onError: (error, source) => heard.push([error.message, source]) },
  );
  assert.deepEqual(frames, ['', 'b', 'monster']);
  assert.deepEqual(heard, [
    ['redraw', undefined],
    ['dud', handle],
  ]);
});

test('with no handler, errors are thrown after the frame, and one unlock resumes the game', () => {
  const game = startGame((engine, log) => {
    engine.animate(fizzle('one'));
    engine.animate(fizzle('two'), { parallel: true });
    engine.animate(show(log, 'c1', 'c2'), { parallel: true });
  });
  assert.throws(
    () => game.engine.update(50),
    (error) => error.errors.length === 2,
  );
  assert.deepEqual(logByFrame(game), ['c1 c2', '']);
  game.engine.unlock();
  assert.deepEqual(game.log, ['monster']);
});

test('with no handler, errors in several frames leave the engine locked only once', () => {
  const { engine, log } = startGame((engine) => ['one', 'two'].map((name) => engine.animate(fizzle(name))));
  assert.throws(() => engine.update(50), /one/);
  assert.throws(() => engine.update(50), /two/);
  assert.deepEqual([log, engine._lock], [[], 1]);
  engine.unlock();
  assert.deepEqual(log, ['monster']);
});

test('update from inside an animation is an error of that animation', () => {
  const errors = [];
  const act = (engine) => engine.animate({ active: true, runTurn: () => engine.update(50) });
  assert.deepEqual(framesOf(act, { onError: (error) => errors.push(error.message) }), ['monster']);
  assert.deepEqual(errors, ['Engine.update: cannot be called from inside itself']);
});
