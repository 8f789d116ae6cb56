// Decides which animations play. They are coroutines of one manager, which holds each back until it is released.
import { agenda, unhandled } from '../coroutines/agenda.js';
import { Coroutine } from '../coroutines/coroutine.js';
import { conclude, stop } from '../coroutines/flow.js';
import { CoroutinesManager } from '../coroutines/manager.js';
import { CoroutineExecutionAt } from '../coroutines/phases.js';
import { type Director, ROUTINE, type Routine } from '../coroutines/routine.js';
import { requireBoolean, requireObject } from '../runtime/checks.js';
import { TurnQueue } from '../bindings/turns.js';
import { type AnimateOptions, bodyOf } from './animation.js';
import { familyOf } from './waits.js';

const CALL = 'Engine.animate';

/** After so many frames and starts without a pause, animations are taken to loop for ever. */
export const MOST_STEPS = 1_000_000;

/** Animations that begin together. */
interface Batch {
  /** Those that have yet to begin, each with its delay. */
  readonly held: Map<Routine, number>;
  /** 0 if the game queued it, 1 if one of those did, and so on. */
  readonly depth: number;
  /** Whether it was queued while animations or their listeners ran, and so may be part of a loop. */
  readonly isSequel: boolean;
  hasBegun: boolean;
}

export interface QueueHost {
  /** Whether animations or their listeners are running. */
  readonly isBusy: boolean;
  /** Something that happened between frames has let an animation go on. */
  wake(hasEnded: boolean): void;
  fail(error: unknown, animation: Coroutine): void;
}

export class AnimationQueue implements Director {
  /** Counts frames and starts since the last animation that the game itself queued. */
  steps = 0;

  readonly #host: QueueHost;
  readonly #loop = { frame: 0 };
  readonly #manager: CoroutinesManager;
  /** A batch's delay is minus its depth, so that what an animation starts goes before those already waiting. */
  readonly #waiting = new TurnQueue<Batch>(CALL, false);
  /** In the order they were queued. */
  readonly #living = new Map<Routine, Batch>();
  readonly #playing = new Set<Routine>();
  /** Batches that have begun, and that a parallel animation has joined since. */
  readonly #joined: Batch[] = [];
  /** Those that play because they were yielded, innermost last. The last has not ended. */
  readonly #yielded: Routine[] = [];
  #last: Batch | undefined;
  #depth = 0;
  #isTurning = false;

  constructor(host: QueueHost) {
    this.#host = host;
    this.#manager = new CoroutinesManager({ loop: this.#loop }, { onError: host.fail.bind(host) });
    this.#manager.runner.director = this;
    this.#manager.runner.isResting = true;
  }

  get size(): number {
    return this.#living.size;
  }

  get isPlaying(): boolean {
    return this.#playing.size > 0;
  }

  /** Whether an animation could take its first turn now. */
  get hasDue(): boolean {
    return this.size > 0 && (!this.isPlaying || this.#joined.length > 0);
  }

  /** All that play, with their children. */
  get family(): Routine[] {
    return familyOf(this.#playing);
  }

  /** Changes whenever an animation gets past a wait for something outside, or ends. */
  get progress(): number {
    return this.#manager.runner.resumeCount;
  }

  add(animation: unknown, options: AnimateOptions): Coroutine {
    const body = bodyOf(CALL, animation);
    requireObject(CALL, 'options', options);
    const { parallel = false, delay = 0 } = options;
    requireBoolean(CALL, 'parallel', parallel);

    // A batch that stays empty, because the start fails, is passed over.
    const batch = (parallel && this.#lastBatch()) || this.#newBatch();
    const coroutine = new Coroutine();
    coroutine.startIn(this.#manager.runner, CALL, body, options);
    const routine = coroutine[ROUTINE];
    if (routine.hasEnded) return coroutine;

    batch.held.set(routine, delay);
    if (batch.hasBegun && batch.held.size === 1) this.#joined.push(batch);
    this.#living.set(routine, (this.#last = batch));
    routine.whenEnded(() => this.#forget(routine, batch));
    return coroutine;
  }

  /** Gives their first turn to those whose place has come, and with `isFrame` a turn to those that play. */
  play(seconds: number, isFrame: boolean): void {
    const { runner } = this.#manager;
    const opensFrame = isFrame || !this.isPlaying;
    this.#isTurning = true;
    runner.isResting = false;
    try {
      if (isFrame) {
        this.#loop.frame++;
        this.#tick(seconds, CoroutineExecutionAt.PreUpdate);
        this.#tick(seconds, CoroutineExecutionAt.FixedUpdate);
        this.#tick(seconds, CoroutineExecutionAt.Update);
      }
      this.#beginDue();
      if (opensFrame) this.#tick(seconds, CoroutineExecutionAt.PostUpdate);
      this.#beginDue();
    } finally {
      this.#isTurning = false;
      runner.isResting = true;
    }
  }

  /** Stops what plays and all that it has started. The game's other animations keep their places. */
  stopLoop(): void {
    const looping = [...this.#living].filter(([, batch]) => batch.hasBegun || batch.isSequel);
    stop(
      looping.map(([routine]) => routine),
      CALL,
    );
  }

  destroy(): void {
    try {
      this.#manager.destroy();
    } finally {
      this.#waiting.destroy();
    }
  }

  /** A parent that yields an animation would otherwise wait for ever, since the queue waits for the parent. */
  noteJoin(target: Routine): void {
    const batch = this.#living.get(target);
    if (!batch) return;
    if (!batch.hasBegun) {
      this.#waiting.remove(CALL, batch);
      this.#yielded.push(target);
      batch.hasBegun = true;
    }
    // Holding it back ends a loop of yields that never takes a frame.
    if (++this.steps < MOST_STEPS) this.#release(batch);
    else this.#joined.push(batch);
  }

  noteWake(): void {
    this.#host.wake(false);
  }

  #lastBatch(): Batch | undefined {
    return (this.#last ??= [...this.#living.values()].at(-1));
  }

  #newBatch(): Batch {
    const innermost = this.#living.get(this.#yielded.at(-1) as Routine);
    const depth = this.#isTurning ? Math.max(this.#depth, innermost?.depth ?? 0) + 1 : 0;
    const batch: Batch = { held: new Map(), depth, isSequel: this.#host.isBusy, hasBegun: false };
    this.#waiting.add(CALL, batch, -depth);
    return batch;
  }

  #tick(seconds: number, phase: CoroutineExecutionAt): void {
    const { runner } = this.#manager;
    if (this.isPlaying && !runner.isClosed) runner.tick(seconds, phase, 1, CALL);
  }

  #beginDue(): void {
    while (this.hasDue && this.steps < MOST_STEPS && !this.#manager.runner.isClosed) {
      const batch = this.#joined.shift() ?? (this.#waiting.next(CALL) as Batch);
      if (batch.held.size === 0) continue;
      if (!batch.hasBegun) this.#depth = batch.depth;
      this.steps = batch.hasBegun || batch.isSequel ? this.steps + 1 : 0;
      const height = agenda.length;
      const errorCount = unhandled.length;
      this.#release(batch);
      conclude(height, errorCount, CALL);
    }
  }

  /** Puts a batch on the agenda, which is a stack: its first member goes on last. */
  #release(batch: Batch): void {
    batch.hasBegun = true;
    for (const [routine, delay] of [...batch.held].reverse()) {
      this.#playing.add(routine);
      if (routine.isStopping) continue;
      this.#manager.runner.makeReady(routine, delay);
      agenda.push(routine);
    }
    batch.held.clear();
  }

  #forget(routine: Routine, batch: Batch): void {
    this.#manager.runner.resumeCount++;
    batch.held.delete(routine);
    this.#living.delete(routine);
    this.#playing.delete(routine);
    while (this.#yielded.at(-1)?.hasEnded) this.#yielded.pop();
    if (batch === this.#last) this.#last = undefined;
    if (!this.isPlaying) this.#host.wake(true);
  }
}
