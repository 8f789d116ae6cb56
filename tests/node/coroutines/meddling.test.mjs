// Generators and C coroutines in two managers, meddled with from every kind of callback.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import {
  Coroutine,
  CoroutinesManager,
  WaitForEvent,
  WaitForSeconds,
  WaitUntil,
  all,
  memoryInUse,
  native,
  race,
} from 'tickloom';
import { seededRandom, seeds } from '../../support/random.mjs';
import { setUp } from './game.mjs';

const SEEDS = seeds(150);
const EXPECTED = /^planned|from inside itself|destroyed|wait for itself|unreachable/;

function play(seed, setHook) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const handles = [];
  const surprises = [];
  const owner = new EventEmitter();
  let budget = 400;
  let openBlocks = 0;

  function check(error) {
    if (error instanceof AggregateError) error.errors.forEach(check);
    else if (!EXPECTED.test(error.message)) surprises.push(error);
  }
  function attempt(action) {
    try {
      action();
    } catch (error) {
      check(error);
    }
  }
  function onError(error) {
    check(error);
    meddle();
  }
  const managers = [new CoroutinesManager(), new CoroutinesManager(null, { onError })];
  const someone = () => pick(handles.slice(-8));

  function body() {
    if (below(2)) return script();
    return pick([
      native('count_down', below(3)),
      native('calls_hook'),
      native('parent'),
      native('has_trapping_child', below(2)),
    ]);
  }
  function start() {
    const handle = pick(managers).start(body(), { onMessage: meddle, owner: below(3) ? undefined : owner });
    if (!below(3)) handle.events.on(pick([Coroutine.StepEvent, Coroutine.FinishedEvent]), meddle);
    handles.push(handle);
  }
  function meddle() {
    if (budget-- < 0) return;
    const choice = below(100);
    if (choice < 35) start();
    else if (choice < 50) someone()?.stop();
    else if (choice < 56) someone()?.pause();
    else if (choice < 70) someone()?.resume();
    else if (choice < 78) pick(managers).tick(0.5);
    else if (choice < 83) owner.emit(pick(['destroy', 'knock']));
    else if (choice < 85) pick(managers).stopAll();
    else if (choice < 90) throw new Error('planned');
    else if (!below(30)) pick(managers).destroy();
  }
  function wait(depth = 0) {
    const choice = budget-- < 0 ? 0 : below(depth < 2 ? 8 : 6);
    if (choice === 0) return new WaitForSeconds(below(3) / 2);
    if (choice === 1) return new WaitUntil(() => meddle() ?? below(2));
    if (choice === 2) return below(2) ? someone() : new WaitForEvent(owner, 'knock');
    if (choice === 3) return null;
    return choice < 6 ? body() : pick([all, race])(wait(depth + 1), wait(depth + 1));
  }
  function* script() {
    openBlocks++;
    try {
      for (let steps = below(4); steps > 0; steps--) {
        meddle();
        yield wait();
      }
    } finally {
      openBlocks--;
      meddle();
    }
  }

  setHook(() => meddle() ?? 0);
  while (budget > 0) attempt(meddle);
  for (const manager of managers) attempt(() => manager.destroy());
  for (const { error } of handles) if (error) check(error);
  return { surprises, openBlocks, sizes: managers.map(({ size }) => size) };
}

test('whatever callbacks do, every clean-up runs, nothing leaks, and no error comes from within', (t) => {
  const { setHook } = setUp(t);
  const bytes = memoryInUse();
  for (const seed of SEEDS) {
    assert.deepEqual(play(seed, setHook), { surprises: [], openBlocks: 0, sizes: [0, 0] }, `seed ${seed}`);
    assert.equal(memoryInUse(), bytes, `seed ${seed}`);
  }
});
