import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Coroutine, CoroutinesManager, NativeArray, WaitForSeconds, memoryInUse, race } from 'tickloom';
import { FRAME, waitFor } from './support.mjs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const hour = new WaitForSeconds(3600);

test('after a million starts and stops, memory is back where it was', () => {
  const manager = new CoroutinesManager();
  manager.start(waitFor(hour));
  const before = memoryInUse();
  for (let i = 0; i < 1_000_000; i++) {
    const coroutine = manager.start(waitFor(i % 2 ? hour : null, null));
    if (i % 1000 === 0) manager.tick(FRAME);
    coroutine.stop();
  }
  assert.equal(memoryInUse(), before);
  manager.destroy();
  assert.equal(memoryInUse(), 0);
});

test('a million can live at once, and an emptied manager gives their memory back', () => {
  const manager = new CoroutinesManager();
  const before = memoryInUse();
  for (let i = 0; i < 1_000_000; i++) manager.start(waitFor(i % 2 ? hour : null));
  assert.equal(manager.size, 1_000_000);
  manager.tick(FRAME);
  assert.equal(manager.size, 500_000);
  manager.stopAll();
  assert.equal(memoryInUse(), before);
  manager.destroy();
});

test('what is dropped without destroy is freed', async () => {
  (() => {
    new CoroutinesManager().start(waitFor(hour));
    new Coroutine().start(waitFor(hour));
    new NativeArray(Float64Array, 100).view.fill(1);
  })();
  assert.ok(memoryInUse() > 0);
  for (let tries = 0; tries < 100 && memoryInUse() > 0; tries++) {
    collect();
    await sleep(5);
  }
  assert.equal(memoryInUse(), 0);
});

test('an array lives as long as its view', async () => {
  const { view } = new NativeArray(Uint8Array, 100);
  collect();
  await sleep(20);
  assert.ok(memoryInUse() >= view.length);
});

test('a promise keeps nothing of the races that it loses, begun or not', () => {
  const manager = new CoroutinesManager();
  const gameOver = new Promise(() => {});
  function* patrol() {
    for (;;) {
      yield race(gameOver, null);
      yield race(waitFor(), gameOver);
    }
  }
  manager.start(patrol());
  const heapAfter = (ticks) => {
    for (let i = 0; i < ticks; i++) manager.tick(FRAME);
    collect();
    return process.memoryUsage().heapUsed;
  };
  const before = heapAfter(10_000);
  assert.ok(heapAfter(100_000) - before < 500_000);
  manager.destroy();
});

test('a runaway loop of starts gets a RangeError under a heap of 1 GB', () => {
  const script = fileURLToPath(new URL('./runaway.mjs', import.meta.url));
  const output = execFileSync(process.execPath, ['--max-old-space-size=1024', script], { encoding: 'utf8' });
  assert.match(output, /^RangeError: CoroutinesManager.start: the limit is 1048576 coroutines/);
});
