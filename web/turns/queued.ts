// An animation's place among the others: who queued it, its track, and whom it waits for.
import type { AnimateOptions } from './animation.js';
import type { AnimationHandle } from './handle.js';

/** Blocking animations that begin together. */
export interface Batch {
  /** Those whose place has yet to come. */
  readonly held: Set<Queued>;
  /** 0 if the game queued it, 1 if one of those did, and so on. */
  readonly depth: number;
  /** That of its newest member. It waits for the `'input'` animations before that. */
  serial: number;
  hasBegun: boolean;
}

/** Animations in the order they were queued, for as long as they live. */
export class Roster extends Set<Queued> {
  private newest: Queued | undefined;

  get first(): Queued | undefined {
    return this.values().next().value;
  }

  get last(): Queued | undefined {
    return this.newest && this.has(this.newest) ? this.newest : (this.newest = [...this].at(-1));
  }

  override add(animation: Queued): this {
    this.newest = animation;
    return super.add(animation);
  }
}

let lastSerial = 0;

export class Queued {
  readonly handle: AnimationHandle;
  readonly blocking: boolean | 'input';
  readonly track: unknown;
  readonly delay: number;
  readonly serial = ++lastSerial;
  /** Whether it was queued while animations or their listeners ran, and so may be part of a loop. */
  readonly isSequel: boolean;

  batch: Batch | undefined = undefined;
  /** The animation that queued it. */
  parent: Queued | undefined = undefined;
  /** Those that it has queued, and that `parallel` may join. */
  children: Roster | undefined = undefined;
  awaited: Set<Queued> | undefined = undefined;
  /** Its neighbours on its track. */
  before: Queued | undefined = undefined;
  after: Queued | undefined = undefined;

  /** Due: only its track still holds it back. Ready: nothing does. */
  stage: 'held' | 'due' | 'ready' | 'playing' | 'ended' = 'held';
  /** Something waits for it, so neither it nor those before it on its track wait for their place in the queue. */
  isUrgent = false;

  constructor(
    handle: AnimationHandle,
    { blocking = true, track, delay = 0 }: AnimateOptions,
    isSequel: boolean,
  ) {
    this.handle = handle;
    this.blocking = blocking;
    this.track = track;
    this.delay = delay;
    this.isSequel = isSequel;
  }

  get isWaiting(): boolean {
    return this.stage === 'held' || this.stage === 'due';
  }

  /** The nearest living one among those that led to it. */
  get livingParent(): Queued | undefined {
    while (this.parent?.stage === 'ended') this.parent = this.parent.parent;
    return this.parent;
  }

  descendsFrom(ancestor: Queued): boolean {
    let parent = this.livingParent;
    while (parent && parent !== ancestor) parent = parent.livingParent;
    return parent !== undefined;
  }
}

/** Each track is a linked list of its living animations. */
export class Tracks {
  private readonly newest = new Map<unknown, Queued>();

  append(animation: Queued): void {
    if (animation.track === undefined) return;
    animation.before = this.newest.get(animation.track);
    if (animation.before) animation.before.after = animation;
    this.newest.set(animation.track, animation);
  }

  /** Returns the one that it leaves first on the track, if any. */
  remove(animation: Queued): Queued | undefined {
    const { before, after, track } = animation;
    animation.before = animation.after = undefined;
    if (before) before.after = after;
    if (after) after.before = before;
    else if (before) this.newest.set(track, before);
    else this.newest.delete(track);
    return before ? undefined : after;
  }

  /** If `target` waits for `waiter` through a track, gives the animation that must play out of order to end that. */
  findDeadlock(target: Queued, waiter: Queued): Queued | undefined {
    if (this.newest.size === 0) return undefined;
    // Each one reached, with the first on the way to it that waits for its track.
    const reached = new Map([[target, target.isWaiting ? target : undefined]]);
    for (const [animation, stuck] of reached) {
      if (animation === waiter) return stuck;
      const reach = (other: Queued): void => {
        if (!reached.has(other)) reached.set(other, stuck ?? (other.isWaiting ? other : undefined));
      };
      animation.awaited?.forEach(reach);
      for (let other = animation.isWaiting ? animation.before : undefined; other; other = other.before) {
        reach(other);
        if (other.isWaiting) break;
      }
    }
    return undefined;
  }
}
