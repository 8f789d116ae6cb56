// WaitForEvent loses nothing.
import assert from 'node:assert/strict';
import { EventEmitter as NodeEmitter } from 'node:events';
import { test } from 'node:test';
import { EventEmitter } from 'eventemitter3';
import { CoroutinesManager, WaitForEvent, WaitForFrames, WaitForSeconds, all, race } from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import { FRAME, everyTick, tickTimes, waitFor } from './support.mjs';

class Target extends EventTarget {
  emit(name, value) {
    this.dispatchEvent(Object.assign(new Event(name), { value }));
  }
}

/** Each gives what to yield, and picks the emissions out of what that gives. */
const LOOPS = [
  (wait) => [wait('a'), (value) => [value]],
  (wait, { integer }) => [
    race(new WaitForFrames(integer(1, 3)), wait('a')),
    ({ index, value }) => (index ? [value] : []),
  ],
  (wait, { integer }) => [
    all(wait('a'), new WaitForFrames(integer(1, 2)), wait('a')),
    ([, , value]) => [value],
  ],
  (wait) => [race(all(wait('a')), new WaitForSeconds(0.04)), ({ index, value }) => (index ? [] : value)],
  (wait) => [race(wait('b'), wait('a')), ({ value }) => [value], 'b'],
];

test('every emission reaches every loop once and in order, and no listener is left', () => {
  for (const seed of seeds(400)) {
    const dice = seededDice(seed);
    const { pick, chance, integer } = dice;
    const emitter = new (pick([EventEmitter, NodeEmitter, Target]))();
    const game = { loop: { frame: 0 } };
    const manager = new CoroutinesManager(chance() ? game : undefined);
    const loops = [];
    let count = 0;
    let isEmitting = true;
    function emit() {
      for (let i = isEmitting ? integer(-2, 3) : 0; i > 0; i--) {
        const name = pick(['a', 'b']);
        count++;
        for (const loop of loops) if (name === 'a' || name === loop.alsoHears) loop.sent.push(count);
        emitter.emit(name, count);
      }
    }
    function* listen(loop, shape) {
      for (;;) {
        const [wait, emissionsOf, alsoHears] = shape((name) => new WaitForEvent(emitter, name), dice);
        loop.alsoHears = alsoHears;
        loop.heard.push(...emissionsOf(yield wait).map((value) => value.value ?? value));
      }
    }
    for (let frame = 0; frame < 400; frame++, game.loop.frame++) {
      isEmitting = frame < 30;
      if (isEmitting && chance(0.2)) {
        const loop = { sent: [], heard: [] };
        loop.handle = manager.start(listen(loop, pick(LOOPS)));
        loops.push(loop);
      }
      if (isEmitting && chance(0.05)) manager.start(everyTick(emit));
      for (const { handle } of loops) handle[isEmitting && chance(0.1) ? 'pause' : 'resume']();
      emit();
      manager.tick(FRAME);
    }
    for (const { heard, sent } of loops) assert.deepEqual(heard, sent, `seed ${seed}`);
    manager.destroy();
    assert.equal(emitter.eventNames?.().length ?? 0, 0);
  }
});

function setUp(t) {
  const manager = new CoroutinesManager();
  t.after(() => manager.destroy());
  const door = new EventEmitter();
  return { manager, door, knock: new WaitForEvent(door, 'knock') };
}

test('kept emissions come at once, and any other wait drops them', (t) => {
  const { manager, door, knock } = setUp(t);
  const [eager, distracted] = [waitFor(knock, knock, knock), waitFor(knock, null, knock)].map((body) =>
    manager.start(body),
  );
  for (const visitor of [1, 2, 3]) door.emit('knock', visitor);
  manager.tick(FRAME);
  assert.deepEqual([eager.result, door.listenerCount('knock')], [3, 0]);
  tickTimes(manager, 3);
  door.emit('knock', 4);
  manager.tick(FRAME);
  assert.equal(distracted.result, 4);
});

test('a loop does not hear what it emits itself', (t) => {
  const { manager, door, knock } = setUp(t);
  let relays = 0;
  function* relay() {
    for (; ; relays++) door.emit('knock', yield knock);
  }
  manager.start(relay());
  door.emit('knock');
  tickTimes(manager, 5);
  assert.equal(relays, 1);
});

test('a wait that begins during an emission does not hear that one, though others do', (t) => {
  const { manager, door, knock } = setUp(t);
  let late;
  door.once('knock', () => (late = manager.start(waitFor(knock))));
  const early = manager.start(waitFor(knock));
  door.emit('knock', 1);
  door.emit('knock', 2);
  manager.tick(FRAME);
  assert.deepEqual([early.result, late.result], [1, 2]);
});

test('a loop hears every emission of the event that ticks its manager', (t) => {
  const { manager, door, knock } = setUp(t);
  door.on('knock', () => manager.tick(FRAME));
  const coroutine = manager.start(waitFor(knock, knock, knock));
  for (const visitor of [1, 2, 3, 4]) door.emit('knock', visitor);
  assert.equal(coroutine.result, 3);
});

test('a wait works after the game has removed all listeners, and 10,000 waits share one', (t) => {
  const { manager, door, knock } = setUp(t);
  manager.start(waitFor(knock));
  door.removeAllListeners();
  const waiters = Array.from({ length: 10_000 }, () => manager.start(waitFor(knock)));
  assert.equal(door.listenerCount('knock'), 1);
  door.emit('knock', 1);
  manager.tick(FRAME);
  assert.ok(waiters.every(({ result }) => result === 1));
});
