// Keeps the results of C coroutines for the marks that were made after they ended. A mark cannot list every coroutine that
// has ever ended, and need not: a result is lost only when a rewind overwrites it, so that is when the marks are told.
import { freeWhenDropped } from '../runtime/owner.js';
import type { Life } from './revival.js';
import type { Routine } from './routine.js';

type Outcome = Pick<Routine, 'value' | 'isFailed' | 'finalSteps'>;

/** Marks between which nothing started or ended share one. */
export type Ledger = Map<Life, Outcome>;

interface Entry {
  readonly serial: number;
  readonly ledger: WeakRef<Ledger>;
}

const noteCollected = (outcomes: Outcomes): void => outcomes.noteCollected();

export class Outcomes {
  /** Oldest first. */
  private entries: Entry[] = [];
  private nextSerial = 0;
  private collected = 0;

  /** It has its present outcome in the next ledger's marks, and those after. */
  noteEnd(life: Life): void {
    life.firstLedger = this.nextSerial;
  }

  newLedger(): Ledger {
    const ledger: Ledger = new Map();
    this.entries.push({ serial: this.nextSerial++, ledger: new WeakRef(ledger) });
    freeWhenDropped(ledger, this, noteCollected);
    return ledger;
  }

  /** For a ledger that no mark has any longer. */
  noteCollected(): void {
    if (++this.collected < this.entries.length / 2) return;
    this.entries = this.entries.filter(({ ledger }) => ledger.deref());
    this.collected = 0;
  }

  /** Call it before an outcome is overwritten. */
  preserve(life: Life): void {
    const { entries } = this;
    const { value, isFailed, finalSteps } = life.routine;
    const outcome = { value, isFailed, finalSteps };
    for (let at = entries.length - 1; at >= 0 && entries[at].serial >= life.firstLedger; at--)
      entries[at].ledger.deref()?.set(life, outcome);
    life.firstLedger = Infinity;
  }

  /** For coroutines that have ended, or been dropped. */
  restore(ledger: Ledger): void {
    for (const [life, outcome] of ledger) {
      this.preserve(life);
      Object.assign(life.routine, outcome).done = undefined;
      this.noteEnd(life);
    }
  }
}
