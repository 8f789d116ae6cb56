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

/** These coroutines, and all their descendants. */
export function familyOf(roots: Iterable<Routine>): Routine[] {
  const family = [...roots];
  for (const { children } of family) if (children) for (const child of children) family.push(child);
  return family;
}

export interface Waits {
  flags: number;
  /** Stands for the waits that have no flag, such as events and predicates: 0 if none, and changes as they do. */
  outside: number;
}

export function waitsOf(family: Routine[]): Waits {
  const waits = { flags: 0, outside: 0 };
  for (const routine of family as LiveRoutine[]) {
    const { home, joined } = routine;
    if (routine.children?.size || joined?.home === home) continue;
    const flags = home.plain[routine.slot] && !home.pausedCount ? FOR_TIME : ownWait(routine);
    waits.flags |= flags;
    if (!flags) waits.outside += routine.serial + routine.steps;
  }
  return waits;
}
