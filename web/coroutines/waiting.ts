// Begins the wait that a yielded value asks for.
import { describe, isObject, isPromiseLike, requireNonNegative, requirePositive } from '../runtime/checks.js';
import { NativeCall } from '../runtime/native.js';
import { FRAME_CLOCK } from '../bindings/schedule.js';
import { actFor, agenda, report } from './agenda.js';
import { beginEvent, dropEvents } from './event-waits.js';
import { type RunningGenerator, isGenerator } from './generators.js';
import { WaitGroup } from './groups.js';
import { requirePhase } from './phases.js';
import { beginPromise } from './promise-waits.js';
import {
  type GroupProgress,
  type Handle,
  type Home,
  type LiveRoutine,
  ROUTINE,
  Routine,
  principalOf,
} from './routine.js';
import { WaitForEvent } from './wait-for-event.js';
import { cancelWatch, endWait, resumeInUpdate } from './waking.js';
import { type ErrorSource, WATCH, type Watch, type Watchable } from './watch.js';
import { CLOCK, WaitForInterval, Yielder } from './yielders.js';

/** Ends an endless recursion well before memory would. */
const DEEPEST_CHILD = 100_000;

/** Gives a routine its body and a slot, or throws and leaves no trace. It has not run yet. */
export function admit(home: Home, routine: Routine, body: RunningGenerator | NativeCall, call: string): void {
  const isNative = body instanceof NativeCall;
  const slot = home.schedule.add(routine.parent?.slot ?? 0, !isNative, call);
  if (isNative) {
    try {
      routine.loans = home.schedule.attach(slot, body, call, !routine.parent);
    } catch (error) {
      home.schedule.remove(slot);
      throw error;
    }
    routine.isNative = true;
    routine.name ||= body.name;
    if (routine.events) home.schedule.observe(slot);
  } else {
    routine.generator = body;
  }
  routine.enter(home, slot);
}

function* standIn(wait: unknown): RunningGenerator {
  return yield wait;
}

function startChild(parent: LiveRoutine, wait: unknown, arm: number): void {
  if (parent.depth >= DEEPEST_CHILD) {
    throw new RangeError(`yield: children are nested more than ${DEEPEST_CHILD} deep`);
  }
  const child = new Routine();
  const isBody = isGenerator(wait) || wait instanceof NativeCall;
  child.parent = parent;
  child.depth = parent.depth + 1;
  child.arm = arm;
  child.isReady = true;
  child.isStandIn = !isBody;
  admit(parent.home, child, isBody ? wait : standIn(wait), 'yield');
  if (!isBody) parent.home.standInCount++;
  (parent.children ??= new Set()).add(child);
  agenda.push(child);
}

/** The parent comes back for the arm after this one, once this one has reached its first wait. */
export function startNextArm(parent: LiveRoutine, progress: GroupProgress): void {
  const arm = progress.started++;
  agenda.push(parent);
  startChild(parent, progress.group.arms[arm], arm);
}

function beginYielder(routine: LiveRoutine, yielder: Yielder): void {
  // A subclass may have getters of its own.
  const { delay, executeAt, [CLOCK]: clock } = yielder;
  requireNonNegative('yield', 'delay', delay);
  requirePhase('yield', executeAt);
  if (yielder instanceof WaitForInterval) {
    requirePositive('yield', 'delay', delay);
    const interval = (routine.interval ??= { period: 0, rest: principalOf(routine).interval?.rest ?? 0 });
    interval.period = delay;
    routine.home.schedule.waitInterval(routine.slot, clock, interval);
  } else {
    routine.home.schedule.wait(routine.slot, clock, delay);
  }
  routine.polled = yielder;
}

/** What a wait that a tick has just ended gives. */
function resultOfYielder(routine: LiveRoutine): number | undefined {
  const { home, slot, polled, interval } = routine;
  if (!interval || !(polled instanceof WaitForInterval)) return undefined;
  const periods = home.schedule.countPeriods(slot, interval);
  principalOf(routine).interval = interval;
  return periods;
}

/** For a routine that is due: asks its yielder or its watch, if it has one. */
export function isWaitOver(routine: Routine): boolean {
  const { polled, watch } = routine;
  if (routine.isReady) return true;
  try {
    watch?.poll?.();
    if (watch || polled?.keepWaiting) return routine.isReady;
    if (!routine.isStopping) endWait(routine, resultOfYielder(routine as LiveRoutine), false);
  } catch (error) {
    if (routine.isStopping) report(routine, error);
    else endWait(routine, error, true);
  }
  return true;
}

function beginWatch(routine: LiveRoutine, subject: Watchable): void {
  const placeholder: Watch = {};
  let watch = (routine.watch = placeholder);
  const settle = (value: unknown, isFailed: boolean, source?: ErrorSource): void => {
    if (routine.watch !== watch) return;
    endWait(routine, value, isFailed, source);
    resumeInUpdate(routine);
  };
  const begun = actFor(routine, () =>
    subject[WATCH](
      (value) => settle(value, false),
      (error, source) => settle(error, true, source),
    ),
  );
  if (routine.watch !== placeholder) {
    cancelWatch(routine, begun);
    return;
  }
  watch = routine.watch = begun;
  if (begun.poll) resumeInUpdate(routine);
}

function beginJoin(routine: LiveRoutine, target: Routine): void {
  for (let kin: Routine | undefined = routine; kin; kin = kin.parent) {
    if (kin === target) throw new RangeError('yield: a coroutine cannot wait for itself');
  }
  if (target.hasEnded) {
    endWait(routine, target.value, target.isFailed);
    agenda.push(routine);
  } else {
    routine.joined = target;
    (target.joiners ??= new Set()).add(routine);
    routine.home.director?.noteJoin(routine, target);
  }
}

function beginGroup(routine: LiveRoutine, group: WaitGroup): void {
  if (group.arms.length === 0) endWait(routine, [], false);
  else routine.progress = { group, results: group.arms.map(() => undefined), started: 0, ended: 0 };
  agenda.push(routine);
}

/** Throws what should be thrown into the coroutine instead. */
export function beginWait(routine: LiveRoutine, wait: unknown): void {
  const { schedule } = routine.home;
  if (routine.mailbox) dropEvents(routine, wait);
  if (wait === undefined || wait === null) {
    schedule.wait(routine.slot, FRAME_CLOCK, 1);
    if (!routine.events) routine.home.plain[routine.slot] = routine.generator;
    return;
  }
  if (wait instanceof Yielder && !(WATCH in wait || wait instanceof WaitForEvent)) {
    beginYielder(routine, wait);
    return;
  }

  schedule.unschedule(routine.slot);
  if (!isObject(wait)) refuseWait(routine, wait);
  if (wait instanceof WaitForEvent) beginEvent(routine, wait);
  else if (WATCH in wait) beginWatch(routine, wait as Watchable);
  else if (ROUTINE in wait) beginJoin(routine, (wait as Handle)[ROUTINE]);
  else if (wait instanceof WaitGroup) beginGroup(routine, wait);
  else if (wait instanceof NativeCall || isGenerator(wait)) startChild(routine, wait, 0);
  else if (isPromiseLike(wait)) beginPromise(routine, wait);
  else refuseWait(routine, wait);
}

function refuseWait({ awaited }: Routine, wait: unknown): never {
  if (awaited) {
    throw new TypeError(
      `tl_await: cannot wait for ${describe(wait)}, which ${awaited.name} gave. Use tl_call for a result that comes at once.`,
    );
  }
  const hint = typeof wait === 'number' ? ' For a delay, yield new WaitForSeconds(seconds).' : '';
  throw new TypeError(`yield: cannot wait for ${describe(wait)}.${hint}`);
}
