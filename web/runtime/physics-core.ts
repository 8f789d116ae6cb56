// Owns a tl_world, and finds its bodies and maps in memory.
import { BODY_ARGUMENT, type Loan, WORLD_ARGUMENT } from './arguments.js';
import { refuseDestroyed } from './checks.js';
import { exportsOf } from './module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from './owner.js';
import * as layout from './physics-layout.js';
import { elementOf, readWord } from './records.js';
import { allocated } from './status.js';

type Id = [world: number, slot: number, generation: number];
/** Whatever is within `radius` of a rectangle. */
export type Area = [x: number, y: number, width: number, height: number, radius: number];
export type KindFields = [
  blocks: number,
  touches: number,
  carries: number,
  sides: number,
  beltX: number,
  beltY: number,
];

/** src/bindings/physics.c. A new id, a ray's hit and a small query's results are left at `physics_result`. */
export interface PhysicsExports {
  physics_result(): number;
  world_create(): number;
  world_destroy(world: number): void;
  world_empty(world: number): void;
  world_wake(world: number): void;
  world_step(world: number, dt: number): number;
  world_follow_up(world: number): number;
  world_hash(world: number): bigint;
  world_snapshot(world: number, bytes: number, capacity: number): number;
  world_restore(world: number, bytes: number, size: number): number;
  world_query(
    world: number,
    map: number,
    ...rest: [...Area, mask: number, out: number, room: number]
  ): number;
  world_cast_ray(world: number, x1: number, y1: number, x2: number, y2: number, mask: number): number;
  body_create(world: number, x: number, y: number): number;
  body_destroy(...body: Id): number;
  tilemap_create(
    world: number,
    x: number,
    y: number,
    tileWidth: number,
    tileHeight: number,
    columns: number,
    rows: number,
  ): number;
  tilemap_destroy(...map: Id): number;
  tilemap_set_tile(...rest: [...Id, column: number, row: number, kind: number]): number;
  tilemap_set_kind(...rest: [...Id, kind: number, ...KindFields]): number;
}

/** The record in a slot of a world's bodies, which may be free. */
export const bodyIn = (world: number, slot: number): number =>
  elementOf(world, layout.WORLD_BODIES, slot, layout.BODY_DOUBLES);

/** The same for its tile maps. */
export const mapIn = (world: number, slot: number): number =>
  elementOf(world, layout.WORLD_MAPS, slot, layout.MAP_DOUBLES);

export class WorldCore {
  readonly wasm = exportsOf<PhysicsExports>();
  /** The tl_world, or 0 once it is destroyed. */
  pointer: number;
  /** The core itself, and each running C call that was given the world or one of its bodies. */
  #holders = 1;

  constructor(call: string) {
    this.pointer = allocated(this.wasm.world_create(), call);
    freeWhenDropped(this, this.pointer, this.wasm.world_destroy);
  }

  /** Whether running C code has the world or one of its bodies. */
  get isLent(): boolean {
    return this.#holders > 1;
  }

  /** Changes when the world is restored or destroyed, which ends whatever was in progress. */
  get epoch(): number {
    return this.pointer ? readWord(this.pointer >> 3, layout.WORLD_RESTORE_COUNT) : -1;
  }

  /** The record in which the last call left a new id or a ray's hit. */
  get result(): number {
    return this.wasm.physics_result() >> 3;
  }

  /** The tl_world, or an error that names `call`. */
  live(call: string): number {
    return this.pointer || refuseDestroyed(call, 'world');
  }

  /** The same, as a record. */
  locate(call: string): number {
    return this.live(call) >> 3;
  }

  /** Wakes every body, after a change to the world's settings. */
  wake(): void {
    this.wasm.world_wake(this.pointer);
  }

  /** A body's record, or 0 if it is gone. Creating a body, or restoring, moves them all. */
  findBody(slot: number, generation: number): number {
    const world = this.pointer >> 3;
    if (world === 0 || slot >= readWord(world, layout.WORLD_SLOT_COUNT)) return 0;
    const body = bodyIn(world, slot);
    return readWord(body, layout.BODY_GENERATION) === generation ? body : 0;
  }

  /** The same for a tile map. */
  findMap(slot: number, generation: number): number {
    const world = this.pointer >> 3;
    if (world === 0 || slot >= readWord(world, layout.WORLD_MAP_COUNT)) return 0;
    const map = mapIn(world, slot);
    return readWord(map, layout.MAP_GENERATION) === generation ? map : 0;
  }

  /** Lends the world to `native()`, or with an id, one of its bodies. */
  lend(call: string, slot = 0, generation = 0): Loan {
    if (generation && !this.findBody(slot, generation)) refuseDestroyed(call, 'body');
    const pointer = this.live(call);
    this.#holders++;
    const kind = generation ? BODY_ARGUMENT : WORLD_ARGUMENT;
    return { kind, pointer, slot, detail: generation, release: () => this.#release(pointer) };
  }

  /** Frees the world. While C code still borrows it, it lingers, empty. */
  destroy(): void {
    const { pointer } = this;
    if (pointer === 0) return;
    this.pointer = 0;
    if (this.isLent) this.wasm.world_empty(pointer);
    this.#release(pointer);
  }

  #release(pointer: number): void {
    if (--this.#holders > 0) return;
    cancelFreeWhenDropped(this);
    this.wasm.world_destroy(pointer);
  }
}
