// Ends a routine's wait, whatever it was for.
import { report } from './agenda.js';
import { CoroutineExecutionAt } from './phases.js';
import type { GroupProgress, LiveRoutine, Routine } from './routine.js';
import { DROP, type ErrorSource, type Watch, type Watchable } from './watch.js';

const handledPromises = /* @__PURE__ */ new WeakSet();

/** Lets go of whatever the routine was waiting for, its children apart. */
export function leaveWait(routine: Routine): void {
  const { watch, progress } = routine;
  routine.joined?.joiners?.delete(routine);
  routine.polled = routine.watch = routine.joined = routine.progress = undefined;
  routine.leaveShortPath();
  if (progress) dropArms(progress);
  if (watch) cancelWatch(routine, watch);
}

/** A promise that lost a race before its arm began is still handled, as the others are. */
function dropArms({ group, started }: GroupProgress): void {
  for (const arm of group.arms.slice(started)) {
    (arm as Partial<Watchable> | null | undefined)?.[DROP]?.();
    if (!(arm instanceof Promise) || DROP in arm || handledPromises.has(arm)) continue;
    handledPromises.add(arm);
    arm.catch(() => undefined);
  }
}

export function cancelWatch(routine: Routine, watch: Watch): void {
  try {
    watch.cancel?.(routine);
  } catch (error) {
    report(routine, error);
  }
}

/** Ends a routine's wait with a value, or an error to throw in. The caller sees to it that it is advanced. */
export function endWait(routine: Routine, value: unknown, isFailed: boolean, source?: ErrorSource): void {
  leaveWait(routine);
  routine.isReady = true;
  routine.value = value;
  routine.isFailed = isFailed;
  if (!isFailed || !source) return;
  routine.errorSource = source;
  source.hearerCount++;
}

/** Leaves a routine that is ready for the next Update to resume. */
export function resumeInUpdate(routine: LiveRoutine): void {
  routine.home.syncFrame();
  routine.home.schedule.wait(routine.slot, CoroutineExecutionAt.Update, 0);
  routine.home.director?.noteWake();
}
