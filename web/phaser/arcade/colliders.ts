// Gives the engine a collider for each two parts that one of Phaser's joins, in the order in which Phaser goes through them.
import { isOn } from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import {
  TL_COLLIDER_ACTIVE,
  TL_COLLIDER_BELTS,
  TL_COLLIDER_CALLS,
  TL_COLLIDER_FOLLOWS,
  TL_COLLIDER_LANES,
  TL_COLLIDER_PAIRS_ONCE,
  TL_COLLIDER_SEARCHED,
  TL_COLLIDER_SOLID,
  TL_COLLIDER_TILES,
  TL_COLLIDER_TOUCHES,
} from '../../bindings/generated.js';
import { Binding, Join, type SavedBinding } from './binding.js';
import { EVERY_CATEGORY, canCollide, digestOf, wholeOf } from './categories.js';
import type { TileRole } from './layer-source.js';
import type { Members } from './members.js';
import { NO_PARTS, type Operands, type Part } from './operands.js';
import { DYNAMIC_BODY, type Operand, type Pairing, type TileRule, type World } from './phaser.js';

const LONGEST_UNFOLLOWED_LIST = 8;

export class Colliders {
  /** Both are pools. The registered colliders come first, and then this frame's calls by hand. */
  readonly bindings: Binding[] = [];
  readonly joins: Join[] = [];
  bindingCount = 0;
  joinCount = 0;
  registeredBindings = 0;
  private registeredJoins = 0;
  /** What the colliders of a query belong to. */
  private readonly lookout = new Binding();
  private readonly core: ArcadeCore;
  private readonly operands: Operands;
  private readonly world: World;
  private readonly stockUpdate: unknown;

  constructor(core: ArcadeCore, operands: Operands, world: World, stockUpdate: unknown) {
    this.core = core;
    this.operands = operands;
    this.world = world;
    this.stockUpdate = stockUpdate;
  }

  get hasCallsByHand(): boolean {
    return this.bindingCount > this.registeredBindings;
  }

  /** Whether the game has given a collider an `update` of its own, which then does its work by hand. */
  isOverridden(collider: Pairing): boolean {
    return collider.update !== this.stockUpdate;
  }

  /** Those of the world's colliders, whether or not they have been bound yet. */
  listRules(): TileRule[] {
    const { active, pending } = this.world.colliders.save();
    return [...active, ...pending].flatMap(({ tileRule }) => tileRule ?? []);
  }

  /** The registered colliders as they were last read, and then this frame's calls by hand. */
  save(): SavedBinding[] {
    return this.bindings.slice(0, this.bindingCount).map((binding) => ({
      collider: binding.collider,
      isOutdated: binding.isOutdated,
      active: binding.end > binding.first && this.core.isColliderActive(binding.first),
      overlapOnly: binding.isOverlap,
      object1: binding.object1,
      object2: binding.object2,
      collideCallback: binding.onCollide,
      processCallback: binding.onProcess,
      callbackContext: binding.context,
      tileRule: binding.rule,
    }));
  }

  load(saved: readonly SavedBinding[]): void {
    this.unbindAll();
    this.operands.beginBinding();
    saved.forEach((pairing, index) => {
      this.bind(pairing, pairing.collider);
      this.bindings[index].isOutdated = pairing.isOutdated;
      if (!pairing.collider) return;
      this.registeredBindings = this.bindingCount;
      this.registeredJoins = this.joinCount;
    });
    this.forget(this.bindings.length);
  }

  /** Returns how many bindings there were. */
  unbindAll(): number {
    const before = this.bindingCount;
    this.core.wasm.arcade_keep_colliders(this.core.pointer, 0);
    this.bindingCount = this.joinCount = this.registeredBindings = this.registeredJoins = 0;
    return before;
  }

  /** Reads the world's colliders afresh. */
  bindAll(): void {
    const before = this.unbindAll();
    this.operands.beginBinding();
    const active = this.world.colliders.update();
    for (let i = 0; i < active.length; i++) this.bind(active[i], active[i]);
    this.registeredBindings = this.bindingCount;
    this.registeredJoins = this.joinCount;
    this.forget(before);
  }

  /** Brings a registered collider's groups and its switch up to date, after the game's code has run. */
  refresh(binding: Binding): void {
    const collider = binding.collider as Pairing;
    for (let i = binding.first; i < binding.end; i++) this.core.setColliderActive(i, collider.active);
    if (!collider.active) return;
    this.operands.partsOf(collider.object1, true);
    this.operands.partsOf(collider.object2, true);
  }

  /** The same, before its turn. It is outdated if it no longer joins the same things in the same way. */
  review(binding: Binding): void {
    const { active, object1, object2, overlapOnly } = binding.collider as Pairing;
    if (active && binding.rule === undefined) {
      const { operands } = this;
      binding.isOutdated =
        object1 !== binding.object1 ||
        object2 !== binding.object2 ||
        isOn(overlapOnly) !== binding.isOverlap ||
        digestOf(operands.partsOf(object2, true), digestOf(operands.partsOf(object1, true))) !==
          binding.categories;
      for (let i = binding.first; i < binding.end; i++) this.core.setColliderActive(i, !binding.isOutdated);
    } else {
      this.refresh(binding);
    }
  }

  /** `refresh`, for all of them. */
  refreshAll(): void {
    for (let i = 0; i < this.registeredJoins; i++) {
      const { collider, isOutdated } = this.joins[i].binding;
      this.core.setColliderActive(i, (collider as Pairing).active && !isOutdated);
    }
    this.operands.refreshRegistered();
  }

  /** Takes a registered collider's callbacks as its turn begins. An earlier callback may have given it its first. */
  takeCallbacks(binding: Binding, collider: Pairing): void {
    const known = binding.callbackFlags;
    binding.takeCallbacks(collider);
    const added = binding.callbackFlags & ~known;
    if (added === 0 || binding.rule !== undefined) return;
    for (let i = binding.first; i < binding.end; i++) this.core.addColliderFlags(i, added);
  }

  /** For a query: binds the colliders that the next step will add. Returns what `popFrom` takes. */
  pushPending(): number {
    const first = this.bindingCount;
    const { colliders } = this.world;
    if (!colliders.hasChanges) return first;
    for (const collider of colliders.pending) if (!collider.overlapOnly) this.bind(collider);
    return first;
  }

  popFrom(first: number): void {
    while (this.bindingCount > first) this.pop(this.bindings[this.bindingCount - 1]);
  }

  /** Ends the frame's calls by hand. */
  forgetByHand(): void {
    const before = this.bindingCount;
    this.core.wasm.arcade_keep_colliders(this.core.pointer, this.registeredJoins);
    this.bindingCount = this.registeredBindings;
    this.joinCount = this.registeredJoins;
    this.forget(before);
  }

  /** Ends a call of `overlap`, unless calls that its callbacks made lie above it. */
  pop(binding: Binding): void {
    if (this.bindings[this.bindingCount - 1] !== binding) return;
    this.core.wasm.arcade_pop_colliders(this.core.pointer, binding.first);
    this.joinCount = binding.first;
    this.forget(this.bindingCount--);
  }

  /** Gives a query its targets, as colliders that nothing else heeds. `popTargets` ends them. */
  pushTargets(targets: Operand): void {
    // A list is often made for the call, so a short one is not followed as a whole.
    if (Array.isArray(targets) && targets.length <= LONGEST_UNFOLLOWED_LIST) {
      for (let i = 0; i < targets.length; i++) this.pushTargets(targets[i] as Operand);
      return;
    }
    const { wasm, pointer } = this.core;
    const parts = this.operands.partsOf(targets, false);
    for (let i = 0; i < parts.length; i++) {
      const flags = parts[i].kind === 'layer' ? TL_COLLIDER_TILES : 0;
      this.core.require(
        wasm.arcade_add_collider(pointer, 0, parts[i].id, flags, EVERY_CATEGORY, EVERY_CATEGORY),
      );
      const join = (this.joins[this.joinCount++] ??= new Join());
      join.binding = this.lookout;
      join.second = parts[i];
      join.role = 'layer';
    }
  }

  popTargets(first: number): void {
    this.core.wasm.arcade_pop_colliders(this.core.pointer, first);
    this.joinCount = first;
  }

  /** Lets go of the game's objects in the pool. */
  private forget(end: number): void {
    for (let i = this.bindingCount; i < end; i++) {
      const binding = this.bindings[i];
      binding.collider = binding.rule = binding.onCollide = binding.onProcess = binding.context = undefined;
      binding.object1 = binding.object2 = undefined;
    }
  }

  /** `collider` is left out for a pairing that stands for a call by hand. */
  bind(pairing: Pairing, collider?: Pairing): void {
    const binding = this.open(pairing.object1, pairing.object2, pairing.overlapOnly, pairing.tileRule);
    binding.collider = collider;
    binding.takeCallbacks(pairing);
    if (!collider || !this.isOverridden(collider)) this.join(binding, pairing.active);
  }

  /** Begins a binding. It is then given its callbacks, and joined. */
  open(
    object1: Pairing['object1'],
    object2: Pairing['object2'],
    isOverlap: boolean,
    rule: TileRule | undefined,
  ): Binding {
    const binding = (this.bindings[this.bindingCount++] ??= new Binding());
    binding.collider = undefined;
    binding.first = binding.end = this.joinCount;
    binding.isOverlap = isOn(isOverlap);
    binding.rule = rule;
    binding.object1 = object1;
    binding.object2 = object2;
    binding.hasEndedItself = binding.isOutdated = false;
    return binding;
  }

  /** Gives the engine a binding's colliders. */
  join(binding: Binding, isActive: boolean): void {
    const { rule } = binding;
    const active = isOn(isActive) ? TL_COLLIDER_ACTIVE : 0;
    if (rule === undefined || rule.only) {
      const calls = binding.callbackFlags;
      const role = rule !== undefined ? 'only' : binding.isOverlap ? 'overlap' : 'layer';
      this.joinAll(binding, active | calls | (binding.isOverlap ? 0 : TL_COLLIDER_SOLID), role);
    } else if (rule.belts) {
      this.joinAll(binding, active | (rule.belts.lanes ? TL_COLLIDER_LANES : TL_COLLIDER_BELTS), 'belts');
    } else {
      this.joinAll(binding, active | TL_COLLIDER_SOLID, 'solid');
      if (rule.on || rule.touches)
        this.joinAll(binding, active | TL_COLLIDER_TOUCHES | TL_COLLIDER_CALLS, 'on');
    }
  }

  private joinAll(binding: Binding, flags: number, role: TileRole): void {
    const { object1, object2 } = binding;
    const isRegistered = binding.collider !== undefined;
    const firsts = this.operands.partsOf(object1, isRegistered);
    const isAlone = typeof object2 === 'object' ? object2 === null : !object2;
    const seconds = isAlone || object2 === object1 ? firsts : this.operands.partsOf(object2, isRegistered);
    if (isRegistered) binding.categories = digestOf(isAlone ? NO_PARTS : seconds, digestOf(firsts));
    for (let i = 0; i < firsts.length; i++) {
      for (let j = isAlone ? i : 0; j < seconds.length; j++) {
        const first = firsts[i];
        const second = seconds[j];
        // Phaser goes through a group that is alone, or is given twice, as it would an array.
        const isList =
          first.kind === 'bodies' &&
          (first.physicsGroup === undefined || (first === second && firsts.length === 1));
        if (isAlone && i === j) {
          if (first.kind === 'bodies') this.add(binding, first, first, flags | TL_COLLIDER_PAIRS_ONCE, role);
        } else if (isList) {
          this.add(binding, first, second, flags, role);
        } else {
          this.joinWhole(binding, first, second, flags, role);
        }
      }
    }
  }

  /** For a layer or a physics group, which Phaser tests things against, whichever side it is given on. */
  private joinWhole(binding: Binding, whole: Part, other: Part, flags: number, role: TileRole): void {
    const isInOrder = whole.kind === 'bodies' && wholeOf(other) !== undefined;
    const first = isInOrder ? whole : other;
    const second = isInOrder ? other : whole;
    if (first.kind === 'layer') return;
    if (first.physicsGroup && !canCollide(first.physicsGroup, wholeOf(second) as Operand)) return;
    this.add(binding, first, second, flags, role);
  }

  private add(binding: Binding, first: Members, second: Part, flags: number, role: TileRole): void {
    const whole = flags & TL_COLLIDER_PAIRS_ONCE || binding.rule !== undefined ? undefined : wholeOf(second);
    if (second.kind === 'layer') flags |= TL_COLLIDER_TILES;
    else if (whole && (this.world.useTree || whole.physicsType !== DYNAMIC_BODY))
      flags |= TL_COLLIDER_SEARCHED;
    const last = this.joinCount > binding.first ? this.joins[this.joinCount - 1] : undefined;
    if (last?.first === first && last.role === role) flags |= TL_COLLIDER_FOLLOWS;

    const category = whole?.collisionCategory ?? EVERY_CATEGORY;
    const mask = whole?.collisionMask ?? EVERY_CATEGORY;
    const { wasm, pointer } = this.core;
    this.core.require(wasm.arcade_add_collider(pointer, first.id, second.id, flags, category, mask));
    const join = (this.joins[this.joinCount++] ??= new Join());
    join.binding = binding;
    join.first = first;
    join.second = second;
    join.flags = flags;
    join.role = role;
    binding.end = this.joinCount;
  }
}
