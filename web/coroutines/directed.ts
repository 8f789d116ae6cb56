// Coroutines that begin when their director says so: what a queue of animations needs, without the routines' insides.
import { agenda, rootOf, unhandled } from './agenda.js';
import type { Coroutine } from './coroutine.js';
import { conclude, stop } from './flow.js';
import type { FrameCounter } from './frames.js';
import { CoroutinesManager } from './manager.js';
import type { StartOptions } from './options.js';
import type { CoroutineExecutionAt } from './phases.js';
import { type Director, ROUTINE, type Routine } from './routine.js';
import type { Runner } from './runner.js';

export interface DirectorHost {
  /** `waiter`, or one of its children, has begun to wait for `target`. */
  noteJoin(waiter: Coroutine, target: Coroutine): void;
  /** A coroutine may go on in the next Update, because of something other than time. */
  noteWake(): void;
  fail(error: unknown, coroutine: Coroutine): void;
}

/** A coroutine that is held, with the seconds that it waits once it is released. */
export interface HeldCoroutine {
  readonly handle: Coroutine;
  readonly delay: number;
}

/** Holds each coroutine back until it is released. */
export class DirectedCoroutines implements Director {
  readonly focus: Director['focus'];

  private readonly host: DirectorHost;
  private readonly manager: CoroutinesManager;
  private readonly runner: Runner;

  /** Siblings may run inside each other's code, and agree on which is the innermost. */
  constructor(frames: FrameCounter, host: DirectorHost, sibling?: DirectedCoroutines) {
    this.focus = sibling?.focus ?? { routine: undefined };
    this.host = host;
    this.manager = new CoroutinesManager(frames, { onError: (error, handle) => host.fail(error, handle) });
    this.runner = this.manager.runner;
    this.runner.director = this;
    this.runner.isResting = true;
  }

  /** The one whose code, child, predicate or listener is running. It may be a sibling's. */
  get current(): Coroutine | undefined {
    const routine = this.focus.routine ?? this.runner.routines[this.runner.plainSlot];
    return routine && (rootOf(routine).handle as Coroutine);
  }

  /** Changes whenever one gets past a wait that is not a bare yield. */
  get progress(): number {
    return this.runner.resumeCount;
  }

  /** Checks the options, and gives the handle its body. It may have been stopped already. */
  hold(handle: Coroutine, body: unknown, options: StartOptions, call: string): void {
    handle.startIn(this.runner, call, body, options);
  }

  /** Outside `action`, one whose wait is ended by another coroutine goes on only in the next Update. */
  whileAwake(action: () => void): void {
    const { isResting } = this.runner;
    this.runner.isResting = false;
    try {
      action();
    } finally {
      this.runner.isResting = isResting;
    }
  }

  tick(seconds: number, phase: CoroutineExecutionAt, call: string): void {
    if (!this.runner.isClosed) this.runner.tick(seconds, phase, 1, call);
  }

  destroy(): void {
    this.manager.destroy();
  }

  noteJoin(waiter: Routine, target: Routine): void {
    this.host.noteJoin(rootOf(waiter).handle as Coroutine, target.handle as Coroutine);
  }

  noteWake(): void {
    this.host.noteWake();
  }
}

/** From `noteJoin`: lets them take their first steps, in order, as soon as the waiter has been dealt with. */
export function releaseNext(coroutines: readonly HeldCoroutine[]): void {
  for (const { handle, delay } of [...coroutines].reverse()) {
    const routine = handle[ROUTINE];
    if (routine.isStopping) continue;
    (routine.home as Runner).makeReady(routine, delay);
    agenda.push(routine);
  }
}

/** Gives them their first steps, in order. */
export function release(coroutines: readonly HeldCoroutine[], call: string): void {
  const height = agenda.length;
  const errorCount = unhandled.length;
  releaseNext(coroutines);
  conclude(height, errorCount, call);
}

/** None of them runs again once the clean-up of the first has begun. */
export function stopTogether(handles: readonly Coroutine[], call: string): void {
  const routines = handles.map((handle) => handle[ROUTINE]);
  stop(routines, call);
}

/** Calls back before those who wait for the coroutine resume, or at once if it has ended. */
export function whenEnded(handle: Coroutine, callback: (hasReturned: boolean) => void): void {
  handle[ROUTINE].whenEnded(({ hasReturned }) => callback(hasReturned));
}

/** Makes a yield of `promise` wait for the coroutine itself, which takes no microtask. */
export function standFor(promise: Promise<unknown>, handle: Coroutine): void {
  void Object.defineProperty(promise, ROUTINE, { value: handle[ROUTINE] });
}
