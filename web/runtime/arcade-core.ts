// Owns a `tl_arcade`: the engine's side of one Phaser Arcade world.
import * as at from './arcade-layout.js';
import type { BodyRow } from './arcade-row.js';
import type { Sprite } from './arcade-sprites.js';
import { BODY_ARGUMENT, type Loan, WORLD_ARGUMENT } from './arguments.js';
import { refuseDestroyed } from './checks.js';
import { f64, i32, u32, u8 } from './heap.js';
import { lateBound } from './imports.js';
import { exportsOf } from './module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from './owner.js';
import { ERR_MEMORY, allocated, errorFor } from './status.js';

type Call = (arcade: number, ...numbers: number[]) => number;
type Verb =
  | `${'add' | 'remove'}_body`
  | `${'stage' | 'add'}_set`
  | `${'add' | 'drop'}_link`
  | (
      | 'destroy'
      | 'configure'
      | 'place'
      | 'edit'
      | 'list_awake'
      | 'integrate'
      | 'idle'
      | 'clear_links'
      | 'use_map'
    )
  | ('list' | 'solve' | 'solve_pair' | 'holds' | 'confirm' | 'answer' | 'pop_reports' | 'forget');
type ArcadeExports = Record<`arcade_${Verb}`, Call> & { arcade_create(): number };

interface Point {
  x: number;
  y: number;
}

export interface Sides {
  up: boolean;
  down: boolean;
  left: boolean;
  right: boolean;
}

export interface WorldSettings {
  gravity: Point;
  bounds: Point & { width: number; height: number };
  checkCollision: Sides;
  OVERLAP_BIAS: number;
  TILE_BIAS: number;
}

export interface MapShape extends Point {
  tileWidth: number;
  tileHeight: number;
  columns: number;
  rows: number;
}

export interface TileReader {
  /** Gives solid sides and CELL_ bits. It runs in the middle of a solve, so it must neither throw nor call in. */
  readTile(link: number, column: number, row: number): number;
}

export const CALL = 'Arcade physics';
const MEMBERSHIP_WORDS = 3;

let running: ArcadeCore | undefined;
/** For C coroutines, which cast rays between steps. */
const cores = /* @__PURE__ */ new Map<number, WeakRef<ArcadeCore>>();

function readTile(arcade: number, link: number, column: number, row: number): number {
  const core = running?.pointer === arcade ? running : cores.get(arcade)?.deref();
  return core?.tiles?.readTile(link, column, row) ?? 0;
}

function free(pointer: number): void {
  cores.delete(pointer);
  exportsOf<ArcadeExports>().arcade_destroy(pointer);
}

export function sideBits(left: boolean, right: boolean, up: boolean, down: boolean): number {
  return (left ? at.LEFT : 0) | (right ? at.RIGHT : 0) | (up ? at.UP : 0) | (down ? at.DOWN : 0);
}

export class ArcadeCore {
  readonly wasm = exportsOf<ArcadeExports>();
  readonly pointer = allocated(this.wasm.arcade_create(), CALL);
  /** These two go by slot. */
  readonly rows: (BodyRow | undefined)[] = [];
  readonly sprites: (Sprite | undefined)[] = [];
  /** In seconds. Kept in an array, because passing a fraction from call to call would allocate it. */
  readonly stepLength = new Float64Array(1);
  tiles: TileReader | undefined;
  /** Changes when a body comes or goes, or changes hands. */
  epoch = 0;
  /** The same, for static bodies and their game objects alone. */
  staticEpoch = 0;
  /** Whether `moveBy` has left motion to settle. */
  hasMoves = false;
  isDestroyed = false;
  readonly #words = this.pointer >>> 2;
  readonly #world = u32[this.#words + at.ARCADE_WORLD];
  /** The Phaser world, each call that is under way, and each C coroutine that was lent something. */
  #holders = 1;

  constructor(carryWrites: boolean) {
    lateBound.readTile = readTile;
    cores.set(this.pointer, new WeakRef(this));
    freeWhenDropped(this, this.pointer, free);
    this.set(at.ARCADE_CARRY_WRITES, Number(carryWrites));
  }

  /** These four give where the records start, in doubles. They move when a body is added. */
  get bodies(): number {
    return u32[(this.#world >>> 2) + at.WORLD_BODIES] >>> 3;
  }

  get standings(): number {
    return u32[this.#words + at.ARCADE_STANDINGS] >>> 3;
  }

  get pictures(): number {
    return u32[this.#words + at.ARCADE_PICTURES] >>> 3;
  }

  get motions(): number {
    return u32[this.#words + at.ARCADE_MOTIONS] >>> 3;
  }

  /** Where the slots of the bodies that a frame visits start, in words. */
  get awake(): number {
    return u32[this.#words + at.ARCADE_AWAKE] >>> 2;
  }

  /** Brings the list at `awake` up to date, and returns its length. */
  listAwake(): number {
    return this.wasm.arcade_list_awake(this.pointer);
  }

  get reportCount(): number {
    return i32[this.#words + at.ARCADE_REPORT_COUNT];
  }

  /** Writes an ARCADE_ word, and returns what it held. */
  set(word: number, value: number): number {
    const previous = i32[this.#words + word];
    i32[this.#words + word] = value;
    return previous;
  }

  /** Tells the engine that the game's code has run, and so may have edited tiles or written positions. */
  noteGameCode(): void {
    i32[this.#words + at.ARCADE_HAS_CALLED_BACK] = 1;
    i32[this.#words + at.ARCADE_CELL_EPOCH]++;
  }

  /** Keeps the memory alive until `leave`, even if a callback destroys the world. */
  enter(): ArcadeCore | undefined {
    const outer = running;
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- the tile import has no other way to find it
    running = this;
    this.#holders++;
    return outer;
  }

  leave(outer: ArcadeCore | undefined): void {
    running = outer;
    this.#release();
  }

  destroy(): void {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.tiles = undefined;
    this.#release();
  }

  #release(): void {
    if (--this.#holders > 0) return;
    cancelFreeWhenDropped(this);
    free(this.pointer);
  }

  /** Lends the world, or one of its bodies, to a C coroutine. */
  lend(call: string, row?: BodyRow): Loan {
    if (this.isDestroyed) refuseDestroyed(call, 'physics world');
    this.#holders++;
    return {
      kind: row ? BODY_ARGUMENT : WORLD_ARGUMENT,
      pointer: this.#world,
      detail: row?.word(at.GENERATION) ?? 0,
      slot: row?.slot,
      release: () => this.#release(),
    };
  }

  /** Throws if a stage has run out of memory since the last check. */
  check(): void {
    if (this.set(at.ARCADE_FAILED, 0)) throw errorFor(ERR_MEMORY, CALL);
  }

  writeSettings(settings: WorldSettings): void {
    const { gravity, bounds, checkCollision: closed } = settings;
    const first = this.#world >>> 3;
    f64[first + at.WORLD_GRAVITY] = gravity.x || 0;
    f64[first + at.WORLD_GRAVITY + 1] = gravity.y || 0;
    f64[first + at.WORLD_BOUNDS] = bounds.x;
    f64[first + at.WORLD_BOUNDS + 1] = bounds.y;
    f64[first + at.WORLD_BOUNDS + 2] = bounds.x + bounds.width;
    f64[first + at.WORLD_BOUNDS + 3] = bounds.y + bounds.height;
    f64[first + at.WORLD_OVERLAP_BIAS] = settings.OVERLAP_BIAS;
    f64[first + at.WORLD_TILE_BIAS] = settings.TILE_BIAS;
    i32[2 * first + at.WORLD_BOUNDS_SIDES] = sideBits(closed.left, closed.right, closed.up, closed.down);
    f64[(this.pointer >>> 3) + at.ARCADE_DT] = this.stepLength[0];
  }

  /** Goes with a `readTile` that gives CELL_BELT. */
  writeBelt(belt: Partial<Point>): void {
    f64[(this.pointer >>> 3) + at.ARCADE_BELT] = belt.x || 0;
    f64[(this.pointer >>> 3) + at.ARCADE_BELT + 1] = belt.y || 0;
  }

  writeMap(map: number, shape: MapShape): void {
    const first = this.wasm.arcade_use_map(this.pointer, map) >>> 3;
    this.check();
    f64[first + at.MAP_ORIGIN] = shape.x;
    f64[first + at.MAP_ORIGIN + 1] = shape.y;
    f64[first + at.MAP_TILE_SIZE] = shape.tileWidth;
    f64[first + at.MAP_TILE_SIZE + 1] = shape.tileHeight;
    i32[2 * first + at.MAP_COLUMNS] = shape.columns;
    i32[2 * first + at.MAP_ROWS] = shape.rows;
  }

  /** Returns the number of a new set of bodies. */
  addSet(slots: readonly number[]): number {
    const first = this.wasm.arcade_stage_set(this.pointer, slots.length) >>> 2;
    this.check();
    const words = i32;
    for (let i = 0; i < slots.length; i++) words[first + i * MEMBERSHIP_WORDS] = slots[i];
    return this.wasm.arcade_add_set(this.pointer, slots.length);
  }

  #reportAt(report: number): number {
    return (u32[this.#words + at.ARCADE_REPORTS] >>> 2) + report * at.REPORT_WORDS;
  }

  linkOf(report: number): number {
    return i32[this.#reportAt(report) + at.REPORT_LINK];
  }

  rankOf(report: number, party: number): number {
    return i32[this.#reportAt(report) + at.REPORT_RANK + party];
  }

  slotOf(report: number, party: number): number {
    return i32[this.#reportAt(report) + at.REPORT_SLOT + party];
  }

  kindOf(report: number): number {
    return u8[4 * (this.#reportAt(report) + at.REPORT_BYTES)];
  }

  obstacleOf(report: number): number {
    return u8[4 * (this.#reportAt(report) + at.REPORT_BYTES) + 1];
  }

  sideOf(report: number): number {
    return u8[4 * (this.#reportAt(report) + at.REPORT_BYTES) + 2];
  }

  /** Marks a stop whose cause a callback has removed. */
  drop(report: number): void {
    u8[4 * (this.#reportAt(report) + at.REPORT_BYTES)] = at.DROPPED;
  }
}
