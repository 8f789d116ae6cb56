// Remembers which of a frame's effects have happened, so that a replay of that frame passes them by.

/** A minute at 60 frames a second. Effects of older frames count as having happened. */
const REMEMBERED_FRAMES = 3600;

/** How often each effect has been asked for in one frame, in the present run of it. */
export interface Asked {
  readonly frame: number;
  readonly counts: Map<unknown, number>;
}

export class Effects {
  /** By frame, how often each has happened. */
  private readonly happened = new Map<number, Map<unknown, number>>();
  private asked: Asked = { frame: NaN, counts: new Map() };
  private newestFrame = -Infinity;

  isNew(frame: number, key: unknown): boolean {
    if (frame !== this.asked.frame) this.asked = { frame, counts: new Map() };
    const count = (this.asked.counts.get(key) ?? 0) + 1;
    this.asked.counts.set(key, count);
    if (frame > this.newestFrame) this.forgetBefore((this.newestFrame = frame) - REMEMBERED_FRAMES);

    const counts = this.happened.get(frame) ?? new Map<unknown, number>();
    if (frame < this.newestFrame - REMEMBERED_FRAMES || count <= (counts.get(key) ?? 0)) return false;
    this.happened.set(frame, counts.set(key, count));
    return true;
  }

  save(): Asked {
    return { frame: this.asked.frame, counts: new Map(this.asked.counts) };
  }

  load({ frame, counts }: Asked): void {
    this.asked = { frame, counts: new Map(counts) };
  }

  private forgetBefore(oldest: number): void {
    for (const frame of this.happened.keys()) {
      if (frame >= oldest) return;
      this.happened.delete(frame);
    }
  }
}
