// What directed coroutines wait for, as far as skipping their frames cares.
import { isPromiseLike } from '../runtime/checks.js';
import type { Coroutine } from './coroutine.js';
import { type Home, type LiveRoutine, ROUTINE, type Routine } from './routine.js';
import { Delay } from './yielders.js';

/** Frames alone will end the wait. */
export const FOR_TIME = 1;
export const FOR_PROMISE = 2;
/** A wait for something outside has ended, and the next frame resumes it. */
export const WOKEN = 4;

/** What some coroutines and their descendants wait for. */
export interface Waits {
  flags: number;
  /** Stands for the waits that have no flag, such as events and predicates: 0 if none, and changes as they do. */
  outside: number;
  /** How many coroutines there are. */
  count: number;
}

/** The slots that do a coroutine's waiting: its own, or those of the C children that it joins or races. */
function waitingSlots({ home: { schedule }, slot, generator }: LiveRoutine): number[] {
  const slots = [slot];
  if (generator) return slots;
  const leaves: number[] = [];
  for (const each of slots) {
    const joined = schedule.joinedBy(each);
    if (joined.length === 0) leaves.push(each);
    for (const child of joined) slots.push(child);
  }
  return leaves;
}

function waitOfSlot({ schedule, routines }: Home, slot: number): number {
  const wait = schedule.describe(slot);
  const { polled, watch, yielded, isReady } = routines[slot] ?? {};
  if (!wait || wait.isPaused) return 0;
  if (isReady || watch?.isDue?.()) return wait.clock === undefined ? 0 : FOR_TIME | WOKEN;
  if (watch) return isPromiseLike(yielded) ? FOR_PROMISE : 0;
  if (wait.clock === undefined || wait.isPolling) return 0;
  return !polled || polled instanceof Delay || wait.remaining > 0 ? FOR_TIME : 0;
}

function ownWait(routine: LiveRoutine): number {
  return waitingSlots(routine).reduce((flags, slot) => flags | waitOfSlot(routine.home, slot), 0);
}

/** These coroutines, and all their descendants. A C child counts once it has a routine, through `tl_await`. */
function familyOf(roots: Iterable<Routine>): Routine[] {
  const family = [...roots] as LiveRoutine[];
  for (const routine of family) {
    if (routine.children) for (const child of routine.children) family.push(child as LiveRoutine);
    if (routine.generator || !routine.home.hasAwaited) continue;
    for (const slot of waitingSlots(routine)) {
      const mirror = routine.home.routines[slot];
      if (mirror && mirror !== routine) family.push(mirror as LiveRoutine);
    }
  }
  return family;
}

export function describeWaits(coroutines: Iterable<{ readonly handle: Coroutine }>): Waits {
  const family = familyOf(Array.from(coroutines, ({ handle }) => handle[ROUTINE]));
  const waits = { flags: 0, outside: 0, count: family.length };
  for (const routine of family as LiveRoutine[]) {
    const { home, joined } = routine;
    if (routine.children?.size || joined?.home === home) continue;
    const flags = home.plain[routine.slot] && !home.pausedCount ? FOR_TIME : ownWait(routine);
    waits.flags |= flags;
    if (!flags) waits.outside += routine.serial + routine.steps;
  }
  return waits;
}

/** The promises that a coroutine and its descendants wait for. */
export function promisesAwaitedBy(handle: Coroutine): unknown[] {
  const family = familyOf([handle[ROUTINE]]) as LiveRoutine[];
  return family.filter((routine) => ownWait(routine) & FOR_PROMISE).map(({ yielded }) => yielded);
}
