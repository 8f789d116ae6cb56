import type { Rewinder } from '../runtime/rewinder.js';
import type { Asked } from './effects.js';

/** @internal */
export interface Moment {
  readonly parts: readonly Rewinder[];
  /** What each part saved. */
  readonly saved: readonly unknown[];
  readonly effects: Asked;
}

/** A moment that its timeline can go back to. It is collected like any other object. */
export class Mark {
  /** @internal */
  moment: Moment | undefined;

  /** @internal Use `timeline.mark()`. */
  constructor(moment: Moment) {
    this.moment = moment;
  }

  /** @internal Vue and its like put no proxy around an object with a tag, and what this holds is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'Mark';
  }

  /** Whether `release` has been called. */
  get released(): boolean {
    return !this.moment;
  }

  /** Lets the next marks reuse its memory, which is quicker than leaving it to the collector. */
  release(): void {
    const { moment } = this;
    this.moment = undefined;
    moment?.saved.forEach((saved, index) => moment.parts[index].release?.(saved));
  }
}
