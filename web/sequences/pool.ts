import { throwAll } from '../runtime/errors.js';
import { SequenceCode } from './sequence.js';
import { ADVANCE, APPEND, CLEAR, type Link, Sequencer } from './sequencer.js';

/** Sequences that run side by side, in the order they were made. */
export class SequencePool extends Sequencer {
  readonly #sequences: SequenceCode[] = [];
  #open: SequenceCode | undefined;
  #running: SequenceCode | undefined;

  /** Begins a sequence. The `add…` methods add to it until `endPool()`. */
  startPool(): void {
    if (this.#open) throw new Error('startPool: call endPool() first');
    this.#open = new SequenceCode();
  }

  /** Ends the sequence, which runs from the next update. */
  endPool(): void {
    if (!this.#open) throw new Error('endPool: call startPool() first');
    this.#sequences.push(this.#open);
    this.#open = undefined;
  }

  /** True until the last step of every sequence is done. */
  active(): boolean {
    return this.#sequences.some(isActive);
  }

  /** @internal Outside a pair, a step adds to its own sequence. */
  [APPEND](call: string, link: Link): void {
    const sequence = this.#open ?? this.#running;
    if (!sequence) throw new Error(`${call}: call startPool() first`);
    sequence[APPEND](call, link);
  }

  /** @internal */
  [CLEAR](): void {
    for (const sequence of this.#sequences) sequence[CLEAR]();
    this.#open = undefined;
  }

  /** @internal */
  [ADVANCE](dt: number): void {
    const sequences = this.#sequences;
    let errors: unknown[] | undefined;
    for (let i = 0, count = sequences.length; i < count; i++) {
      const wasOpen = this.#open !== undefined;
      try {
        (this.#running = sequences[i])[ADVANCE](dt);
      } catch (error) {
        (errors ??= []).push(error);
        // A pair that the step left half made would swallow the others' steps, and refuse every later pair.
        if (!wasOpen) this.#open = undefined;
      }
    }
    this.#running = undefined;

    let kept = 0;
    for (let i = 0; i < sequences.length; i++) if (sequences[i].active()) sequences[kept++] = sequences[i];
    sequences.length = kept;
    if (errors) throwAll(errors, 'update');
  }
}

function isActive(sequence: SequenceCode): boolean {
  return sequence.active();
}
