// The JavaScript values that C holds as a `tl_ref`.
import { refuseType } from './checks.js';
import { currentOf } from './rewinder.js';

interface HeldValue {
  readonly value: unknown;
  /** The address of the coroutine or job that got it as a result. 0 for an argument, which a loan releases. */
  readonly owner: number;
  /** The address of its copy as UTF-8, or 0. */
  readonly text: number;
}

/** The refs of the coroutines that a rewind brings back. */
export interface SavedRefs {
  readonly held: readonly (readonly [key: number, held: HeldValue])[];
  readonly lastKey: number;
}

/** An id is a double whose upper half names the table, and whose lower half is a key in it. */
const FIRST_UPPER_HALF = 0x43300000;
const TABLES = 2 ** 19;

let lastTable = 0;

/** Keys are even for coroutines that rewind, so that the others change none of their ids. */
const isRewound = (key: number): boolean => key % 2 === 0;

/** Each manager and job has a table of its own, so that one that is dropped can be collected with all that it holds. */
export class Refs {
  private readonly table = (lastTable = (lastTable + 1) % TABLES);
  private held: Map<number, HeldValue> | undefined;
  private keysByOwner: Map<number, Set<number>> | undefined;
  private lastEvenKey = 0;
  private lastOddKey = 1;
  /** Until something changes, marks share this. */
  private saved: SavedRefs | undefined;

  get upperHalf(): number {
    return FIRST_UPPER_HALF + this.table;
  }

  /** Gives the id of a new ref, or 0 for `null` and `undefined`. */
  add(value: unknown, owner: number, rewinds: boolean): number {
    if (value === null || value === undefined) return 0;
    const key = rewinds ? (this.lastEvenKey += 2) : (this.lastOddKey += 2);
    this.keep(key, { value, owner, text: 0 });
    return this.firstId + key;
  }

  valueOf(id: number, call: string): unknown {
    return id === 0 ? null : currentOf(this.find(id, call).value);
  }

  /** The address of a string's text. `copy` makes it the first time, in memory that is the owner's. */
  textOf(id: number, call: string, copy: (text: string, owner: number) => number): number {
    const value = this.valueOf(id, call);
    if (typeof value !== 'string') refuseType(call, "the ref's value", 'a string', value);
    const { owner, text } = this.find(id, call);
    if (text) return text;
    const copied = copy(value, owner);
    this.keep(id - this.firstId, { value, owner, text: copied });
    return copied;
  }

  /** Gives the address of its text, for the caller to free. */
  release(id: number, call: string): number {
    const { owner, text } = this.find(id, call);
    this.keysByOwner?.get(owner)?.delete(id - this.firstId);
    this.drop(id);
    return text;
  }

  /** For an argument, which C may have released already. */
  drop(id: number): void {
    this.held?.delete(id - this.firstId);
    this.saved = undefined;
  }

  dropAllOf(owner: number): void {
    for (const key of this.keysByOwner?.get(owner) ?? []) this.drop(this.firstId + key);
    this.keysByOwner?.delete(owner);
  }

  save(): SavedRefs {
    return (this.saved ??= {
      held: [...(this.held ?? [])].filter(([key]) => isRewound(key)),
      lastKey: this.lastEvenKey,
    });
  }

  load(saved: SavedRefs): void {
    if (saved === this.saved) return;
    for (const [key, { owner }] of this.save().held) {
      this.held?.delete(key);
      this.keysByOwner?.delete(owner);
    }
    for (const [key, held] of saved.held) this.keep(key, held);
    this.lastEvenKey = saved.lastKey;
    this.saved = saved;
  }

  private get firstId(): number {
    return 2 ** 52 + this.table * 2 ** 32;
  }

  private keep(key: number, held: HeldValue): void {
    const { owner } = held;
    (this.held ??= new Map()).set(key, held);
    this.saved = undefined;
    if (!owner) return;
    this.keysByOwner ??= new Map();
    this.keysByOwner.set(owner, (this.keysByOwner.get(owner) ?? new Set<number>()).add(key));
  }

  private find(id: number, call: string): HeldValue {
    const held = this.held?.get(id - this.firstId);
    if (held) return held;
    throw new TypeError(
      `${call}: a tl_ref is stale. It was released, the coroutine that got it has ended, or it is another manager's.`,
    );
  }
}
