import { WATCH, type Watch } from '../coroutines/watch.js';
import { requireBoolean, requireFunction, requireNonNegative } from '../runtime/checks.js';
import { REWINDER, type Rewinder, Stage, refuseBusy } from '../runtime/rewinder.js';

// Symbols, so that a game's subclass may use any name.
const IS_UPDATING = /* @__PURE__ */ Symbol('isUpdating');
const WAITERS = /* @__PURE__ */ Symbol('waiters');
const WAKE_WAITERS = /* @__PURE__ */ Symbol('wakeWaiters');
const ADD = /* @__PURE__ */ Symbol('add');
const ADD_TIMED = /* @__PURE__ */ Symbol('addTimed');
const ADD_CHOICE = /* @__PURE__ */ Symbol('addChoice');

/** Called with each update's seconds until it returns true. */
export type SequenceStep = (dt: number) => boolean;
/** Holds when it returns anything truthy. */
export type SequenceCondition = (dt: number) => unknown;

/** @internal A place in a sequence. A choice has `choose`, until it is reached and becomes the step that it chose. */
export interface Link {
  step: SequenceStep | undefined;
  choose: ((dt: number) => Link | undefined) | undefined;
  instant: boolean;
  next: Link | undefined;
  /** Seconds that a timed step has yet to run. */
  left: number;
  /** Tells it from the other steps of its sequence, and after a choice, from the one that was not chosen. */
  serial: number;
}

// Symbols, so that a game's subclass may have an `advance()` or a `clear()` of its own.
/** @internal */
export const APPEND: unique symbol = /* @__PURE__ */ Symbol('append');
/** @internal */
export const ADVANCE: unique symbol = /* @__PURE__ */ Symbol('advance');
/** @internal */
export const CLEAR: unique symbol = /* @__PURE__ */ Symbol('clear');
/** @internal */
export const SAVE: unique symbol = /* @__PURE__ */ Symbol('save');

/** @internal */
export interface SavedSteps {
  load(): void;
  /** For hashes and `check`. */
  describe(): unknown;
}

/** So that thirty updates of 1/60 make half a second. */
const TOLERANCE = 1e-9;
/** What a choice adds to its `serial` for taking its second step. */
const SECOND_CHOICE = 0.5;

/** @internal */
export function stepLink(call: string, name: string, step: SequenceStep, instant: boolean): Link {
  requireFunction(call, name, step);
  requireBoolean(call, 'instant', instant);
  return { step, choose: undefined, instant, next: undefined, left: 0, serial: 0 };
}

/** What `SequenceCode` and `SequencePool` share. A coroutine that yields one waits until it is not active. */
export abstract class Sequencer {
  private [IS_UPDATING] = false;
  private [WAITERS]: Set<() => void> | undefined;

  /** True until the last step is done. */
  abstract active(): boolean;

  /** Drops every step. More may be added afterwards. */
  flush(): void {
    this[CLEAR]();
    if (!this[IS_UPDATING]) this[WAKE_WAITERS]();
  }

  /** The same as `flush()`. */
  dispose(): void {
    this.flush();
  }

  /** Calls the current step with `dt` seconds, then any instant ones. Throws a step's error, and drops that step. */
  update(dt: number): void {
    requireNonNegative('update', 'dt', dt);
    if (this[IS_UPDATING]) throw new Error('update: cannot be called from inside itself');
    this[IS_UPDATING] = true;
    try {
      this[ADVANCE](dt);
    } finally {
      this[IS_UPDATING] = false;
      this[WAKE_WAITERS]();
    }
  }

  /** Queues a step. If `instant`, it runs in the update that finishes the one before. */
  addFunction(step: SequenceStep, instant = false): void {
    this[APPEND]('addFunction', stepLink('addFunction', 'step', step, instant));
  }

  /** Queues one call of `fn()`. */
  addFunctionSingle(fn: () => unknown, instant = false): void {
    requireFunction('addFunctionSingle', 'fn', fn);
    const step = (): boolean => {
      fn();
      return true;
    };
    this[ADD]('addFunctionSingle', step, instant);
  }

  /** Queues a pause, which ends early once `breakIf(dt)` holds. */
  addWait(seconds: number, breakIf?: SequenceCondition | null): void {
    if (breakIf != null) requireFunction('addWait', 'breakIf', breakIf);
    this[ADD_TIMED]('addWait', seconds, (dt) => breakIf?.(dt));
  }

  /** Queues `fn(dt)` for each update until the time is up, but not for the update that ends it. */
  addDoFor(fn: (dt: number) => unknown, seconds: number): void {
    requireFunction('addDoFor', 'fn', fn);
    this[ADD_TIMED]('addDoFor', seconds, (dt) => void fn(dt));
  }

  /** Queues a pause that lasts until `condition(dt)` holds. */
  addWaitCondition(condition: SequenceCondition): void {
    requireFunction('addWaitCondition', 'condition', condition);
    this[ADD]('addWaitCondition', (dt) => Boolean(condition(dt)));
  }

  /** Queues `fn(dt)` for each update in which `condition(dt)` holds, until the first in which it does not. */
  addWhile(condition: SequenceCondition, fn: (dt: number) => unknown): void {
    requireFunction('addWhile', 'condition', condition);
    requireFunction('addWhile', 'fn', fn);
    this[ADD]('addWhile', (dt) => {
      if (!condition(dt)) return true;
      fn(dt);
      return false;
    });
  }

  /** Queues a step that is skipped unless `condition(dt)` holds when the step before it finishes. */
  addIf(condition: SequenceCondition, step: SequenceStep, instant = false): void {
    this[ADD_CHOICE]('addIf', condition, stepLink('addIf', 'step', step, instant));
  }

  /** Queues `a` or `b`, as `condition(dt)` holds or not when the step before them finishes. */
  addIfelse(
    condition: SequenceCondition,
    a: SequenceStep,
    b: SequenceStep,
    instantA = false,
    instantB = false,
  ): void {
    const call = 'addIfelse';
    requireBoolean(call, 'instantA', instantA);
    requireBoolean(call, 'instantB', instantB);
    this[ADD_CHOICE](call, condition, stepLink(call, 'a', a, instantA), stepLink(call, 'b', b, instantB));
  }

  /** @internal */
  abstract [APPEND](call: string, link: Link): void;
  /** @internal */
  abstract [ADVANCE](dt: number): void;
  /** @internal */
  abstract [CLEAR](): void;
  /** @internal */
  abstract [SAVE](): SavedSteps;

  /** @internal */
  [REWINDER](): Rewinder<SavedSteps> {
    const requireRest = (call: string): void => {
      if (this[IS_UPDATING]) refuseBusy(call, 'a sequence is being updated');
    };
    const save = (call: string): SavedSteps => {
      requireRest(call);
      return this[SAVE]();
    };
    return {
      name: 'sequence',
      stage: Stage.Scripts,
      save,
      verify: (_saved, call) => requireRest(call),
      load: (saved) => saved.load(),
      settle: () => this[WAKE_WAITERS](),
      describe: (call) => save(call).describe(),
    };
  }

  /** @internal */
  [WATCH](resolve: () => void): Watch {
    const waiters = (this[WAITERS] ??= new Set());
    if (this.active()) waiters.add(resolve);
    else resolve();
    return { cancel: () => waiters.delete(resolve) };
  }

  private [WAKE_WAITERS](): void {
    if (this[WAITERS]?.size && !this.active()) for (const resolve of this[WAITERS]) resolve();
  }

  private [ADD](call: string, step: SequenceStep, instant = false): void {
    this[APPEND](call, stepLink(call, 'step', step, instant));
  }

  private [ADD_TIMED](call: string, seconds: number, endsEarly: SequenceCondition): void {
    requireNonNegative(call, 'seconds', seconds);
    const link: Link = stepLink(
      call,
      'step',
      (dt) => (link.left -= dt) <= 0 || Boolean(endsEarly(dt)),
      false,
    );
    link.left = seconds - TOLERANCE;
    this[APPEND](call, link);
  }

  private [ADD_CHOICE](call: string, condition: SequenceCondition, a: Link, b?: Link): void {
    requireFunction(call, 'condition', condition);
    if (b) b.serial = SECOND_CHOICE;
    this[APPEND](call, {
      step: undefined,
      choose: (dt) => (condition(dt) ? a : b),
      instant: false,
      next: undefined,
      left: 0,
      serial: 0,
    });
  }
}
