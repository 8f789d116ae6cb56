// One `tl_tilemap` (src/physics/world.h), by its id.
import { refuseDestroyed } from '../runtime/checks.js';
import { f64, u16, u32 } from '../runtime/heap.js';
import { throwOnFailure } from '../runtime/status.js';
import { tl_tile_kind, tl_tilemap, tl_vec2 } from './generated.js';
import { type Polygons, readOutline, withPolygons } from './shapes.js';
import type { WorldCore } from './world.js';

export type KindFields = [
  blocks: number,
  touches: number,
  carries: number,
  sides: number,
  beltX: number,
  beltY: number,
];

/** The doubles that `read` takes. */
export const MAP_FIELDS = {
  x: tl_tilemap.origin,
  y: tl_tilemap.origin + 8,
  tileWidth: tl_tilemap.tile_size,
  tileHeight: tl_tilemap.tile_size + 8,
} as const;

/** Each method that takes `call` throws, naming it, if the map has been destroyed. */
export class MapRecord<Core extends WorldCore = WorldCore> {
  readonly core: Core;
  slot: number;
  generation: number;

  constructor(core: Core, slot: number, generation: number) {
    this.core = core;
    this.slot = slot;
    this.generation = generation;
  }

  get isGone(): boolean {
    return this.core.findMap(this.slot, this.generation) === 0;
  }

  locate(call: string): number {
    return this.core.findMap(this.slot, this.generation) || refuseDestroyed(call, 'tile map');
  }

  read(call: string, field: number): number {
    return f64[(this.locate(call) + field) >>> 3];
  }

  columns(call: string): number {
    return this.word(call, tl_tilemap.columns);
  }

  rows(call: string): number {
    return this.word(call, tl_tilemap.rows);
  }

  /** `index` counts row by row. */
  readTile(call: string, index: number): number {
    return u16[(this.word(call, tl_tilemap.tiles) >>> 1) + index];
  }

  writeTile(call: string, column: number, row: number, kind: number): void {
    const { wasm, pointer } = this.core;
    throwOnFailure(wasm.tilemap_set_tile(pointer, this.slot, this.generation, column, row, kind), call);
  }

  /** Only for a map that has just been made, since it wakes nothing. */
  fill(call: string, tiles: Uint16Array): void {
    u16.set(tiles, this.word(call, tl_tilemap.tiles) >>> 1);
  }

  /** Undefined for a number that was never set. */
  readKind(call: string, number: number): KindFields | undefined {
    const kind = this.findKind(call, number);
    if (kind === 0) return undefined;
    return [
      u32[(kind + tl_tile_kind.blocks) >>> 2],
      u32[(kind + tl_tile_kind.touches) >>> 2],
      u32[(kind + tl_tile_kind.carries) >>> 2],
      u32[(kind + tl_tile_kind.solid_sides) >>> 2],
      f64[(kind + tl_tile_kind.belt + tl_vec2.x) >>> 3],
      f64[(kind + tl_tile_kind.belt + tl_vec2.y) >>> 3],
    ];
  }

  /** Whether a kind touches a category. */
  touches(call: string, number: number, category: number): boolean {
    const kind = this.findKind(call, number);
    return kind !== 0 && (u32[(kind + tl_tile_kind.touches) >>> 2] & category) !== 0;
  }

  writeKind(call: string, number: number, ...kind: KindFields): void {
    this.locate(call);
    const { wasm, pointer } = this.core;
    throwOnFailure(wasm.tilemap_set_kind(pointer, this.slot, this.generation, number, ...kind), call);
  }

  readShape(call: string, number: number): Polygons | null {
    if (number >= this.word(call, tl_tilemap.shape_count)) return null;
    return readOutline(u32[(this.word(call, tl_tilemap.shapes) >>> 2) + number]);
  }

  writeShape(call: string, number: number, polygons: Polygons | null): void {
    const { wasm, pointer } = this.core;
    const write = (address: number): number =>
      wasm.tilemap_set_shape(pointer, this.slot, this.generation, number, address);
    throwOnFailure(polygons ? withPolygons(call, polygons, write) : write(0), call);
  }

  destroy(): void {
    this.core.wasm.tilemap_destroy(this.core.pointer, this.slot, this.generation);
  }

  private word(call: string, field: number): number {
    return u32[(this.locate(call) + field) >>> 2];
  }

  private findKind(call: string, number: number): number {
    if (number >= this.word(call, tl_tilemap.kind_count)) return 0;
    return this.word(call, tl_tilemap.kinds) + number * tl_tile_kind.SIZE;
  }
}
