// Makes a manager a part of a timeline. C holds the coroutines' state, and this keeps their handles in step with it.
import { ScheduleMarks } from '../bindings/schedule-marks.js';
import { isObject, refuseDestroyed } from '../runtime/checks.js';
import type { SavedRefs } from '../runtime/refs.js';
import { type Rewinder, Stage, type Witness, refuseBusy } from '../runtime/rewinder.js';
import { agenda, unhandled } from './agenda.js';
import { conclude } from './flow.js';
import { type Ledger, Outcomes } from './outcomes.js';
import {
  type Life,
  drop,
  forgetAwait,
  isRewound,
  nameOf,
  retakeLoans,
  revive,
  verifyRevival,
} from './revival.js';
import { type Routine, byStart } from './routine.js';
import type { Runner } from './runner.js';

interface Manager {
  readonly runner: Runner;
  readonly isDestroyed: boolean;
  timeScale: number;
}

interface SavedAwait {
  readonly routine: Routine;
  readonly awaited: NonNullable<Routine['awaited']>;
  readonly isReady: boolean;
}

/** Who is alive, and how the others ended. */
interface Cast {
  /** By slot. */
  readonly lives: readonly (Life | undefined)[];
  readonly ledger: Ledger;
}

interface Saved extends Cast {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly paused: readonly Routine[];
  readonly awaits: readonly SavedAwait[];
  readonly refs: SavedRefs;
  readonly timeScale: number;
  readonly hostClock: object;
}

/** Whether it waits for a C coroutine that rewinds: its own, or a child that C started under one. */
function awaitsForRewound(routine: Routine | undefined): routine is Routine {
  return isRewound(routine?.isMirror ? routine.parent : routine);
}

export class ManagerRewinder implements Rewinder<Saved> {
  readonly name = 'CoroutinesManager';
  readonly stage = Stage.Scripts;
  private readonly manager: Manager;
  private readonly runner: Runner;
  private readonly marks: ScheduleMarks;
  private readonly outcomes = new Outcomes();
  /** That of the last mark or rewind, which the next mark shares if nothing has started or ended. */
  private cast: Cast = { lives: [], ledger: this.outcomes.newLedger() };
  /** What a load has left for `settle`. */
  private pending: Routine[] = [];
  private errors: unknown[] = [];

  constructor(manager: Manager, call: string) {
    if (manager.isDestroyed) refuseDestroyed(call, 'manager');
    this.manager = manager;
    this.runner = manager.runner;
    this.requireRest(call);
    this.marks = new ScheduleMarks(this.runner.schedule, call);
    this.runner.isTracked = true;
  }

  save(call: string): Saved {
    this.begin(call);
    const { routines, hasAwaited, pausedCount, awaits } = this.runner;
    return {
      bytes: this.marks.save(call),
      ...this.presentCast(),
      paused: pausedCount > 0 ? routines.filter(isRewound).filter(({ isSelfPaused }) => isSelfPaused) : [],
      awaits: (hasAwaited ? routines.filter(awaitsForRewound) : []).flatMap((routine) =>
        routine.awaited ? { routine, awaited: routine.awaited, isReady: routine.isReady } : [],
      ),
      refs: awaits.refs.save(),
      hostClock: { ...this.runner.hostClock },
      timeScale: this.manager.timeScale,
    };
  }

  verify({ awaits, lives }: Saved, call: string, remade: Set<object>): void {
    this.begin(call);
    if (this.runner.isClosed) throw new Error(`${call}: the manager's scene has shut down`);
    for (const { routine, awaited, isReady } of awaits) {
      if (routine.awaited === awaited && routine.isReady === isReady && !routine.isStopping) continue;
      throw new Error(
        `${call}: at the mark, ${nameOf(routine)} was in tl_await("${awaited.name}"), which has ended since. ` +
          'What an await waits for does not rewind.',
      );
    }
    for (const life of lives) if (life?.routine.hasEnded) verifyRevival(life, call, remade);
    this.marks.reserve(call);
  }

  load(saved: Saved): void {
    const { runner } = this;
    const { routines } = runner;
    const height = agenda.length;
    const errorCount = unhandled.length;
    // A hook that made a sprite may have started coroutines since the room was made.
    this.marks.reserve('Timeline.rewind');
    if (runner.hasAwaited) this.leaveAwaits(saved);

    const ended = saved.lives.filter((life) => life?.routine.hasEnded) as Life[];
    for (const life of ended) {
      retakeLoans(life);
      this.outcomes.preserve(life);
    }
    for (let slot = 1; slot < routines.length; slot++) {
      const routine = routines[slot];
      if (isRewound(routine) && saved.lives[slot]?.routine !== routine) drop(routine);
    }
    this.marks.load(saved.bytes);
    runner.awaits.refs.load(saved.refs);
    ended.forEach(revive);
    this.outcomes.restore(saved.ledger);
    this.loadFlags(saved);
    this.manager.timeScale = saved.timeScale;
    Object.assign(runner.hostClock, saved.hostClock);
    this.cast = { lives: saved.lives, ledger: saved.ledger };
    this.pending = agenda.splice(height);
    this.errors = unhandled.splice(errorCount);
  }

  /** Runs the clean-up of what was awaited, and the generators that waited for a coroutine that was dropped. */
  settle(call: string): void {
    const height = agenda.length;
    const errorCount = unhandled.length;
    for (const routine of this.pending.splice(0)) agenda.push(routine);
    for (const error of this.errors.splice(0)) unhandled.push(error);
    conclude(height, errorCount, call);
  }

  release({ bytes }: Saved): void {
    this.marks.copier.release(bytes);
  }

  describe(call: string): unknown {
    this.begin(call);
    const { routines, awaits } = this.runner;
    const { refs } = awaits;
    const { held, lastKey } = refs.save();
    return {
      timeScale: this.manager.timeScale,
      coroutines: routines
        .filter(isRewound)
        .sort(byStart)
        .map(({ name, slot }) => ({ [name]: this.marks.digestFamily(slot, refs.upperHalf, call) })),
      refs: Object.fromEntries(held.map(([key, { value }]) => [key, isObject(value) ? 'an object' : value])),
      refsMade: lastKey / 2,
      clocksAndIds: this.marks.digestClocks(),
    };
  }

  watch({ generators, awaits }: Witness): () => void {
    const { runner } = this;
    const isGenerator = (routine: Routine | undefined): routine is Routine =>
      routine !== undefined && !routine.isStandIn && !awaitsForRewound(routine);
    const stepsBefore = new Map(
      runner.routines.filter(isGenerator).map((routine) => [routine, routine.steps]),
    );
    const started = (runner.started = new Set());
    runner.awaits.names = awaits;
    for (const routine of runner.routines) if (routine?.awaited) awaits.add(routine.awaited.name);
    return () => {
      runner.started = runner.awaits.names = undefined;
      for (const [routine, steps] of stepsBefore) {
        if (routine.hasEnded || routine.steps !== steps) generators.add(nameOf(routine));
      }
      for (const routine of started) if (isGenerator(routine)) generators.add(nameOf(routine));
    };
  }

  private requireRest(call: string): void {
    const { isTickingNatives, schedule, inbox } = this.runner;
    if (isTickingNatives || schedule.depth > 0 || !inbox.isEmpty)
      refuseBusy(call, "the manager's C coroutines are running");
  }

  private begin(call: string): void {
    if (this.manager.isDestroyed) refuseDestroyed(call, 'manager');
    this.requireRest(call);
    this.runner.syncFrame();
  }

  private presentCast(): Cast {
    const { routines } = this.runner;
    const { lives } = this.cast;
    let changed: (Life | undefined)[] | undefined;
    for (let slot = 0; slot < routines.length; slot++) {
      const found = routines[slot];
      const routine = isRewound(found) ? found : undefined;
      const last = lives.at(slot);
      if (last?.routine === routine) continue;
      if (last) this.outcomes.noteEnd(last);
      changed ??= Array.from(routines, (_, each) => lives.at(each));
      changed[slot] = routine && {
        routine,
        lifetime: routine.lifetime,
        loans: routine.loans,
        firstLedger: Infinity,
      };
    }
    if (changed) this.cast = { lives: changed, ledger: this.outcomes.newLedger() };
    return this.cast;
  }

  /** Only an await that was under way at the mark goes on. */
  private leaveAwaits({ awaits }: Saved): void {
    const kept = new Set(awaits.map(({ routine }) => routine));
    for (const routine of this.runner.routines.filter(awaitsForRewound)) {
      if (kept.has(routine)) continue;
      const wasAwaiting = routine.awaited !== undefined;
      forgetAwait(routine);
      if (wasAwaiting) this.marks.leaveAwait(routine.slot);
      if (routine.isMirror) this.runner.awaits.dissolve(routine);
    }
  }

  private loadFlags({ lives, paused }: Saved): void {
    const { runner } = this;
    for (const life of lives) {
      if (!life) continue;
      const { routine } = life;
      if (routine.isSelfPaused) runner.pausedCount--;
      routine.isSelfPaused = false;
      if (routine.events) runner.schedule.observe(routine.slot);
    }
    for (const routine of paused) routine.isSelfPaused = true;
    runner.pausedCount += paused.length;
  }
}
