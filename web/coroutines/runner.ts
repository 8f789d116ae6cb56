// Starts and ticks the routines of one manager, or of one coroutine that stands alone.
import { NativeCall } from '../runtime/native.js';
import { TL_DEEPEST_NESTED_START } from '../bindings/generated.js';
import { Schedule, dueCount, dueSlot } from '../bindings/schedule.js';
import { actFor, agenda, unhandled } from './agenda.js';
import { Awaits } from './awaits.js';
import { halt } from './ending.js';
import { afterStep, afterThrow, conclude, drain, stop } from './flow.js';
import type { Frames } from './frames.js';
import type { RunningGenerator } from './generators.js';
import { Inbox } from './inbox.js';
import { belongsToScene, bindLifetime, isDestroyed } from './lifetime.js';
import type { StartOptions } from './options.js';
import { CoroutineExecutionAt } from './phases.js';
import { type Home, type LiveRoutine, type Routine, byStart } from './routine.js';
import { admit, isWaitOver } from './waiting.js';

export interface RunnerOptions {
  /** Where there is a game. */
  frames?: Frames;
  onError?: Home['onError'];
  isSolitary?: boolean;
}

/** An empty runner keeps a list of routines up to this long. */
const SHORT_LIST = 64;

let nestedStarts = 0;

export class Runner implements Home {
  readonly schedule: Schedule;
  readonly awaits: Awaits = new Awaits(this);
  readonly routines: (Routine | undefined)[] = [undefined];
  readonly plain: Home['plain'] = [undefined];
  readonly steps = [0];
  readonly inbox: Inbox = new Inbox(this);
  readonly isSolitary: boolean;
  readonly onError: Home['onError'];
  director: Home['director'] = undefined;
  plainSlot = 0;
  resumeCount = 0;
  isResting = false;
  isHostResting: Home['isHostResting'] = undefined;
  hasAwaited = false;
  started: Home['started'] = undefined;
  pausedCount = 0;
  standInCount = 0;
  /** While set, a start gives a handle that has been stopped already. */
  isClosed = false;
  isTicking = false;
  /** It is in the part of a tick that runs C coroutines. */
  isTickingNatives = false;
  /** A timeline has it as a part. */
  isTracked = false;
  /** What the scene that ticks it remembers of time, as plain data, for a timeline to save. */
  hostClock: object = {};

  private readonly frames: Frames | undefined;
  private lastFrame: number | undefined;
  /** Started since the last tick with an owner that may have been in the middle of its `destroy`, which shows nothing. */
  private readonly newlyOwned = new Set<Routine>();
  private isDisposable = false;

  constructor(call: string, { frames, onError, isSolitary = false }: RunnerOptions) {
    this.schedule = new Schedule(call, isSolitary, this.awaits);
    this.frames = frames;
    this.onError = onError;
    this.isSolitary = isSolitary;
  }

  /** Vue and its like put no proxy around an object with a tag, and this one is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'Runner';
  }

  get frameNumber(): number {
    return this.frames?.number ?? 0;
  }

  syncFrame(): void {
    const frame = this.frames?.mark;
    if (frame === this.lastFrame) return;
    this.lastFrame = frame;
    this.schedule.beginFrame();
  }

  /** The arguments have been checked. */
  start(routine: Routine, body: RunningGenerator | NativeCall, options: StartOptions, call: string): void {
    if (nestedStarts === TL_DEEPEST_NESTED_START) {
      throw new RangeError(
        `${call}: more than ${TL_DEEPEST_NESTED_START} starts are nested. Yield a child instead.`,
      );
    }
    const { delay = 0, paused = false, owner, stackSize } = options;
    const height = agenda.length;
    const errorCount = unhandled.length;
    this.syncFrame();
    routine.name = options.name ?? '';
    admit(
      this,
      routine,
      body instanceof NativeCall && stackSize !== undefined ? body.withStackSize(stackSize) : body,
      call,
    );
    let isWanted = !this.isClosed;
    try {
      if (paused) setPaused(routine, true);
      if (!this.director) this.makeReady(routine, delay);
      isWanted &&= bindLifetime(routine, options);
      if (isWanted && owner && belongsToScene(owner)) this.checkOwnerLater(routine);
    } catch (error) {
      unhandled.push(error);
    }
    if (!isWanted || unhandled.length > errorCount) halt([routine]);
    else agenda.push(routine);
    nestedStarts++;
    try {
      conclude(height, errorCount, call);
    } finally {
      nestedStarts--;
    }
  }

  private checkOwnerLater(routine: Routine): void {
    this.newlyOwned.add(routine);
    routine.whenEnded(this.forgetOwned);
  }

  private readonly forgetOwned = (routine: Routine): void => void this.newlyOwned.delete(routine);

  private haltOrphans(): void {
    halt([...this.newlyOwned].filter(({ owner }) => owner && isDestroyed(owner)));
    this.newlyOwned.clear();
  }

  /** Lets a routine take its first step: from the agenda, or in an Update if it is delayed or paused. */
  makeReady(routine: Routine, delay: number): void {
    if (routine.isSelfPaused || delay > 0)
      this.schedule.wait(routine.slot, CoroutineExecutionAt.Update, delay);
    else routine.isReady = true;
  }

  /** The arguments have been checked. */
  tick(delta: number, phase: CoroutineExecutionAt, timeScale: number, call: string): void {
    if (this.isTicking) throw new Error(`${call}: cannot be called from inside itself`);
    const { schedule } = this;
    const height = agenda.length;
    const errorCount = unhandled.length;
    this.syncFrame();
    this.isTicking = this.isTickingNatives = true;
    try {
      schedule.beginTick(phase, delta, timeScale);
      if (this.newlyOwned.size > 0) this.haltOrphans();
      for (let hasMore = true; hasMore;) {
        const first = this.inbox.collect();
        hasMore = schedule.runNatives();
        this.inbox.deliver(first);
        drain(height);
      }
      this.isTickingNatives = false;
      this.runGenerators(schedule.dueList, schedule.firstDueGenerator, height);
    } finally {
      this.isTicking = this.isTickingNatives = false;
      schedule.endTick();
      this.noteEnded();
    }
    conclude(height, errorCount, call);
  }

  /** The hot loop. A generator that goes from one bare yield to the next needs nothing from C. */
  private runGenerators(list: number, first: number, height: number): void {
    const { routines, plain, steps } = this;
    for (let index = first, count = dueCount(list); index < count; index++) {
      const slot = dueSlot(list, index);
      const generator = plain[slot];
      if (generator === undefined) {
        const routine = routines[slot];
        if (routine && actFor(routine, isWaitOver)) agenda.push(routine);
        drain(height);
        continue;
      }
      let value: unknown, done: boolean | undefined;
      let hasThrown = false;
      this.plainSlot = slot;
      try {
        ({ value, done } = generator.next());
      } catch (error) {
        value = error;
        hasThrown = true;
      }
      this.plainSlot = 0;
      if ((value === undefined || value === null) && done === false && plain[slot] !== undefined) {
        steps[slot]++;
        continue;
      }
      const routine = routines[slot] as LiveRoutine;
      routine.isExecuting = true;
      if (hasThrown) afterThrow(routine, value);
      else afterStep(routine, value, done);
      drain(height);
    }
  }

  stopAll(call: string): void {
    const roots = this.routines.filter(
      (routine): routine is Routine => routine !== undefined && !routine.parent,
    );
    stop(roots.sort(byStart), call);
  }

  /** Frees the wasm memory as soon as no routine and no tick needs it. */
  disposeWhenEmpty(): void {
    this.isDisposable = true;
    this.noteEnded();
  }

  noteEnded(): void {
    if (this.isTicking || this.schedule.size > 0) return;
    if (this.routines.length > SHORT_LIST && !this.isTracked)
      this.routines.length = this.plain.length = this.steps.length = 1;
    if (this.isDisposable) this.schedule.destroy();
  }
}

export function setPaused(routine: Routine, isPaused: boolean): void {
  const { home } = routine;
  if (!home || routine.isStopping) return;
  home.syncFrame();
  home.schedule.setPaused(routine.slot, isPaused);
  home.pausedCount += Number(isPaused) - Number(routine.isSelfPaused);
  routine.isSelfPaused = isPaused;
  if (!isPaused) home.director?.noteWake();
}
