// What a rewind does to the handles of C coroutines: ends those that it drops, and brings back those that had ended.
import type { Held } from '../runtime/arguments.js';
import { currentOf } from '../runtime/rewinder.js';
import { finish, halt } from './ending.js';
import { dropEvents } from './event-waits.js';
import { bindLifetime, isDestroyed } from './lifetime.js';
import type { StartOptions } from './options.js';
import { type LiveRoutine, Routine } from './routine.js';
import { rootOf } from './agenda.js';
import { leaveWait } from './waking.js';

/** A routine with what its end lets go of. Every mark that has the routine shares this. */
export interface Life {
  readonly routine: LiveRoutine;
  readonly lifetime: StartOptions | undefined;
  readonly loans: Held[] | undefined;
  /** For `Outcomes`. */
  firstLedger: number;
}

/** Whether it is a C coroutine that the game started, and not a generator. */
export function isRewound(routine: Routine | undefined): routine is LiveRoutine {
  return routine !== undefined && routine.isNative && !routine.parent;
}

export function nameOf(routine: Routine): string {
  const root = rootOf(routine);
  return routine.name || root.name || `coroutine ${String(root.handle?.id)}`;
}

/** Throws unless it can live again. */
export function verifyRevival({ routine, lifetime, loans }: Life, call: string, remade: Set<object>): void {
  const owner = currentOf(lifetime?.owner);
  let lack;
  if (owner && isDestroyed(owner) && !remade.has(owner)) lack = 'its owner';
  else if (loans?.some(({ lender }) => lender?.holders === 0))
    lack = 'a world or NativeArray that it was given';
  if (lack)
    throw new Error(`${call}: ${nameOf(routine)} cannot live again, since ${lack} has been destroyed`);
}

/** Call it before any routine is dropped, which may be the last to hold the same. */
export function retakeLoans({ loans }: Life): void {
  for (const { lender } of loans ?? []) if (lender) lender.holders++;
}

export function revive({ routine, lifetime, loans }: Life): void {
  routine.hasEnded = routine.isStopping = routine.isFailed = routine.isReady = routine.isSelfPaused = false;
  routine.value = routine.done = routine.joiners = undefined;
  routine.hearerCount = 0;
  routine.endNotice = -1;
  routine.loans = loans;
  routine.home.routines[routine.slot] = routine;
  if (lifetime) bindLifetime(routine, { ...lifetime, owner: currentOf(lifetime.owner) });
  routine.onRevive?.();
}

/** Ends it as if it had never started, so none of its deferred calls runs. Those who wait for it see a stop. */
export function drop(routine: LiveRoutine): void {
  routine.isStopping = true;
  finish(routine, undefined, false, false);
}

/** Takes a routine out of its `tl_await`. What it waited for is stopped from the agenda, with no word to the routine. */
export function forgetAwait(routine: Routine): void {
  const { children } = routine;
  if (children?.size) {
    const stranger = Object.assign(new Routine(), { handle: rootOf(routine).handle });
    stranger.isStopping = stranger.hasEnded = true;
    for (const child of children) child.parent = stranger;
    halt(children);
  }
  leaveWait(routine);
  dropEvents(routine, undefined);
  routine.isReady = routine.isFailed = routine.isStopping = false;
  routine.awaited = routine.children = routine.interval = routine.value = routine.errorSource = undefined;
  routine.yielded = null;
}
