// Seeded games played twice: on our queues, and on rot.js's or a plain sorted list.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as ROT from 'rot-js';
import { EventQueue, Scheduler } from 'tickloom/rot';
import { expected, play, run } from '../../support/pinned-turns.mjs';
import { KINDS, randomFrom, runner } from './support.mjs';

/** Makes each call on both, and requires the same result, to the bit. */
function inStep(ours, theirs, seed) {
  return (method, a, b, c) => {
    const got = ours[method](a, b, c);
    const want = theirs[method](a, b, c);
    if (got !== ours && !Object.is(got, want)) assert.deepEqual(got, want, `${method}, seed ${seed}`);
    return got;
  };
}

/** Thirds and tenths round differently along different paths, so near ties are common. */
const fraction = (random) => random.getUniformInt(1, 12) / random.getItem([1, 3, 10]);
const whole = (random) => random.getUniformInt(1, 6);

function playScheduler(both, { kind, seed, turns, removes = false, leaks = false, amount = fraction }) {
  const random = randomFrom(seed);
  const speed = amount === whole ? () => 1 / 2 ** random.getUniformInt(0, 3) : () => amount(random);
  const regulars = random.getUniformInt(1, 30);
  const actors = [];
  const addRegular = () => {
    actors.push(runner(actors.length, speed()));
    both('add', actors.at(-1), true, random.getItem([undefined, 0, amount(random), -amount(random)]));
  };
  while (actors.length < regulars) addRegular();

  for (let turn = 0; turn < turns; turn++) {
    const actor = both('next');
    both('getTime');
    if (kind === 'Action' && (leaks || actor?.id >= 0)) both('setDuration', amount(random));
    const choice = random.getUniform();
    if (choice < 0.05) both('add', runner(-1, speed()), false, random.getItem([undefined, amount(random)]));
    else if (choice < 0.1) both('getTimeOf', random.getItem(actors));
    else if (choice < 0.12) random.getItem(actors).speed = speed();
    else if (choice < 0.121 && amount === fraction)
      both('add', random.getItem(actors), random.getUniform() < 0.5);
    else if (choice < 0.2 && removes) {
      both('remove', actors.splice(random.getUniformInt(0, actors.length - 1), 1)[0]);
      addRegular();
    }
  }
}

/** What a scheduler means, with no heap: absolute times in a list kept sorted. */
class SortedModel {
  turns = [];
  repeat = new Set();
  current = null;
  time = 0;

  constructor(kind) {
    this.kind = kind;
  }

  add(actor, repeat, time) {
    const delay = { Simple: 0, Speed: time ?? 1 / actor.speed, Action: time || 1 }[this.kind];
    this.turns.push({ actor, due: this.time + delay });
    this.turns.sort((a, b) => a.due - b.due);
    if (repeat) this.repeat.add(actor);
  }

  remove(actor) {
    const count = this.turns.length;
    this.turns = this.turns.filter((turn) => turn.actor !== actor);
    this.repeat.delete(actor);
    return this.turns.length < count;
  }

  next() {
    if (this.repeat.has(this.current)) this.add(this.current, true, this.duration);
    this.duration = undefined;
    const { actor, due } = this.turns.shift();
    this.time = Math.max(this.time, due);
    return (this.current = actor);
  }

  setDuration(time) {
    this.duration = time;
  }

  getTime() {
    return this.time;
  }

  getTimeOf(actor) {
    const turn = this.turns.find((each) => each.actor === actor);
    return turn && turn.due - this.time;
  }
}

for (const kind of KINDS) {
  test(`${kind} equals rot.js over a million turns without removals`, () => {
    for (let seed = 1; seed <= 200; seed++) {
      const both = inStep(new Scheduler[kind](), new ROT.Scheduler[kind](), seed);
      playScheduler(both, { kind, seed, turns: 5000 });
    }
  });

  test(`an exact ${kind} equals rot.js through removals and leaked durations`, () => {
    for (let seed = 1; seed <= 50; seed++) {
      const both = inStep(new Scheduler[kind]({ exact: true }), new ROT.Scheduler[kind](), seed);
      playScheduler(both, { kind, seed, turns: 2000, removes: true, leaks: true });
    }
  });

  test(`${kind} with removals and whole times equals a sorted list`, () => {
    for (let seed = 1; seed <= 50; seed++) {
      const both = inStep(new Scheduler[kind](), new SortedModel(kind), seed);
      playScheduler(both, { kind, seed, turns: 1000, removes: true, leaks: true, amount: whole });
    }
  });
}

function playQueue(both, { seed, turns, removes }) {
  const random = randomFrom(seed);
  const size = random.getUniformInt(1, 30);
  // Few names for many events, so that most are queued more than once.
  const event = () => random.getUniformInt(0, 9);
  for (let i = 0; i < size; i++) both('add', event(), fraction(random));
  for (let turn = 0; turn < turns; turn++) {
    both('add', event(), fraction(random) - 0.2);
    both('get');
    both('getTime');
    if (turn % 8 !== 0) continue;
    both('getEventTime', event());
    if (removes && both('remove', event())) both('add', event(), fraction(random));
  }
  both('clear');
  both('get');
  both('getTime');
}

test('EventQueue equals rot.js over a million events without removals', () => {
  for (let seed = 1; seed <= 200; seed++) {
    playQueue(inStep(new EventQueue(), new ROT.EventQueue(), seed), { seed, turns: 5000 });
  }
});

test('an exact EventQueue equals rot.js through removals', () => {
  for (let seed = 1; seed <= 50; seed++) {
    const both = inStep(new EventQueue({ exact: true }), new ROT.EventQueue(), seed);
    playQueue(both, { seed, turns: 2000, removes: true });
  }
});

test("an exact EventQueue's heap has rot.js's shape after every turn, through ties, zeros and negative times", () => {
  const shape = (queue) => queue._events.heap.map(({ value }) => value);
  for (let seed = 1; seed <= 150; seed++) {
    const random = randomFrom(seed);
    const [ours, theirs] = [new EventQueue({ exact: true }), new ROT.EventQueue()];
    const both = inStep(ours, theirs, seed);
    const times = [0.1, 0.2, 0.3, 1, 0, -0, -0.1, -1].slice(0, random.getUniformInt(1, 8));
    let events = 0;
    while (events < seed) both('add', events++, random.getItem(times));
    for (let turn = 0; turn < 200; turn++) {
      for (let i = random.getUniformInt(0, 2); i > 0; i--) both('add', events++, random.getItem(times));
      both('get');
      assert.deepEqual(shape(ours), shape(theirs), `seed ${seed}, turn ${turn}`);
      if (turn % 8 === 0) both('remove', random.getUniformInt(0, events));
    }
  }
});

test("the pinned game has its hashes, and the exact one is rot.js's", () => {
  assert.deepEqual(run(), expected);
  assert.equal(play(new ROT.Scheduler.Speed()), expected.exact);
});
