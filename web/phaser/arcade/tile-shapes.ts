// The shapes of a layer's tiles, and the engine's outlines of them as the tiles are flipped, turned and scaled.
import { type ArcadeCore, CALL } from '../../bindings/arcade-core.js';
import { type Polygons, withPolygons } from '../../bindings/shapes.js';
import { FLIPPED, type Shape, checkTileShape, orient, overhangOf } from '../../physics/shapes.js';
import { shapeFromTiled } from '../../physics/tiled-shapes.js';
import {
  describe,
  refuseDestroyed,
  refuseType,
  requireInteger,
  requireObject,
} from '../../runtime/checks.js';
import { exportsOf } from '../../runtime/module.js';
import { defineHidden } from './body-extras.js';
import type { Layer, Tile } from './phaser.js';

const SHAPES: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.tileShapes');

interface TileShape {
  polygons: Polygons;
  /** Of the tile that it is drawn on, which turns about its centre. */
  width: number;
  height: number;
}

/** By tile index. It never changes. */
type Shapes = ReadonlyMap<number, TileShape>;

export const shapesOf = (layer: Layer & { [SHAPES]?: Shapes }): Shapes | undefined => layer[SHAPES];

/** A layer that is drawn on the GPU has only one. */
const tilesetsOf = (layer: Layer): Phaser.Tilemaps.Tileset[] => [layer.tileset].flat().filter(Boolean);

type TileData = Record<string, { objectgroup?: unknown }>;

interface SavedTileset {
  firstgid: number;
  tiles?: { id: number; image?: string; objectgroup?: unknown }[];
}

/** Phaser 3 makes a tileset of each image in a collection, and drops its shape. The map that it loaded still has that. */
function collectedData({ scene, tilemap }: Layer, { name, firstgid }: Phaser.Tilemaps.Tileset): TileData {
  if (tilemap.imageCollections.length === 0) return {};
  const { tilemap: cache } = scene.sys.cache;
  for (const key of cache.getKeys()) {
    const { data } = cache.get(key) as { data?: { tilesets?: SavedTileset[] } };
    for (const { firstgid: first, tiles } of data?.tilesets ?? []) {
      const tile =
        Array.isArray(tiles) && tiles.find(({ id, image }) => image === name && first + id === firstgid);
      if (tile) return { 0: tile };
    }
  }
  return {};
}

function tileDataOf(layer: Layer, tileset: Phaser.Tilemaps.Tileset): TileData {
  const data = tileset.tileData as TileData;
  return Object.keys(data).length > 0 ? data : collectedData(layer, tileset);
}

function shapesFromTiled(call: string, layer: Layer): [number, TileShape][] {
  return tilesetsOf(layer).flatMap((tileset) => {
    const { firstgid, name, tileWidth: width, tileHeight: height } = tileset;
    requireInteger(call, `the firstgid of tileset ${describe(name)}`, firstgid, 0, 2 ** 28);
    return Object.entries(tileDataOf(layer, tileset)).flatMap(
      ([id, { objectgroup }]): [number, TileShape][] => {
        const index = firstgid + Number(id);
        const polygons = shapeFromTiled(
          call,
          `tile ${index} (ID ${id} of tileset ${describe(name)})`,
          objectgroup,
          width,
          height,
        );
        return polygons ? [[index, { polygons, width, height }]] : [];
      },
    );
  });
}

function shapesFromTable(call: string, layer: Layer, table: Record<number, Shape>): [number, TileShape][] {
  requireObject(call, 'shapes', table);
  if (Symbol.toStringTag in table) refuseType(call, 'shapes', 'a plain object', table);
  return Object.entries(table).map(([key, shape]) => {
    const index = /^\d+$/.test(key) ? Number(key) : key;
    requireInteger(call, 'each key of shapes', index, 0, 2 ** 31 - 1);
    const { tileWidth: width, tileHeight: height } =
      tilesetsOf(layer).find((each) => each.containsTileIndex(index)) ?? layer.layer;
    return [
      index,
      { polygons: checkTileShape(call, `the shape of tile ${index}`, shape, width, height), width, height },
    ];
  });
}

/** Replaces all of a layer's shapes. */
export function setTileShapes(layer: Layer, table?: Record<number, Shape>): void {
  const call = 'physics.setTileShapes';
  if (!layer?.isTilemap) refuseType(call, 'layer', 'a tilemap layer', layer);
  if (!layer.layer) refuseDestroyed(call, 'layer');
  const shapes = (
    table === undefined ? shapesFromTiled(call, layer) : shapesFromTable(call, layer, table)
  ).filter(
    ([, { polygons, width, height }]) =>
      !withPolygons(call, polygons, (address) => exportsOf().polygons_fill(address, width, height)),
  );
  defineHidden(layer, SHAPES, shapes.length > 0 ? new Map(shapes) : undefined);
}

/** Phaser flips a tile, and then turns it. Flipping it over is flipping it sideways, and a half turn. */
function orientationOf({ flipX, flipY, rotation }: Tile): number {
  const turns = Math.round(rotation / (Math.PI / 2)) + (flipY ? 2 : 0);
  return (!flipX === !flipY ? 0 : FLIPPED) + (turns & 3);
}

/** A tile's polygons as they lie in the world, from its top-left corner. */
export function placeShape(
  { polygons, width, height }: TileShape,
  tile: Tile,
  scaleX: number,
  scaleY: number,
): Polygons {
  return orient(polygons, orientationOf(tile), width, height).map((polygon) =>
    polygon.map(({ x, y }) => ({ x: x * scaleX, y: y * scaleY })),
  );
}

export class TileOutlines {
  private readonly core: ArcadeCore;
  private readonly layerId: number;
  private shapes: Shapes | undefined;
  private scaleX = 1;
  private scaleY = 1;
  /** By tile index: the address of its outline in each orientation, or 0 until one is met. */
  private outlines: (Uint32Array | undefined)[] = [];

  constructor(core: ArcadeCore, layerId: number) {
    this.core = core;
    this.layerId = layerId;
  }

  areOf(layer: Layer): boolean {
    return shapesOf(layer) === this.shapes;
  }

  /** Starts afresh if the layer's shapes or its scale have changed. */
  update(layer: Layer): void {
    const shapes = shapesOf(layer);
    if (shapes === this.shapes && layer.scaleX === this.scaleX && layer.scaleY === this.scaleY) return;
    this.shapes = shapes;
    this.scaleX = layer.scaleX;
    this.scaleY = layer.scaleY;
    this.outlines = [];
    let [x, y] = [0, 0];
    for (const [index, { polygons, width, height }] of shapes ?? []) {
      this.outlines[index] = new Uint32Array(8);
      for (const turns of [0, 1]) {
        const overhang = overhangOf(orient(polygons, turns, width, height), width, height);
        [x, y] = [Math.max(x, overhang.x), Math.max(y, overhang.y)];
      }
    }
    const { wasm, pointer } = this.core;
    wasm.arcade_reset_shapes(
      pointer,
      this.layerId,
      shapes ? 1 : 0,
      Math.abs(x * this.scaleX),
      Math.abs(y * this.scaleY),
    );
  }

  /** The address of a tile's `tl_outline`, or 0 if it is whole. */
  of(tile: Tile): number {
    return this.shapes === undefined ? 0 : this.find(tile);
  }

  private find(tile: Tile): number {
    const known = this.outlines[tile.index];
    if (!known) return 0;
    return (known[orientationOf(tile)] ||= this.make(tile));
  }

  private make(tile: Tile): number {
    const { wasm, pointer } = this.core;
    const polygons = placeShape(this.shapes?.get(tile.index) as TileShape, tile, this.scaleX, this.scaleY);
    return withPolygons(CALL, polygons, (address) => wasm.arcade_add_outline(pointer, this.layerId, address));
  }
}
