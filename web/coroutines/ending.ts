// Stops routines, and passes each one's outcome on to those who wait for it.
import { releaseLoans } from '../runtime/arguments.js';
import { agenda, emit, report } from './agenda.js';
import { FINISHED_EVENT, type LiveRoutine, type Routine, byStart } from './routine.js';
import { endWait, leaveWait, resumeInUpdate } from './waiting.js';

/**
 * Marks these routines and their descendants as stopping, so that none runs again, and puts the leaves on the
 * agenda, first one on top. Each parent follows when its last child has ended.
 */
export function halt(roots: Iterable<Routine>): void {
  const pending = [...roots];
  for (const root of pending) if (!root.isStopping) root.home?.schedule.halt(root.slot);
  for (let routine; (routine = pending.pop());) {
    if (routine.isStopping) continue;
    routine.isStopping = true;
    // An error on its way in would otherwise never be heard of.
    const isErrorPending = routine.isReady && routine.isFailed;
    const error = routine.value;
    routine.isReady = routine.isFailed = false;
    routine.value = undefined;
    leaveWait(routine);
    if (isErrorPending && routine.carriesError) routine.whenEnded(report.bind(undefined, routine, error));
    if (routine.children?.size) for (const child of routine.children) pending.push(child);
    else agenda.push(routine);
  }
}

/** Returns whether the parent was still waiting for this outcome. */
function tellParent(parent: Routine, { arm, value, isFailed }: Routine): boolean {
  const { progress } = parent;
  if (parent.isStopping || parent.isReady) return false;
  if (!progress || isFailed) {
    endWait(parent, value, isFailed);
  } else if (progress.group.isRace) {
    endWait(parent, { index: arm, value }, false);
  } else {
    progress.results[arm] = value;
    if (++progress.ended === progress.results.length) endWait(parent, progress.results, false);
  }
  parent.carriesError = isFailed;
  return true;
}

function tellJoiners(routine: Routine, joiners: Set<Routine>): void {
  for (const joiner of [...joiners].sort(byStart).reverse() as LiveRoutine[]) {
    endWait(joiner, routine.value, routine.isFailed);
    joiner.carriesError = routine.isFailed;
    if (joiner.home.isResting) resumeInUpdate(joiner);
    else agenda.push(joiner);
  }
}

/** Ends a routine whose code and children have ended. One that was stopped has no result, but may have an error. */
export function finish(routine: LiveRoutine, value: unknown, isFailed: boolean): void {
  const { home, parent, joiners, onEnd } = routine;
  const hasReturned = !isFailed && !routine.isStopping;
  routine.value = isFailed || hasReturned ? value : undefined;
  routine.isFailed = isFailed;
  routine.hasEnded = routine.isStopping = true;
  routine.generator = routine.onEnd = routine.owner = undefined;
  routine.yielded = null;
  routine.isPlain = false;

  home.routines[routine.slot] = undefined;
  home.schedule.remove(routine.slot);
  if (routine.wasPaused) home.pausedCount--;
  if (routine.isStandIn) home.standInCount--;
  releaseLoans(routine.loans);
  routine.loans = undefined;

  let isHeard = Boolean(joiners?.size);
  if (parent) {
    parent.children?.delete(routine);
    agenda.push(parent);
    const wasWanted = tellParent(parent, routine);
    if (wasWanted && parent.isReady && parent.children?.size) halt(parent.children);
    isHeard ||= wasWanted;
  }
  if (joiners) tellJoiners(routine, joiners);

  if (onEnd) for (const callback of onEnd) callback();
  if (hasReturned && routine.events) emit(routine, FINISHED_EVENT, routine.handle);
  if (isFailed && !isHeard) report(routine, value);
  home.noteEnded();
}
