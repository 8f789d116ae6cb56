// The JavaScript values that C holds as a `tl_ref`.
import { refuseType } from './checks.js';

interface Held {
  readonly value: unknown;
  /** The address of the coroutine or job that got it as a result. 0 for an argument, which a loan releases. */
  readonly owner: number;
  /** The address of its copy as UTF-8, or 0. */
  text: number;
}

/** Never reused, so a stale id finds nothing, in any table. */
let lastId = 0;

/** Each manager and job has a table of its own, so that one that is dropped can be collected with all that it holds. */
export class Refs {
  private held: Map<number, Held> | undefined;
  private idsByOwner: Map<number, Set<number>> | undefined;

  /** Gives the id of a new ref, or 0 for `null` and `undefined`. */
  add(value: unknown, owner: number): number {
    if (value === null || value === undefined) return 0;
    const id = ++lastId;
    (this.held ??= new Map()).set(id, { value, owner, text: 0 });
    if (!owner) return id;
    this.idsByOwner ??= new Map();
    this.idsByOwner.set(owner, (this.idsByOwner.get(owner) ?? new Set<number>()).add(id));
    return id;
  }

  valueOf(id: number, call: string): unknown {
    return id === 0 ? null : this.find(id, call).value;
  }

  /** The address of a string's text. `copy` makes it the first time, in memory that is the owner's. */
  textOf(id: number, call: string, copy: (text: string, owner: number) => number): number {
    const value = this.valueOf(id, call);
    if (typeof value !== 'string') refuseType(call, "the ref's value", 'a string', value);
    const held = this.find(id, call);
    return (held.text ||= copy(value, held.owner));
  }

  /** Gives the address of its text, for the caller to free. */
  release(id: number, call: string): number {
    const { owner, text } = this.find(id, call);
    this.idsByOwner?.get(owner)?.delete(id);
    this.drop(id);
    return text;
  }

  /** For an argument, which C may have released already. */
  drop(id: number): void {
    this.held?.delete(id);
  }

  dropAllOf(owner: number): void {
    for (const id of this.idsByOwner?.get(owner) ?? []) this.drop(id);
    this.idsByOwner?.delete(owner);
  }

  private find(id: number, call: string): Held {
    const held = this.held?.get(id);
    if (held) return held;
    throw new TypeError(
      `${call}: a tl_ref is stale. It was released, the coroutine that got it has ended, or it is another manager's.`,
    );
  }
}
