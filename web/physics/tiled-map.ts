// Makes a world's tile maps of a level from Tiled.
import type { Polygons } from '../bindings/shapes.js';
import { describe, refuseType, requireBoolean, requireFinite, requireObject } from '../runtime/checks.js';
import { FLIPPED, checkTileShape, orient, rectangle } from './shapes.js';
import { type CheckedTilemap, MAX_KIND, type TileKind, checkTilemapOptions } from './tile-options.js';
import { type FileLayer, TiledFile } from './tiled-file.js';
import { shapeFromTiled } from './tiled-shapes.js';
import type { Tilemap } from './tilemap.js';
import { ALL } from './values.js';

/** A tile of a tileset, as one layer uses it. */
export interface TiledTile {
  /** As in Phaser: its ID, plus its tileset's first. */
  index: number;
  layer: string;
  /** Its class in Tiled, or ''. */
  type: string;
  properties: Record<string, unknown>;
  /** Whether the collision editor gives it one. */
  hasShape: boolean;
}

/** What `World.addTiledMap` takes. */
export interface TiledMapOptions {
  /**
   * What each tile does, by index or by a function. Unless it is set, a tile blocks everything if it has a shape or its
   * property `collides` is true. A kind's own `shape` takes the place of Tiled's, and null makes the tile whole.
   */
  kinds?: Readonly<Record<number, TileKind>> | ((tile: TiledTile) => TileKind | undefined);
  /** The names of the layers to load; all tile layers unless it is set. */
  layers?: readonly string[];
  /** Whether tiles get their shapes from Tiled; true unless it is set. */
  shapes?: boolean;
  /** Makes its belts lanes. */
  lanes?: boolean;
  /** Where the level's origin goes; 0 unless it is set. */
  x?: number;
  y?: number;
}

/** What `World.addTiledMap` gives. */
export interface TiledMap {
  /** By name. One in a group is "group/layer". An empty cell is of kind 0. */
  layers: Record<string, Tilemap>;
  /** The tile index of a kind number. They differ only for a flipped or turned shape, which needs a kind of its own. */
  indexOf: (kind: number) => number;
}

/** By Tiled's three flip bits: horizontal, vertical and diagonal, from the highest. */
const ORIENTATIONS = [0, FLIPPED + 3, FLIPPED + 2, 3, FLIPPED, 1, 2, FLIPPED + 1];
const INDEX_BITS = 2 ** 28 - 1;

const usualKind = ({ hasShape, properties }: TiledTile): TileKind | undefined =>
  hasShape || properties.collides === true ? { blocks: ALL } : undefined;

class Reader {
  /** By kind number, for those that are no tile's index. */
  readonly indices = new Map<number, number>();
  private readonly call: string;
  private readonly file: TiledFile;
  private readonly options: Required<Omit<TiledMapOptions, 'layers'>>;
  /** By cell value. All layers share them. */
  private readonly turnedNumbers = new Map<number, number>();
  private lastNumber: number;

  constructor(call: string, file: TiledFile, options: Reader['options'], highestIndex: number) {
    this.call = call;
    this.file = file;
    this.options = options;
    this.lastNumber = highestIndex;
  }

  read(layer: FileLayer, cells: Uint32Array): CheckedTilemap {
    const { call, file, options } = this;
    const kinds: Record<number, TileKind> = {};
    const numbers = new Map([[0, 0]]);
    for (const cell of new Set(cells))
      numbers.set(cell, cell & INDEX_BITS ? this.addKind(layer, cell, kinds) : 0);
    const numbered = cells.map((cell) => numbers.get(cell) ?? 0);
    const { columns, rows } = layer;
    // A layer of an infinite map has no size until something is drawn on it.
    const tiles =
      cells.length === 0
        ? [[0]]
        : Array.from({ length: rows }, (_, row) => numbered.subarray(row * columns, (row + 1) * columns));
    const { tileWidth, tileHeight } = file;
    return checkTilemapOptions(call, {
      tiles,
      tileWidth,
      tileHeight,
      kinds,
      lanes: options.lanes,
      x: options.x + layer.x,
      y: options.y + layer.y,
    });
  }

  /** Returns the kind number of a cell's value. */
  private addKind(layer: FileLayer, cell: number, kinds: Record<number, TileKind>): number {
    const { call, file, options } = this;
    const index = cell & INDEX_BITS;
    const { name, type, properties, objectgroup, width, height } = file.tile(index);
    const drawn = options.shapes ? shapeFromTiled(call, name, objectgroup, width, height) : null;
    const kind =
      typeof options.kinds === 'function'
        ? options.kinds({ index, layer: layer.name, type, properties, hasShape: drawn !== null })
        : options.kinds[index];
    if (!kind) return this.requireNumber(index);
    requireObject(call, `the kind of ${name}`, kind);

    const given = kind.shape && checkTileShape(call, `the shape of ${name}`, kind.shape, width, height);
    const shape = given === undefined ? drawn : given;
    const orientation = shape ? ORIENTATIONS[cell >>> 29] : 0;
    const number = this.requireNumber(orientation === 0 ? index : this.numberFor(cell));
    kinds[number] = {
      ...kind,
      shape: shape ? orient(shape, orientation, width, height) : this.wholeTile(width, height),
    };
    return number;
  }

  /** As in Phaser, a tile is of its tileset's size, from its cell's top-left corner. */
  private wholeTile(width: number, height: number): Polygons | null {
    if (width === this.file.tileWidth && height === this.file.tileHeight) return null;
    return [rectangle(0, width, height)];
  }

  private numberFor(cell: number): number {
    const number = this.turnedNumbers.get(cell) ?? ++this.lastNumber;
    this.turnedNumbers.set(cell, number);
    this.indices.set(number, cell & INDEX_BITS);
    return number;
  }

  private requireNumber(number: number): number {
    if (number <= MAX_KIND) return number;
    throw new RangeError(
      `${this.call}: a map has at most ${MAX_KIND} kinds of tile, and this one needs number ${number}. In Tiled, remove the tilesets that it does not use`,
    );
  }
}

function chooseLayers(
  call: string,
  { layers }: TiledFile,
  names: readonly string[] | undefined,
): FileLayer[] {
  if (names === undefined) return layers;
  if (!Array.isArray(names)) refuseType(call, 'layers', 'an array of names', names);
  return names.map((name) => {
    const layer = layers.find((each) => each.name === name);
    if (layer) return layer;
    throw new RangeError(
      `${call}: there is no tile layer ${describe(name)}. The map has ${layers.map((each) => describe(each.name)).join(', ')}`,
    );
  });
}

/** @internal Checks the whole level before any of it is made. */
export function readTiledMap(
  call: string,
  json: unknown,
  options: TiledMapOptions,
): { layers: [name: string, CheckedTilemap][]; indexOf: TiledMap['indexOf'] } {
  requireObject(call, 'options', options);
  const { kinds = usualKind, shapes = true, lanes = false, x = 0, y = 0 } = options;
  if (typeof kinds !== 'function') requireObject(call, 'kinds', kinds);
  if (typeof kinds !== 'function' && Symbol.toStringTag in kinds)
    refuseType(call, 'kinds', 'a plain object', kinds);
  requireBoolean(call, 'shapes', shapes);
  requireFinite(call, 'x', x);
  requireFinite(call, 'y', y);
  const file = new TiledFile(call, json);
  const chosen = chooseLayers(call, file, options.layers);
  const cells = chosen.map((layer) => layer.readCells());
  const highestIndex = Math.max(
    0,
    ...cells.map((each) => each.reduce((most, cell) => Math.max(most, cell & INDEX_BITS), 0)),
  );
  const reader = new Reader(call, file, { kinds, shapes, lanes, x, y }, highestIndex);
  const { indices } = reader;
  return {
    layers: chosen.map((layer, i) => [layer.name, reader.read(layer, cells[i])]),
    indexOf: (kind) => indices.get(kind) ?? kind,
  };
}
