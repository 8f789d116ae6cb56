// Keeps one handle for each body or map, through destruction and rollback.
import { TL_MAX_BODIES } from '../bindings/generated.js';

export interface Handle {
  /** Makes it stale for good, whatever is restored later. */
  revoke(): void;
}

const LEAST_SWEEP_SIZE = 1024;

const keyOf = (slot: number, generation: number): number => generation * TL_MAX_BODIES + slot;

export class Handles<T extends Handle> {
  private readonly make: (slot: number, generation: number) => T;
  private readonly bySlot: (T | undefined)[] = [];
  private readonly generations: number[] = [];
  /** Handles whose object is gone, but may come back with a snapshot. */
  private readonly retired = new Map<number, WeakRef<T>>();
  private sweepSize = LEAST_SWEEP_SIZE;
  /** Nothing newer than this has been in a snapshot. */
  private savedGeneration = 0;

  constructor(make: (slot: number, generation: number) => T) {
    this.make = make;
  }

  /** The handle of a live object. C code and snapshots make objects too, so it may be new. */
  get(slot: number, generation: number): T {
    const known = this.bySlot[slot];
    if (known && this.generations[slot] === generation) return known;

    this.retire(slot);
    // Filled in order, since V8 turns an array with a wide gap into a dictionary.
    while (this.bySlot.length < slot) this.generations[this.bySlot.push(undefined) - 1] = 0;
    const handle = this.retired.get(keyOf(slot, generation))?.deref() ?? this.make(slot, generation);
    this.generations[slot] = generation;
    return (this.bySlot[slot] = handle);
  }

  /** The handles of so many slots, oldest first. `generationIn` gives 0 for a free slot. */
  list(slotCount: number, generationIn: (slot: number) => number): T[] {
    const slots = Array.from({ length: slotCount }, (_, slot) => slot).filter(generationIn);
    slots.sort((a, b) => generationIn(a) - generationIn(b));
    return slots.map((slot) => this.get(slot, generationIn(slot)));
  }

  /** Lets go of the handle in a slot whose object is gone. */
  retire(slot: number): void {
    const handle = this.bySlot[slot];
    if (!handle) return;
    this.bySlot[slot] = undefined;
    const generation = this.generations[slot];
    if (generation > this.savedGeneration) {
      handle.revoke();
      return;
    }

    this.retired.set(keyOf(slot, generation), new WeakRef(handle));
    if (this.retired.size < this.sweepSize) return;
    for (const [key, reference] of this.retired) if (!reference.deref()) this.retired.delete(key);
    this.sweepSize = LEAST_SWEEP_SIZE + 2 * this.retired.size;
  }

  /** Notes a snapshot, and returns the handles that it could bring back. */
  saved(lastGeneration: number): unknown {
    this.savedGeneration = Math.max(this.savedGeneration, lastGeneration);
    return this.bySlot.slice();
  }

  /** Notes a restore. A handle that was in no snapshot must not reach whatever has its id in another world's. */
  restored(lastGeneration: number): void {
    this.generations.forEach((generation, slot) => {
      if (generation > this.savedGeneration) this.retire(slot);
    });
    this.savedGeneration = Math.max(this.savedGeneration, lastGeneration);
  }

  clear(): void {
    this.bySlot.length = this.generations.length = 0;
    this.retired.clear();
  }
}
