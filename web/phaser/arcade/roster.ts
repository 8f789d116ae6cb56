// Gives a slot to each body that is in the world or in a collider, and frees it once it is in neither.
import { type ArcadeCore, CALL } from '../../bindings/arcade-core.js';
import { TL_ERR_MEMORY } from '../../bindings/generated.js';
import { errorFor } from '../../runtime/status.js';
import { defineHidden } from './body-extras.js';
import { type Body, type DynamicBody, type PhaserSet, forEachIn, isDynamic } from './phaser.js';

/** A number tells a body apart even through a reactive proxy, which its identity does not. */
const SERIAL: unique symbol = /* @__PURE__ */ Symbol('serial');
let lastSerial = 0;

type Numbered = Body & { [SERIAL]?: number };

export interface SavedRoster {
  readonly listed: readonly boolean[];
  readonly released: readonly number[];
}

export class Roster {
  /** By slot. */
  readonly bodies: (Body | undefined)[] = [];
  private readonly core: ArcadeCore;
  private readonly onAdd: (body: Body, slot: number) => void;
  private readonly slots = new Map<number, number>();
  /** By slot: how many groups hold it, with the world as one. */
  private readonly holders: number[] = [];
  /** By slot: its body, if that is in the world. */
  private readonly listed: (Body | undefined)[] = [];
  private listedDynamics = 0;
  private readonly released: number[] = [];
  /** By slot, from -1: the slot that came next when `world.bodies` was last gone through, to spare a look-up. */
  private readonly followers: number[] = [0];

  constructor(core: ArcadeCore, onAdd: (body: Body, slot: number) => void) {
    this.core = core;
    this.onAdd = onAdd;
  }

  find(body: Numbered): number | undefined {
    return this.slots.get(body[SERIAL] ?? 0);
  }

  slotOf(body: Body): number {
    return this.find(body) ?? this.add(body);
  }

  /** The same, for the body that follows a slot's in `world.bodies`, however it got there. The first follows -1. */
  slotAfter(previous: number, body: DynamicBody): number {
    const guess = this.followers[previous + 1];
    if (this.listed[guess] === body) return guess;
    return (this.followers[previous + 1] = this.list(body));
  }

  private add(body: Body): number {
    const slot = this.core.addBody(!isDynamic(body));
    this.core.require(slot !== -TL_ERR_MEMORY);
    if (slot < 0) throw errorFor(-slot, CALL);
    this.adopt(body, slot);
    return slot;
  }

  /** For a slot that the engine has already taken on. */
  adopt(body: Numbered, slot: number): void {
    this.seat(body, slot);
    this.holders[slot] = 1;
    this.followers[slot + 1] = slot;
    this.listed[slot] = undefined;
    this.release(slot);
    this.onAdd(body, slot);
  }

  private seat(body: Numbered, slot: number): void {
    if (body[SERIAL] === undefined) defineHidden(body, SERIAL, ++lastSerial);
    this.slots.set(body[SERIAL] as number, slot);
    this.bodies[slot] = body;
  }

  save(): SavedRoster {
    return { listed: this.listed.map(Boolean), released: [...this.released] };
  }

  /** For an engine that has been loaded, and has no groups. `bodies` are by slot. */
  load(bodies: readonly (Body | undefined)[], { listed, released }: SavedRoster): void {
    this.slots.clear();
    this.bodies.length = this.listed.length = this.released.length = this.listedDynamics = 0;
    bodies.forEach((body, slot) => {
      this.bodies[slot] = this.listed[slot] = undefined;
      if (!body) return;
      this.seat(body, slot);
      if (listed[slot]) this.listed[slot] = body;
      this.holders[slot] = listed[slot] ? 1 : 0;
      if (!listed[slot]) this.released.push(slot);
      else if (isDynamic(body)) this.listedDynamics++;
    });
    for (const slot of released) this.released.push(slot);
  }

  hold(slot: number): void {
    this.holders[slot]++;
  }

  release(slot: number): void {
    if (--this.holders[slot] === 0) this.released.push(slot);
  }

  isListed(slot: number): boolean {
    return this.listed[slot] !== undefined;
  }

  /** Notes that a body is in the world, and returns its slot. */
  list(body: Body): number {
    const slot = this.slotOf(body);
    if (!this.listed[slot]) {
      this.hold(slot);
      this.setListed(slot, true);
    }
    return slot;
  }

  unlist(body: Body): void {
    const slot = this.find(body);
    if (slot === undefined || !this.listed[slot]) return;
    this.setListed(slot, false);
    this.release(slot);
  }

  private setListed(slot: number, isListed: boolean): void {
    this.listed[slot] = isListed ? this.bodies[slot] : undefined;
    if (isDynamic(this.bodies[slot] as Body)) this.listedDynamics += isListed ? 1 : -1;
    this.core.wasm.arcade_list_body(this.core.pointer, slot, isListed ? 1 : 0);
  }

  unlistStatics(): void {
    for (const body of this.bodies) if (body && !isDynamic(body)) this.unlist(body);
  }

  /** Catches up with a game that has taken bodies out of `world.bodies` itself. */
  reconcile(inWorld: PhaserSet<DynamicBody>): void {
    if (this.listedDynamics <= inWorld.size) return;
    const kept = new Set<number | undefined>();
    forEachIn(inWorld, (body) => kept.add(this.find(body)));
    this.bodies.forEach((body, slot) => {
      if (body && isDynamic(body) && !kept.has(slot)) this.unlist(body);
    });
  }

  /** Frees the slots that nothing holds. No stage may be under way, since those name bodies by slot. */
  sweep(): void {
    for (let slot; (slot = this.released.pop()) !== undefined;) {
      const body: Numbered | undefined = this.bodies[slot];
      if (!body || this.holders[slot] > 0) continue;
      this.slots.delete(body[SERIAL] as number);
      this.bodies[slot] = undefined;
      this.core.wasm.arcade_drop_body(this.core.pointer, slot);
    }
  }
}
