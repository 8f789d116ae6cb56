import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Coroutine, CoroutinesManager, NativeArray, WaitForSeconds, memoryInUse } from 'tickloom';
import { FRAME, waitFor } from './support.mjs';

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
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  (() => {
    new CoroutinesManager().start(waitFor(hour));
    new Coroutine().start(waitFor(hour));
    new NativeArray(Float64Array, 100);
  })();
  assert.ok(memoryInUse() > 0);
  for (let tries = 0; tries < 100 && memoryInUse() > 0; tries++) {
    collect();
    await sleep(5);
  }
  assert.equal(memoryInUse(), 0);
});
