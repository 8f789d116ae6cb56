// Drives the engine's stages through some colliders, with the game's callbacks between them.
import {
  type ArcadeCore,
  contactBody,
  contactCollider,
  contactKind,
  contactOther,
  contactReport,
  contactStopped,
  contactTicket,
} from '../../bindings/arcade-core.js';
import {
  TL_COLLIDER_BELTS,
  TL_COLLIDER_FOLLOWS,
  TL_COLLIDER_LANES,
  TL_COLLIDER_SOLID,
  TL_COLLIDER_TOUCHES,
  TL_CONTACT_TILE,
  TL_REPORT_BOUNDS,
  TL_REPORT_INSIDE,
  TL_REPORT_QUESTION,
  TL_ROUND_BY_HAND,
  TL_ROUND_LATE,
  TL_ROUND_STEP,
} from '../../bindings/generated.js';
import type { Binding } from './binding.js';
import type { Bodies } from './bodies.js';
import type { Callbacks } from './callbacks.js';
import type { Colliders } from './colliders.js';
import { Conveyors } from './conveyors.js';
import { tileBits } from './layer-source.js';
import type { Pairing } from './phaser.js';
import type { TileTickets } from './tile-tickets.js';

/** Settling can call back, and callbacks can write again. The last time calls nobody back. */
const MOST_SETTLINGS = 8;
/** Stands for the kinds of collider that only look: overlaps, and the `on` of tile rules. */
const LOOKING = 0;

export class Rounds {
  readonly conveyors: Conveyors;
  private readonly core: ArcadeCore;
  private readonly colliders: Colliders;
  private readonly callbacks: Callbacks;
  private readonly bodies: Bodies;
  private readonly tickets: TileTickets;

  constructor(
    core: ArcadeCore,
    colliders: Colliders,
    callbacks: Callbacks,
    bodies: Bodies,
    tickets: TileTickets,
  ) {
    this.tickets = tickets;
    this.core = core;
    this.colliders = colliders;
    this.callbacks = callbacks;
    this.bodies = bodies;
    this.conveyors = new Conveyors(core, colliders, callbacks, bodies);
  }

  /** Goes through the registered colliders, whose bodies have been integrated. */
  step(): void {
    const { core, colliders, callbacks } = this;
    const { runs } = callbacks;
    const tickets = this.begin(TL_ROUND_STEP, 0);
    try {
      const firstReport = core.reportCount;
      this.conveyors.beginStep(this);
      core.wasm.arcade_plan_step(core.pointer);
      const count = colliders.registeredBindings;
      let lastSolid = count - 1;
      while (lastSolid >= 0 && colliders.bindings[lastSolid].isOverlap) lastSolid--;
      let firstWaiting = count;
      for (let i = 0; i < count; i++) {
        const binding = colliders.bindings[i];
        if (callbacks.runs !== runs) colliders.review(binding);
        // What Phaser's rule has left wrong is put right before the overlaps that would see it.
        if (i === lastSolid + 1) this.audit();
        if (!this.takeTurn(binding, i < lastSolid) && i < firstWaiting) firstWaiting = i;
      }
      this.resolve();
      this.deliver(firstReport, firstWaiting, count);
      this.conveyors.endStep();
      this.settleWrites(firstReport);
    } finally {
      this.end(tickets);
    }
  }

  /** Settles what has been written outside a step's colliders. Before drawing, no time passes. */
  settle(isBeforeDrawing: boolean): void {
    const tickets = this.begin(isBeforeDrawing ? TL_ROUND_LATE : TL_ROUND_STEP, 0);
    try {
      this.settleWrites(this.core.reportCount);
    } finally {
      this.end(tickets);
    }
  }

  /** Runs one call of `collide` or `overlap`, and returns whether anything met. */
  byHand(binding: Binding): boolean {
    const tickets = this.begin(TL_ROUND_BY_HAND, binding.first);
    let hits = 0;
    try {
      const firstReport = this.core.reportCount;
      this.pass(binding, binding.isOverlap ? LOOKING : TL_COLLIDER_SOLID);
      if (!binding.isOverlap) {
        this.resolve();
        if (this.core.reportCount > firstReport) this.deliver(firstReport, 0, 0);
        hits = this.conveyors.endCall(binding);
      }
    } finally {
      hits += this.end(tickets);
    }
    return hits > 0;
  }

  private begin(kind: number, firstCollider: number): number {
    this.core.require(this.core.wasm.arcade_begin_round(this.core.pointer, kind, firstCollider));
    return this.tickets.next;
  }

  private end(tickets: number): number {
    this.tickets.recall(tickets);
    this.bodies.writeBack();
    return this.core.wasm.arcade_end_round(this.core.pointer);
  }

  /** Returns false if some of it has to wait for the solver. */
  private takeTurn(binding: Binding, comesBeforeSolids: boolean): boolean {
    const collider = binding.collider as Pairing;
    if (!collider.active) return true;
    if (binding.isOutdated || this.colliders.isOverridden(collider)) {
      this.bodies.writeBack();
      this.callbacks.update(collider);
      return true;
    }
    this.colliders.takeCallbacks(binding, collider);
    if (!binding.isOverlap) this.pass(binding, TL_COLLIDER_SOLID);
    const waits = this.core.isDeferring;
    // An overlap that was added before a collider sees what that has yet to separate.
    if (binding.isOverlap ? !waits || comesBeforeSolids : !waits && binding.rule) this.pass(binding, LOOKING);
    binding.hasEndedItself = !collider.active;
    return !waits;
  }

  /** Goes through those of a binding's colliders that are of one kind. */
  private pass(binding: Binding, kind: number): void {
    const { core } = this;
    const { joins } = this.colliders;
    for (let index = binding.first, count; index < binding.end; index += count) {
      count = 1;
      while (index + count < binding.end && joins[index + count].flags & TL_COLLIDER_FOLLOWS) count++;
      if ((joins[index].flags & (TL_COLLIDER_SOLID | TL_COLLIDER_BELTS | TL_COLLIDER_LANES)) !== kind)
        continue;
      let contact = core.wasm.arcade_begin_pass(core.pointer, index, count);
      while (contact !== 0) contact = this.visit(contact);
    }
  }

  /** Calls the game about a contact at which a pass has stopped, and returns the next. */
  private visit(contact: number): number {
    const { core, bodies, callbacks } = this;
    const isQuestion = contactReport(contact) === TL_REPORT_QUESTION;
    const join = this.colliders.joins[contactCollider(contact)];
    const slot = contactBody(contact);
    const other = contactOther(contact);
    const tile = this.tickets.tileOf(contactTicket(contact));
    bodies.writeBack();
    let isAccepted = true;
    if (isQuestion) isAccepted = callbacks.ask(join, slot, other, tile);
    else callbacks.tell(join, slot, other, tile);
    bodies.noteWrite(slot);
    if (tile === undefined) bodies.noteWrite(other);
    if (!isQuestion) return core.wasm.arcade_resume_pass(core.pointer);
    const bits = tile === undefined ? 0 : tileBits(tile, join.role, join.binding.rule);
    return core.wasm.arcade_answer_pass(core.pointer, isAccepted ? 1 : 0, bits);
  }

  private audit(): void {
    const { core } = this;
    const first = core.candidateCount;
    while (!core.wasm.arcade_audit(core.pointer)) this.answer(first);
  }

  private resolve(): void {
    const { core } = this;
    const first = core.candidateCount;
    while (!core.wasm.arcade_resolve(core.pointer)) this.answer(first);
  }

  /** Asks about contacts that no pass has come upon, such as a wall that a fast body would have jumped. */
  answer(first: number): void {
    const { core, callbacks } = this;
    this.bodies.writeBack();
    for (let i = first, end = core.candidateCount; i < end; i++) {
      const contact = core.candidate(i);
      const join = this.colliders.joins[contactCollider(contact)];
      if (join.flags & TL_COLLIDER_LANES) {
        this.conveyors.choose(contact);
        continue;
      }
      const isTile = contactKind(contact) === TL_CONTACT_TILE;
      const tile = isTile ? callbacks.tileOf(contact) : undefined;
      const isAccepted =
        (!isTile || tile) && callbacks.ask(join, contactBody(contact), contactOther(contact), tile);
      core.wasm.arcade_answer(core.pointer, i, isAccepted ? 1 : 0);
    }
    core.candidateCount = first;
  }

  /** Makes the reports in order, and gives the bindings in a range the turns that they have waited for. */
  private deliver(firstReport: number, firstWaiting: number, endWaiting: number): void {
    const { core, colliders } = this;
    const end = core.reportCount;
    let next = firstReport;
    for (let i = firstWaiting; i < endWaiting; i++) {
      const binding = colliders.bindings[i];
      next = this.deliverUpTo(binding.end, next, end);
      const looks =
        binding.isOverlap ||
        (binding.end > binding.first && colliders.joins[binding.end - 1].flags & TL_COLLIDER_TOUCHES);
      if (
        !looks ||
        binding.isOutdated ||
        !binding.collider?.active ||
        colliders.isOverridden(binding.collider)
      )
        continue;
      colliders.refresh(binding);
      this.pass(binding, LOOKING);
    }
    this.deliverUpTo(Infinity, next, end);
    core.reportCount = firstReport;
  }

  /** Returns the first report of a collider from `endCollider` on. Crushes come after all. */
  private deliverUpTo(endCollider: number, first: number, end: number): number {
    const { core, callbacks } = this;
    let binding: Binding | undefined;
    let isActive = true;
    let index = first;
    for (; index < end; index++) {
      const kind = contactReport(core.report(index));
      const collider = contactCollider(core.report(index));
      if (kind > TL_REPORT_BOUNDS ? endCollider !== Infinity : collider >= endCollider) break;
      this.bodies.writeBack();
      if (!core.wasm.arcade_confirm_report(core.pointer, index)) continue;
      const report = core.report(index);
      if (kind > TL_REPORT_INSIDE) {
        const slot = contactStopped(report);
        callbacks.announce(report);
        this.bodies.noteWrite(slot);
        continue;
      }
      const join = this.colliders.joins[collider];
      if (join.binding !== binding) {
        binding = join.binding;
        isActive = binding.hasEndedItself || binding.collider?.active !== false;
      }
      const ticket = contactTicket(report);
      const isTile = contactKind(report) === TL_CONTACT_TILE;
      const tile = ticket ? this.tickets.tileOf(ticket) : isTile ? callbacks.tileOf(report) : undefined;
      if (!isActive || (isTile && !tile)) continue;
      const slot = contactBody(report);
      const other = contactOther(report);
      callbacks.tell(join, slot, other, tile);
      this.bodies.noteWrite(slot);
      if (!isTile) this.bodies.noteWrite(other);
    }
    return index;
  }

  private settleWrites(firstReport: number): void {
    const { core } = this;
    for (let times = 1; times <= MOST_SETTLINGS && core.wasm.arcade_plan_writes(core.pointer); times++) {
      this.resolve();
      if (times < MOST_SETTLINGS) this.deliver(firstReport, 0, 0);
    }
  }
}
