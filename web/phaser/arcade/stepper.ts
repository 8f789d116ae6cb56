// Runs the stages of a step, with the game's callbacks between them.
import { ArcadeCore, CALL, type WorldSettings } from '../../runtime/arcade-core.js';
import * as at from '../../runtime/arcade-layout.js';
import { correctSprites, exchangeSprites, hasWrites, readSprites } from '../../runtime/arcade-sprites.js';
import { throwAll } from '../../runtime/errors.js';
import { ERR_BUSY, errorFor } from '../../runtime/status.js';
import type { Home } from './body-state.js';
import { type Borrowed, exchangeAll } from './borrowed.js';
import { Callbacks, type Emitter } from './callbacks.js';
import { Links, type Pairing, type Rules } from './links.js';

/** Settling can call back, and callbacks can write again. The last round calls nobody back. */
const SETTLING_ROUNDS = 8;

export class Stepper implements Home {
  readonly core: ArcadeCore;
  readonly borrowed: Borrowed[] = [];
  readonly links: Links;
  readonly #world: WorldSettings;
  readonly #callbacks: Callbacks;
  /** How many calls are under way, one inside another. */
  #depth = 0;

  constructor(world: WorldSettings & Rules & Emitter, carryWrites: boolean) {
    this.core = new ArcadeCore(carryWrites);
    this.core.tiles = this.links = new Links(this.core, world);
    this.#world = world;
    this.#callbacks = new Callbacks(this.core, this.links, this.borrowed, world);
  }

  requireIdle(method: string): void {
    if (this.#depth > 0) throw errorFor(ERR_BUSY, `World.${method}`);
  }

  /** Throws what callbacks have thrown, from the `first` error on. */
  rethrow(first = 0): void {
    const { errors } = this.#callbacks;
    if (errors.length > first) throwAll(errors.splice(first), CALL);
  }

  #enter(): ArcadeCore | undefined {
    this.#depth++;
    this.core.writeSettings(this.#world);
    this.core.noteGameCode();
    exchangeAll(this.borrowed);
    return this.core.enter();
  }

  #leave(outer: ArcadeCore | undefined, reportCount: number): void {
    this.#depth--;
    this.core.set(at.ARCADE_REPORT_COUNT, reportCount);
    this.core.leave(outer);
  }

  /** Begins a frame that is too short for a step. */
  idle(): void {
    exchangeAll(this.borrowed);
    readSprites(this.core, true, false);
    this.core.wasm.arcade_idle(this.core.pointer);
    this.core.check();
  }

  /** `how` holds STARTS_FRAME, RESETS_FLAGS and MORE_STEPS. */
  step(how: number): void {
    const { core, links } = this;
    const callbacks = this.#callbacks;
    const outer = this.#enter();
    try {
      readSprites(core, (how & at.STARTS_FRAME) !== 0, true);
      links.forgetByHand();
      links.make();
      core.hasMoves = false;
      core.wasm.arcade_integrate(core.pointer, how);
      core.check();

      const { runs } = callbacks;
      core.set(at.ARCADE_HAS_CALLED_BACK, 0);
      this.#runEarlyCallbacks();
      // Those may have changed who collides with whom.
      if (callbacks.runs !== runs) links.make();
      const hasReleased = this.#runLateCallbacks();
      if (hasReleased || callbacks.runs !== runs) this.#settle(at.SCOPE_WRITES, hasReleased);
    } finally {
      this.#leave(outer, 0);
    }
  }

  /** Brings the game objects up to date, with what the game has written since the last step settled. */
  prepareToDraw(hasStepped: boolean): void {
    const { core } = this;
    const outer = this.#enter();
    try {
      if (!exchangeSprites(core, hasStepped) && !core.hasMoves) return;
      this.#settle(at.SCOPE_LATE_WRITES, false);
      correctSprites(core);
    } finally {
      this.#leave(outer, 0);
    }
  }

  /** Resolves and reports one pairing at once, and returns whether anything met. */
  collideByHand(pairing: Pairing): boolean {
    const { core, links } = this;
    const errorCount = this.#callbacks.errors.length;
    const { reportCount } = core;
    const outer = this.#enter();
    const outerLink = core.set(at.ARCADE_PREFERRED_LINK, 0);
    let hits = 0;
    try {
      if (!links.isMade) links.make();
      const first = links.count;
      pairing.active = true;
      links.add(pairing);
      const end = links.count;
      if (pairing.overlapOnly) {
        for (let link = first; link < end; link++) hits += this.#list(link, at.LIST_ALL);
        links.takeBack(pairing, first, end);
      } else if (first < end) {
        core.set(at.ARCADE_PREFERRED_LINK, first);
        hits = this.#resolveByHand(first, end);
      }
    } finally {
      core.set(at.ARCADE_PREFERRED_LINK, outerLink);
      this.#leave(outer, reportCount);
    }
    this.rethrow(errorCount);
    return hits > 0;
  }

  #resolveByHand(firstLink: number, endLink: number): number {
    const { core } = this;
    let hits = 0;
    for (let link = firstLink; link < endLink; link++) hits += this.#ask(link);
    const first = this.#solve(at.SCOPE_BY_HAND);
    const own = this.#endOfLink(first, firstLink - 1);
    const rest = this.#endOfLink(own, endLink - 1);
    this.#deliver(first, own);
    hits += this.#deliver(own, rest);
    this.#deliver(rest, core.reportCount);
    if (core.wasm.arcade_pop_reports(core.pointer, first)) core.hasMoves = true;
    for (let link = firstLink; link < endLink; link++) hits += this.#list(link, at.LIST_CUSTOM);
    return hits;
  }

  #deliver(first: number, end: number): number {
    if (first === end) return 0;
    exchangeAll(this.borrowed);
    const hits = this.#callbacks.deliver(first, end);
    this.core.noteGameCode();
    exchangeAll(this.borrowed);
    return hits;
  }

  /** Lists what overlaps on a link, delivers it, and returns the number of hits. */
  #list(link: number, listing: number): number {
    const { core } = this;
    const first = core.reportCount;
    core.wasm.arcade_list(core.pointer, link, listing);
    core.check();
    const hits = this.#deliver(first, core.reportCount);
    core.set(at.ARCADE_REPORT_COUNT, first);
    return hits;
  }

  /** Runs a link's process and tile callbacks for what overlaps on it, and returns the number of hits. */
  #ask(link: number): number {
    const mayAsk = this.links.all[link].flags & (at.LINK_ASKS | at.LINK_TILES);
    return mayAsk ? this.#list(link, at.LIST_QUESTIONS) : 0;
  }

  /** Solves, asking process callbacks about any contact that they have not seen. Returns the first report. */
  #solve(scope: number): number {
    const { core } = this;
    const first = core.reportCount;
    while (!core.wasm.arcade_solve(core.pointer, scope)) {
      this.#deliver(first, core.reportCount);
      core.set(at.ARCADE_REPORT_COUNT, first);
      core.check();
    }
    core.check();
    exchangeAll(this.borrowed);
    return first;
  }

  /** The first report, from `report` on, that belongs to a later link. */
  #endOfLink(report: number, link: number): number {
    const { core } = this;
    while (report < core.reportCount && core.linkOf(report) <= link) report++;
    return report;
  }

  /** Process callbacks, and overlaps that come before their colliders, see unresolved positions. */
  #runEarlyCallbacks(): void {
    const { all, lastSolid } = this.links;
    for (let link = 0; link <= lastSolid; link++) {
      const { flags, pairing, rule } = all[link];
      if (!pairing.active || rule) continue;
      if (flags & at.LINK_OVERLAP) this.#list(link, at.LIST_EARLY);
      else this.#ask(link);
    }
  }

  /** Solves, then goes through the colliders in order. Returns whether a body has been left with a move to make. */
  #runLateCallbacks(): boolean {
    const { core } = this;
    const { all, count, lastSolid } = this.links;
    const first = this.#solve(at.SCOPE_STEP);
    let report = this.#endOfLink(first, -1);
    this.#deliver(first, report);

    let isActive = false;
    for (let link = 0; link < count; link++) {
      const { flags, pairing } = all[link];
      if (link === 0 || pairing !== all[link - 1].pairing) isActive = pairing.active;
      const end = this.#endOfLink(report, link);
      if (isActive && flags & at.LINK_OVERLAP) {
        this.#list(link, link < lastSolid ? at.LIST_LATE : at.LIST_ALL);
      } else if (isActive) {
        this.#deliver(report, end);
        if (flags & at.LINK_SOLID) this.#list(link, at.LIST_CUSTOM);
      }
      report = end;
    }
    this.#deliver(report, core.reportCount);
    return core.wasm.arcade_pop_reports(core.pointer, first) !== 0;
  }

  #settle(scope: number, hasMoves: boolean): void {
    const { core } = this;
    for (let round = 1; !core.isDestroyed; round++) {
      readSprites(core, false, false);
      const isUnsettled = hasMoves || core.hasMoves || hasWrites(core);
      if (!isUnsettled || round > SETTLING_ROUNDS) return;
      core.hasMoves = false;
      this.links.make();
      const { runs } = this.#callbacks;
      const first = this.#solve(scope);
      if (round < SETTLING_ROUNDS) this.#deliver(first, core.reportCount);
      hasMoves = core.wasm.arcade_pop_reports(core.pointer, first) !== 0;
      if (!hasMoves && this.#callbacks.runs === runs) return;
    }
  }
}
