import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CoroutinesManager,
  NativeArray,
  SequenceCode,
  SequencePool,
  Timeline,
  native,
  nativeGlobal,
} from 'tickloom';
import { Scheduler } from 'tickloom/rot';
import { FRAME, everyTick } from '../coroutines/support.mjs';
import { imports } from './support.mjs';

const PLANTED_FRAME = 3;

/** `step` gets a number that is 1, except in the second run of the planted frame. */
function checkWithFault(parts, step) {
  let runs = 0;
  const timeline = new Timeline([{ save: () => 'sound', load() {} }, ...parts]);
  return timeline.check((frame) => step(frame === PLANTED_FRAME && runs++ > 0 ? 2 : 1), 9);
}

function assertNames(report, part, field) {
  assert.deepEqual([report.ok, report.frame, report.part, report.field], [false, PLANTED_FRAME, part, field]);
  assert.ok(report.message.includes(`${part} differs in ${field}`), report.message);
}

function managerOf(t) {
  const manager = new CoroutinesManager();
  t.after(() => manager.destroy());
  return manager;
}

for (const [name, field] of [
  ['keeps_local', 'locals'],
  ['keeps_on_stack', 'stack'],
  ['keeps_allocated', 'tl_alloc'],
  ['keeps_waiting', 'wait'],
]) {
  test(`check names a desync in a C coroutine's ${field}`, (t) => {
    const manager = managerOf(t);
    imports.wait = () => 1;
    manager.start(native('sleeper', 9));
    manager.start(native(name));
    const report = checkWithFault([manager], (number) => {
      imports.wait = () => number;
      manager.tick(FRAME);
    });
    assertNames(report, 'parts[1] (CoroutinesManager)', `coroutines[1].${name}.${field}`);
  });
}

test('check names a desync in a C global, and the effect of one that is not registered', (t) => {
  const manager = managerOf(t);
  imports.wait = () => 1;
  manager.start(native('keeps_global'));
  const report = checkWithFault([nativeGlobal('wave'), manager], (number) => {
    imports.wait = () => number;
    manager.tick(FRAME);
  });
  assertNames(report, 'parts[1] (C global wave)', '[0]');

  manager.stopAll();
  manager.start(native('forgets_a_global'));
  const { frame, field } = new Timeline([manager]).check(() => manager.tick(FRAME), 9);
  assert.deepEqual([frame, field], [0, 'coroutines[0].forgets_a_global.locals']);
});

test('check names a desync in a sequence, a pool, a scheduler, an array and the state of the game', (t) => {
  const sequence = new SequenceCode();
  sequence.addWait(99);
  assertNames(
    checkWithFault([sequence], (dt) => sequence.update(dt)),
    'parts[1] (sequence)',
    'steps[0].left',
  );

  const pool = new SequencePool();
  pool.startPool();
  pool.addWait(99);
  pool.endPool();
  assertNames(
    checkWithFault([pool], (dt) => pool.update(dt)),
    'parts[1] (sequence)',
    'sequences[0].steps[0].left',
  );

  const scheduler = new Scheduler.Action().add({}, true);
  const takeTurn = (time) => scheduler.setDuration(time).next();
  assertNames(checkWithFault([scheduler], takeTurn), 'parts[1] (scheduler)', 'time');

  const array = new NativeArray(Float32Array, 3);
  t.after(() => array.destroy());
  assertNames(
    checkWithFault([array], (number) => (array.view[2] += number)),
    'parts[1] (NativeArray)',
    '[2]',
  );

  let hero = { bag: [{ coins: 0 }], shake: 0 };
  const own = {
    name: 'hero',
    save: () => structuredClone(hero),
    load: (saved) => (hero = structuredClone(saved)),
  };
  const report = checkWithFault([own], (number) => (hero.bag[0].coins += number));
  assertNames(report, 'parts[1] (hero)', 'bag[0].coins');
  assert.match(report.message, /4, then 5/);
  assert.equal(
    checkWithFault([{ ...own, hash: ({ bag }) => bag }], (number) => (hero.shake += number)).ok,
    true,
  );
});

test('check lists the generators that ran, and passes a game that replays', (t) => {
  const manager = managerOf(t);
  const counter = manager.start(native('sleeper', 0.1));
  manager.start(
    everyTick(() => {}),
    { name: 'twinkle' },
  );
  manager.start(
    everyTick(() => {}),
    { name: 'idle', paused: true },
  );
  function step(frame) {
    if (frame === 2) manager.start((function* () {})(), { name: 'brief' });
    manager.tick(FRAME);
  }
  const { message, ...report } = new Timeline([manager]).check(step, 9);
  assert.deepEqual(report, { ok: true, generators: ['twinkle', 'brief'], awaits: [], usesMalloc: false });
  assert.match(message, /All 9 frames replay alike. These generators ran, and do not rewind: twinkle, brief/);
  assert.equal(counter.result, 1);
});

test('check passes C that frees what the library gave it, and its own, within a frame', (t) => {
  const manager = managerOf(t);
  const timeline = new Timeline([manager]);
  const freeing = manager.start(native('frees_what_it_is_given'));
  const { ok, usesMalloc } = timeline.check(() => manager.tick(FRAME), 5);
  assert.deepEqual([ok, usesMalloc, freeing.running], [true, false, true]);
});

test('check names an await that ends, and malloc', (t) => {
  const manager = managerOf(t);
  const timeline = new Timeline([manager]);
  imports.wait = () => null;
  manager.start(native('asker'));
  const awaiting = timeline.check(() => manager.tick(FRAME), 9);
  assert.deepEqual([awaiting.frame, awaiting.awaits], [2, ['wait']]);
  assert.match(awaiting.message, /asker was in tl_await\("wait"\)/);

  manager.start(native('mallocs'));
  const allocating = timeline.check(() => manager.tick(FRAME), 9);
  assert.deepEqual([allocating.frame, allocating.field, allocating.usesMalloc], [1, 'malloc', true]);
  manager.tick(FRAME);
  assert.equal(timeline.check(() => manager.tick(FRAME), 1).usesMalloc, false);
});
