/** Stands where rot.js declares `any`, so that code typed against it compiles unchanged. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- see above
export type Untyped = any;

/** What the constructors of `EventQueue` and the schedulers take. */
export interface QueueOptions {
  /** Keeps rot.js's faults of order, in removal and in durations, so that recorded games replay. */
  exact?: boolean;
}
