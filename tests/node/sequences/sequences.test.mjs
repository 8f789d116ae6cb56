import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CoroutinesManager, SequenceCode, SequencePool } from 'tickloom';

/** `step(name, calls)` logs its name and ends after so many calls. `play(n)` gives what n updates logged. */
function setUp(sequence = new SequenceCode()) {
  const log = [];
  function step(name, calls = 1) {
    return () => {
      log.push(name);
      return --calls <= 0;
    };
  }
  function play(updates, dt = 0.25) {
    return Array.from({ length: updates }, () => {
      sequence.update(dt);
      return log.splice(0).join(' ');
    });
  }
  return { sequence, step, play, log };
}

function inPair(pool, add) {
  pool.startPool();
  add();
  pool.endPool();
}

function* waitFor(wait) {
  yield wait;
}

test('an update calls one step, and then the instant ones that follow it', () => {
  const { sequence, step, play, log } = setUp();
  sequence.addFunction(step('aim', 2));
  sequence.addFunction(step('shoot'), true);
  sequence.addFunctionSingle((...args) => log.push(`bang${args}`), true);
  sequence.addFunction(step('reload'));
  assert.deepEqual(play(2), ['aim', 'aim shoot bang']);
  assert.deepEqual([sequence.active(), play(1), sequence.active()], [true, ['reload'], false]);
});

test('half a second is thirty updates of a sixtieth, and no time is one update', () => {
  const { sequence, step, play, log } = setUp();
  sequence.addWait(0.5);
  sequence.addFunction(step('a'), true);
  sequence.addDoFor(() => log.push('b'), 0.05);
  sequence.addWait(0);
  sequence.addFunction(step('c'));
  assert.deepEqual(play(35, 1 / 60).slice(28), ['', 'a', 'b', 'b', '', '', 'c']);
});

test('conditions get dt, and may give any truthy value', () => {
  const { sequence, step, play, log } = setUp();
  const answers = [0, 'yes', null, {}, 1, undefined];
  const condition = (dt) => log.push(dt) && answers.shift();
  sequence.addWaitCondition(condition);
  sequence.addWait(100, condition);
  sequence.addWhile(condition, step('loop'));
  assert.deepEqual(play(7), ['0.25', '0.25', '0.25', '0.25', '0.25 loop', '0.25', '']);
});

test('a choice is tested once, as the step before it ends, and costs no update', () => {
  const { sequence, step, play, log } = setUp();
  const ask = (answer) => () => log.push('?') && answer;
  sequence.addIf(ask(false), step('never'));
  sequence.addIfelse(ask(false), step('never'), step('b'), true, false);
  sequence.addIfelse(ask(true), step('c', 2), step('never'), true, false);
  sequence.addIf(ask(true), step('d'));
  sequence.addIf(ask(false), step('never'));
  assert.deepEqual(play(3), ['? ? b ? c', 'c ?', 'd ?']);
  assert.equal(sequence.active(), false);
});

test('an interruption runs next, and its step goes on in the same update only if instant', () => {
  const { sequence, step, play } = setUp();
  sequence.addFunction(step('walk', 3));
  play(1);
  sequence.pushInstantFunction(step('sneeze', 2), true);
  assert.deepEqual(play(2), ['sneeze', 'sneeze walk']);
  sequence.pushInstantFunction(step('cough'));
  sequence.pushInstantFunction(step('blink'));
  assert.deepEqual(play(4), ['blink', 'cough', 'walk', '']);
  sequence.pushInstantFunction(step('wake'));
  sequence.addFunction(step('rise'));
  assert.deepEqual(play(2), ['wake', 'rise']);
});

test('an interrupted wait keeps its time, and a step that pushes as it ends loses nothing', () => {
  const { sequence, step, play } = setUp();
  sequence.addWait(0.5);
  sequence.addFunctionSingle(() => sequence.pushInstantFunction(step('pushed')), true);
  play(1);
  sequence.pushInstantFunction(step('sneeze', 2));
  assert.deepEqual(play(3), ['sneeze', 'sneeze', '']);
  sequence.addFunction(step('last'));
  assert.deepEqual(play(3), ['pushed', 'last', '']);
});

test('a step may flush its sequence and fill it anew', () => {
  const { sequence, step, play } = setUp();
  sequence.addFunctionSingle(() => {
    sequence.dispose();
    sequence.addFunction(step('new'));
  });
  sequence.addFunction(step('old'));
  assert.deepEqual(play(3), ['', 'new', '']);
});

test('update throws the error of a step or a condition, and drops that step alone', () => {
  const { sequence, step, play } = setUp();
  sequence.addFunction(function forgetful() {});
  sequence.addIf(() => null.x, step('never'));
  sequence.addFunctionSingle(() => sequence.update(0));
  sequence.addFunction(step('last'));
  assert.throws(() => play(1), { name: 'TypeError', message: /step forgetful must be true or false/ });
  assert.throws(() => play(1), TypeError);
  assert.throws(() => play(1), /inside itself/);
  assert.deepEqual(play(2), ['last', '']);
});

test('an endless instant loop is an error that ends the loop, and a long chain is not', () => {
  const { sequence, play } = setUp();
  const again = () => sequence.addFunctionSingle(again, true);
  again();
  assert.throws(() => play(1), /endless/);
  assert.equal(sequence.active(), false);

  const done = () => true;
  for (let i = 0; i < 1_100_000; i++) sequence.addFunction(done, true);
  play(1);
  assert.equal(sequence.active(), false);
});

test('an endless loop of several instant steps is dropped whole', () => {
  const { sequence, step, play } = setUp();
  function again() {
    sequence.addFunction(() => true, true);
    sequence.addFunctionSingle(again, true);
  }
  sequence.addFunctionSingle(again);
  assert.throws(() => play(1), /endless/);
  sequence.addFunction(step('after'));
  assert.deepEqual(play(1), ['after']);
});

test('a subclass may name its methods as it likes', () => {
  class Dialogue extends SequenceCode {
    append(step) {
      this.addFunction(step);
    }
    advance() {
      this.update(0);
    }
    clear() {
      this.flush();
    }
  }
  const { sequence, step, log } = setUp(new Dialogue());
  sequence.append(step('hello'));
  sequence.append(step('never'));
  sequence.advance();
  sequence.clear();
  assert.deepEqual([log, sequence.active()], [['hello'], false]);
});

test("a step that throws in the middle of a pair does not swallow the pool's other steps", () => {
  const { sequence: pool, step, play } = setUp(new SequencePool());
  inPair(pool, () => pool.addFunctionSingle(() => inPair(pool, () => pool.addWait(-1))));
  inPair(pool, () => pool.addFunctionSingle(() => pool.addFunction(step('own'))));
  assert.throws(() => play(1), RangeError);
  inPair(pool, () => pool.addFunction(step('later')));
  assert.deepEqual(play(1), ['own later']);
});

test('addIfelse names the flag that is wrong', () => {
  const { sequence, step } = setUp();
  assert.throws(() => sequence.addIfelse(Boolean, step('a'), step('b'), true, 1), /instantB .* got 1/);
});

test("a pool's step adds to its own sequence, or starts another for the next update", () => {
  const { sequence: pool, step, play } = setUp(new SequencePool());
  inPair(pool, () =>
    pool.addFunctionSingle(() => {
      inPair(pool, () => pool.addFunction(step('new')));
      pool.addFunction(step('own'));
    }),
  );
  inPair(pool, () => pool.addFunction(step('other', 3)));
  assert.deepEqual(play(2), ['other', 'own other new']);
  assert.deepEqual([pool.active(), play(1), pool.active()], [true, ['other'], false]);
});

test('a pool throws once all its sequences have had their turn, and a step may flush it', () => {
  const { sequence: pool, step, play, log } = setUp(new SequencePool());
  for (let i = 0; i < 2; i++) inPair(pool, () => pool.addFunction(() => 'done'));
  inPair(pool, () => {
    pool.addFunction(step('a'));
    pool.addFunctionSingle(() => pool.flush());
  });
  inPair(pool, () => pool.addFunction(step('b', 9)));
  assert.throws(() => play(1), AggregateError);
  assert.deepEqual([log.splice(0), play(1), pool.active()], [['a', 'b'], [''], false]);
});

test('a coroutine waits until a sequence or a pool is finished or flushed', () => {
  const coroutines = new CoroutinesManager();
  const [ended, flushed, idle, pool] = [...[1, 2, 3].map(() => new SequenceCode()), new SequencePool()];
  ended.addWait(0);
  flushed.addWait(9);
  inPair(pool, () => pool.addWait(0));
  const waiters = [ended, flushed, idle, pool].map((wait) => coroutines.start(waitFor(wait)));
  const finished = () => (coroutines.tick(0), waiters.map((waiter) => waiter.finished));
  assert.deepEqual(finished(), [false, false, true, false]);
  ended.update(0);
  ended.addWait(9);
  flushed.flush();
  pool.update(0);
  assert.deepEqual(finished(), [true, true, true, true]);
});

test('bad arguments are named, and queue nothing', () => {
  const { sequence, step } = setUp();
  const pool = new SequencePool();
  const fn = step('a');
  const cases = [
    [() => sequence.addFunction(), TypeError, /addFunction: step .* got undefined/],
    [() => sequence.addFunction(fn, 1), TypeError, /instant .* got 1/],
    [() => sequence.addFunctionSingle(null), TypeError, /fn .* got null/],
    [() => sequence.addWait(-1), RangeError, /seconds .* got -1/],
    [() => sequence.addWait(1, true), TypeError, /breakIf/],
    [() => sequence.addDoFor(fn, Infinity), RangeError, /seconds .* got Infinity/],
    [() => sequence.addDoFor(1, fn), TypeError, /fn .* got 1/],
    [() => sequence.addWaitCondition(true), TypeError, /condition/],
    [() => sequence.addWhile(fn), TypeError, /fn/],
    [() => sequence.addIf(true, fn), TypeError, /condition/],
    [() => sequence.addIfelse(fn, fn), TypeError, /addIfelse: b /],
    [() => sequence.pushInstantFunction('a'), TypeError, /step/],
    [() => sequence.update(NaN), RangeError, /dt .* got NaN/],
    [() => pool.update(), TypeError, /dt .* got undefined/],
    [() => pool.addWait(1), Error, /addWait: call startPool\(\) first/],
    [() => pool.endPool(), Error, /call startPool\(\) first/],
    [() => inPair(pool, () => pool.startPool()), Error, /call endPool\(\) first/],
  ];
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
  assert.deepEqual([sequence.active(), pool.active()], [false, false]);
});
