// Owns a `tl_world` (src/physics/world.h), and finds its bodies and maps in memory.
import type { Loan } from '../runtime/arguments.js';
import { refuseDestroyed } from '../runtime/checks.js';
import { f64, u32, u8 } from '../runtime/heap.js';
import { exportsOf } from '../runtime/module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../runtime/owner.js';
import { allocated, throwOnFailure } from '../runtime/status.js';
import { MAX_BYTES, copyIn } from './bytes.js';
import {
  TL_ARGUMENT_BODY,
  TL_ARGUMENT_WORLD,
  type Exports,
  tl_body,
  tl_body_id,
  tl_tilemap,
  tl_world,
  tl_world_settings,
} from './generated.js';

const SETTINGS = tl_world.settings;

/** The doubles of a world's settings that `read` and `write` take. A pair's y lies 8 bytes after its x. */
export const WORLD_FIELDS = { gravity: SETTINGS + tl_world_settings.gravity } as const;

export type BoundsFields = [sides: number, left: number, top: number, right: number, bottom: number];
export type MapShape = [
  x: number,
  y: number,
  tileWidth: number,
  tileHeight: number,
  columns: number,
  rows: number,
  lanes: number,
];

/** Something in wasm memory with doubles in it. Both methods throw, naming `call`, if it has been destroyed. */
export interface Fields {
  read(call: string, field: number): number;
  write(call: string, field: number, value: number): void;
}

/** The two halves of the `tl_body_id` or `tl_tilemap_id` at an address. */
export const slotAt = (id: number): number => u32[(id + tl_body_id.slot) >>> 2];
export const generationAt = (id: number): number => u32[(id + tl_body_id.generation) >>> 2];

export class WorldCore implements Fields {
  readonly wasm = exportsOf();
  /** Where a call leaves a new id or a small query's results. */
  readonly result = this.wasm.physics_result();
  /** The `tl_world`, or 0 once it is destroyed. */
  pointer: number;
  /** The core itself, and each running C call that was given the world or one of its bodies. */
  holders = 1;
  /** A little more than the last snapshot took, so that the next is nearly always written once. */
  private snapshotRoom = 1024;

  constructor(call: string) {
    this.pointer = allocated(this.wasm.world_create(), call);
    freeWhenDropped(this, this.pointer, this.wasm.world_destroy);
  }

  /** Whether running C code has the world or one of its bodies. */
  get isLent(): boolean {
    return this.holders > 1;
  }

  /** Changes when the world is restored or destroyed, which ends whatever was in progress. */
  get epoch(): number {
    return this.pointer ? this.word(tl_world.restore_count) : -1;
  }

  // The rest of the accessors are for a world that is known to be alive.

  get lastGeneration(): number {
    return this.word(tl_world.last_generation);
  }

  get firstFreeSlot(): number {
    return this.word(tl_world.first_free);
  }

  get bodySlots(): number {
    return this.word(tl_world.slot_count);
  }

  get mapSlots(): number {
    return this.word(tl_world.map_count);
  }

  get unspentTime(): number {
    return f64[(this.pointer + tl_world.unspent_time) >>> 3];
  }
  set unspentTime(seconds: number) {
    f64[(this.pointer + tl_world.unspent_time) >>> 3] = seconds;
  }

  /** The `tl_world`, or an error that names `call`. */
  live(call: string): number {
    return this.pointer || refuseDestroyed(call, 'world');
  }

  read(call: string, field: number): number {
    return f64[(this.live(call) + field) >>> 3];
  }

  write(call: string, field: number, value: number): void {
    if (Object.is(this.read(call, field), value)) return;
    f64[(this.pointer + field) >>> 3] = value;
    this.wasm.world_wake(this.pointer);
  }

  readBounds(call: string): BoundsFields {
    const [low, high] = [SETTINGS + tl_world_settings.bounds_min, SETTINGS + tl_world_settings.bounds_max];
    const [left, top, right, bottom] = [low, low + 8, high, high + 8].map((field) => this.read(call, field));
    return [this.word(SETTINGS + tl_world_settings.bounds_sides), left, top, right, bottom];
  }

  writeBounds(call: string, [sides, left, top, right, bottom]: BoundsFields): void {
    const settings = this.live(call) + SETTINGS;
    f64.set([left, top], (settings + tl_world_settings.bounds_min) >>> 3);
    f64.set([right, bottom], (settings + tl_world_settings.bounds_max) >>> 3);
    u32[(settings + tl_world_settings.bounds_sides) >>> 2] = sides;
    this.wasm.world_wake(this.pointer);
  }

  /** The generation of the body in a slot, or 0 for a free one. */
  bodyGeneration(slot: number): number {
    return u32[(this.word(tl_world.bodies) + slot * tl_body.SIZE + tl_body.generation) >>> 2];
  }

  bodySerial(slot: number): number {
    return u32[(this.word(tl_world.bodies) + slot * tl_body.SIZE + tl_body.serial) >>> 2];
  }

  bodyTag(slot: number): number {
    return f64[(this.word(tl_world.bodies) + slot * tl_body.SIZE + tl_body.tag) >>> 3];
  }

  /** The generation of the map in a slot, or 0 for a free one. */
  mapGeneration(slot: number): number {
    return u32[(this.word(tl_world.maps) + slot * tl_tilemap.SIZE + tl_tilemap.generation) >>> 2];
  }

  /** A body's address, or 0 if it is gone. Creating a body, or restoring, moves them all. */
  findBody(slot: number, generation: number): number {
    if (this.pointer === 0 || slot >= this.bodySlots) return 0;
    const body = this.word(tl_world.bodies) + slot * tl_body.SIZE;
    return u32[(body + tl_body.generation) >>> 2] === generation ? body : 0;
  }

  /** The same for a tile map. */
  findMap(slot: number, generation: number): number {
    if (this.pointer === 0 || slot >= this.mapSlots || this.mapGeneration(slot) !== generation) return 0;
    return this.word(tl_world.maps) + slot * tl_tilemap.SIZE;
  }

  /** These two return a status, and leave the new id at `result`. */
  createBody(call: string, x: number, y: number): number {
    return this.wasm.body_create(this.live(call), x, y);
  }

  createMap(call: string, shape: MapShape): number {
    return this.wasm.tilemap_create(this.live(call), ...shape);
  }

  /** Runs a step that records the events of some types. */
  step(call: string, dt: number, eventTypes: number): void {
    u32[(this.live(call) + tl_world.recorded_events) >>> 2] = eventTypes;
    throwOnFailure(this.wasm.world_step(this.pointer, dt), call);
  }

  /** Settles what has been written since the step, and adds the meetings that are new to its events. */
  followUp(call: string): void {
    throwOnFailure(this.wasm.world_follow_up(this.live(call)), call);
  }

  hash(call: string): bigint {
    return BigInt.asUintN(64, this.wasm.world_hash(this.live(call)));
  }

  /** `write` is one of the exports that write a snapshot. */
  save(call: string, write: Exports['world_snapshot']): Uint8Array<ArrayBuffer> {
    const { wasm, snapshotRoom } = this;
    const world = this.live(call);
    const buffer = allocated(wasm.malloc(snapshotRoom), call);
    const size = write(world, buffer, snapshotRoom);
    this.snapshotRoom = Math.min(Math.ceil(1.125 * size), MAX_BYTES);
    try {
      if (size <= snapshotRoom) return u8.slice(buffer, buffer + size);
    } finally {
      wasm.free(buffer);
    }
    return this.save(call, write);
  }

  load(call: string, bytes: Uint8Array): void {
    const { wasm } = this;
    const world = this.live(call);
    const size = bytes.length;
    const buffer = copyIn(wasm, bytes, call);
    const status = wasm.world_restore(world, buffer, size);
    wasm.free(buffer);
    throwOnFailure(status, call);
  }

  /** Lends the world to `native()`, or with an id, one of its bodies. */
  lend(call: string, slot = 0, generation = 0): Loan {
    if (generation && !this.findBody(slot, generation)) refuseDestroyed(call, 'body');
    const pointer = this.live(call);
    this.holders++;
    const kind = generation ? TL_ARGUMENT_BODY : TL_ARGUMENT_WORLD;
    return { kind, pointer, slot, detail: generation, lender: this, release: () => this.release(pointer) };
  }

  /** Frees the world. While C code still borrows it, it lingers, empty. */
  destroy(): void {
    const { pointer } = this;
    if (pointer === 0) return;
    this.pointer = 0;
    if (this.isLent) this.wasm.world_empty(pointer);
    this.release(pointer);
  }

  private word(field: number): number {
    return u32[(this.pointer + field) >>> 2];
  }

  private release(pointer: number): void {
    if (--this.holders > 0) return;
    cancelFreeWhenDropped(this);
    this.wasm.world_destroy(pointer);
  }
}
