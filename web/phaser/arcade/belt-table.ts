// The table of a call of `physics.add.belts`, which stays the game's to change, and what it makes of each tile.
import { writeTileBelt } from '../../bindings/arcade-core.js';
import { TL_MAX_EXITS, TL_TILE_ASKS, TL_TILE_EXISTS } from '../../bindings/generated.js';
import { writeExit, writeExitCount } from '../../bindings/lanes.js';
import {
  type BeltVelocity,
  type Sorter,
  type TileBelt,
  checkLane,
  refuseExits,
} from '../../physics/lane-options.js';
import { requirePair } from '../../physics/values.js';
import { isObject } from '../../runtime/checks.js';
import type { Tile } from './phaser.js';
import type { BeltEntries, BeltOptions } from './types.js';

export const BELTS_CALL = 'physics.add.belts';

type Entry = TileBelt<unknown, Tile> | null | undefined;

/** What a function gave for a tile, and in which step. */
interface Answer {
  step: number;
  entry: Entry;
}

const QUARTER = Math.PI / 2;
const QUARTER_COSINES = [1, 0, -1, 0];
/** A lane's way depends on the tiles up to two from it, so those are asked about together. */
const LANE_REACH = 2;

export const exitsOf = (entry: object): unknown =>
  Array.isArray(entry) ? entry : (entry as Partial<Sorter>).exits;

export class BeltTable {
  readonly lanes: boolean;
  /** Tiles that the engine has read, and whose functions have yet to be called in this step. */
  private readonly wanted: Tile[] = [];
  /** The velocity that `turn` last gave. */
  readonly turned = { x: 0, y: 0 };
  private readonly table: BeltEntries<unknown>;
  private readonly orient: boolean;
  private readonly answers = new WeakMap<Tile, Answer>();
  private step = 0;
  /** An entry that has been changed to one that is no belt, for `throwFault`. */
  private fault: { index: number; entry: unknown } | undefined;

  constructor(table: BeltEntries<unknown>, { lanes = false, orient = false }: BeltOptions) {
    this.table = table;
    this.lanes = lanes;
    this.orient = orient;
  }

  get hasFunctions(): boolean {
    for (const index in this.table) if (typeof this.table[index] === 'function') return true;
    return false;
  }

  check(name: string, entry: unknown): void {
    if (this.lanes) {
      checkLane(BELTS_CALL, name, entry);
    } else {
      refuseExits(BELTS_CALL, name, entry);
      requirePair(BELTS_CALL, name, entry);
    }
  }

  beginStep(): void {
    this.step++;
    this.wanted.length = 0;
  }

  has(tile: Tile): boolean {
    return Boolean(this.table[tile.index]);
  }

  splits(tile: Tile): boolean {
    const entry = this.entryOf(tile);
    return isObject(entry) && exitsOf(entry) !== undefined;
  }

  /** A tile's entry, as far as that is known without calling the game. */
  entryOf(tile: Tile): Entry {
    const entry = this.table[tile.index];
    return typeof entry === 'function' ? this.answers.get(tile)?.entry : entry;
  }

  private isUnknown(tile: Tile): boolean {
    return typeof this.table[tile.index] === 'function' && this.answers.get(tile)?.step !== this.step;
  }

  /** Calls the functions of the wanted tiles and those around them, and returns whether there were any. */
  askGame(errors: unknown[]): boolean {
    const { wanted } = this;
    const reach = this.lanes ? LANE_REACH : 1;
    const count = wanted.length;
    for (let i = 0; i < count; i++) {
      const { x, y, layer } = wanted[i];
      for (let row = y - reach; row <= y + reach; row++) {
        for (let column = x - reach; column <= x + reach; column++) {
          const tile = (layer.data[row] as (Tile | null)[] | undefined)?.[column];
          if (tile && this.isUnknown(tile)) this.ask(tile, errors);
        }
      }
    }
    wanted.length = 0;
    return count > 0;
  }

  private ask(tile: Tile, errors: unknown[]): void {
    let answer = this.answers.get(tile);
    if (!answer) this.answers.set(tile, (answer = { step: 0, entry: undefined }));
    answer.step = this.step;
    answer.entry = undefined;
    try {
      answer.entry = (this.table[tile.index] as (tile: Tile) => Entry)(tile);
    } catch (error) {
      errors.push(error);
    }
  }

  /** Throws about an entry that the last step could not use. */
  throwFault(): void {
    const { fault } = this;
    this.fault = undefined;
    if (fault) this.check(`belts[${fault.index}]`, fault.entry);
  }

  /** Writes a tile's belt to its `tl_tile_details`, or with lanes to a `tl_lane_def`. Returns its TL_TILE_ bits. */
  read(tile: Tile, out: number): number {
    if (this.isUnknown(tile)) {
      this.wanted.push(tile);
      return this.lanes ? TL_TILE_ASKS : 0;
    }
    const entry = this.entryOf(tile);
    if (entry === undefined || entry === null) return 0;
    if (isObject(entry) && (this.lanes ? this.writeLane(entry, tile, out) : this.writeBelt(entry, tile, out)))
      return TL_TILE_EXISTS;
    this.fault ??= { index: tile.index, entry };
    return 0;
  }

  private writeBelt(entry: object, tile: Tile, out: number): boolean {
    if (exitsOf(entry) !== undefined || !this.turn(entry, tile)) return false;
    writeTileBelt(out, this.turned.x, this.turned.y);
    return true;
  }

  private writeLane(entry: object, tile: Tile, out: number): boolean {
    const { turned } = this;
    const exits = exitsOf(entry);
    const count = exits === undefined ? 1 : Array.isArray(exits) ? exits.length : 0;
    if (count === 0 || count > TL_MAX_EXITS) return false;
    for (let i = 0; i < count; i++) {
      const exit = exits === undefined ? entry : (exits as unknown[])[i];
      if (!isObject(exit) || !this.turn(exit, tile) || (turned.x !== 0 && turned.y !== 0)) return false;
      writeExit(out, i, turned.x, turned.y);
    }
    writeExitCount(out, count, (entry as Partial<Sorter>).choose !== undefined);
    return true;
  }

  /**
   * Puts a velocity in `turned`, with `orient` as its tile is drawn: flipped, and then rotated. Returns whether it is
   * one.
   */
  turn({ x = 0, y = 0 }: BeltVelocity, { flipX, flipY, rotation }: Tile): boolean {
    const { turned } = this;
    if (!Number.isFinite(x) || !Number.isFinite(y)) return false;
    turned.x = this.orient && flipX ? -x : x;
    turned.y = this.orient && flipY ? -y : y;
    if (!this.orient || !rotation) return true;

    // A quarter turn must be exact, and a lane has no others.
    const quarters = Math.round(rotation / QUARTER);
    const isSquare = this.lanes || Math.abs(rotation - quarters * QUARTER) < 1e-6;
    const cosine = isSquare ? QUARTER_COSINES[quarters & 3] : Math.cos(rotation);
    const sine = isSquare ? QUARTER_COSINES[(quarters - 1) & 3] : Math.sin(rotation);
    const across = turned.x * cosine - turned.y * sine;
    turned.y = turned.x * sine + turned.y * cosine;
    turned.x = across;
    return true;
  }
}
