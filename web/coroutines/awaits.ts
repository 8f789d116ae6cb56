// Waits on behalf of a runner's C coroutines, for `tl_await`. One that has a handle waits through its own routine. A
// child that C started has none, so its first await gives it a mirror: a routine in the same slot, which C ends.
import type { Awaiter } from '../runtime/calls.js';
import { Refs } from '../runtime/refs.js';
import { agenda } from './agenda.js';
import { halt } from './ending.js';
import { dropEvents } from './event-waits.js';
import { attemptWait, drain } from './flow.js';
import { type RaceResult, WaitGroup } from './groups.js';
import { type Home, type LiveRoutine, Routine } from './routine.js';
import { beginWait } from './waiting.js';

/** How many levels of children a mirror counts as. Stopping one goes through C and back, which takes call stack. */
const DEPTH_OF_A_MIRROR = 400;

export class Awaits implements Awaiter {
  readonly refs = new Refs();
  /** While a timeline's `check` runs, gathers the names that are awaited. */
  names: Set<string> | undefined = undefined;
  private readonly home: Home;

  constructor(home: Home) {
    this.home = home;
  }

  await(slot: number, handle: number, hasWaitedBetween: boolean, name: string, wait: unknown): void {
    const routine = (this.home.routines[slot] ?? this.mirror(slot, handle)) as LiveRoutine;
    if (this.home.schedule.isStopping(slot)) return;
    this.home.hasAwaited = true;
    routine.awaited = { name };
    this.names?.add(name);
    if (hasWaitedBetween && routine.mailbox) dropEvents(routine, undefined);
    const height = agenda.length;
    // C runs a first step that a pause put off without telling its routine.
    routine.isReady = false;
    routine.yielded = wait ?? null;
    attemptWait(routine, beginWait, wait);
    drain(height);
  }

  takeResult(slot: number, isForNumber: boolean): unknown {
    const routine = this.home.routines[slot] as Routine;
    const { value, isFailed, yielded } = routine;
    routine.value = routine.errorSource = routine.awaited = undefined;
    routine.isFailed = false;
    routine.yielded = null;
    if (isFailed) throw value;
    return isForNumber && yielded instanceof WaitGroup && yielded.isRace
      ? (value as RaceResult).index
      : value;
  }

  abandon(slot: number): boolean {
    const routine = this.home.routines[slot];
    if (!routine) return true;
    const height = agenda.length;
    halt([routine]);
    drain(height);
    if (routine.children?.size) return false;
    if (routine.isMirror) this.dissolve(routine);
    return true;
  }

  /** Its parent does not list it as a child, since a parent that has children does not run. */
  private mirror(slot: number, handle: number): Routine {
    const mirror = new Routine();
    const parent = (mirror.parent = this.home.routines[handle] as Routine);
    mirror.depth = parent.depth + DEPTH_OF_A_MIRROR;
    mirror.isMirror = true;
    mirror.enter(this.home, slot);
    return mirror;
  }

  dissolve(mirror: Routine): void {
    mirror.hasEnded = true;
    this.home.routines[mirror.slot] = undefined;
    dropEvents(mirror, undefined);
    for (const callback of mirror.onEnd ?? []) callback(mirror);
  }
}
