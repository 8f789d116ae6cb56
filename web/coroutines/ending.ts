// Stops routines, and passes each one's outcome on to those who wait for it.
import { releaseLoans } from '../runtime/arguments.js';
import { agenda, emit, report } from './agenda.js';
import { dropEvents } from './event-waits.js';
import { FINISHED_EVENT, type LiveRoutine, type Routine, byStart } from './routine.js';
import { endWait, leaveWait, resumeInUpdate } from './waking.js';
import type { ErrorSource } from './watch.js';

function reportUnheard(routine: Routine, source: ErrorSource): void {
  try {
    if (source.onUnheard) source.onUnheard();
    else report(routine, source.value);
  } catch (error) {
    report(routine, error);
  }
}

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
    const source = routine.errorSource;
    routine.isReady = routine.isFailed = false;
    routine.value = routine.errorSource = undefined;
    leaveWait(routine);
    // An error on its way in would otherwise never be heard of.
    if (source && --source.hearerCount === 0) routine.whenEnded(() => reportUnheard(routine, source));
    if (routine.children?.size) for (const child of routine.children) pending.push(child);
    else agenda.push(routine);
  }
}

/** Ends a routine's wait with the outcome of the one that it waited for. */
function passOutcome(source: Routine, waiter: Routine): void {
  endWait(waiter, source.value, source.isFailed, source);
}

/** Returns whether the parent was still waiting for this outcome. */
function tellParent(parent: Routine, child: Routine): boolean {
  const { arm, value, isFailed } = child;
  const { progress } = parent;
  if (parent.isStopping || parent.isReady) return false;
  if (!progress || isFailed) {
    passOutcome(child, parent);
  } else if (progress.group.isRace) {
    endWait(parent, { index: arm, value }, false);
  } else {
    progress.results[arm] = value;
    if (++progress.ended === progress.results.length) endWait(parent, progress.results, false);
  }
  return true;
}

function tellJoiners(routine: Routine, joiners: Set<Routine>): void {
  for (const joiner of [...joiners].sort(byStart).reverse() as LiveRoutine[]) {
    passOutcome(routine, joiner);
    if (joiner.home.isResting || joiner.home.isHostResting?.()) resumeInUpdate(joiner);
    else agenda.push(joiner);
  }
}

/** Ends a routine whose code and children have ended. One that was stopped has no result, but may have an error. */
export function finish(routine: LiveRoutine, value: unknown, isFailed: boolean, freesSlot = true): void {
  const { home, parent, joiners, onEnd } = routine;
  const hasReturned = (routine.hasReturned = !isFailed && !routine.isStopping);
  routine.value = isFailed || hasReturned ? value : undefined;
  routine.isFailed = isFailed;
  if (routine.generator) routine.finalSteps = routine.steps;
  routine.leaveShortPath();
  routine.hasEnded = routine.isStopping = true;
  routine.generator = routine.onEnd = routine.lifetime = routine.awaited = undefined;
  routine.yielded = null;
  if (routine.mailbox) dropEvents(routine, undefined);

  home.routines[routine.slot] = undefined;
  if (freesSlot) home.schedule.remove(routine.slot);
  if (routine.isSelfPaused) home.pausedCount--;
  if (routine.isStandIn) home.standInCount--;
  releaseLoans(routine.loans);
  routine.loans = undefined;

  if (parent) {
    parent.children?.delete(routine);
    agenda.push(parent);
    const wasWanted = tellParent(parent, routine);
    if (wasWanted && parent.isReady && parent.children?.size) halt(parent.children);
  }
  if (joiners) tellJoiners(routine, joiners);
  const isHeard = routine.hearerCount > 0;

  if (onEnd) for (const callback of onEnd) callback(routine);
  if (hasReturned && routine.events) emit(routine, FINISHED_EVENT, routine.handle);
  if (isFailed && !isHeard) report(routine, value);
  home.noteEnded();
}
