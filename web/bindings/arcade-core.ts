// One `tl_arcade`: its lifetime, its settings, and the arrays in which its stages leave work for JavaScript.
import { refuseDestroyed } from '../runtime/checks.js';
import { f64, i32, u32 } from '../runtime/heap.js';
import { type ArcadeHost, type CoreExports, lateBound } from '../runtime/imports.js';
import { exportsOf } from '../runtime/module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../runtime/owner.js';
import { allocated, errorFor } from '../runtime/status.js';
import { type Point, type Sides, setPair, sideBits, setPoint } from './arcade-body.js';
import {
  TL_COLLIDER_ACTIVE,
  TL_ERR_MEMORY,
  tl_arcade,
  tl_arcade_body,
  tl_arcade_settings,
  tl_collider,
  tl_contact,
  tl_contact_list,
  tl_filter,
  tl_found_tile,
  tl_id_list,
  tl_tile_layer,
  tl_round,
  tl_tile_details,
  tl_tile_range,
} from './generated.js';

export const CALL = 'Arcade physics';

/** The fields of Phaser's world that a game may change at any time. */
export interface WorldSettings {
  gravity: Point;
  checkCollision: Sides;
  OVERLAP_BIAS: number;
  TILE_BIAS: number;
  forceX: boolean;
}

export interface FixedSettings {
  snapsToTiles: boolean;
  carriesWrites: boolean;
  carriesStacks: boolean;
  explains: boolean;
  interpolates: boolean;
}

export interface LayerGeometry {
  origin: Point;
  columnStep: Point;
  rowStep: Point;
  oddColumnShift: Point;
  oddRowShift: Point;
  largestTile: Point;
  columns: number;
  rows: number;
  isOrthogonal: boolean;
}

/** The worlds that C coroutines may call into. Only these and the running one are kept alive here. */
const lent = /* @__PURE__ */ new Map<number, ArcadeCore>();
let lastOwner = 0;

function hostOf(owner: number): ArcadeHost {
  const running = lateBound.running as ArcadeHost | undefined;
  return running?.owner === owner ? running : (lent.get(owner) as ArcadeCore).host;
}

function free(pointer: number): void {
  const wasm = exportsOf();
  wasm.world_destroy(wasm.arcade_destroy(pointer));
}

export const contactCollider = (contact: number): number => i32[(contact + tl_contact.collider) >>> 2];
export const contactBody = (contact: number): number => u32[(contact + tl_contact.body) >>> 2];
export const contactOther = (contact: number): number => u32[(contact + tl_contact.other) >>> 2];
export const contactKind = (contact: number): number => u32[(contact + tl_contact.kind) >>> 2];
export const contactReport = (contact: number): number => u32[(contact + tl_contact.report) >>> 2];
export const contactTicket = (contact: number): number => u32[(contact + tl_contact.ticket) >>> 2];
export const contactStopped = (contact: number): number => u32[(contact + tl_contact.stopped) >>> 2];

export function writeTileSize(details: number, width: number, height: number): void {
  setPair(details + tl_tile_details.size, width, height);
}

export function writeTileOutline(details: number, outline: number): void {
  u32[(details + tl_tile_details.outline) >>> 2] = outline;
}

export function writeTileBelt(details: number, x: number, y: number): void {
  setPair(details + tl_tile_details.belt, x, y);
}

/** Completes a `tl_found_tile` whose details have been written, and returns the address of the next. */
export function writeFoundTile(
  found: number,
  column: number,
  row: number,
  bits: number,
  ticket: number,
): number {
  const words = i32;
  const at = found >>> 2;
  words[at + tl_found_tile.column / 4] = column;
  words[at + tl_found_tile.row / 4] = row;
  words[at + tl_found_tile.bits / 4] = bits;
  words[at + tl_found_tile.ticket / 4] = ticket;
  return found + tl_found_tile.SIZE;
}

export const firstOf = (range: number, axis: number): number =>
  i32[((range + tl_tile_range.first) >>> 2) + axis];
export const lastOf = (range: number, axis: number): number =>
  i32[((range + tl_tile_range.last) >>> 2) + axis];

export function writeTileRange(range: number, first: Point, last: Point): void {
  i32[(range + tl_tile_range.first) >>> 2] = first.x;
  i32[((range + tl_tile_range.first) >>> 2) + 1] = first.y;
  i32[(range + tl_tile_range.last) >>> 2] = last.x;
  i32[((range + tl_tile_range.last) >>> 2) + 1] = last.y;
}

export class ArcadeCore {
  readonly wasm: CoreExports = exportsOf();
  readonly owner = ++lastOwner;
  /** Its parts need this object, so it is given afterwards. */
  host!: ArcadeHost;
  /** The `tl_world`, which outlives the rest while a C coroutine holds it. */
  readonly world: number;
  /** Zero once it has been freed. */
  pointer: number;
  private holderCount = 1;
  private rows = 0;

  constructor(settings: FixedSettings) {
    lateBound.arcade = hostOf;
    this.pointer = allocated(this.wasm.arcade_create(this.owner), CALL);
    this.world = u32[(this.pointer + tl_arcade.world) >>> 2];
    freeWhenDropped(this, this.pointer, free);
    const at = this.pointer + tl_arcade.settings;
    u32[(at + tl_arcade_settings.snaps_to_tiles) >>> 2] = Number(settings.snapsToTiles);
    u32[(at + tl_arcade_settings.carries_writes) >>> 2] = Number(settings.carriesWrites);
    u32[(at + tl_arcade_settings.explains) >>> 2] = Number(settings.explains);
    u32[(this.pointer + tl_arcade.filter + tl_filter.carries_stacks) >>> 2] = Number(settings.carriesStacks);
    u32[(at + tl_arcade_settings.interpolates) >>> 2] = Number(settings.interpolates);
  }

  /** Comes before any call that may read Phaser's objects. Returns what `leave` takes. */
  enter(): ArcadeHost {
    const outer = lateBound.running;
    lateBound.running = this.host;
    return outer;
  }

  leave(outer: ArcadeHost): void {
    lateBound.running = outer;
  }

  writeSettings(world: WorldSettings, hasSurfaceBelts: boolean): void {
    const doubles = f64;
    const words = u32;
    const at = (this.pointer + tl_arcade.settings) >>> 3;
    const word = 2 * at;
    const { gravity, checkCollision: sides } = world;
    doubles[at + tl_arcade_settings.gravity / 8] = gravity.x;
    doubles[at + tl_arcade_settings.gravity / 8 + 1] = gravity.y;
    doubles[at + tl_arcade_settings.overlap_bias / 8] = world.OVERLAP_BIAS;
    doubles[at + tl_arcade_settings.tile_bias / 8] = world.TILE_BIAS;
    words[word + tl_arcade_settings.bounds_sides / 4] = sideBits(
      sides.left,
      sides.right,
      sides.up,
      sides.down,
    );
    words[word + tl_arcade_settings.forces_x / 4] = world.forceX ? 1 : 0;
    words[word + tl_arcade_settings.has_surface_belts / 4] = hasSurfaceBelts ? 1 : 0;
  }

  /** The game's code may have changed any body, so each is read again before it is next used. */
  noteGameCode(): void {
    u32[(this.pointer + tl_arcade.epoch) >>> 2]++;
  }

  noteStaticTreeChange(): void {
    u32[(this.pointer + tl_arcade.static_tree_version) >>> 2]++;
  }

  /** Whether memory has run out since it was last asked. */
  takeFailure(): Error | undefined {
    const failed = (this.pointer + tl_arcade.failed) >>> 2;
    if (u32[failed] === 0) return undefined;
    u32[failed] = 0;
    return errorFor(TL_ERR_MEMORY, CALL);
  }

  /** For a call that reports running out of memory itself. One error tells of it, and of any stage's before. */
  require(hasMemory: number | boolean): void {
    if (!hasMemory) throw this.takeFailure() ?? errorFor(TL_ERR_MEMORY, CALL);
  }

  /** Returns a new body's slot, or a status with its sign turned. */
  addBody(isStatic: boolean): number {
    const slot = this.wasm.arcade_add_body(this.pointer, Number(isStatic));
    this.findRows();
    return slot;
  }

  /** Takes on a slot that a C coroutine has made in the world. */
  adoptBody(slot: number, isStatic: boolean): void {
    const hasMemory = this.wasm.arcade_adopt_body(this.pointer, slot, Number(isStatic));
    this.findRows();
    this.require(hasMemory);
  }

  private findRows(): void {
    this.rows = u32[(this.pointer + tl_arcade.bodies) >>> 2];
  }

  /** The address of a body's `tl_arcade_body`, which is good until a body is added. */
  row(slot: number): number {
    return this.rows + slot * tl_arcade_body.SIZE;
  }

  /** Returns the slot of a body that a stage has changed, or -1 once there are none left. */
  takeChanged(): number {
    const words = u32;
    const list = (this.pointer + tl_arcade.changed) >>> 2;
    const count = words[list + tl_id_list.count / 4];
    if (count === 0) return -1;
    words[list + tl_id_list.count / 4] = count - 1;
    return words[(words[list + tl_id_list.ids / 4] >>> 2) + count - 1] | 0;
  }

  get hasUnsettled(): boolean {
    return u32[(this.pointer + tl_arcade.unsettled + tl_id_list.count) >>> 2] !== 0;
  }

  get isDeferring(): boolean {
    return u32[(this.pointer + tl_arcade.round + tl_round.is_deferring) >>> 2] !== 0;
  }

  get candidateCount(): number {
    return u32[(this.pointer + tl_arcade.candidates + tl_contact_list.count) >>> 2];
  }

  set candidateCount(count: number) {
    u32[(this.pointer + tl_arcade.candidates + tl_contact_list.count) >>> 2] = count;
  }

  get reportCount(): number {
    return u32[(this.pointer + tl_arcade.reports + tl_contact_list.count) >>> 2];
  }

  set reportCount(count: number) {
    u32[(this.pointer + tl_arcade.reports + tl_contact_list.count) >>> 2] = count;
  }

  /** This and the next give the address of a `tl_contact`, which is good until a stage or the game's code runs. */
  candidate(index: number): number {
    return u32[(this.pointer + tl_arcade.candidates + tl_contact_list.items) >>> 2] + index * tl_contact.SIZE;
  }

  report(index: number): number {
    return u32[(this.pointer + tl_arcade.reports + tl_contact_list.items) >>> 2] + index * tl_contact.SIZE;
  }

  copyReport(from: number, to: number): void {
    const first = this.report(from) >>> 2;
    u32.copyWithin(this.report(to) >>> 2, first, first + (tl_contact.SIZE >>> 2));
  }

  /** Where a collider's flags are in `u32`. */
  private flagsOf(index: number): number {
    const colliders = u32[(this.pointer + tl_arcade.filter + tl_filter.colliders) >>> 2];
    return (colliders + index * tl_collider.SIZE + tl_collider.flags) >>> 2;
  }

  isColliderActive(index: number): boolean {
    return (u32[this.flagsOf(index)] & TL_COLLIDER_ACTIVE) !== 0;
  }

  setColliderActive(index: number, isActive: boolean): void {
    const flags = this.flagsOf(index);
    u32[flags] = isActive ? u32[flags] | TL_COLLIDER_ACTIVE : u32[flags] & ~TL_COLLIDER_ACTIVE;
  }

  addColliderFlags(index: number, added: number): void {
    u32[this.flagsOf(index)] |= added;
    u32[(this.pointer + tl_arcade.filter + tl_filter.collider_flags) >>> 2] |= added;
  }

  writeLayer(index: number, geometry: LayerGeometry): void {
    const at = u32[(this.pointer + tl_arcade.filter + tl_filter.layers) >>> 2] + index * tl_tile_layer.SIZE;
    setPoint(at + tl_tile_layer.origin, geometry.origin);
    setPoint(at + tl_tile_layer.column_step, geometry.columnStep);
    setPoint(at + tl_tile_layer.row_step, geometry.rowStep);
    setPoint(at + tl_tile_layer.largest_tile, geometry.largestTile);
    u32[(at + tl_tile_layer.columns) >>> 2] = geometry.columns;
    u32[(at + tl_tile_layer.rows) >>> 2] = geometry.rows;
    u32[(at + tl_tile_layer.is_orthogonal) >>> 2] = geometry.isOrthogonal ? 1 : 0;
    if (geometry.isOrthogonal) return;
    setPoint(at + tl_tile_layer.odd_column_shift, geometry.oddColumnShift);
    setPoint(at + tl_tile_layer.odd_row_shift, geometry.oddRowShift);
  }

  /** The world itself, and each C coroutine that was given it or one of its bodies. */
  get holders(): number {
    return this.holderCount;
  }

  set holders(count: number) {
    this.holderCount = count;
    if (count > 1) lent.set(this.owner, this);
    else lent.delete(this.owner);
  }

  /** Keeps the `tl_world` for a C coroutine, until `release`. */
  hold(call: string): void {
    if (this.pointer === 0) refuseDestroyed(call, 'physics world');
    this.holders++;
  }

  release(): void {
    if (--this.holders === 0) this.wasm.world_destroy(this.world);
  }

  destroy(): void {
    if (this.pointer === 0) return;
    cancelFreeWhenDropped(this);
    this.wasm.arcade_destroy(this.pointer);
    this.pointer = 0;
    this.release();
  }
}
