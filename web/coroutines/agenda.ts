// What remains to be done before the running call returns. One agenda serves all managers, since a coroutine may
// wait for one of another manager. It is empty between calls.
import type { Routine } from './routine.js';

/** A stack of the routines that may have something to do. It stands in for recursion, so depth costs nothing. */
export const agenda: Routine[] = [];

/** Errors that nobody has handled, for the running call to throw. */
export const unhandled: unknown[] = [];

/** The one among its ancestors, or itself, that has the handle. */
export function rootOf(routine: Routine): Routine {
  while (routine.parent) routine = routine.parent;
  return routine;
}

/** Runs the game's code on a routine's behalf, so that its director knows who is calling. */
export function actFor<Subject extends Routine, Result>(
  routine: Subject,
  action: (routine: Subject) => Result,
): Result {
  const focus = routine.home?.director?.focus;
  if (!focus) return action(routine);
  const outer = focus.routine;
  focus.routine = routine;
  try {
    return action(routine);
  } finally {
    focus.routine = outer;
  }
}

/** Hands an error to the `onError` of the routine's manager, or else keeps it for the running call to throw. */
export function report(routine: Routine, error: unknown): void {
  const onError = routine.home?.onError;
  const root = rootOf(routine);
  if (!onError || !root.handle) {
    unhandled.push(error);
    return;
  }
  try {
    onError(error, root.handle);
  } catch (handlerError) {
    unhandled.push(handlerError);
  }
}

/** A listener's error is reported, and does not end the coroutine. */
export function emit(
  routine: Routine,
  event: string,
  first: unknown,
  second?: unknown,
  third?: unknown,
): void {
  try {
    if (third !== undefined) routine.events?.emit(event, first, second, third);
    else if (second !== undefined) routine.events?.emit(event, first, second);
    else routine.events?.emit(event, first);
  } catch (error) {
    report(routine, error);
  }
}
