import type { LiveRoutine, Routine } from '../coroutines/routine.js';
import { Delay } from '../coroutines/yielders.js';

function slotNeedsOnlyTime({ home: { schedule }, slot, polled, watch }: LiveRoutine): boolean {
  let wait = schedule.describe(slot);
  while (wait?.joined) wait = schedule.describe(wait.joined);
  if (wait?.clock === undefined || wait.isPaused || wait.isPolling || watch) return false;
  return !polled || polled instanceof Delay || wait.remaining > 0;
}

/** False if a coroutine and all its children are paused, or wait for a promise, an event, a signal or a predicate. */
export function needsOnlyTime(root: Routine): boolean {
  if (root.isPlain && !root.wasPaused) return true;
  const family = [root];
  for (const routine of family) {
    if (routine.children?.size) for (const child of routine.children) family.push(child);
    else if (slotNeedsOnlyTime(routine as LiveRoutine)) return true;
  }
  return false;
}
