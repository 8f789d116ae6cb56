// Reads the JSON that Tiled saves, in the forms that Phaser's loader reads.
import { TL_MAX_TILES } from '../bindings/generated.js';
import {
  describe,
  isObject,
  refuseType,
  requireFinite,
  requireInteger,
  requireObject,
  requirePositive,
} from '../runtime/checks.js';

type Properties = Record<string, unknown> | { name: string; value: unknown }[];

interface SavedTile {
  id?: number;
  type?: string;
  class?: string;
  properties?: Properties;
  objectgroup?: unknown;
  imagewidth?: number;
  imageheight?: number;
}

interface SavedTileset {
  firstgid: number;
  name?: string;
  source?: string;
  tilewidth: number;
  tileheight: number;
  /** Before Tiled 1.2, these two were tables by id. */
  tiles?: SavedTile[] | Record<string, SavedTile>;
  tileproperties?: Record<string, Properties>;
}

interface SavedChunk {
  x: number;
  y: number;
  width: number;
  height: number;
  data: number[] | string;
}

interface SavedLayer extends SavedChunk {
  type: string;
  name: string;
  offsetx?: number;
  offsety?: number;
  startx?: number;
  starty?: number;
  compression?: string;
  chunks?: SavedChunk[];
  layers?: SavedLayer[];
}

interface SavedMap {
  orientation: string;
  tilewidth: number;
  tileheight: number;
  layers: SavedLayer[];
  tilesets: SavedTileset[];
}

/** @internal */
export interface FileLayer {
  /** With its groups' names before it, as in "group/layer". */
  name: string;
  x: number;
  y: number;
  columns: number;
  rows: number;
  /** Throws if the cells cannot be read. They hold Tiled's flip bits. */
  readCells(): Uint32Array;
}

/** @internal */
export interface FileTile {
  /** For errors. */
  name: string;
  type: string;
  properties: Record<string, unknown>;
  objectgroup: unknown;
  width: number;
  height: number;
}

function decodeBase64(call: string, name: string, text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return refuseType(call, `the data of ${name}`, 'Base64', text);
  }
}

function decode(call: string, name: string, { data, width, height }: SavedChunk): ArrayLike<number> {
  let cells: ArrayLike<number>;
  if (typeof data === 'string') {
    const bytes = decodeBase64(call, name, data);
    cells = new Uint32Array(bytes.buffer, 0, bytes.length >>> 2);
  } else {
    if (!Array.isArray(data)) refuseType(call, `the data of ${name}`, 'an array of tiles', data);
    const bad = data.findIndex((cell) => cell !== cell >>> 0 && cell !== (cell | 0));
    if (bad >= 0) requireInteger(call, `cell ${bad} of ${name}`, data[bad], 0, 2 ** 32 - 1);
    cells = data;
  }
  if (cells.length === width * height) return cells;
  throw new RangeError(`${call}: ${name} is ${width} by ${height} tiles, but its data has ${cells.length}`);
}

function readCells(call: string, name: string, layer: SavedLayer): Uint32Array {
  if (layer.compression) {
    throw new RangeError(
      `${call}: ${name} is compressed with ${describe(layer.compression)}. In Tiled's Map Properties, set "Tile Layer Format" to CSV or Base64 (uncompressed)`,
    );
  }
  const { width, height, startx = 0, starty = 0, chunks } = layer;
  if (!chunks) return Uint32Array.from(decode(call, name, layer));
  const cells = new Uint32Array(width * height);
  for (const chunk of chunks) {
    const [left, top] = [chunk.x - startx, chunk.y - starty];
    if (!(left >= 0 && top >= 0 && left + chunk.width <= width && top + chunk.height <= height))
      throw new RangeError(`${call}: the chunk at ${chunk.x}, ${chunk.y} lies outside ${name}`);
    const data = decode(call, `a chunk of ${name}`, chunk);
    for (let i = 0; i < data.length; i++)
      cells[(top + Math.floor(i / chunk.width)) * width + left + (i % chunk.width)] = data[i];
  }
  return cells;
}

/** @internal */
export class TiledFile {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly layers: FileLayer[] = [];
  private readonly call: string;
  /** From the highest first index down. */
  private readonly tilesets: SavedTileset[];

  constructor(call: string, json: unknown) {
    if (!isObject(json)) refuseType(call, 'json', 'the parsed JSON of a Tiled map', json);
    const { orientation, tilewidth, tileheight, layers, tilesets } = json as SavedMap;
    if (!Array.isArray(layers))
      refuseType(call, 'json.layers', "the layers of a map from Tiled's JSON export", layers);
    if (!Array.isArray(tilesets)) refuseType(call, 'json.tilesets', 'an array', tilesets);
    if (orientation !== 'orthogonal')
      throw new RangeError(
        `${call}: the map's orientation is ${describe(orientation)}. In Tiled's Map Properties, set "Orientation" to Orthogonal`,
      );
    requirePositive(call, 'json.tilewidth', tilewidth);
    requirePositive(call, 'json.tileheight', tileheight);
    this.call = call;
    this.tileWidth = tilewidth;
    this.tileHeight = tileheight;
    tilesets.forEach((tileset, i) => this.checkTileset(tileset, `json.tilesets[${i}]`));
    this.tilesets = [...tilesets].sort((a, b) => b.firstgid - a.firstgid);
    this.addLayers(layers, '', 0, 0);
  }

  /** Describes the tile with an index. */
  tile(index: number): FileTile {
    const tileset = this.tilesets.find(({ firstgid }) => firstgid <= index);
    if (!tileset) throw new RangeError(`${this.call}: tile ${index} is in no tileset`);
    const id = index - tileset.firstgid;
    const { tiles = [], tileproperties } = tileset;
    const tile = (Array.isArray(tiles) ? tiles.find((each) => each.id === id) : tiles[id]) ?? {};
    const properties = tile.properties ?? tileproperties?.[id] ?? {};
    return {
      name: `tile ${index} (ID ${id} of tileset ${describe(tileset.name)})`,
      type: tile.type ?? tile.class ?? '',
      properties: Array.isArray(properties)
        ? Object.fromEntries(properties.map(({ name, value }) => [name, value]))
        : { ...properties },
      objectgroup: tile.objectgroup,
      width: tile.imagewidth ?? tileset.tilewidth,
      height: tile.imageheight ?? tileset.tileheight,
    };
  }

  private checkTileset(tileset: SavedTileset, name: string): void {
    const { call } = this;
    requireObject(call, name, tileset);
    if (tileset.source)
      throw new RangeError(
        `${call}: the tileset ${describe(tileset.source)} is a file of its own. In Tiled's Preferences, turn on "Embed tilesets"`,
      );
    requireInteger(call, `${name}.firstgid`, tileset.firstgid, 1, 2 ** 28);
    requirePositive(call, `${name}.tilewidth`, tileset.tilewidth);
    requirePositive(call, `${name}.tileheight`, tileset.tileheight);
  }

  private addLayers(layers: SavedLayer[], prefix: string, groupX: number, groupY: number): void {
    const { call } = this;
    for (const layer of layers) {
      requireObject(call, 'each layer', layer);
      const { type, offsetx = 0, offsety = 0, startx = 0, starty = 0, width, height } = layer;
      if (type === 'objectgroup' || type === 'imagelayer') continue;
      if (typeof layer.name !== 'string') refuseType(call, "each layer's name", 'a string', layer.name);
      const name = prefix + layer.name;
      const subject = `layer ${describe(name)}`;
      if (type !== 'group' && type !== 'tilelayer')
        refuseType(
          call,
          `the type of ${subject}`,
          '"tilelayer", "objectgroup", "imagelayer" or "group"',
          type,
        );
      for (const [key, value] of Object.entries({ offsetx, offsety, startx, starty }))
        requireFinite(call, `the ${key} of ${subject}`, value);
      const x = groupX + offsetx + startx * this.tileWidth;
      const y = groupY + offsety + starty * this.tileHeight;
      if (type === 'group') {
        this.addLayers(layer.layers ?? [], `${name}/`, x, y);
        continue;
      }
      requireInteger(call, `the width of ${subject}`, width, 0, TL_MAX_TILES);
      requireInteger(
        call,
        `the height of ${subject}`,
        height,
        0,
        Math.floor(TL_MAX_TILES / Math.max(width, 1)),
      );
      this.layers.push({
        name,
        x,
        y,
        columns: width,
        rows: height,
        readCells: () => readCells(call, subject, layer),
      });
    }
  }
}
