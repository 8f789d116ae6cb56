// Turns what a game gives a collider into the engine's groups and layers, and keeps those up to date.
import type { Point } from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import { GroupSource } from './group-source.js';
import { LayerSource } from './layer-source.js';
import { type GroupContext, Members, Numbers } from './members.js';
import { type Body, type Layer, type Operand, bodyOf, isPresent, itemsOf } from './phaser.js';
import type { Roster } from './roster.js';

export type Part = Members | LayerSource;

/** Frames for which a group or layer that is not used is still followed. Following a large one afresh is dear. */
const GROUP_PATIENCE = 600;
export const NO_PARTS: readonly Part[] = [];

export const isLayer = (item: Operand): item is Operand & Layer => item.isTilemap === true;

const isNested = (item: Operand | undefined): boolean =>
  Boolean(item && (item.isParent || item.isTilemap) && !item.body);

/** What is known of one operand. An array has a part for each group and layer in it, and for each stretch between. */
class Entry {
  parts: Part[] = [];
  /** Of a single object, when it was last read. */
  body: Body | undefined;
  group: GroupSource | undefined;
  layer: LayerSource | undefined;
  /** Its own groups, which hold the stretches. They are reused in order, since colliders name them by number. */
  readonly stretches: Members[] = [];
  /** Of an array, or a single object, when it was last read: each item, with its body and where that went. */
  readonly items: (Operand | undefined)[] = [];
  readonly bodies: (Body | undefined)[] = [];
  readonly slots: number[] = [];
  readonly homes: (Members | undefined)[] = [];
  readonly nested: Operand[] = [];
  usedFrame = 0;
  boundAt = -1;
}

interface SavedEntry {
  readonly operand: Operand;
  readonly idleFrames: number;
  readonly layerId: number | undefined;
  /** Where the engine last saw a layer. A move since then is yet to push anything. */
  readonly origin: Point | undefined;
  /** How many of a group's members have been read in this frame, or -1. */
  readonly readCount: number;
}

export interface SavedOperands {
  readonly entries: readonly SavedEntry[];
  readonly layerNumbers: Numbers;
}

export class Operands implements GroupContext {
  readonly core: ArcadeCore;
  readonly roster: Roster;
  readonly groupNumbers = new Numbers();
  private layerNumbers = new Numbers();
  private readonly entries = new Map<Operand, Entry>();
  private readonly groups = new Set<GroupSource>();
  /** All but the objects that have their body. */
  private readonly changeable = new Map<Operand, Entry>();
  private readonly single: (Operand | undefined)[] = [undefined];
  private frame = 0;
  /** Goes up whenever the registered colliders are read afresh. What those hold is kept. */
  private binding = 0;

  constructor(core: ArcadeCore, roster: Roster) {
    this.core = core;
    this.roster = roster;
  }

  beginBinding(): void {
    this.binding++;
  }

  /** Brings an operand up to date, and gives its parts. The array is borrowed until that is next done. */
  partsOf(operand: Operand | null | undefined, isRegistered: boolean): readonly Part[] {
    if (typeof operand !== 'object' || operand === null) return NO_PARTS;
    const entry = this.entries.get(operand) ?? this.enter(operand);
    const isFresh = entry.usedFrame === this.frame && !isRegistered;
    entry.usedFrame = this.frame;
    if (isRegistered) entry.boundAt = this.binding;

    if (entry.layer === undefined) {
      if (entry.body === undefined || entry.body !== operand.body)
        return this.update(entry, operand, isRegistered);
    } else if (isFresh) {
      entry.layer.catchUp();
    } else {
      entry.layer.update();
    }
    return entry.parts;
  }

  private enter(operand: Operand): Entry {
    const entry = new Entry();
    this.entries.set(operand, entry);
    if (!bodyOf(operand)) this.changeable.set(operand, entry);
    return entry;
  }

  private update(entry: Entry, operand: Operand, isRegistered: boolean): readonly Part[] {
    if (entry.group !== undefined) return this.updateGroup(entry, operand, isRegistered);
    if (Array.isArray(operand)) {
      this.updateList(entry, operand as Operand[], isRegistered);
    } else if (!isNested(operand)) {
      this.single[0] = operand;
      this.updateList(entry, this.single, isRegistered);
      this.single[0] = undefined;
      entry.body = entry.bodies[0];
    } else if (isLayer(operand)) {
      entry.parts = [(entry.layer = new LayerSource(this.core, this.layerNumbers.take(), operand))];
    } else {
      return this.updateGroup(entry, operand, isRegistered);
    }
    return entry.parts;
  }

  /** Brings the groups, arrays and layers of the registered colliders up to date, each once. */
  refreshRegistered(): void {
    this.changeable.forEach(this.refreshEntry);
  }

  private readonly refreshEntry = (entry: Entry, operand: Operand): void => {
    if (entry.boundAt === this.binding) this.partsOf(operand, true);
  };

  private updateGroup(entry: Entry, group: Operand, isRegistered: boolean): readonly Part[] {
    const { children } = group;
    if (!isPresent(children)) return NO_PARTS;
    if (entry.group === undefined) {
      this.groups.add((entry.group = new GroupSource(this, group, children)));
      entry.parts = [entry.group.members];
    }
    entry.group.update(this.roster);
    if (entry.group.isNested || entry.items.length > 0) {
      this.updateList(entry, [...itemsOf(children)], isRegistered);
    }
    return entry.items.length > 0 || entry.parts[0] === entry.group.members
      ? entry.parts
      : (entry.parts = [entry.group.members]);
  }

  private updateList(entry: Entry, list: readonly (Operand | undefined)[], isRegistered: boolean): void {
    const { items, bodies, nested } = entry;
    let same = 0;
    while (
      same < list.length &&
      same < items.length &&
      list[same] === items[same] &&
      (list[same]?.body === bodies[same] || bodyOf(list[same]) === bodies[same])
    )
      same++;
    if (same < list.length || same < items.length) this.relist(entry, list, nested.length > 0 ? 0 : same);
    if (nested.length === 0) return;

    const { parts, homes } = entry;
    let count = 0;
    for (let i = 0; i < items.length; i++) {
      const home = homes[i];
      if (home && (count === 0 || parts[count - 1] !== home)) parts[count++] = home;
      if (isNested(items[i])) for (const part of this.partsOf(items[i], isRegistered)) parts[count++] = part;
    }
    parts.length = count;
  }

  /** Reads a list again from `first` on. */
  private relist(entry: Entry, list: readonly (Operand | undefined)[], first: number): void {
    const { items, bodies, slots, homes, stretches, nested } = entry;
    for (let i = first; i < items.length; i++) homes[i]?.remove(slots[i]);
    items.length = bodies.length = slots.length = homes.length = first;
    nested.length = 0;
    let stretch = 0;
    for (let i = first; i < list.length; i++) {
      const item = list[i];
      const body = bodyOf(item);
      const home = body && (stretches[stretch] ??= new Members(this));
      slots[i] = home ? home.add(item as Operand, body) : -1;
      [items[i], bodies[i], homes[i]] = [item, body, home];
      if (!isNested(item)) continue;
      nested.push(item as Operand);
      if (stretches[stretch]) stretch++;
    }
    // An empty list has its group too, which a callback may fill before its collider's turn.
    if (nested.length === 0) entry.parts = [(stretches[0] ??= new Members(this))];
  }

  noteBodyOf(item: Operand): void {
    for (const group of this.groups) group.noteBodyOf(item);
  }

  /** Ends a frame, and lets go of what no collider holds. No stage may be under way. */
  sweep(): void {
    this.entries.forEach(this.sweepEntry);
    this.frame++;
  }

  private readonly sweepEntry = (entry: Entry, operand: Operand): void => {
    if (entry.body !== undefined && entry.usedFrame === this.frame) {
      entry.stretches[0].tidy();
      return;
    }
    const isAlive = entry.group
      ? operand.children !== undefined
      : entry.layer !== undefined && entry.layer.rows > 0;
    // A splitter's turn is the game's data, which a world that takes no steps must not lose.
    const hasTurns = isAlive && entry.layer?.splitters !== undefined;
    const isInUse =
      hasTurns ||
      entry.boundAt === this.binding ||
      this.frame - entry.usedFrame <= (isAlive ? GROUP_PATIENCE : 1);
    if (isInUse) {
      entry.group?.members.tidy();
      for (let i = 0; i < entry.stretches.length; i++) entry.stretches[i].tidy();
      return;
    }
    this.drop(entry, operand);
  };

  private drop(entry: Entry, operand: Operand): void {
    this.entries.delete(operand);
    this.changeable.delete(operand);
    for (const members of entry.stretches) members.dispose();
    entry.layer?.splitters?.dispose();
    if (entry.layer) this.layerNumbers.give(entry.layer.id);
    if (!entry.group) return;
    this.groups.delete(entry.group);
    entry.group.dispose();
    entry.group.members.dispose();
  }

  listGroups(): Operand[] {
    return [...this.entries].flatMap(([operand, { group }]) => (group ? [operand] : []));
  }

  save(): SavedOperands {
    const { wasm, pointer } = this.core;
    const entries = Array.from(this.entries, ([operand, { usedFrame, layer, group }]) => ({
      operand,
      idleFrames: this.frame - usedFrame,
      layerId: layer?.layer.layer ? layer.id : undefined,
      origin: layer && { ...layer.origin },
      readCount: group ? wasm.arcade_count_read(pointer, group.members.id) : -1,
    }));
    const layerNumbers = this.layerNumbers.copy();
    for (const { layer } of this.entries.values())
      if (layer && !layer.layer.layer) layerNumbers.give(layer.id);
    return { entries, layerNumbers };
  }

  /** The first half of a load: leaves no groups, and the layers with the numbers that they had. */
  keepLayersOf({ entries, layerNumbers }: SavedOperands): void {
    const layerIds = new Map(entries.map(({ operand, layerId }) => [operand, layerId]));
    for (const [operand, entry] of this.entries) {
      if (!entry.layer || entry.layer.id !== layerIds.get(operand)) this.drop(entry, operand);
    }
    for (const [operand, id] of layerIds) {
      if (id === undefined || !isLayer(operand) || this.entries.has(operand)) continue;
      const layer = new LayerSource(this.core, id, operand);
      const entry = Object.assign(new Entry(), { layer, parts: [layer] });
      this.entries.set(operand, entry);
      this.changeable.set(operand, entry);
    }
    this.layerNumbers = layerNumbers.copy();
  }

  /** The second half. What is followed holds its bodies' slots, even while no collider has it. */
  follow({ entries }: SavedOperands, renew: (operand: Operand) => Operand): void {
    const { wasm, pointer } = this.core;
    for (const { operand: saved, idleFrames, layerId, readCount } of entries) {
      if (isLayer(saved) && layerId === undefined) continue;
      const operand = renew(saved);
      this.entries.get(operand)?.layer?.update();
      this.partsOf(operand, false);
      const entry = this.entries.get(operand) as Entry;
      entry.usedFrame = this.frame - idleFrames;
      if (entry.group && readCount >= 0) wasm.arcade_note_read(pointer, entry.group.members.id, readCount);
    }
    // Following an array reads the layers in it again, so these come last.
    for (const { operand, origin } of entries) {
      const layer = this.entries.get(operand)?.layer;
      if (origin) layer?.loadOrigin(origin);
      layer?.splitters?.refresh();
    }
  }

  /** For a world that is destroyed. */
  dispose(): void {
    for (const group of this.groups) group.dispose();
    this.groups.clear();
    this.entries.clear();
    this.changeable.clear();
  }
}
