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
  children?: CountingSet | { entries: Operand[] };
}

const CHANGES: unique symbol = /* @__PURE__ */ Symbol('changes');
const NOTHING: readonly Operand[] = [];

type CountingSet = Set<Operand> & { [CHANGES]?: number };

/** Walking a Set is too slow to do for every `collide()` by hand, so it is made to count its changes. */
function countChanges(set: CountingSet): number {
  if (set[CHANGES] !== undefined) return set[CHANGES];
  Object.defineProperty(set, CHANGES, { value: 0, writable: true });
  for (const name of ['add', 'delete', 'clear'] as const) {
    const inherited = set[name] as (item: unknown) => unknown;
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

/** Undefined for a single game object or body. */
function contentsOf(operand: Operand): readonly Operand[] | CountingSet | undefined {
  if (Array.isArray(operand)) return operand as Operand[];
  if (!operand.isParent) return undefined;
  const { children } = operand;
  return children && Array.isArray(children.entries)
    ? children.entries
    : ((children as CountingSet) ?? NOTHING);
}

function slotOf(item: unknown, core: ArcadeCore): number {
  const state = stateOf(item);
  return state?.core === core ? state.slot : -1;
}

export class Members {
  /** Those that have bodies, and their slots. A report's rank is an index into these. */
  readonly objects: Operand[];
  readonly slots: number[];
  /** If the list holds groups or layers: those, and arrays of what lies between them. */
  readonly parts: Operand[];
  /** The engine's number for the set, and the making of the links in which it got that. */
  set = 0;
  making = -1;
  readonly #operand: Operand;

  readonly #items: Operand[];
  readonly #itemSlots: number[];
  readonly #changes: number;
  #epoch: number;

  constructor(operand: Operand, core: ArcadeCore) {
    const contents = contentsOf(operand) ?? [operand];
    this.#operand = operand;

    this.#items = [...contents];
    this.#itemSlots = this.#items.map((item) => slotOf(item, core));
    this.#changes = 'size' in contents ? countChanges(contents) : 0;
    this.#epoch = core.epoch;
    this.objects = this.#items.filter((_, i) => this.#itemSlots[i] >= 0);
    this.slots = this.#itemSlots.filter((slot) => slot >= 0);
    this.parts = this.#items[0] !== operand && this.#items.some(isNested) ? split(this.#items) : [];
  }

  isCurrent(core: ArcadeCore): boolean {
    const items = this.#items;
    const contents = contentsOf(this.#operand);
    if (contents && 'size' in contents) {
      if (countChanges(contents) !== this.#changes) return false;
    } else if (contents) {
      if (contents.length !== items.length) return false;
      for (let i = 0; i < items.length; i++) if (contents[i] !== items[i]) return false;
    }
    if (this.#epoch === core.epoch) return true;
    for (let i = 0; i < items.length; i++) if (slotOf(items[i], core) !== this.#itemSlots[i]) return false;
    this.#epoch = core.epoch;
    return true;
  }

  /** Whether a callback has taken one of `objects` out of its group. */
  hasLost(object: Operand): boolean {
    const contents = this.#operand.isParent ? contentsOf(this.#operand) : undefined;
    if (!contents) return false;
    if ('size' in contents) return contents[CHANGES] !== this.#changes && !contents.has(object);
    return contents.length !== this.#items.length && !contents.includes(object);
  }
}
