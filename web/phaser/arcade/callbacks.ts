// Turns the engine's reports into the game's callbacks and the world's events.
import type { ArcadeCore } from '../../runtime/arcade-core.js';
import * as at from '../../runtime/arcade-layout.js';
import type { BodyState } from './body-state.js';
import { type Borrowed, exchangeAll } from './borrowed.js';
import type { Link, Links } from './links.js';
import type { Operand } from './members.js';
import { type Tile, tileCancels } from './tiles.js';

export interface Emitter {
  emit(event: string, ...args: unknown[]): unknown;
}

export class Callbacks {
  /** What the game's code has thrown. Everyone else still gets their turn. */
  readonly errors: unknown[] = [];
  /** Counts the times that the game's code may have run. */
  runs = 0;
  readonly #core: ArcadeCore;
  readonly #links: Links;
  readonly #borrowed: Borrowed[];
  readonly #world: Emitter;

  constructor(core: ArcadeCore, links: Links, borrowed: Borrowed[], world: Emitter) {
    this.#borrowed = borrowed;
    this.#core = core;
    this.#links = links;
    this.#world = world;
  }

  /** Delivers the reports from `first` to `end`, and returns how many of them were collisions or overlaps. */
  deliver(first: number, end: number): number {
    let hits = 0;
    for (let report = first; report < end; report++) {
      try {
        const kind = this.#core.kindOf(report);
        if (kind === at.DROPPED) continue;
        if (kind === at.QUESTION) hits += Number(this.#ask(report, first));
        else if (kind === at.BOUNDS) report = this.#tellBounds(report, end);
        else if (kind === at.CRUSH) this.#tellCrush(report);
        else if (this.#tell(report, kind)) hits++;
      } catch (error) {
        this.errors.push(error);
      }
    }
    return hits;
  }

  #stateOf(report: number, party: number): BodyState {
    return this.#core.rows[this.#core.slotOf(report, party)] as BodyState;
  }

  #holds(report: number, first: number): boolean {
    return this.#core.wasm.arcade_holds(this.#core.pointer, report, first) !== 0;
  }

  #confirm(report: number): boolean {
    return this.#core.wasm.arcade_confirm(this.#core.pointer, report) !== 0;
  }

  /** The second party of a report, unless a callback has taken either out of its group or layer. */
  #counterpart(report: number, link: Link): Operand | Tile | undefined {
    const rank = this.#core.rankOf(report, 1);
    if (link.first.hasLost(this.#core.rankOf(report, 0))) return undefined;
    if (!link.second) return this.#links.tileIn(link.map, rank);
    return link.second.hasLost(rank) ? undefined : link.second.objects[rank];
  }

  /** Runs the callbacks that may veto a pair. */
  #allows(report: number, link: Link, other: Operand | Tile): boolean {
    const { process, context } = link;
    if (!link.second) {
      const sprite = link.first.objects[this.#core.rankOf(report, 0)];
      const tile = other as Tile;
      this.runs++;
      return (!process || Boolean(process.call(context, sprite, tile))) && !tileCancels(tile, sprite);
    }
    if (!process) return true;
    const a = this.#stateOf(report, 0);
    const b = this.#stateOf(report, 1);
    this.runs++;
    return process.call(context, a.sprite ?? a.body, b.sprite ?? b.body) !== false;
  }

  /** Returns whether the question has led to a collision already. */
  #ask(report: number, first: number): boolean {
    const core = this.#core;
    const link = this.#links.all[core.linkOf(report)];
    if (!this.#holds(report, first)) return false;
    const other = this.#counterpart(report, link);
    // Answered first, so that the pair is solid if a callback throws or collides it by hand.
    core.wasm.arcade_answer(core.pointer, report, other ? 1 : 0);
    if (!other) return false;

    const a = this.#stateOf(report, 0);
    const b = link.second && this.#stateOf(report, 1);
    const wasSolid = this.#isSolid(link, other);
    if (!this.#allows(report, link, other)) {
      core.wasm.arcade_answer(core.pointer, report, 0);
      return false;
    }
    // A brick that its own callback breaks still returns the ball.
    if (!wasSolid || this.#isSolid(link, this.#counterpartIfHolds(report, link)) || !a.core || !(b ?? a).core)
      return false;
    exchangeAll(this.#borrowed);
    if (!core.wasm.arcade_solve_pair(core.pointer, report)) return false;
    exchangeAll(this.#borrowed);
    this.#callBack(report, link, other, a, b);
    return true;
  }

  #counterpartIfHolds(report: number, link: Link): Operand | Tile | undefined {
    return this.#holds(report, report) ? this.#counterpart(report, link) : undefined;
  }

  #isSolid(link: Link, other: Operand | Tile | undefined): boolean {
    if (!other) return false;
    return link.second !== undefined || (this.#links.judge(link, other as Tile) & at.ALL_SIDES) !== 0;
  }

  #tell(report: number, kind: number): boolean {
    const link = this.#links.all[this.#core.linkOf(report)];
    const other = this.#counterpartIfHolds(report, link);
    if (kind === at.STOP && !this.#isSolid(link, other)) {
      this.#core.drop(report);
      return false;
    }
    if (!other) return false;
    const a = this.#stateOf(report, 0);
    const b = link.second && this.#stateOf(report, 1);
    if (kind === at.OVERLAPPING && !this.#allows(report, link, other)) return false;
    if (!this.#confirm(report)) return false;
    this.#callBack(report, link, other, a, b);
    return true;
  }

  /** As in Phaser, the event comes before the callback for two bodies, and after it for a tile. */
  #callBack(report: number, link: Link, other: Operand | Tile, a: BodyState, b: BodyState | undefined): void {
    const kind = this.#core.kindOf(report);
    const isOverlap = kind === at.OVERLAPPING;
    const given = link.first.objects[this.#core.rankOf(report, 0)];
    const option = isOverlap ? at.ON_OVERLAP : at.ON_COLLIDE;
    this.runs++;
    if (b) {
      if (a.has(at.OPTIONS, option) || b.has(at.OPTIONS, option)) {
        this.#world.emit(isOverlap ? 'overlap' : 'collide', a.sprite, b.sprite, a.body, b.body);
      }
      link.callback?.call(link.context, link.meetsGroup ? (a.sprite ?? given) : given, other);
    } else if (kind === at.TOUCH) {
      link.rule?.on?.[(other as Tile).index]?.(given, other as Tile);
    } else {
      link.callback?.call(link.context, given, other);
      const event = isOverlap && a.has(at.OPTIONS, option) ? 'tileoverlap' : 'tilecollide';
      if (a.has(at.OPTIONS, option | at.ON_COLLIDE)) this.#world.emit(event, given, other, a.body);
    }
  }

  /** A body in a corner has two reports and gets one event. Returns the last report that it took. */
  #tellBounds(first: number, end: number): number {
    const core = this.#core;
    let sides = 0;
    let report = first;
    for (; report < end && core.kindOf(report) === at.BOUNDS; report++) {
      if (core.slotOf(report, 0) !== core.slotOf(first, 0)) break;
      if (this.#holds(report, report) && this.#confirm(report)) sides |= core.sideOf(report);
    }
    if (sides !== 0) {
      const { body } = this.#stateOf(first, 0);
      this.runs++;
      this.#world.emit(
        'worldbounds',
        body,
        !!(sides & at.UP),
        !!(sides & at.DOWN),
        !!(sides & at.LEFT),
        !!(sides & at.RIGHT),
      );
    }
    return report - 1;
  }

  #tellCrush(report: number): void {
    const core = this.#core;
    if (!this.#holds(report, report) || !this.#confirm(report)) return;
    const obstacle = core.obstacleOf(report);
    let by: object | undefined;
    if (obstacle === at.OBSTACLE_BODY) by = this.#stateOf(report, 1).body;
    if (obstacle === at.OBSTACLE_TILE)
      by = this.#links.tileIn(core.slotOf(report, 1), core.rankOf(report, 1));
    this.runs++;
    this.#world.emit('crush', this.#stateOf(report, 0).body, by ?? null);
  }
}
