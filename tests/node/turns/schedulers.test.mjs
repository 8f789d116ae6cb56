import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as ROT from 'rot-js';
import { memoryInUse } from 'tickloom';
import { EventQueue, Scheduler } from 'tickloom/rot';
import { seededDice, seeds } from '../../support/random.mjs';
import { KINDS, repeating, runner, take } from './support.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test('queues give their memory back, whether destroyed or dropped', async () => {
  new EventQueue().destroy();
  const before = memoryInUse();
  const fill = () => repeating(new Scheduler.Simple(), Array(1000).keys());
  fill().destroy();
  assert.equal(memoryInUse(), before);

  fill();
  assert.ok(memoryInUse() > before);
  for (let tries = 0; tries < 20 && memoryInUse() > before; tries++) {
    collectGarbage();
    await settle();
  }
  assert.equal(memoryInUse(), before);
});

test('removal keeps the order of the others, unless exact', () => {
  function afterRemoval(options) {
    const scheduler = repeating(new Scheduler.Simple(options), [1, 2, 3, 4, 5, 6, 7, 8]);
    take(scheduler, 4);
    scheduler.remove(2);
    return take(scheduler, 4);
  }
  assert.deepEqual(afterRemoval(), [5, 6, 7, 8]);
  assert.deepEqual(afterRemoval({ exact: true }), [5, 6, 8, 7]);
});

test('any value can be an actor, and none is taken for another', () => {
  const items = [0, '', '0', false, undefined, NaN, 0n, Symbol('s'), [], () => {}];
  for (const item of items) {
    const scheduler = repeating(new Scheduler.Simple(), items);
    assert.deepEqual(take(scheduler, 20), [...items, ...items]);
    scheduler.remove(item);
    const rest = items.filter((other) => !Object.is(other, item));
    assert.deepEqual(take(scheduler, 18), [...rest, ...rest]);
    assert.equal(scheduler.getTimeOf(item), undefined);
  }
});

test('a duration belongs to the actor that set it, even to the actor 0', () => {
  const scheduler = new Scheduler.Action().add('trap', false).add(0, true);
  scheduler.next();
  scheduler.setDuration(100);
  take(scheduler, 2);
  assert.equal(scheduler.getTime(), 2);
  scheduler.setDuration(10).next();
  assert.equal(scheduler.getTime(), 12);
});

test('an actor of speed 0 waits, and time stays finite', () => {
  const [statue, relic, hero] = [runner('statue', 0), runner('relic', -0), runner('hero', 1)];
  const scheduler = repeating(new Scheduler.Speed(), [statue, relic, hero]);
  assert.deepEqual(take(scheduler, 2), [hero, hero]);
  hero.speed = 0;
  assert.deepEqual(take(scheduler, 2), [null, null]);
  assert.deepEqual([scheduler.getTime(), scheduler.getTimeOf(hero)], [2, Infinity]);

  statue.speed = 2;
  assert.equal(scheduler.remove(statue), true);
  assert.equal(scheduler.add(statue, true).next(), statue);
  assert.equal(scheduler.getTime(), 2.5);
});

for (const kind of KINDS) {
  test(`${kind}.setTimeOf moves a queued turn, or sets the wait after the current one`, () => {
    const [hero, bat, bomb] = ['hero', 'bat', 'bomb'].map((id) => runner(id, 1));
    const scheduler = repeating(new Scheduler[kind](), [hero, bat]).add(bomb, false);
    assert.equal(scheduler.setTimeOf(runner('stranger', 1), 1), false);
    assert.equal(scheduler.setTimeOf(hero, Infinity), true);
    assert.equal(scheduler.next(), bat);
    const start = scheduler.getTime();
    assert.ok(scheduler.setTimeOf(bat, 5) && scheduler.setTimeOf(hero, 5));
    assert.deepEqual(scheduler.peek(3), [bomb, hero, bat]);
    assert.deepEqual([scheduler.next(), scheduler.setTimeOf(bomb, 1)], [bomb, false]);
    assert.deepEqual([scheduler.next(), scheduler.getTime()], [hero, start + 5]);
    assert.deepEqual(take(scheduler, 3), [bat, hero, bat]);
  });
}

test('with a turnTime that the speeds divide, an effect of ten turns lasts ten', () => {
  function turnsWithin(turnTime) {
    const [hero, timer] = [runner('hero', 10), runner('timer', 1)];
    const scheduler = new Scheduler.Speed({ turnTime }).add(hero, true, 0).add(timer, false);
    return take(scheduler, 20).indexOf(timer);
  }
  assert.deepEqual([turnsWithin(120), turnsWithin(1)], [10, 11]);
});

test("an EventQueue takes events with no time, as rot.js's does", () => {
  function play(queue) {
    for (const event of 'abcde') queue.add(event);
    return [...'abcdef'].map(() => [queue.get(), queue.getTime()]);
  }
  assert.deepEqual(play(new EventQueue()), play(new ROT.EventQueue()));
});

test("removals from a long queue, of doubles too, leave it and _repeat as rot.js's", () => {
  for (const seed of seeds(6)) {
    const dice = seededDice(seed);
    const actors = Array.from({ length: 1500 }, (_, id) => runner(id, 1));
    const listed = [...actors, ...actors.slice(0, 100), ...Array(60).fill(actors[0])];
    const [ours, theirs] = [new Scheduler.Simple({ exact: true }), new ROT.Scheduler.Simple()];
    const both = (method, ...args) => {
      const [got, want] = [ours, theirs].map((scheduler) => scheduler[method](...args));
      if (got !== ours) assert.equal(got, want, `${method}, seed ${seed}`);
    };
    for (const actor of listed) both('add', actor, true);
    for (let step = 0; step < 6000; step++) {
      const actor = dice.pick(listed);
      // rot.js loses track of a double that is last in its heap.
      const isLast = theirs._queue._events.heap.at(-1)?.value === actor;
      if (dice.chance(0.6) && !isLast) both('remove', actor);
      if (dice.chance(0.1)) both('add', actor, dice.chance(0.8));
      if (dice.chance(0.3)) both('next');
      if (dice.chance(0.002)) ours.peek(3);
      if (dice.chance(seed % 2 ? 0.002 : 0.2))
        assert.ok(ours._repeat.every((it, i) => it === theirs._repeat[i]));
      if (dice.chance(0.001)) for (const { _repeat } of [ours, theirs]) _repeat.push(actor);
    }
    assert.deepEqual([ours._repeat, take(ours, 500)], [theirs._repeat, take(theirs, 500)]);
  }
});

test('a speed that turns NaN is refused until it is mended', () => {
  const [bat, ogre] = [runner('bat', 2), runner('ogre', 1)];
  const scheduler = repeating(new Scheduler.Speed(), [bat, ogre]);
  scheduler.next();
  const before = scheduler.save(({ id }) => id);
  bat.speed = NaN;
  assert.throws(() => scheduler.next(), /^RangeError: Scheduler.next: .*speed.*got NaN/);
  assert.throws(() => scheduler.peek(3), /^RangeError: Scheduler.peek: .*speed.*got NaN/);
  assert.deepEqual(
    scheduler.save(({ id }) => id),
    before,
  );
  bat.speed = 2;
  assert.deepEqual(take(scheduler, 2), [ogre, bat]);
});

test('an actor that removes itself in getSpeed takes no further turn', () => {
  const scheduler = new Scheduler.Speed();
  const moth = { getSpeed: () => (scheduler.remove(moth), 1) };
  scheduler.add(moth, true, 1);
  assert.deepEqual(take(scheduler, 2), [moth, null]);
});

test('the loose values that rot.js takes mean the same here', () => {
  function play({ Speed, Action }) {
    const speed = new Speed().add(runner('text', '4'), 1).add({ id: 'timer' }, undefined, 0.3);
    const action = new Action().add('a', true, null).add('b', 'yes', 0);
    return [
      take(speed, 4).map(({ id }) => id),
      speed.getTime(),
      [undefined, null, 0, 2].map((duration) => [action.setDuration(duration).next(), action.getTime()]),
    ];
  }
  assert.deepEqual(play(Scheduler), play(ROT.Scheduler));
});

test("a subclass written against rot.js's fields plays as it does there", () => {
  function play(Base) {
    class Initiative extends Base {
      _state = 'its own';

      join(item, delay) {
        this._queue.add(item, delay);
        this._repeat.push(item);
      }

      retire(item) {
        this._repeat.splice(this._repeat.indexOf(item), 1);
      }
    }
    const scheduler = new Initiative().add('a', true).add('b', true);
    const turns = take(scheduler, 3);
    scheduler.retire('a');
    scheduler.join('c', 2.5);
    turns.push(...take(scheduler, 4));
    scheduler._repeat = scheduler._repeat.filter((item) => item !== 'b');
    scheduler._defaultDuration = 3;
    scheduler._queue._time = 100;
    turns.push(...take(scheduler, 4));
    scheduler._current = scheduler._queue.get();
    scheduler.join('d', 1);
    return [turns, scheduler._current, scheduler._queue._time, scheduler._queue._events.heap];
  }
  assert.deepEqual(play(Scheduler.Action), play(ROT.Scheduler.Action));
});

test("a game that changes the default duration gets rot.js's times", () => {
  function play(scheduler) {
    scheduler._defaultDuration = 10;
    repeating(scheduler, 'ab');
    return Array.from({ length: 6 }, () => [scheduler.next(), scheduler.getTime()]);
  }
  assert.deepEqual(play(new Scheduler.Action()), play(new ROT.Scheduler.Action()));
});

for (const kind of KINDS) {
  test(`${kind}.peek gives the coming turns, nulls too, and changes nothing`, () => {
    const scheduler = repeating(new Scheduler[kind](), [runner('a', 3), runner('b', 7), runner('c', 0)]);
    for (let turn = 0; turn < 30; turn++) {
      scheduler.add(runner(`once ${turn}`, 2), false);
      scheduler.setDuration?.(turn / 3);
      const before = scheduler.save(({ id }) => id);
      const preview = scheduler.peek(9);
      assert.deepEqual(
        scheduler.save(({ id }) => id),
        before,
      );
      assert.deepEqual(take(scheduler, 9), preview);
    }
    const last = runner('last', 1);
    assert.deepEqual(scheduler.clear().add(last, false).peek(3), [last, null, null]);
    assert.deepEqual(scheduler.peek(0), []);
  });
}

test("peek does not run a subclass's next", () => {
  class Counting extends Scheduler.Simple {
    turns = 0;
    next() {
      this.turns++;
      return super.next();
    }
  }
  const scheduler = repeating(new Counting(), 'ab');
  assert.deepEqual([scheduler.peek(3), scheduler.turns], [['a', 'b', 'a'], 0]);
});

test('bad arguments are named, and change nothing', () => {
  const hero = runner('hero', 1);
  const [queue, speed, action] = [new EventQueue(), new Scheduler.Speed(), new Scheduler.Action()];
  action.add(hero, true).next();
  for (const [call, message] of [
    [() => new EventQueue(null), /TypeError.*options.*got null/],
    [() => new Scheduler.Speed({ exact: 1 }), /TypeError.*exact.*got 1/],
    [() => queue.add('x', NaN), /RangeError: EventQueue.add: time.*got NaN/],
    [() => new Scheduler.Speed({ turnTime: 0 }), /RangeError.*turnTime.*got 0/],
    [() => action.setTimeOf(hero, NaN), /RangeError: Scheduler.setTimeOf: time.*got NaN/],
    [() => queue.add('x', '3'), /TypeError.*time.*got "3"/],
    [() => (queue._time = NaN), /RangeError.*_time.*got NaN/],
    [() => speed.add(hero, true, NaN), /RangeError: Scheduler.add: time.*got NaN/],
    [() => speed.add(null, true), /TypeError.*getSpeed.*got null/],
    [() => speed.add(runner('ghost'), true), /TypeError.*speed.*got undefined/],
    [() => action.add('x', true, NaN), /RangeError.*time.*got NaN/],
    [() => action.setDuration(NaN), /RangeError: Scheduler.setDuration: time.*got NaN/],
    [() => action.peek(-1), /RangeError.*count.*got -1/],
    [() => action.peek(Infinity), /RangeError.*count.*got Infinity/],
    [() => action.peek(), /TypeError.*count.*got undefined/],
  ]) {
    assert.throws(call, message);
  }
  assert.deepEqual([queue.get(), speed.next(), speed._repeat], [null, null, []]);
  assert.deepEqual([take(action, 2), action.getTime()], [[hero, hero], 3]);
});

test('every call on a destroyed queue says so, and destroy can be repeated', () => {
  const hero = runner('hero', 1);
  const saveOf = (kind) => new Scheduler[kind]().save(String);
  const subjects = KINDS.map((kind) => [
    repeating(new Scheduler[kind](), [hero]),
    { add: [hero, true], next: [], remove: [hero], clear: [], getTime: [], getTimeOf: [hero], peek: [0] },
    {
      setTimeOf: [hero, 1],
      save: [String],
      load: [saveOf(kind), String],
      ...(kind === 'Action' && { setDuration: [1] }),
    },
  ]);
  subjects.push([
    new EventQueue(),
    { add: [1, 1], get: [], remove: [1], clear: [], getTime: [], getEventTime: [1] },
  ]);
  for (const [subject, ...calls] of subjects) {
    subject.destroy();
    subject.destroy();
    for (const [method, args] of calls.flatMap(Object.entries)) {
      assert.throws(() => subject[method](...args), new RegExp(`^TypeError: \\w+.${method}: .* destroyed`));
    }
  }
});

test('a million actors, half of them repeating, take their turns', () => {
  const scheduler = new Scheduler.Simple();
  const count = 1_000_000;
  for (let id = 0; id < count; id++) scheduler.add(id, id % 2 === 0);
  let inOrder = 0;
  while (inOrder < count && scheduler.next() === inOrder) inOrder++;
  assert.equal(inOrder, count);
  assert.deepEqual(take(scheduler, 2), [0, 2]);
  scheduler.destroy();
});

test('the limit is refused by name, and the queue stays usable', () => {
  const queue = new EventQueue();
  for (let event = 0; event < 4_194_304; event++) queue.add(event, 0);
  assert.throws(() => queue.add('extra', -1), /^RangeError: EventQueue.add: the limit of 4194304/);
  assert.equal(queue.get(), 0);
  queue.add('extra', -1);
  assert.equal(queue.get(), 'extra');
  queue.destroy();
});
