// One of Phaser's tilemap layers: where its tiles lie, and what each is to a collider.
import { type Point, isOn, sideBits } from '../../bindings/arcade-body.js';
import {
  type ArcadeCore,
  type LayerGeometry,
  firstOf,
  lastOf,
  writeFoundTile,
  writeTileOutline,
  writeTileRange,
  writeTileSize,
} from '../../bindings/arcade-core.js';
import {
  TL_ALL_SIDES,
  TL_SIDE_DOWN,
  TL_SIDE_LEFT,
  TL_SIDE_RIGHT,
  TL_SIDE_UP,
  TL_TILE_ASKS,
  TL_TILE_EXISTS,
  TL_TILE_FACES_SHIFT,
  TL_TILE_SHAPED,
} from '../../bindings/generated.js';
import type { BeltTable } from './belt-table.js';
import type { Body, Callback, Layer, Tile, TileRule } from './phaser.js';
import { Splitters } from './splitters.js';
import { TileOutlines } from './tile-shapes.js';
import type { TileTickets } from './tile-tickets.js';

const ORTHOGONAL = 0;
const NO_TILESETS: Phaser.Tilemaps.Tileset[] = [];
const WHOLE_TILE = TL_TILE_EXISTS | TL_ALL_SIDES | (TL_ALL_SIDES << TL_TILE_FACES_SHIFT);
const ONE_WAY_TILE = TL_TILE_EXISTS | TL_SIDE_UP | (TL_SIDE_UP << TL_TILE_FACES_SHIFT);

/** Which of a collider's questions about a tile is being answered. */
export type TileRole = 'layer' | 'overlap' | 'only' | 'solid' | 'on' | 'belts';

interface TileHandler {
  callback: Callback;
  callbackContext: unknown;
}

const point = (): Point => ({ x: 0, y: 0 });

function handlerFor({ layer, index }: Tile): TileHandler | undefined {
  const handlers = layer.callbacks as (TileHandler | undefined)[];
  return index < handlers.length ? handlers[index] : undefined;
}

function hasTileCallback(tile: Tile): boolean {
  return (tile.collisionCallback ?? handlerFor(tile) ?? null) !== null;
}

/** Runs a tile's own callback, and returns whether it cancels the contact. */
export function cancels(tile: Tile, sprite: unknown): boolean {
  if (!hasTileCallback(tile)) return false;
  const own = tile.collisionCallback as Callback | undefined;
  if (own) return Boolean(own.call(tile.collisionCallbackContext, sprite, tile));
  const handler = handlerFor(tile);
  return Boolean(handler?.callback.call(handler.callbackContext, sprite, tile));
}

function ownBits(tile: Tile): number {
  const sides = sideBits(tile.collideLeft, tile.collideRight, tile.collideUp, tile.collideDown);
  if (sides === 0) return 0;
  const faces =
    (tile.faceLeft ? TL_SIDE_LEFT : 0) |
    (tile.faceRight ? TL_SIDE_RIGHT : 0) |
    (isOn(tile.faceTop) ? TL_SIDE_UP : 0) |
    (tile.faceBottom ? TL_SIDE_DOWN : 0);
  return TL_TILE_EXISTS | sides | (faces << TL_TILE_FACES_SHIFT) | (hasTileCallback(tile) ? TL_TILE_ASKS : 0);
}

/** A tile's TL_TILE_ bits. Zero means that it is nothing to this collider. */
export function tileBits(tile: Tile, role: TileRole, rule: TileRule | undefined): number {
  return role !== 'layer' ? bitsByRule(tile, role, rule) : tile.index === -1 ? 0 : ownBits(tile);
}

function bitsByRule(tile: Tile, role: Exclude<TileRole, 'layer'>, rule: TileRule | undefined): number {
  switch (role) {
    case 'overlap':
      return TL_TILE_EXISTS | (hasTileCallback(tile) ? TL_TILE_ASKS : 0);
    case 'only':
      return rule?.only?.has(tile) ? WHOLE_TILE | (hasTileCallback(tile) ? TL_TILE_ASKS : 0) : 0;
    case 'solid':
      if (rule?.solid?.includes(tile.index)) return WHOLE_TILE;
      return rule?.oneWay?.includes(tile.index) ? ONE_WAY_TILE : 0;
    case 'on':
      return (rule?.on?.[tile.index] ?? rule?.enter?.[tile.index] ?? rule?.exit?.[tile.index])
        ? TL_TILE_EXISTS
        : 0;
    case 'belts':
      return rule?.belts?.has(tile) ? TL_TILE_EXISTS : 0;
  }
}

export class LayerSource implements LayerGeometry {
  readonly kind = 'layer';
  readonly id: number;
  readonly layer: Layer;
  readonly origin = point();
  readonly columnStep = point();
  readonly rowStep = point();
  readonly oddColumnShift = point();
  readonly oddRowShift = point();
  readonly largestTile = point();
  columns = 0;
  rows = 0;
  isOrthogonal = true;
  splitters: Splitters | undefined;
  private readonly core: ArcadeCore;
  private readonly scale = point();
  private readonly tileSize = point();
  private readonly outlines: TileOutlines;
  private scratch: Phaser.Math.Vector2 | undefined;

  constructor(core: ArcadeCore, id: number, layer: Layer) {
    this.core = core;
    this.id = id;
    this.layer = layer;
    this.outlines = new TileOutlines(core, id);
    core.require(core.wasm.arcade_reserve_layer(core.pointer, id));
    this.update();
    core.wasm.arcade_place_layer(core.pointer, id);
  }

  /** Tells the engine where the layer is now. A destroyed one has no tiles. */
  update(): void {
    const { layer, scale } = this;
    const data = layer.layer as Layer['layer'] | undefined;
    this.columns = data ? data.width : 0;
    this.rows = data ? data.height : 0;
    if (data) {
      scale.x = layer.scaleX;
      scale.y = layer.scaleY;
      this.tileSize.x = data.tileWidth;
      this.tileSize.y = data.tileHeight;
      this.measureTiles(data);
      this.outlines.update(layer);
      this.isOrthogonal = (data.orientation as number) === ORTHOGONAL;
      if (this.isOrthogonal) this.measureGrid(data);
      else this.sampleGrid();
    }
    this.core.writeLayer(this.id, this);
  }

  /** The same, for one that has been updated in this frame. Games that collide by hand do this for each sprite. */
  catchUp(): void {
    const { layer, origin, scale } = this;
    const data = layer.layer as Layer['layer'] | undefined;
    const isStill =
      data !== undefined &&
      layer.x === origin.x &&
      layer.y === origin.y &&
      layer.scaleX === scale.x &&
      layer.scaleY === scale.y &&
      layer.scrollFactorX === 1 &&
      layer.scrollFactorY === 1 &&
      data.baseTileWidth * scale.x === this.columnStep.x &&
      data.baseTileHeight * scale.y === this.rowStep.y &&
      data.tileWidth === this.tileSize.x &&
      data.tileHeight === this.tileSize.y &&
      this.outlines.areOf(layer);
    if (!isStill) this.update();
  }

  loadOrigin({ x, y }: Point): void {
    this.origin.x = x;
    this.origin.y = y;
    this.core.writeLayer(this.id, this);
  }

  /** A tileset's tiles may be larger than the grid's cells. */
  private measureTiles(data: Layer['layer']): void {
    // A layer that is drawn on the GPU has only one.
    const tileset = Array.isArray(this.layer.tileset) ? this.layer.tileset : NO_TILESETS;
    let width = Math.max(data.tileWidth, data.baseTileWidth);
    let height = Math.max(data.tileHeight, data.baseTileHeight);
    for (let i = 0; i < tileset.length; i++) {
      width = Math.max(width, tileset[i].tileWidth);
      height = Math.max(height, tileset[i].tileHeight);
    }
    this.largestTile.x = width * this.scale.x;
    this.largestTile.y = height * this.scale.y;
  }

  private measureGrid(data: Layer['layer']): void {
    const { layer, origin, scale } = this;
    const scrolls = layer.scrollFactorX !== 1 || layer.scrollFactorY !== 1;
    const camera = scrolls ? layer.scene.cameras.main : undefined;
    origin.x = camera ? layer.x + camera.scrollX * (1 - layer.scrollFactorX) : layer.x;
    origin.y = camera ? layer.y + camera.scrollY * (1 - layer.scrollFactorY) : layer.y;
    this.columnStep.x = data.baseTileWidth * scale.x;
    this.rowStep.y = data.baseTileHeight * scale.y;
  }

  /** Every other orientation repeats after two columns and two rows, so five tiles tell where all lie. */
  private sampleGrid(): void {
    const { origin } = this;
    this.sample(0, 0, origin);
    this.sampleAxis(1, 0, this.columnStep, this.oddColumnShift);
    this.sampleAxis(0, 1, this.rowStep, this.oddRowShift);
  }

  private sample(column: number, row: number, out: Point): void {
    const { x, y } = (this.scratch = this.layer.tileToWorldXY(column, row, this.scratch));
    out.x = x;
    out.y = y;
  }

  private sampleAxis(column: number, row: number, step: Point, oddShift: Point): void {
    const { origin } = this;
    this.sample(2 * column, 2 * row, step);
    step.x = (step.x - origin.x) / 2;
    step.y = (step.y - origin.y) / 2;
    this.sample(column, row, oddShift);
    oddShift.x -= origin.x + step.x;
    oddShift.y -= origin.y + step.y;
  }

  tileAt(column: number, row: number): Tile | undefined {
    const data = this.layer.layer as Layer['layer'] | undefined;
    return data?.data[row]?.[column] ?? undefined;
  }

  tileIn(cell: number): Tile | undefined {
    return this.tileAt(cell % this.columns, Math.floor(cell / this.columns));
  }

  /** Returns a tile's bits, and writes its `tl_tile_details` if it has any. */
  read(column: number, row: number, role: TileRole, rule: TileRule | undefined, details: number): number {
    const tile = this.tileAt(column, row);
    const bits = tile === undefined ? 0 : tileBits(tile, role, rule);
    if (bits === 0 || tile === undefined) return 0;
    if (rule?.belts?.lanes) return this.readLane(rule.belts, tile, details);
    if (rule?.belts && !rule.belts.read(tile, details)) return 0;
    return bits | this.measure(tile, details);
  }

  /** Writes a `tl_found_tile` for each tile of a `tl_tile_range` that has any bits, and returns how many. */
  readRange(
    range: number,
    role: TileRole,
    rule: TileRule | undefined,
    out: number,
    tickets: TileTickets,
  ): number {
    const rows: (Tile | null | undefined)[][] | undefined = (this.layer.layer as Layer['layer'] | undefined)
      ?.data;
    if (rows === undefined) return 0;
    const firstTicket = tickets.next;
    const firstColumn = firstOf(range, 0);
    const lastColumn = lastOf(range, 0);
    for (
      let row = firstOf(range, 1), lastRow = lastOf(range, 1);
      row <= lastRow && row < rows.length;
      row++
    ) {
      const tiles = rows[row];
      for (let column = firstColumn; column <= lastColumn; column++) {
        const tile = tiles[column] ?? null;
        if (tile === null) continue;
        const bits = tileBits(tile, role, rule);
        if (bits !== 0)
          out = writeFoundTile(out, column, row, bits | this.measure(tile, out), tickets.issue(tile));
      }
    }
    return tickets.next - firstTicket;
  }

  /** Writes a tile's size and outline, and returns TL_TILE_SHAPED if it has one. */
  private measure(tile: Tile, details: number): number {
    writeTileSize(details, tile.width * this.scale.x, tile.height * this.scale.y);
    const outline = this.outlines.of(tile);
    if (outline === 0) return 0;
    writeTileOutline(details, outline);
    return TL_TILE_SHAPED;
  }

  private readLane(belts: BeltTable, tile: Tile, lane: number): number {
    const bits = belts.read(tile, lane);
    if (bits === TL_TILE_EXISTS && belts.splits(tile)) this.useSplitters().watch(tile);
    return bits;
  }

  useSplitters(): Splitters {
    return (this.splitters ??= new Splitters(this.core, this));
  }

  /** Writes the `tl_tile_range` that Phaser tests a body against, on a layer that is not orthogonal. */
  writeRangeFor({ position, width, height }: Body, range: number): void {
    const { layer, scale } = this;
    const { tileWidth, tileHeight } = layer.layer;
    const first = layer.worldToTileXY(
      position.x - tileWidth * scale.x,
      position.y - tileHeight * scale.y,
      true,
    );
    const end = layer.worldToTileXY(position.x + width, position.y + height, false);
    first.set(Math.max(first.x, 0), Math.max(first.y, 0));
    end.set(Math.min(Math.ceil(end.x), this.columns) - 1, Math.min(Math.ceil(end.y), this.rows) - 1);
    writeTileRange(range, first, end);
  }
}
