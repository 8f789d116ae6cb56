// How long a coroutine's timed wait has yet to run.
import { FRAME_CLOCK } from '../bindings/schedule.js';
import { type Home, type Routine, awaitedSlots } from './routine.js';
import { WaitForInterval, WaitForSeconds, WaitForSecondsRealtime } from './yielders.js';

function ofOwnWait({ schedule, routines }: Home, slot: number): number | undefined {
  const wait = schedule.describe(slot);
  if (wait?.clock === undefined || wait.clock === FRAME_CLOCK) return undefined;
  const polled = routines[slot]?.polled;
  const isTimed =
    wait.remaining > 0 ||
    [WaitForSeconds, WaitForSecondsRealtime, WaitForInterval].some((Timed) => polled instanceof Timed);
  return isTimed ? Math.max(wait.remaining, 0) : undefined;
}

/** A parent has its child's time, a race its first timed arm's, and an `all` its last's. */
export function remainingOf({ home, slot: root, isStopping }: Routine): number | undefined {
  if (!home || isStopping) return undefined;
  const family = new Map([[root, awaitedSlots(home, root)]]);
  for (const children of family.values())
    for (const child of children) family.set(child, awaitedSlots(home, child));

  const times = new Map<number, number | undefined>();
  for (const [slot, children] of [...family].reverse()) {
    const choose = home.routines[slot]?.progress?.group.isRace === false ? Math.max : Math.min;
    let time = children.length === 0 ? ofOwnWait(home, slot) : undefined;
    for (const child of children) {
      const own = times.get(child);
      if (own !== undefined) time = choose(own, time ?? own);
    }
    times.set(slot, time);
  }
  return times.get(root);
}
