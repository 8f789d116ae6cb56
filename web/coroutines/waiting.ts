// Begins and ends the wait that a yielded value asks for.
import { describe, isObject, requireNonNegative } from '../runtime/checks.js';
import { NativeCall } from '../runtime/native.js';
import { FRAME_CLOCK } from '../bindings/schedule.js';
import { agenda, report } from './agenda.js';
import { type RunningGenerator, isGenerator } from './generators.js';
import { WaitGroup } from './groups.js';
import { CoroutineExecutionAt, requirePhase } from './phases.js';
import { type GroupProgress, type Handle, type Home, type LiveRoutine, ROUTINE, Routine } from './routine.js';
import {
  type ErrorSource,
  WATCH,
  type Watch,
  type Watchable,
  isPromiseLike,
  watchablePromise,
} from './watch.js';
import { CLOCK, Yielder } from './yielders.js';

/** Ends an endless recursion well before memory would. */
const DEEPEST_CHILD = 100_000;

/** Gives a routine its body and a slot, or throws and leaves no trace. It has not run yet. */
export function admit(home: Home, routine: Routine, body: RunningGenerator | NativeCall, call: string): void {
  const isNative = body instanceof NativeCall;
  const slot = home.schedule.add(routine.parent?.slot ?? 0, !isNative, call);
  if (isNative) {
    try {
      routine.loans = home.schedule.attach(slot, body, call);
    } catch (error) {
      home.schedule.remove(slot);
      throw error;
    }
    routine.name ||= body.name;
    if (routine.events) home.schedule.observe(slot);
  } else {
    routine.generator = body;
  }
  routine.enter(home, slot);
}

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
  for (const arm of group.arms.slice(started)) if (arm instanceof Promise) arm.catch(() => undefined);
}

function cancelWatch(routine: Routine, watch: Watch): void {
  try {
    watch.cancel?.();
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

function* standIn(wait: unknown): RunningGenerator {
  return yield wait;
}

function startChild(parent: LiveRoutine, wait: unknown, arm: number): void {
  if (parent.depth === DEEPEST_CHILD) {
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
  routine.home.schedule.wait(routine.slot, clock, delay);
  routine.polled = yielder;
}

function beginWatch(routine: LiveRoutine, subject: Watchable): void {
  const placeholder: Watch = {};
  let watch = (routine.watch = placeholder);
  const settle = (value: unknown, isFailed: boolean, source?: ErrorSource): void => {
    if (routine.watch !== watch) return;
    endWait(routine, value, isFailed, source);
    resumeInUpdate(routine);
  };
  const begun = subject[WATCH](
    (value) => settle(value, false),
    (error, source) => settle(error, true, source),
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
    routine.home.director?.noteJoin(target);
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
  if (wait === undefined || wait === null) {
    schedule.wait(routine.slot, FRAME_CLOCK, 1);
    if (!routine.events) routine.home.plain[routine.slot] = routine.generator;
    return;
  }
  if (wait instanceof Yielder && !(WATCH in wait)) {
    beginYielder(routine, wait);
    return;
  }

  schedule.unschedule(routine.slot);
  if (!isObject(wait)) refuseWait(wait);
  if (WATCH in wait) beginWatch(routine, wait as Watchable);
  else if (ROUTINE in wait) beginJoin(routine, (wait as Handle)[ROUTINE]);
  else if (wait instanceof WaitGroup) beginGroup(routine, wait);
  else if (wait instanceof NativeCall || isGenerator(wait)) startChild(routine, wait, 0);
  else if (isPromiseLike(wait)) beginWatch(routine, watchablePromise(wait));
  else refuseWait(wait);
}

function refuseWait(wait: unknown): never {
  const hint = typeof wait === 'number' ? ' For a delay, yield new WaitForSeconds(seconds).' : '';
  throw new TypeError(`yield: cannot wait for ${describe(wait)}.${hint}`);
}
