// One of the engine's groups: the bodies that a game object, a group or a stretch of an array stands for.
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import { type Body, type Operand, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';

/** Hands out the numbers of groups or layers, and takes them back. */
export class Numbers {
  private free: number[] = [];
  private next = 0;

  copy(): Numbers {
    return Object.assign(new Numbers(), { free: [...this.free], next: this.next });
  }

  take(): number {
    return this.free.pop() ?? this.next++;
  }

  give(number: number): void {
    this.free.push(number);
  }
}

export interface GroupContext {
  readonly core: ArcadeCore;
  readonly roster: Roster;
  readonly groupNumbers: Numbers;
}

export class Members {
  readonly kind = 'bodies';
  readonly id: number;
  /** The group, if Phaser would search one of its trees for these. */
  readonly physicsGroup: Operand | undefined;
  private readonly context: GroupContext;
  private readonly bodies: Roster['bodies'];
  /** By slot: what callbacks are given for each member. */
  private readonly items = new Map<number, Operand>();
  /** Some item is not its body's game object. */
  private hasOtherItems = false;
  private hasGaps = false;
  private knownMovers: number[] | undefined;

  constructor(context: GroupContext, physicsGroup?: Operand) {
    const { core, groupNumbers } = context;
    this.context = context;
    this.bodies = context.roster.bodies;
    this.physicsGroup = physicsGroup;
    this.id = groupNumbers.take();
    core.require(core.wasm.arcade_reserve_group(core.pointer, this.id));
  }

  /** What the game put in the collider for a member. One that has since left is given as Phaser would find it. */
  itemAt(slot: number): unknown {
    const body = this.bodies[slot];
    if (this.hasOtherItems && this.items.has(slot)) return this.items.get(slot);
    return body?.gameObject ?? body;
  }

  has(slot: number): boolean {
    return this.items.has(slot);
  }

  /** The slots of those that are not static. */
  get movers(): readonly number[] {
    const { bodies } = this;
    return (this.knownMovers ??= [...this.items.keys()].filter((slot) => isDynamic(bodies[slot] as Body)));
  }

  /** Returns the member's slot, or -1 if it is one already. */
  add(item: Operand, body: Body): number {
    const { core, roster } = this.context;
    const slot = roster.slotOf(body);
    if (this.items.has(slot)) return -1;
    core.require(core.wasm.arcade_join(core.pointer, this.id, slot));
    roster.hold(slot);
    this.items.set(slot, item);
    if (item !== body.gameObject) this.hasOtherItems = true;
    if (isDynamic(body)) this.knownMovers = undefined;
    return slot;
  }

  remove(slot: number): void {
    const { core, roster } = this.context;
    if (!this.items.delete(slot) || core.pointer === 0) return;
    core.wasm.arcade_leave(core.pointer, this.id, slot);
    if (this.knownMovers?.length !== 0) this.knownMovers = undefined;
    roster.release(slot);
    this.hasGaps = true;
  }

  /** Call it only while no stage is under way. */
  tidy(): void {
    if (this.hasGaps) this.context.core.wasm.arcade_tidy_group(this.context.core.pointer, this.id);
    this.hasGaps = false;
  }

  dispose(): void {
    for (const slot of this.items.keys()) this.remove(slot);
    this.tidy();
    this.context.groupNumbers.give(this.id);
  }
}
