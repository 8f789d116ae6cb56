// What a playing animation waits for, as far as fast-forwarding cares.
import type { LiveRoutine, Routine } from '../coroutines/routine.js';
import { isPromiseLike } from '../coroutines/watch.js';
import { Delay } from '../coroutines/yielders.js';

/** Frames alone will end the wait. */
export const FOR_TIME = 1;
export const FOR_PROMISE = 2;
/** A wait for something outside has ended, and the next frame resumes it. */
export const WOKEN = 4;

function ownWait({ home: { schedule }, slot, polled, watch, yielded, isReady }: LiveRoutine): number {
  let wait = schedule.describe(slot);
  while (wait?.joined) wait = schedule.describe(wait.joined);
  if (!wait || wait.isPaused) return 0;
  if (watch) return isPromiseLike(yielded as object) ? FOR_PROMISE : 0;
  if (wait.clock === undefined || wait.isPolling) return 0;
  if (isReady) return FOR_TIME | WOKEN;
  return !polled || polled instanceof Delay || wait.remaining > 0 ? FOR_TIME : 0;
}

/** The flags of a coroutine and its children. A pause, an event, a signal and a predicate have none. */
export function waitsOf(root: Routine): number {
  if (root.isPlain && !root.wasPaused) return FOR_TIME;
  let waits = 0;
  const family = [root];
  for (const routine of family) {
    if (routine.children?.size) for (const child of routine.children) family.push(child);
    else waits |= ownWait(routine as LiveRoutine);
  }
  return waits;
}
