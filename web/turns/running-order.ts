// Decides when each animation may begin. It runs none of their code.
import { TurnQueue } from '../bindings/turns.js';
import { type Batch, type Queued, Roster, Tracks } from './queued.js';

const CALL = 'Engine.animate';

export class RunningOrder {
  /** Those that may begin now, in order. */
  readonly ready: Queued[] = [];
  /** The living ones that hold back turns or input. */
  readonly counted = new Roster();
  /** Those among them that hold back input. */
  readonly slides = new Roster();

  /** A batch's delay is minus its depth, so that what an animation starts goes before those already waiting. */
  private readonly waiting = new TurnQueue<Batch>(CALL, false);
  /** Taken from `waiting`, and perhaps waiting for slides. */
  private upcoming: Batch | undefined;
  /** Of the last batch that began in its turn. */
  private depth = 0;
  /** How many blocking animations live, and how many of those are no longer held. */
  private blockingCount = 0;
  private begunCount = 0;
  private readonly tracks = new Tracks();

  get isBlocking(): boolean {
    return this.blockingCount > 0;
  }

  /** Finds a blocking animation its batch. It may fail, and so comes first. `isNested` if animations are running. */
  batchFor(parent: Queued | undefined, isParallel: boolean, isNested: boolean): Batch {
    const self = parent?.stage === 'ended' ? undefined : parent;
    const partner = isParallel ? (parent ? (parent.children?.last ?? self) : this.counted.last) : undefined;
    if (partner?.batch) return partner.batch;

    const depth = isNested ? Math.max(this.depth, parent?.batch?.depth ?? 0) + 1 : 0;
    const batch: Batch = { held: new Set(), depth, serial: 0, hasBegun: partner !== undefined };
    if (!batch.hasBegun) this.waiting.add(CALL, batch, -depth);
    return batch;
  }

  /** Lets go of a batch if it has nobody left to begin. */
  dropIfEmpty(batch: Batch): void {
    if (batch.held.size === 0) this.takeOut(batch);
  }

  add(animation: Queued): void {
    const { batch, blocking, parent } = animation;
    this.tracks.append(animation);
    if (blocking) this.counted.add(animation);
    if (blocking && parent) (parent.children ??= new Roster()).add(animation);
    if (blocking === 'input') this.slides.add(animation);
    if (!batch) {
      this.makeDue(animation);
      return;
    }
    this.blockingCount++;
    batch.held.add(animation);
    batch.serial = animation.serial;
    if (batch.hasBegun) this.urge(animation);
  }

  /** `parent` is the one that queued it. */
  remove(animation: Queued, parent: Queued | undefined): void {
    const { batch, stage } = animation;
    animation.stage = 'ended';
    for (const roster of [this.counted, this.slides, parent?.children]) roster?.delete(animation);
    if (batch) {
      this.blockingCount--;
      if (stage !== 'held') this.begunCount--;
      if (batch.held.delete(animation)) this.dropIfEmpty(batch);
    }
    const next = this.tracks.remove(animation);
    if (next?.stage === 'due') this.makeReady(next);
  }

  /** Fills `ready` with the next batch, if its turn has come. Returns whether anything may begin. */
  advance(): boolean {
    if (this.ready.length === 0 && this.begunCount === 0 && this.blockingCount > 0) {
      const batch = (this.upcoming ??= this.waiting.next(CALL) as Batch);
      const slide = this.slides.first;
      if (slide && slide.serial < batch.serial) {
        this.urge(slide);
      } else {
        this.depth = batch.depth;
        this.begin(batch);
      }
    }
    return this.ready.length > 0;
  }

  /** `waiter` waits for `target`, which would never begin if it went on waiting for `waiter`. */
  demand(target: Queued, waiter: Queued): void {
    (waiter.awaited ??= new Set()).add(target);
    for (let stuck; (stuck = this.tracks.findDeadlock(target, waiter));) {
      this.makeDue(stuck);
      this.makeReady(stuck);
    }
    if (target.batch) this.begin(target.batch);
    this.urge(target);
  }

  destroy(): void {
    this.waiting.destroy();
  }

  private takeOut(batch: Batch): void {
    if (batch === this.upcoming) this.upcoming = undefined;
    else if (!batch.hasBegun && !this.waiting.isDestroyed) this.waiting.remove(CALL, batch);
    batch.hasBegun = true;
  }

  private begin(batch: Batch): void {
    this.takeOut(batch);
    for (const animation of batch.held) this.urge(animation);
  }

  private urge(animation: Queued): void {
    if (!animation.isWaiting) return;
    // One that plays out of order may stand between those that wait.
    for (let next: Queued | undefined = animation; next && !next.isUrgent; next = next.before) {
      next.isUrgent = true;
      this.makeDue(next);
    }
  }

  private makeDue(animation: Queued): void {
    if (animation.stage !== 'held') return;
    animation.stage = 'due';
    if (animation.batch?.held.delete(animation)) {
      this.begunCount++;
      this.dropIfEmpty(animation.batch);
    }
    if (!animation.before) this.makeReady(animation);
  }

  private makeReady(animation: Queued): void {
    if (animation.stage !== 'due') return;
    animation.stage = 'ready';
    this.ready.push(animation);
  }
}
