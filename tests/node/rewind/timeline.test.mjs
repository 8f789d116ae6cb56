import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SequenceCode, SequencePool, Timeline } from 'tickloom';
import { Engine, Scheduler } from 'tickloom/rot';
import { seeds } from '../../support/random.mjs';
import { playThrough } from './replays.mjs';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const partOf = (state) => ({
  save: () => structuredClone(state),
  load: (saved) => Object.assign(state, structuredClone(saved)),
});
const hashOf = (value) => new Timeline([{ save: () => value, load() {} }]).hash();

test('bad arguments are named', () => {
  const timeline = new Timeline([]);
  const part = partOf({});
  const released = timeline.mark();
  released.release();
  released.release();
  const cases = [
    [() => new Timeline(part), /parts must be an array/],
    [() => new Timeline([part, { save() {} }]), /parts\[1\] must be/],
    [() => new Timeline([{ ...part, hash: 3 }]), /parts\[0\].hash must be a function, got 3/],
    [() => new Timeline([part, part]), /each part once/],
    [() => timeline.rewind({}), /mark must be a Mark/],
    [() => timeline.rewind(released), /has been released/],
    [() => timeline.rewind(new Timeline([]).mark()), /another timeline's/],
    [() => timeline.check(null, 1), /step must be a function/],
    [() => timeline.check(() => {}, 1.5), /frames must be a whole number/],
    [() => timeline.once(-1, 'a', () => {}), /frame must be a whole number/],
    [() => timeline.once(1, {}, () => {}), /key must be a string or a number/],
  ];
  for (const [call, message] of cases) assert.throws(call, message);
});

test("a game's load that throws, or rewinds, costs the other parts nothing", () => {
  const state = { score: 1 };
  const timeline = new Timeline([{ save() {}, load: () => timeline.rewind(mark) }, partOf(state)]);
  const mark = timeline.mark();
  state.score = 2;
  assert.throws(() => timeline.rewind(mark), /while a rewind is under way/);
  assert.equal(state.score, 1);
});

test('the hash tells plain data apart, and passes by the order of keys and what has a class', () => {
  const cycle = { items: [] };
  cycle.items.push(cycle);
  const values = [
    0,
    -0,
    1,
    '1',
    1n,
    -1n,
    NaN,
    'NaN',
    null,
    undefined,
    true,
    'true',
    [],
    [[]],
    [1, [2]],
    [[1], 2],
    {},
  ];
  values.push({ a: 1 }, { b: 1 }, new Map([[1, 3]]), new Set([4]), Float32Array.of(5), cycle, new Date());
  assert.equal(new Set(values.map(hashOf)).size, values.length);
  assert.equal(hashOf({ a: 1, b: new URL('a:b') }), hashOf({ b: new URL('a:c'), a: 1 }));
  const judged = (saved) =>
    new Timeline([{ save: () => saved, load() {}, hash: ({ score }) => score }]).hash();
  assert.equal(judged({ score: 1, shake: 1 }), judged({ score: 1, shake: 2 }));
  assert.notEqual(judged({ score: 1 }), judged({ score: 2 }));
});

test('an effect happens once for each time that a run of its frame asks for it', () => {
  const timeline = new Timeline([]);
  const heard = [];
  const ask = (frame, ...keys) =>
    keys.forEach((key) => timeline.once(frame, key, () => heard.push(`${key}${frame}`)));
  ask(1, 'coin');
  const mark = timeline.mark();
  ask(1, 'coin');
  ask(2, 'coin', 'coin', 'jump');
  timeline.rewind(mark);
  ask(1, 'coin');
  ask(2, 'coin', 'hit', 'coin', 'coin');
  ask(3, 'jump');
  assert.deepEqual(heard, ['coin1', 'coin1', 'coin2', 'coin2', 'jump2', 'hit2', 'coin2', 'jump3']);
});

function assertReplays(make) {
  for (const seed of seeds(12)) playThrough(seed, 60, make(seed), playThrough(seed, 60, make(seed)));
}

test('sequences and pools replay, with their timers, choices, interruptions and the steps that steps add', () => {
  assertReplays(() => {
    const [sequence, pool] = [new SequenceCode(), new SequencePool()];
    const log = [];
    let isHeads = false;
    const step = (name) => () => log.push(name) > 0;
    function add(to, { integer, pick }) {
      const name = integer(0, 999);
      const seconds = integer(0, 9) / 100;
      pick([
        () => to.addWait(seconds),
        () => to.addDoFor(step(name), seconds),
        () => to.addIfelse(() => isHeads, step(name), step(-name), true, false),
        () => to.addIf(() => isHeads, step(name)),
        () => to.addFunctionSingle(() => to.addDoFor(step(name), seconds), true),
      ])();
    }
    function play(dice) {
      isHeads = dice.integer(0, 1) === 0;
      add(sequence, dice);
      pool.startPool();
      times(dice.integer(0, 3), () => add(pool, dice));
      pool.endPool();
      if (dice.integer(0, 9) === 0) sequence.pushInstantFunction(step('pushed'), isHeads);
      if (dice.integer(0, 19) === 0) dice.pick([sequence, pool]).flush();
      for (const each of [sequence, pool]) each.update(1 / 60);
      return log.splice(0);
    }
    return { parts: [sequence, pool], play };
  });
});

test('a step cannot mark its own sequence', () => {
  const sequence = new SequenceCode();
  const timeline = new Timeline([sequence]);
  sequence.addFunctionSingle(() => timeline.mark());
  assert.throws(() => sequence.update(0), /while a sequence is being updated/);
});

test('each kind of scheduler replays', () => {
  assertReplays((seed) => {
    const scheduler = new Scheduler[['Simple', 'Speed', 'Action'][seed % 3]]({ exact: seed % 2 === 0 });
    const actors = times(6, (id) => ({ id, getSpeed: () => 1 + (id % 3) }));
    function play({ integer, pick }) {
      const actor = pick(actors);
      pick([
        () => scheduler.add(actor, integer(0, 3) > 0),
        () => scheduler.add(actor, true),
        () => scheduler.remove(actor),
        () => scheduler.setTimeOf(actor, integer(0, 3)),
        () => scheduler.setDuration?.(integer(1, 3)),
      ])();
      return [scheduler.next()?.id, scheduler.getTime()];
    }
    return { parts: [scheduler], play };
  });
});

/** Plays keys, of which `u` undoes the last move, until the player waits for another. */
async function playKeys(text) {
  const scheduler = new Scheduler.Speed();
  const engine = new Engine(scheduler);
  const state = { log: '' };
  const timeline = new Timeline([scheduler, partOf(state)]);
  const [keys, marks] = [[...text], []];
  const { promise, resolve } = ((resolve) => ({
    promise: new Promise((done) => (resolve = done)),
    resolve,
  }))();
  async function act() {
    let key;
    while ((key = await keys.shift()) === 'u') timeline.rewind(marks.pop());
    if (!key) return new Promise(() => resolve());
    marks.push(timeline.mark());
    state.log += key;
  }
  scheduler.add({ getSpeed: () => 2, act }, true);
  scheduler.add({ getSpeed: () => 3, act: () => void (state.log += '.') }, true);
  engine.start();
  await promise;
  engine.destroy();
  return [state.log, scheduler.getTime()];
}

test("an undo in the player's turn gives nobody a free move", async () => {
  assert.deepEqual(await playKeys('abucuude'), await playKeys('de'));
});
