import { EventEmitter } from 'eventemitter3';
import { requireFinite, requireFunction, requireNonNegative } from '../runtime/checks.js';
import type { NativeCall } from '../runtime/native.js';
import { stop } from './flow.js';
import { type CoroutineGenerator, type Yielded, requireBody } from './generators.js';
import { type StartOptions, startOptions } from './options.js';
import { CoroutineExecutionAt } from './phases.js';
import { remainingOf } from './remaining.js';
import { FINISHED_EVENT, MESSAGE_EVENT, ROUTINE, Routine, STEP_EVENT } from './routine.js';
import { Runner, setPaused } from './runner.js';

// Symbols, so that a game's subclass may use any name.
const RENEW = /* @__PURE__ */ Symbol('renew');
const LISTEN = /* @__PURE__ */ Symbol('listen');

/** Hears each yield: what was yielded (`null` for a bare yield, and in C), and its number, counting from 0. */
export type YieldCallback = ((coroutine: Coroutine, yielder: Yielded, step: number) => void) | null;

let lastId = 0;

/** A running or ended coroutine. A manager's `start` makes one; `new Coroutine()` makes one that you tick. */
export class Coroutine<Result = unknown> {
  /** Emitted at every yield, with the arguments of a `YieldCallback`. */
  static readonly StepEvent = STEP_EVENT;
  /** Emitted with the coroutine when it returns, but not when it is stopped or fails. */
  static readonly FinishedEvent = FINISHED_EVENT;

  /** Unique among all coroutines. */
  readonly id: number = ++lastId;
  /** The game's frame number when it was started; 0 without a game. Changing it does not affect scheduling. */
  startFrame = 0;

  /** @internal */
  [ROUTINE] = new Routine();

  /** It has been started, and is neither paused nor finished. */
  get running(): boolean {
    const { home, isSelfPaused } = this[ROUTINE];
    return home !== undefined && !isSelfPaused && !this.finished;
  }

  /** It has returned, failed or been stopped. */
  get finished(): boolean {
    return this[ROUTINE].isStopping;
  }

  /** How many times it has yielded. */
  get step(): number {
    return this[ROUTINE].steps;
  }

  /** What it last yielded, or `null`. */
  get yielder(): Yielded {
    return this[ROUTINE].yielded;
  }

  /** Seconds left of its timed wait or its child's, before any time scale. `undefined` while it has none. */
  get remaining(): number | undefined {
    return remainingOf(this[ROUTINE]);
  }

  /** What it returned. */
  get result(): Result | undefined {
    const { hasEnded, isFailed, value } = this[ROUTINE];
    return hasEnded && !isFailed ? (value as Result) : undefined;
  }

  /** What it failed with. */
  get error(): unknown {
    const { hasEnded, isFailed, value } = this[ROUTINE];
    return hasEnded && isFailed ? value : undefined;
  }

  /** Gives its result, or `undefined` if it is stopped. Rejects with its error, but is never an unhandled rejection. */
  get done(): Promise<Result | undefined> {
    const routine = this[ROUTINE];
    if (!routine.done) {
      routine.done = new Promise((resolve, reject) => {
        routine.whenEnded(() => (routine.isFailed ? reject : resolve)(routine.value));
      });
      routine.done.catch(() => undefined);
    }
    return routine.done as Promise<Result | undefined>;
  }

  /** Emits `StepEvent`, `FinishedEvent`, and a C coroutine's `"message"` with `(tag, value)`. */
  get events(): EventEmitter {
    const routine = this[ROUTINE];
    if (routine.events) return routine.events;
    routine.leaveShortPath();
    if (!routine.generator && !routine.hasEnded) routine.home?.schedule.observe(routine.slot);
    return (routine.events = new EventEmitter());
  }

  /** Starts a coroutine that stands alone, or starts it afresh once it has finished. Then call `tick`. */
  start(
    generator: CoroutineGenerator<Result> | NativeCall,
    delay?: number,
    paused?: boolean,
    yieldCallback?: YieldCallback,
    context?: unknown,
  ): this;
  start(generator: CoroutineGenerator<Result> | NativeCall, options: StartOptions): this;
  start(body: unknown, delay?: unknown, paused?: unknown, onYield?: YieldCallback, context?: unknown): this {
    const call = 'Coroutine.start';
    const { home, hasEnded } = this[ROUTINE];
    if (home && !(home.isSolitary && hasEnded))
      throw new TypeError(`${call}: the coroutine has been started already`);
    const runner = new Runner(call, { isSolitary: true });
    try {
      this.startIn(runner, call, body, delay, paused, onYield, context);
    } finally {
      runner.disposeWhenEmpty();
    }
    return this;
  }

  /** @internal Checks `start`'s arguments, and starts. */
  startIn(
    runner: Runner,
    call: string,
    body: unknown,
    delayOrOptions?: unknown,
    paused?: unknown,
    onYield?: YieldCallback,
    context?: unknown,
  ): void {
    requireBody(call, body);
    const options = startOptions(call, delayOrOptions, paused);
    if (onYield != null) requireFunction(call, 'yieldCallback', onYield);

    if (this[ROUTINE].hasEnded) this[RENEW]();
    if (onYield) this[LISTEN](runner, STEP_EVENT, onYield, context);
    if (options.onMessage) this[LISTEN](runner, MESSAGE_EVENT, options.onMessage);
    this[ROUTINE].handle = this;
    if (!runner.isSolitary) this.startFrame = runner.frameNumber;
    runner.start(this[ROUTINE], body, options, call);
  }

  /** The callbacks given to `start` serve one run, while `events` outlasts it. */
  private [LISTEN](
    runner: Runner,
    event: string,
    listener: EventEmitter.ListenerFn,
    context?: unknown,
  ): void {
    const { events } = this;
    events.on(event, listener, context);
    if (runner.isSolitary) this[ROUTINE].whenEnded(() => events.off(event, listener, context));
  }

  private [RENEW](): void {
    const { events } = this[ROUTINE];
    this[ROUTINE] = new Routine();
    this[ROUTINE].events = events;
  }

  /** Advances a coroutine that stands alone, whatever phase it waits for. Returns whether it stepped. */
  tick(deltaSec: number): boolean {
    const call = 'Coroutine.tick';
    requireNonNegative(call, 'deltaSec', deltaSec);
    const routine = this[ROUTINE];
    if (routine.isStopping || !routine.home) return false;
    if (!routine.home.isSolitary) throw new TypeError(`${call}: its manager ticks this coroutine`);
    if (routine.isExecuting) throw new Error(`${call}: cannot be called from inside itself`);
    const before = this.step;
    routine.home.tick(deltaSec, CoroutineExecutionAt.Update, 1, call);
    return routine.hasEnded || this.step !== before;
  }

  /** Ends it and its children, and runs their `finally` blocks. If it is running, it ends at its next yield. */
  stop(): void {
    if (this[ROUTINE].home) stop([this[ROUTINE]], 'Coroutine.stop');
  }

  /** Freezes it and its children, with what remains of their delays. */
  pause(): void {
    setPaused(this[ROUTINE], true);
  }

  /** Undoes `pause`. */
  resume(): void {
    setPaused(this[ROUTINE], false);
  }

  /** Sends a C coroutine a value for `tl_wait_signal`. Values are kept in order until it asks for them. */
  signal(value = 0): void {
    requireFinite('Coroutine.signal', 'value', value);
    const { home, generator, isStopping, slot } = this[ROUTINE];
    if (isStopping) return;
    if (generator || !home) throw new TypeError('Coroutine.signal: only a C coroutine takes signals');
    home.syncFrame();
    home.schedule.signal(slot, value);
    home.director?.noteWake();
  }
}
