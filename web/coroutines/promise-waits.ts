// Waits for promises. A callback cannot be taken off one, so each gets a single pair, which serves whoever still waits.
import type { LiveRoutine } from './routine.js';
import { endWait, resumeInUpdate } from './waking.js';
import type { Watch } from './watch.js';

const pending = /* @__PURE__ */ new WeakMap<object, PromiseWatch>();

class PromiseWatch implements Watch {
  readonly waiters = new Set<LiveRoutine>();

  constructor(promise: PromiseLike<unknown>) {
    const settle = (outcome: unknown, isFailed: boolean): void => {
      pending.delete(promise);
      for (const routine of this.waiters) {
        endWait(routine, outcome, isFailed);
        resumeInUpdate(routine);
      }
    };
    Promise.resolve(promise).then(
      (value) => settle(value, false),
      (error: unknown) => settle(error, true),
    );
    pending.set(promise, this);
  }

  cancel(waiter: object): void {
    this.waiters.delete(waiter as LiveRoutine);
  }
}

export function beginPromise(routine: LiveRoutine, promise: PromiseLike<unknown>): void {
  const watch = pending.get(promise) ?? new PromiseWatch(promise);
  watch.waiters.add(routine);
  routine.watch = watch;
}
