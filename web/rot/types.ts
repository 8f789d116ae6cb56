/** Stands where rot.js declares `any`, so that code typed against it compiles unchanged. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- see above
export type Untyped = any;

/** What the constructors of `EventQueue` and the schedulers take. */
export interface QueueOptions {
  /** Keeps rot.js's faults of order, in removal and in durations, so that recorded games replay. */
  exact?: boolean;
}

/** What the constructor of `Scheduler.Speed` takes. */
export interface SpeedOptions extends QueueOptions {
  /** An actor waits `turnTime / getSpeed()`. The default is 1. Waits that are whole numbers never drift. */
  turnTime?: number;
}

/** What an engine needs of a scheduler: ours, rot.js's or a game's own. */
export interface TurnSource {
  /** Gives the next actor, or `null` if there is none. */
  next(): unknown;
  /** With `_current`, lets the engine drop an actor whose speed cannot be read. */
  remove?(actor: Untyped): unknown;
  /** The actor that `next()` last gave. */
  _current?: unknown;
}
