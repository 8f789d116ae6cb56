import { throwAll } from '../runtime/errors.js';
import { SequenceCode } from './sequence.js';
import { ADVANCE, APPEND, CLEAR, type Link, SAVE, type SavedSteps, Sequencer } from './sequencer.js';

// Symbols, so that a game's subclass may use any name.
const SEQUENCES = /* @__PURE__ */ Symbol('sequences');
const OPEN = /* @__PURE__ */ Symbol('open');
const RUNNING = /* @__PURE__ */ Symbol('running');

/** Sequences that run side by side, in the order they were made. */
export class SequencePool extends Sequencer {
  private readonly [SEQUENCES]: SequenceCode[] = [];
  private [OPEN]: SequenceCode | undefined;
  private [RUNNING]: SequenceCode | undefined;

  /** Begins a sequence. The `add…` methods add to it until `endPool()`. */
  startPool(): void {
    if (this[OPEN]) throw new Error('startPool: call endPool() first');
    this[OPEN] = new SequenceCode();
  }

  /** Ends the sequence, which runs from the next update. */
  endPool(): void {
    if (!this[OPEN]) throw new Error('endPool: call startPool() first');
    this[SEQUENCES].push(this[OPEN]);
    this[OPEN] = undefined;
  }

  /** True until the last step of every sequence is done. */
  active(): boolean {
    return this[SEQUENCES].some(isActive);
  }

  /** @internal Outside a pair, a step adds to its own sequence. */
  [APPEND](call: string, link: Link): void {
    const sequence = this[OPEN] ?? this[RUNNING];
    if (!sequence) throw new Error(`${call}: call startPool() first`);
    sequence[APPEND](call, link);
  }

  /** @internal */
  [CLEAR](): void {
    for (const sequence of this[SEQUENCES]) sequence[CLEAR]();
    this[OPEN] = undefined;
  }

  /** @internal */
  [SAVE](): SavedSteps {
    const sequences = [...this[SEQUENCES]];
    const open = this[OPEN];
    const saved = (open ? [...sequences, open] : sequences).map((sequence) => sequence[SAVE]());
    return {
      load: () => {
        for (const steps of saved) steps.load();
        this[SEQUENCES].length = 0;
        for (const sequence of sequences) this[SEQUENCES].push(sequence);
        this[OPEN] = open;
      },
      describe: () => ({ sequences: saved.map((steps) => steps.describe()), isOpen: open !== undefined }),
    };
  }

  /** @internal */
  [ADVANCE](dt: number): void {
    const sequences = this[SEQUENCES];
    let errors: unknown[] | undefined;
    for (let i = 0, count = sequences.length; i < count; i++) {
      const wasOpen = this[OPEN] !== undefined;
      try {
        (this[RUNNING] = sequences[i])[ADVANCE](dt);
      } catch (error) {
        (errors ??= []).push(error);
        // A pair that the step left half made would swallow the others' steps, and refuse every later pair.
        if (!wasOpen) this[OPEN] = undefined;
      }
    }
    this[RUNNING] = undefined;

    let kept = 0;
    for (let i = 0; i < sequences.length; i++) if (sequences[i].active()) sequences[kept++] = sequences[i];
    sequences.length = kept;
    if (errors) throwAll(errors, 'update');
  }
}

function isActive(sequence: SequenceCode): boolean {
  return sequence.active();
}
