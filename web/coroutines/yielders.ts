import { requireFunction, requireInteger, requireNonNegative, requirePositive } from '../runtime/checks.js';
import { FRAME_CLOCK, REALTIME_CLOCK } from '../bindings/schedule.js';
import { CoroutineExecutionAt, requirePhase } from './phases.js';

// Symbols, so that a game's subclass may use any name.
const DELAY = /* @__PURE__ */ Symbol('delay');
const EXECUTE_AT = /* @__PURE__ */ Symbol('executeAt');
const PREDICATE = /* @__PURE__ */ Symbol('predicate');

/** @internal Names the clock that a yielder's delay runs on. */
export const CLOCK: unique symbol = /* @__PURE__ */ Symbol('clock');

/**
 * A wait that ends in a tick of its phase: first `delay` passes, then `keepWaiting` is asked once a tick.
 * It holds no progress, so one instance serves many waits.
 */
export abstract class Yielder {
  private [DELAY] = 0;
  private [EXECUTE_AT] = CoroutineExecutionAt.Update;

  constructor(delay = 0, executeAt = CoroutineExecutionAt.Update) {
    requireNonNegative('Yielder', 'delay', delay);
    requirePhase('Yielder', executeAt);
    this[DELAY] = delay;
    this[EXECUTE_AT] = executeAt;
  }

  /** In seconds. A change counts for the waits that begin after it. */
  get delay(): number {
    return this[DELAY];
  }

  set delay(delay: number) {
    requireNonNegative('Yielder', 'delay', delay);
    this[DELAY] = delay;
  }

  /** The phase in which the wait ends. */
  get executeAt(): CoroutineExecutionAt {
    return this[EXECUTE_AT];
  }

  set executeAt(executeAt: CoroutineExecutionAt) {
    requirePhase('Yielder', executeAt);
    this[EXECUTE_AT] = executeAt;
  }

  /** The wait ends when this is false. */
  abstract get keepWaiting(): boolean;

  /** @internal */
  get [CLOCK](): number {
    return this.executeAt;
  }
}

/** A yielder that waits for its delay and nothing more. */
export abstract class Delay extends Yielder {
  get keepWaiting(): boolean {
    return false;
  }
}

/** Waits for scaled time. */
export class WaitForSeconds extends Delay {
  constructor(delay: number, executeAt?: CoroutineExecutionAt) {
    requireNonNegative('WaitForSeconds', 'delay', delay);
    super(delay, executeAt);
  }

  /** Changes the delay, and returns this yielder. */
  setDelay(delay: number): this {
    this.delay = delay;
    return this;
  }
}

/**
 * Waits as `WaitForSeconds` does, and gives how many whole periods have passed: more than one if a frame is longer
 * than the period. The coroutine keeps the rest for its next interval.
 */
export class WaitForInterval extends Delay {
  constructor(seconds: number, executeAt?: CoroutineExecutionAt) {
    requirePositive('WaitForInterval', 'seconds', seconds);
    super(seconds, executeAt);
  }
}

/** Waits for so many seconds of Update deltas, whatever the time scale. */
export class WaitForSecondsRealtime extends Delay {
  constructor(seconds: number) {
    requireNonNegative('WaitForSecondsRealtime', 'seconds', seconds);
    super(seconds);
  }

  /** @internal */
  override get [CLOCK](): number {
    return REALTIME_CLOCK;
  }
}

/** Waits for so many Updates, and at least one. Its `delay` is that count. */
export class WaitForFrames extends Delay {
  constructor(frames: number) {
    requireInteger('WaitForFrames', 'frames', frames, 0, Number.MAX_SAFE_INTEGER);
    super(frames);
  }

  /** @internal */
  override get [CLOCK](): number {
    return FRAME_CLOCK;
  }
}

/** Waits for the next PostUpdate. */
export class WaitForEndOfFrame extends Delay {
  constructor() {
    super(0, CoroutineExecutionAt.PostUpdate);
  }
}

/** Waits for the next FixedUpdate. */
export class WaitForFixedUpdate extends Delay {
  constructor() {
    super(0, CoroutineExecutionAt.FixedUpdate);
  }
}

/** Waits as long as the predicate holds. */
export class WaitWhile extends Yielder {
  private readonly [PREDICATE]: () => unknown;

  constructor(predicate: () => unknown, executeAt?: CoroutineExecutionAt) {
    requireFunction('WaitWhile', 'predicate', predicate);
    super(0, executeAt);
    this[PREDICATE] = predicate;
  }

  get keepWaiting(): boolean {
    return Boolean(this[PREDICATE]());
  }
}

/** Waits until the predicate holds. */
export class WaitUntil extends Yielder {
  private readonly [PREDICATE]: () => unknown;

  constructor(predicate: () => unknown, executeAt?: CoroutineExecutionAt) {
    requireFunction('WaitUntil', 'predicate', predicate);
    super(0, executeAt);
    this[PREDICATE] = predicate;
  }

  get keepWaiting(): boolean {
    return !this[PREDICATE]();
  }
}
