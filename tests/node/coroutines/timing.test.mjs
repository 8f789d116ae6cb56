// WaitForInterval and `remaining`, in generators and in C.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  Coroutine,
  WaitForFrames,
  WaitForInterval,
  WaitForSeconds,
  WaitUntil,
  all,
  native,
  race,
} from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import { setUp } from './game.mjs';
import { waitFor } from './support.mjs';

const never = new WaitUntil(() => false);

test('at every tick, the periods counted are the whole periods in the time that has passed', (t) => {
  for (const seed of seeds(200)) {
    const { scaled, pick, chance } = seededDice(seed);
    const { manager } = setUp(t);
    const period = scaled(0.001, 0.5);
    const counts = [0, 0, 0];
    function* gun(index, wait, read) {
      for (;;) {
        const periods = read(yield wait());
        assert.ok(periods >= 1);
        counts[index] += periods;
      }
    }
    const handles = [
      manager.start(gun(0, () => new WaitForInterval(period), Number)),
      manager.start(
        gun(
          1,
          () => race(never, new WaitForInterval(period)),
          ({ value }) => value,
        ),
      ),
      manager.start(native('count_periods', period), { onMessage: (_, periods) => (counts[2] += periods) }),
    ];
    for (let tick = 0, time = 0; tick < 100; tick++) {
      const [delta, isPaused] = [scaled(0.001, 0.3), chance(0.1)];
      manager.timeScale = pick([0, 0.5, 1, 1, 3]);
      for (const handle of handles) handle[isPaused ? 'pause' : 'resume']();
      manager.tick(delta);
      if (!isPaused) time += delta * manager.timeScale;
      assert.deepEqual(counts, Array(3).fill(Math.floor(time / period)), `seed ${seed}, tick ${tick}`);
    }
  }
});

test('the rest outlasts other waits, and serves an interval of another length', (t) => {
  const { manager } = setUp(t);
  const coroutine = manager.start(waitFor(new WaitForInterval(1), null, new WaitForInterval(0.25)));
  for (const delta of [1.75, 100, 0.25]) manager.tick(delta);
  assert.equal(coroutine.result, 4);
});

test('an interval of no length is refused', (t) => {
  const { manager, errors } = setUp(t);
  assert.throws(
    () => new WaitForInterval(0),
    /RangeError: WaitForInterval: seconds must be .* above 0, got 0/,
  );
  manager.start(native('count_periods', 0));
  assert.match(errors[0].message, /tl_wait_interval: seconds must be/);
});

test('remaining gives the seconds left of a timed wait, through children and groups', (t) => {
  const { manager } = setUp(t);
  const seconds = (count) => new WaitForSeconds(count);
  const cases = [
    [seconds(2), 1.5],
    [new WaitForInterval(2), 1.5],
    [waitFor(waitFor(seconds(3))), 2.5],
    [native('count_down', 3), 0.5],
    [race(never, seconds(4), seconds(2)), 1.5],
    [all(seconds(4), seconds(2)), 3.5],
    [new WaitForFrames(9), undefined],
    [never, undefined],
    [seconds(0.1), undefined],
  ];
  const handles = cases.map(([wait]) => manager.start(waitFor(wait)));
  const delayed = manager.start(waitFor(null), 2);
  manager.tick(0.5);
  assert.deepEqual(
    handles.map(({ remaining }) => remaining),
    cases.map(([, expected]) => expected),
  );
  delayed.pause();
  manager.tick(0.5);
  assert.deepEqual([delayed.remaining, new Coroutine().remaining], [1.5, undefined]);
});
