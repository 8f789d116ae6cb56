// Moves routines along: resumes generators, and works through what follows from that.
import { throwAll } from '../runtime/errors.js';
import { actFor, agenda, emit, unhandled } from './agenda.js';
import { finish, halt } from './ending.js';
import { takeEvent } from './event-waits.js';
import { type RunningGenerator, closeGenerator } from './generators.js';
import { type LiveRoutine, type Routine, STEP_EVENT } from './routine.js';
import { beginWait, startNextArm } from './waiting.js';
import { endWait, resumeInUpdate } from './waking.js';

/** Takes over from a generator that has just yielded or returned. */
export function afterStep(routine: LiveRoutine, value: unknown, isDone: boolean | undefined): void {
  if (isDone) {
    routine.isExecuting = false;
    finish(routine, value, false);
    return;
  }
  routine.leaveShortPath();
  routine.yielded = value ?? null;
  const step = routine.home.steps[routine.slot]++;
  if (routine.events && !routine.isStopping) emit(routine, STEP_EVENT, routine.handle, routine.yielded, step);
  routine.isExecuting = false;
  if (routine.isStopping) agenda.push(routine);
  else attemptWait(routine, beginWait, value);
}

export function afterThrow(routine: LiveRoutine, error: unknown): void {
  routine.isExecuting = false;
  finish(routine, error, true);
}

/** A wait that cannot begin ends at once, with its error. */
export function attemptWait<Wait>(
  routine: LiveRoutine,
  begin: (routine: LiveRoutine, wait: Wait) => void,
  wait: Wait,
): void {
  try {
    begin(routine, wait);
  } catch (error) {
    if (routine.isStopping) return;
    endWait(routine, error, true);
    agenda.push(routine);
    if (routine.children) halt(routine.children);
  }
}

function resume(routine: LiveRoutine, generator: RunningGenerator): void {
  const { value, isFailed } = routine;
  routine.value = routine.errorSource = undefined;
  routine.isFailed = false;
  routine.isExecuting = true;
  let step: IteratorResult<unknown>;
  try {
    step = isFailed ? generator.throw(value) : generator.next(value);
  } catch (error) {
    afterThrow(routine, error);
    return;
  }
  afterStep(routine, step.value, step.done);
}

function close(routine: LiveRoutine, generator: RunningGenerator): void {
  routine.isExecuting = true;
  try {
    closeGenerator(generator);
  } catch (error) {
    afterThrow(routine, error);
    return;
  }
  afterStep(routine, undefined, true);
}

function advanceNative(routine: LiveRoutine): void {
  const { inbox, schedule } = routine.home;
  const first = inbox.collect();
  // It may have ended in C already, with the notice still waiting behind that of a running listener.
  if (routine.endNotice >= 0) inbox.deliverOne(routine.endNotice);
  else if (routine.isStopping) schedule.stopNative(routine.slot);
  else schedule.resumeNative(routine.slot);
  inbox.deliver(first);
}

/** Does whatever the routine is able to do next, which may be nothing. */
function advance(routine: LiveRoutine): void {
  const { home, generator, progress, slot } = routine;
  if (routine.hasEnded || routine.isOnStack) return;
  if (progress) {
    if (progress.started < progress.results.length) attemptWait(routine, startNextArm, progress);
    return;
  }
  if (routine.children?.size || !(routine.isStopping || routine.isReady)) return;

  if (routine.isStopping) {
    if (generator) close(routine, generator);
    else advanceNative(routine);
  } else if (home.hasAwaited && home.schedule.isStopping(slot)) {
    halt([routine]);
  } else if (home.pausedCount > 0 && home.schedule.isPaused(slot)) {
    resumeInUpdate(routine);
  } else {
    routine.isReady = false;
    home.resumeCount++;
    home.syncFrame();
    if (routine.mailbox) takeEvent(routine, routine.mailbox);
    if (generator) resume(routine, generator);
    else advanceNative(routine);
  }
}

/** Works the agenda down to the height that it had when the caller began. */
export function drain(height: number): void {
  while (agenda.length > height) actFor(agenda.pop() as LiveRoutine, advance);
}

/** Ends a public call, which noted the lengths of `agenda` and `unhandled` when it began. */
export function conclude(height: number, errorCount: number, call: string): void {
  drain(height);
  if (unhandled.length > errorCount) throwAll(unhandled.splice(errorCount), call);
}

/** Stops routines that may have ended already, and runs their clean-up. */
export function stop(routines: Iterable<Routine>, call: string): void {
  const height = agenda.length;
  const errorCount = unhandled.length;
  halt(routines);
  conclude(height, errorCount, call);
}
