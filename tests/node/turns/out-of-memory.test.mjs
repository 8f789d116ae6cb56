import assert from 'node:assert/strict';
import { test } from 'node:test';
// The module's own malloc fills its address space without touching the pages.
import { Engine, Scheduler } from '../../../dist/esm/rot/index.js';
import { exportsOf } from '../../../dist/esm/runtime/module.js';

function withoutMemory(body) {
  const { malloc, free } = exportsOf();
  const ballast = [];
  for (let bytes = 1 << 30; bytes > 0; bytes >>= 1) {
    for (let block; (block = malloc(bytes));) ballast.push(block);
  }
  try {
    body();
  } finally {
    ballast.forEach((block) => free(block));
  }
}

test('running out of memory is an error that loses no actor', () => {
  const actors = Array.from({ length: 64 }, (_, id) => id);
  const scheduler = new Scheduler.Simple();
  for (const actor of actors) scheduler.add(actor, true);
  const save = scheduler.save(Number);
  const empty = new Scheduler.Simple();
  withoutMemory(() => {
    assert.throws(() => new Scheduler.Speed(), /^RangeError: .*out of memory/);
    assert.throws(() => scheduler.add('extra', true), /^RangeError: Scheduler.add: out of memory/);
    assert.throws(() => empty.load(save, Number), /^RangeError: Scheduler.load: out of memory/);
    assert.deepEqual(scheduler.peek(128), [...actors, ...actors]);
  });
  assert.equal(scheduler.add('extra', true).getTimeOf('extra'), 0);
  assert.equal(empty.next(), null);
});

test('an animation that finds no memory is refused, and those before it play', () => {
  const engine = new Engine(new Scheduler.Simple(), { clock: 'manual' });
  let [queued, played] = [0, 0];
  function* blink() {
    yield;
    played++;
  }
  const queueOne = () => engine.animate(blink()) && queued++;
  withoutMemory(() => assert.throws(queueOne, /^RangeError: .*out of memory/));
  queueOne();
  withoutMemory(() => {
    assert.throws(() => Array.from({ length: 1000 }, queueOne), /^RangeError: Engine.animate: out of memory/);
    engine.fastForward();
  });
  assert.deepEqual([played, engine.animating], [queued, false]);
});
