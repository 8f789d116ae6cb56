/** Several waits at once, made by `all` or `race`. */
export class WaitGroup {
  /** @internal */
  readonly arms: readonly unknown[];
  /** @internal */
  readonly isRace: boolean;

  /** @internal */
  constructor(arms: readonly unknown[], isRace: boolean) {
    this.arms = arms;
    this.isRace = isRace;
  }
}

/** What yielding a `race` gives. */
export interface RaceResult<Value = unknown> {
  index: number;
  value: Value;
}

/** Waits for all of these, and gives an array of their results. An error in one stops the rest. */
export function all(...waits: unknown[]): WaitGroup {
  return new WaitGroup(waits, false);
}

/** Waits for the first of these to end, stops the rest, and gives a `RaceResult`. */
export function race(...waits: unknown[]): WaitGroup {
  if (waits.length === 0) throw new RangeError('race: there must be at least one wait, got none');
  return new WaitGroup(waits, true);
}
