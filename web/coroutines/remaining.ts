// How long a coroutine's timed wait has yet to run.
import { FRAME_CLOCK } from '../bindings/schedule.js';
import type { LiveRoutine, Routine } from './routine.js';
import { WaitForInterval, WaitForSeconds, WaitForSecondsRealtime } from './yielders.js';

function ofOwnWait({ home: { schedule }, slot, polled }: LiveRoutine): number | undefined {
  let wait = schedule.describe(slot);
  while (wait?.joined) wait = schedule.describe(wait.joined);
  if (wait?.clock === undefined || wait.clock === FRAME_CLOCK) return undefined;
  const isTimed =
    wait.remaining > 0 ||
    [WaitForSeconds, WaitForSecondsRealtime, WaitForInterval].some((Timed) => polled instanceof Timed);
  return isTimed ? Math.max(wait.remaining, 0) : undefined;
}

/** A parent has its child's time, a race its first timed arm's, and an `all` its last's. */
export function remainingOf(root: Routine): number | undefined {
  if (!root.home || root.isStopping) return undefined;
  const family = [root];
  for (const { children } of family) if (children) for (const child of children) family.push(child);

  const times = new Map<Routine | undefined, number>();
  for (const routine of family.reverse()) {
    const time = routine.children?.size ? times.get(routine) : ofOwnWait(routine as LiveRoutine);
    if (time === undefined) continue;
    const { parent } = routine;
    const choose = parent?.progress?.group.isRace ? Math.min : Math.max;
    times.set(parent, choose(time, times.get(parent) ?? time));
  }
  return times.get(root.parent);
}
