// Keeps one handle for each body or map, through destruction and rollback.

export interface Handle {
  /** Makes it name this object. With a generation of -1, it names nothing. */
  rebind(slot: number, generation: number): void;
}

/** The handles as a snapshot or mark found them, by slot. */
export interface SavedHandles<T> {
  readonly handles: readonly (T | undefined)[];
  readonly generations: readonly number[];
}

/** The world's bodies, or its maps. */
export interface Slots {
  count(): number;
  /** 0 for a free slot. */
  generationIn(slot: number): number;
  idIn(slot: number): number;
  tagIn(slot: number): number;
}

export class Handles<T extends Handle> {
  private readonly slots: Slots;
  private readonly make: (slot: number, generation: number) => T;
  private bySlot: (T | undefined)[] = [];
  private generations: number[] = [];
  /** Until a handle comes or goes, snapshots share this. */
  private saved: SavedHandles<T> | undefined;

  constructor(slots: Slots, make: (slot: number, generation: number) => T) {
    this.slots = slots;
    this.make = make;
  }

  /** The handle of a live object. C code and snapshots make objects too, so it may be new. */
  get(slot: number, generation: number): T {
    const known = this.bySlot[slot];
    if (known && this.generations[slot] === generation) return known;

    this.retire(slot);
    return this.put(slot, generation, this.make(slot, generation));
  }

  /** The handles of all that is alive, oldest first. */
  list(): T[] {
    const { generationIn } = this.slots;
    const slots = Array.from({ length: this.slots.count() }, (_, slot) => slot).filter(generationIn);
    slots.sort((a, b) => generationIn(a) - generationIn(b));
    return slots.map((slot) => this.get(slot, generationIn(slot)));
  }

  /** Lets go of the handle in a slot whose object is gone. Only a snapshot that has saved it can bring it back. */
  retire(slot: number): void {
    const handle = this.bySlot[slot];
    if (!handle) return;
    handle.rebind(slot, -1);
    this.bySlot[slot] = this.saved = undefined;
  }

  save(): SavedHandles<T> {
    return (this.saved ??= { handles: this.bySlot.slice(), generations: this.generations.slice() });
  }

  /**
   * Call it before the world is restored, and what it gives afterwards. An object then has the handle that was saved
   * with it, or else the present one of the same id and tag.
   */
  prepareRestore(saved: SavedHandles<T> | undefined): () => void {
    if (saved && saved === this.saved) return () => undefined;
    const { count, generationIn, idIn, tagIn } = this.slots;
    const present = new Map<number, [handle: T, tag: number]>();
    this.bySlot.forEach((handle, slot) => {
      const generation = this.generations[slot];
      if (handle && handle !== saved?.handles[slot] && slot < count() && generationIn(slot) === generation)
        present.set(idIn(slot), [handle, tagIn(slot)]);
    });
    return () => {
      this.clear();
      for (let slot = 0; slot < count(); slot++) {
        const generation = generationIn(slot);
        let handle = saved?.generations[slot] === generation ? saved.handles[slot] : undefined;
        const [kept, tag] = (!handle && generation !== 0 && present.get(idIn(slot))) || [];
        if (kept && tag === tagIn(slot) && present.delete(idIn(slot))) handle = kept;
        if (handle) this.put(slot, generation, handle).rebind(slot, generation);
      }
      if (saved && this.bySlot.every((handle, slot) => handle === saved.handles[slot])) this.saved = saved;
    };
  }

  clear(): void {
    this.bySlot.forEach((handle, slot) => handle?.rebind(slot, -1));
    this.bySlot = [];
    this.generations = [];
    this.saved = undefined;
  }

  private put(slot: number, generation: number, handle: T): T {
    // Filled in order, since V8 turns an array with a wide gap into a dictionary.
    while (this.bySlot.length < slot) this.generations[this.bySlot.push(undefined) - 1] = 0;
    this.generations[slot] = generation;
    this.saved = undefined;
    return (this.bySlot[slot] = handle);
  }
}
