// The bodies that one argument of a collider stands for. Games change groups and arrays at will, so each is
// checked against its last contents whenever it is used, and listed afresh only if it has changed.
import type { ArcadeCore } from '../../runtime/arcade-core.js';
import { stateOf } from './body-state.js';

/** A game object, body, group, array or tilemap layer. */
export interface Operand {
  body?: unknown;
  isParent?: boolean;
  isTilemap?: boolean;
  physicsType?: number;
  collisionCategory?: number;
  collisionMask?: number;
  /** A native Set in Phaser 4, and Phaser's own in 3. Gone once the group is destroyed. */
  children?: Children;
}

const CHANGES: unique symbol = /* @__PURE__ */ Symbol('changes');
const NOTHING: readonly Operand[] = [];

type Children = (Set<Operand> | { entries: Operand[] }) & { [CHANGES]?: number };

/** Walking a Set is too slow to do at every use, so it is made to count its changes. */
function countChanges(set: Children): number {
  if (set[CHANGES] !== undefined) return set[CHANGES];
  Object.defineProperty(set, CHANGES, { value: 0, writable: true });
  for (const name of ['add' in set ? 'add' : 'set', 'delete', 'clear']) {
    const inherited = (set as unknown as Record<string, (item: unknown) => unknown>)[name];
    const value = (item: unknown): unknown => {
      (set[CHANGES] as number)++;
      return inherited.call(set, item);
    };
    Object.defineProperty(set, name, { value, writable: true, configurable: true });
  }
  return 0;
}

function isNested(item: Operand | undefined): boolean {
  return Boolean(item && (item.isParent || item.isTilemap) && !item.body);
}

function split(items: Operand[]): Operand[] {
  const parts: (Operand | Operand[])[] = [];
  for (const item of items) {
    const last = parts.at(-1);
    if (isNested(item)) parts.push(item);
    else if (Array.isArray(last)) last.push(item);
    else parts.push([item]);
  }
  return parts as Operand[];
}

function serialOf(item: unknown, core: ArcadeCore): number {
  const state = stateOf(item);
  return state?.core === core ? state.serial : 0;
}

export class Members {
  readonly isPhysicsGroup: boolean;
  readonly isLayer: boolean;
  /** Those that have bodies, and their slots. A report's rank is an index into these. */
  readonly objects: Operand[] = [];
  readonly slots: number[] = [];
  /** If the list holds groups or layers: those, and arrays of what lies between them. */
  readonly parts: readonly Operand[] = NOTHING;
  /** These three are for `Sets`: the engine's number for the set or -1, and two times. */
  set = -1;
  readonly birth: number;
  expiry = 0;

  /** A group's own set, and the game's array or a Phaser 3 group's. A single object has neither. */
  readonly #children: Children | undefined;
  readonly #array: readonly Operand[] | undefined;
  readonly #items: Operand[];
  readonly #serials: number[] = [];
  readonly #isStatic: boolean = true;
  readonly #changes: number | undefined;
  #epoch: number;

  constructor(operand: Operand, core: ArcadeCore, birth: number) {
    const children = operand.isParent ? operand.children : undefined;
    const array = Array.isArray(operand) ? operand : children?.entries;
    this.isPhysicsGroup = Boolean(operand.isParent) && operand.physicsType !== undefined;
    this.isLayer = Boolean(operand.isTilemap) && !operand.body;
    this.birth = birth;
    this.#children = children;
    this.#array = Array.isArray(array) ? array : undefined;
    this.#changes = children && countChanges(children);

    const contents = this.#array ?? (children as Set<Operand> | undefined);
    this.#items = contents ? [...contents] : [operand];
    for (const item of this.#items) {
      const state = stateOf(item);
      const isHere = state?.core === core;
      this.#serials.push(isHere ? state.serial : 0);
      this.#isStatic &&= isHere && state.isStatic;
      if (!isHere) continue;
      this.objects.push(item);
      this.slots.push(state.slot);
    }
    const mayNest = contents && this.slots.length < this.#items.length;
    if (mayNest && this.#items.some(isNested)) this.parts = split(this.#items);
    this.#epoch = this.#epochOf(core);
  }

  #epochOf(core: ArcadeCore): number {
    return this.#isStatic ? core.staticEpoch : core.epoch;
  }

  #hasGainedOrLost(): boolean {
    const array = this.#array;
    const children = this.#children;
    if (children && children[CHANGES] !== this.#changes) return true;
    if (!array) return false;
    return array.length !== this.#items.length || (children !== undefined && children.entries !== array);
  }

  isCurrent(core: ArcadeCore): boolean {
    const items = this.#items;
    const array = this.#array;
    if (this.#hasGainedOrLost()) return false;
    // A Phaser 3 group lends out its array, for sorting. That is not worth a pass over a level in every step.
    if (array && !(this.#isStatic && this.#children)) {
      for (let i = 0; i < items.length; i++) if (array[i] !== items[i]) return false;
    }
    if (this.#epoch === this.#epochOf(core)) return true;
    for (let i = 0; i < items.length; i++) if (serialOf(items[i], core) !== this.#serials[i]) return false;
    this.#epoch = this.#epochOf(core);
    return true;
  }

  /** Whether a callback has taken one of `objects` out of its group. */
  hasLost(rank: number): boolean {
    const children = this.#children;
    if (!children || !this.#hasGainedOrLost()) return false;
    const object = this.objects[rank];
    return !('has' in children ? children.has(object) : children.entries.includes(object));
  }
}
