import { refuseDestroyed, requireInteger } from '../runtime/checks.js';
import { readTile, writeTiles } from '../runtime/physics-buffers.js';
import type { Area } from '../runtime/physics-core.js';
import * as layout from '../runtime/physics-layout.js';
import { elementOf, readDouble, readWord } from '../runtime/records.js';
import { throwOnFailure } from '../runtime/status.js';
import { queryArea } from './queries.js';
import type { WorldState } from './state.js';
import { type CheckedTilemap, type TileKind, checkKind } from './tile-options.js';
import { ALL, SIDES, requireMask, sidesOfBits } from './values.js';

/** One tile, as it was when it was reported. It never changes, so it may be kept. */
export interface Tile {
  readonly map: Tilemap;
  readonly column: number;
  readonly row: number;
  /** Its kind's number. */
  readonly kind: number;
}

const MOST_CACHED_TILES = 1 << 16;

/** A grid of tiles in a world. Once it is destroyed, all but `destroyed` throws. */
export class Tilemap {
  readonly #state: WorldState;
  readonly #slot: number;
  #generation: number;
  /** So that a body that keeps touching a tile allocates nothing. */
  readonly #tiles = new Map<number, Tile>();

  /** @internal Use `world.addTilemap()`. */
  constructor(state: WorldState, slot: number, generation: number) {
    this.#state = state;
    this.#slot = slot;
    this.#generation = generation;
  }

  /** Whether the map, or its world, has been destroyed. Restoring a snapshot can bring it back. */
  get destroyed(): boolean {
    return this.#state.findMap(this.#slot, this.#generation) === 0;
  }

  /** The left edge. */
  get x(): number {
    return readDouble(this.#locate('Tilemap.x'), layout.MAP_ORIGIN);
  }

  /** The top edge. */
  get y(): number {
    return readDouble(this.#locate('Tilemap.y'), layout.MAP_ORIGIN + 1);
  }

  /** In pixels. */
  get tileWidth(): number {
    return readDouble(this.#locate('Tilemap.tileWidth'), layout.MAP_TILE_SIZE);
  }

  /** In pixels. */
  get tileHeight(): number {
    return readDouble(this.#locate('Tilemap.tileHeight'), layout.MAP_TILE_SIZE + 1);
  }

  /** The number of tiles in a row. */
  get columns(): number {
    return this.#word('Tilemap.columns', layout.MAP_COLUMNS);
  }

  /** The number of rows. */
  get rows(): number {
    return this.#word('Tilemap.rows', layout.MAP_ROWS);
  }

  /** The kind number of a tile. */
  getTile(column: number, row: number): number {
    const call = 'Tilemap.getTile';
    return readTile(this.#locate(call), this.#indexOf(call, column, row));
  }

  /** Gives a tile another kind number. A body that is now inside a solid leaves it by the nearest way out. */
  setTile(column: number, row: number, kind: number): void {
    const call = 'Tilemap.setTile';
    this.#indexOf(call, column, row);
    requireInteger(call, 'kind', kind, 0, layout.MAX_KIND);
    const { wasm, pointer } = this.#state;
    throwOnFailure(wasm.tilemap_set_tile(pointer, this.#slot, this.#generation, column, row, kind), call);
  }

  /** A copy of what the tiles of one number do. */
  getKind(number: number): Required<TileKind> {
    requireInteger('Tilemap.getKind', 'number', number, 0, layout.MAX_KIND);
    const kind = this.#findKind('Tilemap.getKind', number);
    if (!kind) return { blocks: 0, touches: 0, carries: ALL, belt: { x: 0, y: 0 }, solidSides: [...SIDES] };
    return {
      blocks: readWord(kind, layout.KIND_BLOCKS),
      touches: readWord(kind, layout.KIND_TOUCHES),
      carries: readWord(kind, layout.KIND_CARRIES),
      belt: { x: readDouble(kind, layout.KIND_BELT), y: readDouble(kind, layout.KIND_BELT + 1) },
      solidSides: sidesOfBits(readWord(kind, layout.KIND_SOLID_SIDES)),
    };
  }

  /** Replaces what the tiles of one number do, as to stop or reverse a belt. What is left out takes its default. */
  setKind(number: number, kind: TileKind): void {
    const call = 'Tilemap.setKind';
    requireInteger(call, 'number', number, 0, layout.MAX_KIND);
    this.#setKind(call, [number, ...checkKind(call, 'kind', kind)]);
  }

  /** The tiles that overlap a rectangle, row by row. With `blocking`, only those that block one of its categories. */
  queryRect(x: number, y: number, width: number, height: number, blocking?: number): Tile[] {
    return this.#query('Tilemap.queryRect', [x, y, width, height, 0], blocking);
  }

  /** The same for a circle, by its centre. */
  queryCircle(x: number, y: number, radius: number, blocking?: number): Tile[] {
    return this.#query('Tilemap.queryCircle', [x, y, 0, 0, radius], blocking);
  }

  /** The tile at a point, or null outside the map. */
  tileAt(x: number, y: number): Tile | null {
    return this.#query('Tilemap.tileAt', [x, y, 0, 0, 0])[0] ?? null;
  }

  /** Removes the map at once. */
  destroy(): void {
    if (this.destroyed) return;
    const state = this.#state;
    state.wasm.tilemap_destroy(state.pointer, this.#slot, this.#generation);
    state.maps.retire(this.#slot);
  }

  /** @internal Fills a new map. */
  fill(call: string, { cells, kinds }: CheckedTilemap): void {
    writeTiles(this.#locate(call), cells);
    for (const kind of kinds) this.#setKind(call, kind);
  }

  /** @internal */
  tile(column: number, row: number): Tile {
    const kind = this.getTile(column, row);
    const index = row * this.columns + column;
    let tile = this.#tiles.get(index);
    if (tile?.kind === kind && tile.row === row) return tile;

    if (this.#tiles.size >= MOST_CACHED_TILES) this.#tiles.clear();
    tile = Object.freeze({ map: this, column, row, kind });
    this.#tiles.set(index, tile);
    return tile;
  }

  /** @internal Whether a kind touches a category. */
  touches(number: number, category: number): boolean {
    const kind = this.#findKind('Tilemap', number);
    return kind !== 0 && (readWord(kind, layout.KIND_TOUCHES) & category) !== 0;
  }

  /** @internal */
  revoke(): void {
    this.#generation = -1;
  }

  #locate(call: string): number {
    return this.#state.findMap(this.#slot, this.#generation) || refuseDestroyed(call, 'tile map');
  }

  #word(call: string, field: number): number {
    return readWord(this.#locate(call), field);
  }

  #indexOf(call: string, column: number, row: number): number {
    const columns = this.#word(call, layout.MAP_COLUMNS);
    requireInteger(call, 'column', column, 0, columns - 1);
    requireInteger(call, 'row', row, 0, this.rows - 1);
    return row * columns + column;
  }

  /** A kind's record, or 0 for one that was never set. */
  #findKind(call: string, number: number): number {
    if (number >= this.#word(call, layout.MAP_KIND_COUNT)) return 0;
    return elementOf(this.#locate(call), layout.MAP_KINDS, number, layout.KIND_DOUBLES);
  }

  #setKind(call: string, kind: CheckedTilemap['kinds'][number]): void {
    this.#locate(call);
    const { wasm, pointer } = this.#state;
    throwOnFailure(wasm.tilemap_set_kind(pointer, this.#slot, this.#generation, ...kind), call);
  }

  #query(call: string, area: Area, blocking?: number): Tile[] {
    if (blocking !== undefined) requireMask(call, 'blocking', blocking);
    const read = (column: number, row: number): Tile => this.tile(column, row);
    const tiles = queryArea(this.#state, call, this.#locate(call), area, blocking ?? 0, read);
    // To C, a mask of 0 asks for every tile.
    return blocking === 0 ? [] : tiles;
  }
}
