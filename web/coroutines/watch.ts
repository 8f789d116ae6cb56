// How something outside the manager becomes a thing to yield: promises, events, tasks, sequences, tweens.

export const WATCH: unique symbol = /* @__PURE__ */ Symbol('watch');

/** One coroutine's wait for a Watchable. */
export interface Watch {
  /** If present, is called in each Update until the wait has been settled. Settling here resumes at once. */
  poll?(): void;
  /** Is called once, when the wait is settled or abandoned: remove listeners here. */
  cancel?(): void;
}

export interface Watchable {
  /** Begins a wait, which ends in the first Update after `resolve` or `reject`. Only the first such call counts. */
  [WATCH](resolve: (value?: unknown) => void, reject: (error: unknown) => void): Watch;
}

export function isPromiseLike(value: object): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>>).then === 'function';
}

export function watchablePromise(promise: PromiseLike<unknown>): Watchable {
  return {
    [WATCH](resolve, reject) {
      Promise.resolve(promise).then(resolve, reject);
      return {};
    },
  };
}
