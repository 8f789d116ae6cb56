import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
export const gc = runInNewContext('gc');

/** Collects garbage and lets finalizers run, until `isDone()` or for a few seconds. */
export async function collectUntil(isDone) {
  for (let tries = 0; tries < 200; tries++) {
    await sleep(10);
    gc();
    await sleep(10);
    if (isDone()) return;
  }
}
