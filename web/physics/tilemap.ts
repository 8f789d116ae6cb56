import { TL_ALL_SIDES, TL_MAX_EXITS } from '../bindings/generated.js';
import { hasLanes, readLane, readTurn, writeLane, writeTurn } from '../bindings/lanes.js';
import { type KindFields, MAP_FIELDS, MapRecord } from '../bindings/tilemap.js';
import type { Area } from '../bindings/world-queries.js';
import { requireInteger } from '../runtime/checks.js';
import { hide } from './hidden.js';
import { type Sorter, type TileBelt, beltOf } from './lane-options.js';
import { queryArea } from './queries.js';
import type { WorldState } from './state.js';
import { type CheckedKind, type CheckedTilemap, MAX_KIND, type TileKind, checkKind } from './tile-options.js';
import { ALL, type Point, requireMask, sidesOfBits } from './values.js';

/** One tile, as it was when it was reported. It never changes, so it may be kept. */
export interface Tile {
  readonly map: Tilemap;
  readonly column: number;
  readonly row: number;
  /** Its kind's number. */
  readonly kind: number;
}

const MOST_CACHED_TILES = 1 << 16;
const DEFAULT_KIND: KindFields = [0, 0, ALL, TL_ALL_SIDES, 0, 0];

/** A map's id, and the tiles that it has reported, so that a body that keeps touching one allocates nothing. */
class MapState extends MapRecord<WorldState> {
  readonly tiles = new Map<number, Tile>();
  /** By kind number. */
  readonly sorters = new Map<number, Sorter>();
}

/** A grid of tiles in a world. Once it is destroyed, all but `destroyed` throws. */
export class Tilemap {
  declare private readonly record: MapState;

  /** @internal Use `world.addTilemap()`. */
  constructor(state: WorldState, slot: number, generation: number) {
    hide(this, 'record', new MapState(state, slot, generation));
  }

  /** Whether the map, or its world, has been destroyed. Restoring a snapshot can bring it back. */
  get destroyed(): boolean {
    return this.record.isGone;
  }

  /** The left edge. */
  get x(): number {
    return this.record.read('Tilemap.x', MAP_FIELDS.x);
  }

  /** The top edge. */
  get y(): number {
    return this.record.read('Tilemap.y', MAP_FIELDS.y);
  }

  /** In pixels. */
  get tileWidth(): number {
    return this.record.read('Tilemap.tileWidth', MAP_FIELDS.tileWidth);
  }

  /** In pixels. */
  get tileHeight(): number {
    return this.record.read('Tilemap.tileHeight', MAP_FIELDS.tileHeight);
  }

  /** The number of tiles in a row. */
  get columns(): number {
    return this.record.columns('Tilemap.columns');
  }

  /** The number of rows. */
  get rows(): number {
    return this.record.rows('Tilemap.rows');
  }

  /** Whether its belts are lanes. */
  get lanes(): boolean {
    return hasLanes(this.record, 'Tilemap.lanes');
  }

  /** The kind number of a tile. */
  getTile(column: number, row: number): number {
    const call = 'Tilemap.getTile';
    return this.record.readTile(call, this.indexOf(call, column, row));
  }

  /** Gives a tile another kind number. A body that is now inside a solid leaves it by the nearest way out. */
  setTile(column: number, row: number, kind: number): void {
    const call = 'Tilemap.setTile';
    this.indexOf(call, column, row);
    requireInteger(call, 'kind', kind, 0, MAX_KIND);
    this.record.writeTile(call, column, row, kind);
  }

  /** The index of the exit that the splitter on a tile tries first. `setTile` sets it to 0. */
  getTurn(column: number, row: number): number {
    const call = 'Tilemap.getTurn';
    this.requireLaneTile(call, column, row);
    return readTurn(this.record, column, row);
  }

  /** Sets that index, as when a game is loaded. */
  setTurn(column: number, row: number, turn: number): void {
    const call = 'Tilemap.setTurn';
    this.requireLaneTile(call, column, row);
    requireInteger(call, 'turn', turn, 0, TL_MAX_EXITS - 1);
    writeTurn(this.record, call, column, row, turn);
  }

  /** A copy of what the tiles of one number do. With `lanes`, `belt` is any `TileBelt`, or undefined for no lane. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows its map
  getKind<Belt extends TileBelt | undefined = Partial<Point>>(
    number: number,
  ): TileKind & Required<Omit<TileKind, 'belt' | 'shape'>> & { belt: Belt } {
    const call = 'Tilemap.getKind';
    const { record } = this;
    requireInteger(call, 'number', number, 0, MAX_KIND);
    const [blocks, touches, carries, sides, x, y] = record.readKind(call, number) ?? DEFAULT_KIND;
    const belt = this.lanes ? beltOf(readLane(record, number), record.sorters.get(number)?.choose) : { x, y };
    const shape = record.readShape(call, number);
    return {
      blocks,
      touches,
      carries,
      belt: belt as Belt,
      solidSides: sidesOfBits(sides),
      ...(shape && { shape }),
    };
  }

  /** Replaces what the tiles of one number do, as to stop or reverse a belt. What is left out takes its default. */
  setKind(number: number, kind: TileKind): void {
    const call = 'Tilemap.setKind';
    requireInteger(call, 'number', number, 0, MAX_KIND);
    this.record.locate(call);
    this.writeKind(call, number, checkKind(call, 'kind', kind, this));
  }

  /** The tiles that overlap a rectangle, row by row. With `blocking`, only those that block one of its categories, by their shapes. */
  queryRect(x: number, y: number, width: number, height: number, blocking?: number): Tile[] {
    return this.query('Tilemap.queryRect', [x, y, width, height, 0], blocking);
  }

  /** The same for a circle, by its centre. */
  queryCircle(x: number, y: number, radius: number, blocking?: number): Tile[] {
    return this.query('Tilemap.queryCircle', [x, y, 0, 0, radius], blocking);
  }

  /** The tile at a point, or null outside the map. */
  tileAt(x: number, y: number): Tile | null {
    return this.query('Tilemap.tileAt', [x, y, 0, 0, 0])[0] ?? null;
  }

  /** Removes the map at once. */
  destroy(): void {
    if (this.destroyed) return;
    this.record.destroy();
    this.record.core.maps.retire(this.record.slot);
  }

  /** @internal Fills a new map. */
  fill(call: string, { cells, kinds }: CheckedTilemap): void {
    this.record.fill(call, cells);
    for (const kind of kinds) this.writeKind(call, ...kind);
  }

  /** @internal */
  tile(column: number, row: number): Tile {
    const kind = this.getTile(column, row);
    const index = row * this.columns + column;
    let tile = this.record.tiles.get(index);
    if (tile?.kind === kind && tile.row === row) return tile;

    if (this.record.tiles.size >= MOST_CACHED_TILES) this.record.tiles.clear();
    tile = Object.freeze({ map: this, column, row, kind });
    this.record.tiles.set(index, tile);
    return tile;
  }

  /** @internal Whether a kind touches a category. */
  touches(number: number, category: number): boolean {
    return this.record.touches('Tilemap', number, category);
  }

  /** @internal */
  get sorters(): Map<number, Sorter> {
    return this.record.sorters;
  }

  /** @internal */
  rebind(slot: number, generation: number): void {
    this.record.slot = slot;
    this.record.generation = generation;
  }

  private writeKind(call: string, number: number, { fields, lane, shape }: CheckedKind): void {
    this.record.writeKind(call, number, ...fields);
    this.record.writeShape(call, number, shape);
    if (!lane) return;
    writeLane(this.record, call, number, lane.exits, lane.choose !== undefined);
    // A snapshot may bring back a kind that sorts, so its `choose` is replaced but never dropped.
    if (lane.choose) this.record.sorters.set(number, { exits: [...lane.exits], choose: lane.choose });
  }

  private requireLaneTile(call: string, column: number, row: number): void {
    this.indexOf(call, column, row);
    if (!this.lanes) throw new TypeError(`${call}: the map must have been made with { lanes: true }`);
  }

  private indexOf(call: string, column: number, row: number): number {
    const columns = this.record.columns(call);
    requireInteger(call, 'column', column, 0, columns - 1);
    requireInteger(call, 'row', row, 0, this.rows - 1);
    return row * columns + column;
  }

  private query(call: string, area: Area, blocking?: number): Tile[] {
    if (blocking !== undefined) requireMask(call, 'blocking', blocking);
    const finder = { get: (column: number, row: number): Tile => this.tile(column, row) };
    const tiles = queryArea(this.record.core, call, this.record.locate(call), area, blocking ?? 0, finder);
    // To C, a mask of 0 asks for every tile.
    return blocking === 0 ? [] : tiles;
  }
}
