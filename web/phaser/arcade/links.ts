// Describes colliders to the engine, as links between sets of bodies and tilemap layers.
import type { ArcadeCore, MapShape, TileReader } from '../../runtime/arcade-core.js';
import * as at from '../../runtime/arcade-layout.js';
import type { Members, Operand } from './members.js';
import { Sets } from './sets.js';
import {
  type Layer,
  type Tile,
  type TileRule,
  judgeByRule,
  judgeForCollider,
  measureLayer,
  tileAt,
} from './tiles.js';

export type Callback = (this: unknown, first: unknown, second: unknown) => unknown;

/** One of Phaser's colliders, or a call of `collide` or `overlap`. */
export interface Pairing {
  active: boolean;
  overlapOnly: boolean;
  object1: Operand | null | undefined;
  object2: Operand | null | undefined;
  collideCallback: Callback | null | undefined;
  processCallback: Callback | null | undefined;
  callbackContext: unknown;
  tileRule?: TileRule;
  /** Only a call by hand has this. It stays the same for the record, as a collider's does. */
  idByHand?: number;
}

/** It keeps the callbacks, since a collider that destroys itself in one still gets the rest of its step. */
export interface Link {
  pairing: Pairing;
  flags: number;
  first: Members;
  /** Either of these two. */
  second: Members | undefined;
  map: number;
  callback: Pairing['collideCallback'];
  process: Pairing['processCallback'];
  context: unknown;
  rule: TileRule | undefined;
  /** Whether `second` is a physics group, for which Phaser passes the first body's game object. */
  meetsGroup: boolean;
}

export interface Rules {
  colliders: { update(): unknown[] };
  tileFilterOptions: Phaser.Types.Tilemaps.FilteringOptions;
}

/** Passes any body that has a category and a mask at all. */
const ANYTHING = { collisionCategory: -1, collisionMask: -1 };

function canCollide(a: Operand, b: Operand): boolean {
  const pass = (from: Operand, to: Operand): number =>
    (from.collisionMask ?? -1) & (to.collisionCategory ?? -1);
  return pass(a, b) !== 0 && pass(b, a) !== 0;
}

/** As in Phaser, a sprite comes before a physics group's member, and both before a tile. All else keeps its place. */
function precedence(members: Members): number {
  return members.isLayer ? 2 : Number(members.isPhysicsGroup);
}

export class Links implements TileReader {
  /** Only the first `count` are in use. The objects are reused, so that a steady frame makes none. */
  readonly all: Link[] = [];
  count = 0;
  /** The last link of a collider that is solid, or -1. */
  lastSolid = -1;
  /** False once bodies have been removed or a frame has ended. */
  isMade = false;
  readonly #core: ArcadeCore;
  readonly #rules: Rules;
  readonly #sets: Sets;
  readonly #ids = new WeakMap<Pairing, number>();
  readonly #maps: { layer: Layer; shape: MapShape }[] = [];
  #mapCount = 0;
  /** What has been collided by hand since the last step began. */
  readonly #byHand: Pairing[] = [];
  #byHandCount = 0;
  #lastId = 0;

  constructor(core: ArcadeCore, rules: Rules) {
    this.#core = core;
    this.#rules = rules;
    this.#sets = new Sets(core);
  }

  /** Makes all links afresh. No report may be waiting. */
  make(): void {
    const core = this.#core;
    this.count = this.#mapCount = 0;
    this.isMade = false;
    this.#sets.unlink();
    const colliders = this.#rules.colliders.update() as Pairing[];
    for (let i = 0; i < colliders.length; i++) if (colliders[i].active) this.add(colliders[i]);
    core.set(at.ARCADE_COLLIDER_LINKS, this.count);
    this.lastSolid = this.count - 1;
    while (this.lastSolid >= 0 && !(this.all[this.lastSolid].flags & at.LINK_SOLID)) this.lastSolid--;
    for (let i = 0; i < this.#byHandCount; i++) if (this.#byHand[i].active) this.add(this.#byHand[i]);
    this.isMade = true;
  }

  /** Returns a record for a call by hand to fill in. Its pairs stay solid until `forgetByHand`. */
  nextByHand(): Pairing {
    return (this.#byHand[this.#byHandCount++] ??= { idByHand: ++this.#lastId } as Pairing);
  }

  /** Takes back an overlap by hand, whose links are those from `first` to `end`. */
  takeBack(pairing: Pairing, first: number, end: number): void {
    pairing.active = false;
    if (this.count !== end || this.#byHand[this.#byHandCount - 1] !== pairing) return;
    this.#byHandCount--;
    for (; this.count > first; this.count--) this.#core.wasm.arcade_drop_link(this.#core.pointer);
  }

  forgetByHand(): void {
    this.#byHandCount = 0;
    this.isMade = false;
    this.#sets.age();
  }

  add(pairing: Pairing): void {
    const { object1, object2 } = pairing;
    if (!object1) return;
    if (object2) {
      this.#addPair(pairing, object1, object2);
      return;
    }
    const takesGroup = object2 === undefined || object1.physicsType === undefined;
    if (Array.isArray(object1) || (object1.isParent && takesGroup)) this.#addList(pairing, object1);
  }

  /** Joins each pair within one list, once. */
  #addList(pairing: Pairing, list: Operand): void {
    const members = this.#sets.membersOf(list);
    const { parts } = members;
    if (parts.length === 0) this.#join(pairing, members, members, ANYTHING, at.LINK_ONCE);
    for (let i = 0; i < parts.length; i++) {
      if (Array.isArray(parts[i])) this.#addList(pairing, parts[i]);
      for (let j = i + 1; j < parts.length; j++) this.#addPair(pairing, parts[i], parts[j]);
    }
  }

  #addPair(pairing: Pairing, first: Operand, second: Operand): void {
    const a = this.#sets.membersOf(first);
    const b = this.#sets.membersOf(second);
    if (a.parts.length > 0) {
      for (let i = 0; i < a.parts.length; i++) this.#addPair(pairing, a.parts[i], second);
    } else if (b.parts.length > 0) {
      for (let i = 0; i < b.parts.length; i++) this.#addPair(pairing, first, b.parts[i]);
    } else if (precedence(a) > precedence(b)) {
      this.#addPair(pairing, second, first);
    } else if (first === second || !a.isPhysicsGroup || canCollide(first, second)) {
      if (b.isLayer) this.#join(pairing, a, undefined, second, at.LINK_TILES);
      else this.#join(pairing, a, b, b.isPhysicsGroup ? second : ANYTHING, 0);
    }
  }

  #mapOf(layer: Layer): number {
    let map = 0;
    while (map < this.#mapCount && this.#maps[map].layer !== layer) map++;
    const entry = (this.#maps[map] ??= { layer, shape: {} as MapShape });
    entry.layer = layer;
    measureLayer(layer, entry.shape);
    this.#core.writeMap(map, entry.shape);
    if (map === this.#mapCount) this.#mapCount++;
    return map;
  }

  /** `gate` is the group or layer whose category and mask the first body must pass. */
  #join(pairing: Pairing, first: Members, second: Members | undefined, gate: Operand, kind: number): void {
    const rule = pairing.tileRule;
    if (first.slots.length === 0 || second?.slots.length === 0) return;
    const link = (this.all[this.count] ??= {} as Link);
    link.pairing = pairing;
    link.first = first;
    link.second = second;
    link.map = second ? -1 : this.#mapOf(gate as unknown as Layer);
    link.callback = pairing.collideCallback;
    link.process = pairing.processCallback;
    link.context = pairing.callbackContext;
    link.rule = rule;
    link.meetsGroup = second !== undefined && gate !== ANYTHING;

    // A call by hand returns whether anything met, so it listens even with no callback.
    const isHeard = link.callback || pairing.idByHand;
    link.flags = kind | (link.process ? at.LINK_ASKS : 0) | (isHeard ? at.LINK_REPORTS : 0);
    if (rule) link.flags |= at.LINK_RULED;
    if (!rule?.belts) link.flags |= pairing.overlapOnly ? at.LINK_OVERLAP : at.LINK_SOLID;

    let id = pairing.idByHand ?? this.#ids.get(pairing);
    if (id === undefined) this.#ids.set(pairing, (id = ++this.#lastId));
    const core = this.#core;
    const { collisionCategory = -1, collisionMask = -1 } = gate;
    const other = second ? this.#sets.numberOf(second) : link.map;
    core.wasm.arcade_add_link(
      core.pointer,
      link.flags,
      this.#sets.numberOf(first),
      other,
      id,
      collisionCategory,
      collisionMask,
    );
    core.check();
    this.count++;
  }

  tileIn(map: number, cell: number): Tile | undefined {
    const { layer, shape } = this.#maps[map];
    return tileAt(layer, cell % shape.columns, Math.floor(cell / shape.columns));
  }

  judge(link: Link, tile: Tile): number {
    if (link.rule) return judgeByRule(tile, link.rule, this.#core);
    return link.flags & at.LINK_OVERLAP
      ? at.CELL_LISTED
      : judgeForCollider(tile, this.#rules.tileFilterOptions);
  }

  readTile(index: number, column: number, row: number): number {
    const link = this.all[index];
    const tile = tileAt(this.#maps[link.map].layer, column, row);
    return tile ? this.judge(link, tile) : 0;
  }
}
