import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { Engine, Scheduler } from 'tickloom/rot';
import { logByFrame, oneTurnEach, repeating, show, startGame } from './support.mjs';

test('settle does what it can at once, and the rest with no timer, whatever the budget', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
  const log = [];
  async function archer() {
    await engine.animate(show(log, 'arrow', 'hit'));
    for (let i = 0; i < 500; i++) await null;
    log.push('damage');
  }
  const slide = () => engine.animate(show(log, 'slide', 'stop'), { blocking: 'input' });
  const scheduler = oneTurnEach(
    () => show(log, 'rocket', 'bang'),
    archer,
    slide,
    () => engine.nextInput(),
  );
  const engine = new Engine(scheduler, { budgetMs: 0 }).start();
  const settled = [engine.settle(), engine.settle()];
  assert.equal(log.join(' '), 'rocket bang arrow hit');
  assert.deepEqual(await Promise.all(settled), [true, true]);
  assert.equal(log.join(' '), 'rocket bang arrow hit damage slide stop');
});

test('a turn that waits for something outside is a wait, and an animation that does is not', async () => {
  const forever = new Promise(() => {});
  assert.equal(await new Engine(oneTurnEach(() => forever)).start().settle(), true);

  let finish;
  const game = startGame((engine, log) => {
    function* download() {
      yield new Promise((resolve) => (finish = resolve));
      yield* show(log, 'a', 'b');
    }
    engine.animate(download());
  });
  assert.equal(await game.engine.settle(), false);
  await settle(finish());
  assert.deepEqual(logByFrame(game), ['', 'a', 'b', 'monster']);
});

test('an actor may await settle in its own turn', async () => {
  const log = [];
  async function act() {
    engine.animate(show(log, 'a', 'b'));
    log.push(await engine.settle());
  }
  const engine = new Engine(oneTurnEach(act), { clock: 'manual' });
  await settle(engine.start());
  assert.deepEqual(log, ['a', 'b', true]);
});

test('a game that never waits is refused and left locked, and an endless animation is left playing', async () => {
  let turns = 0;
  const scheduler = repeating(new Scheduler.Simple(), [{ act: () => void turns++ }]);
  const engine = new Engine(scheduler, { clock: 'manual', budgetMs: 0 }).start();
  await assert.rejects(engine.settle(), /^RangeError: Engine.settle: .*never to wait/);
  assert.deepEqual([turns, engine._lock], [1_000_001, 1]);

  const game = startGame((engine) => engine.animate({ active: true, runTurn() {} }));
  await assert.rejects(game.engine.settle(), /^RangeError: .*loop for ever/);
  assert.equal(game.engine.animating, true);
});

test('a game loaded into a running engine replaces the waiting turn at start(), and otherwise goes on in it', async () => {
  const log = [];
  const actors = {
    hero: { id: 'hero', act: async () => void log.push(await engine.nextInput()) },
    ogre: { id: 'ogre', act: () => void log.push('ogre') },
  };
  const scheduler = repeating(new Scheduler.Simple(), Object.values(actors));
  const engine = new Engine(scheduler);
  engine.start();
  const saved = scheduler.save(({ id }) => id);
  for (const restarts of [true, false]) {
    scheduler.load(saved, (id) => actors[id]);
    if (restarts) engine.start();
    await settle(engine.sendInput('h'));
    assert.deepEqual([log.splice(0), engine._lock], [['h', 'ogre'], 1]);
  }
});

test('a game saved between turns goes on with the next one', () => {
  const { engine } = startGame((engine) => engine.animate(show([], 'a')));
  engine.lock();
  assert.equal(engine._scheduler.save(() => Math.random()).inTurn, false);
});
