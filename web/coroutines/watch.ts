// How something outside the manager becomes a thing to yield: tasks, sequences, tweens.

export const WATCH: unique symbol = /* @__PURE__ */ Symbol('watch');
/** Tells a Watchable that it has lost a race before its arm began. */
export const DROP: unique symbol = /* @__PURE__ */ Symbol('drop');

/** One coroutine's wait for a Watchable. */
export interface Watch {
  /** If present, is called in each Update until the wait has been settled. Settling here resumes at once. */
  poll?(): void;
  /** Whether the next `poll` will settle it, if it can tell. */
  isDue?(): boolean;
  /** Is called once, when the wait is settled or abandoned: remove listeners here. */
  cancel?(waiter: object): void;
}

/** Something that has failed, and whose error must be heard even if all who wait for it are stopped first. */
export interface ErrorSource {
  /** The error. */
  readonly value: unknown;
  /** How many were handed it, less those that were stopped before it was thrown in. */
  hearerCount: number;
  /** Hears it when that falls to 0. What this throws is reported as an error of the last one stopped. */
  onUnheard?(): void;
}

export type Reject = (error: unknown, source?: ErrorSource) => void;

export interface Watchable {
  /** Begins a wait, which ends in the first Update after `resolve` or `reject`. Only the first such call counts. */
  [WATCH](resolve: (value?: unknown) => void, reject: Reject): Watch;
  [DROP]?(): void;
}
