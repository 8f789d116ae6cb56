// Lanes move their riders before the game's `collide()` has said what is solid, so they go by the last frame's calls.
import {
  type ArcadeCore,
  contactBody,
  contactCollider,
  contactOther,
  contactReport,
} from '../../bindings/arcade-core.js';
import { TL_COLLIDER_SOLID, TL_REPORT_MEETING } from '../../bindings/generated.js';
import { currentOf } from '../../runtime/rewinder.js';
import type { Binding, Join } from './binding.js';
import type { Callbacks } from './callbacks.js';
import type { Colliders } from './colliders.js';
import { renewOperand } from './marks/colliders.js';
import type { Part } from './operands.js';
import { type Operand, type Pairing, bodyOf } from './phaser.js';

/** Where a lane has stopped a rider against something that only a call by hand makes solid. */
interface Stop {
  slot: number;
  /** A slot or a cell. */
  other: number;
  /** What those stood for, since slots are reused. For a cell, that is its layer. */
  item: unknown;
  otherItem: unknown;
}

export interface SavedLaneCalls {
  readonly last: readonly Pairing[];
  readonly current: readonly Pairing[];
  readonly stops: readonly Stop[];
  readonly hasStepped: boolean;
}

/** A list whose records are reused, so that a steady frame makes no garbage. */
class Records<Item extends object> {
  readonly items: Item[] = [];
  count = 0;

  add(): Item {
    return (this.items[this.count++] ??= {} as Item);
  }

  /** Empties it, and drops the records that it did not need this time. */
  clear(): void {
    if (this.items.length > this.count) this.items.length = this.count;
    this.count = 0;
  }

  save(): Item[] {
    return this.items.slice(0, this.count).map((item) => ({ ...item }));
  }

  load(saved: readonly Item[], renew: (item: Item) => Partial<Item>): void {
    this.clear();
    for (const item of saved) Object.assign(this.add(), item, renew(item));
  }
}

/** With a callback, the engine reports a collider's stops. */
const listen = (): void => {};

const itemIn = (part: Part, index: number): unknown =>
  part.kind === 'layer' ? part.layer : part.has(index) ? part.itemAt(index) : undefined;

const isEnabled = (item: unknown): boolean => Boolean(bodyOf(item as Operand)?.enable);

export class LaneCalls {
  private readonly core: ArcadeCore;
  private readonly colliders: Colliders;
  private readonly callbacks: Callbacks;
  private last = new Records<Pairing>();
  private current = new Records<Pairing>();
  private readonly stops = new Records<Stop>();
  private hasStepped = false;

  constructor(core: ArcadeCore, colliders: Colliders, callbacks: Callbacks) {
    this.core = core;
    this.colliders = colliders;
    this.callbacks = callbacks;
  }

  note({ object1, object2, onProcess, context, rule }: Binding): void {
    const call = this.current.add();
    call.active = true;
    call.overlapOnly = false;
    call.object1 = object1;
    call.object2 = object2;
    call.collideCallback = listen;
    call.processCallback = onProcess;
    call.callbackContext = context;
    call.tileRule = rule;
  }

  /** A paused game may make no calls, and has not taken back its last ones by that. */
  endFrame(): void {
    if (!this.hasStepped && this.current.count === 0) return;
    const { last } = this;
    this.last = this.current;
    this.current = last;
    last.clear();
    this.hasStepped = false;
  }

  /** Makes the calls solid again, until `unbind`. */
  bind(): void {
    const { colliders, last, current } = this;
    this.hasStepped = true;
    this.stops.clear();
    for (let i = 0; i < last.count; i++) colliders.bind(last.items[i]);
    for (let i = 0; i < current.count; i++) colliders.bind(current.items[i]);
  }

  /** Takes the reports that are theirs out of the step's, to keep for `tell`. */
  unbind(firstBinding: number, firstReport: number): void {
    const { core, colliders } = this;
    if (colliders.bindingCount === firstBinding) return;
    let kept = firstReport;
    for (let i = firstReport, end = core.reportCount; i < end; i++) {
      const report = core.report(i);
      const collider = contactCollider(report);
      if (collider < colliders.bindings[firstBinding].first) core.copyReport(i, kept++);
      else if (contactReport(report) === TL_REPORT_MEETING) this.keep(colliders.joins[collider], report);
    }
    core.reportCount = kept;
    colliders.popFrom(firstBinding);
  }

  private keep({ first, second }: Join, report: number): void {
    const stop = this.stops.add();
    stop.item = itemIn(first, (stop.slot = contactBody(report)));
    stop.otherItem = itemIn(second, (stop.other = contactOther(report)));
  }

  /** Calls back for the stops that belong to a call, which finds no overlap there itself. Returns how many. */
  tell(binding: Binding): number {
    const { stops } = this;
    let told = 0;
    for (let index = binding.first; index < binding.end; index++) {
      const join = this.colliders.joins[index];
      for (let i = 0; i < stops.count && join.flags & TL_COLLIDER_SOLID; i++)
        if (this.tellOf(join, stops.items[i])) told++;
    }
    return told;
  }

  private tellOf(join: Join, stop: Stop): boolean {
    const { first, second } = join;
    const { slot, other, item, otherItem } = stop;
    if (!item || itemIn(first, slot) !== item || itemIn(second, other) !== otherItem) return false;
    stop.item = undefined;
    const tile = second.kind === 'layer' ? second.tileIn(other) : undefined;
    if (!isEnabled(item) || !(tile ?? isEnabled(otherItem))) return false;
    this.callbacks.tell(join, slot, other, tile);
    return true;
  }

  save(): SavedLaneCalls {
    const { last, current, stops, hasStepped } = this;
    return { last: last.save(), current: current.save(), stops: stops.save(), hasStepped };
  }

  load({ last, current, stops, hasStepped }: SavedLaneCalls): void {
    const renewCall = ({ object1, object2 }: Pairing): Partial<Pairing> => ({
      object1: renewOperand(object1),
      object2: renewOperand(object2),
    });
    this.last.load(last, renewCall);
    this.current.load(current, renewCall);
    this.stops.load(stops, ({ item, otherItem }) => ({
      item: currentOf(item),
      otherItem: currentOf(otherItem),
    }));
    this.hasStepped = hasStepped;
  }
}
