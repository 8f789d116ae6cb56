import { TL_MAX_TILES, TL_MAX_TILE_KINDS } from '../bindings/generated.js';
import type { Polygons } from '../bindings/shapes.js';
import type { KindFields } from '../bindings/tilemap.js';
import type { MapShape } from '../bindings/world.js';
import {
  isObject,
  refuseType,
  requireBoolean,
  requireFinite,
  requireInteger,
  requireObject,
  requirePositive,
} from '../runtime/checks.js';
import { type CheckedLane, type TileBelt, checkLane, refuseExits } from './lane-options.js';
import { type Shape, checkTileShape } from './shapes.js';
import { ALL, type Point, SIDES, type Side, bitsOfSides, requireMask, requirePair } from './values.js';

/** @internal */
export const MAX_KIND = TL_MAX_TILE_KINDS - 1;

/** What the tiles of one number do. `blocks`, `touches` and `carries` are masks of body categories. */
export interface TileKind {
  /** Whom it stops; nobody unless it is set. */
  blocks?: number;
  /** Who gets a `tile` event on overlapping it or being stopped by it; nobody unless it is set. */
  touches?: number;
  /** Whom its belt moves; `ALL` unless it is set. */
  carries?: number;
  /**
   * Pixels a second. It carries a body that it blocks by contact, and any other by overlap. On a map with `lanes`, a
   * list makes a splitter, and `{}` a tile that holds a body.
   */
  belt?: TileBelt;
  /** The sides on which it blocks; all four unless it is set. */
  solidSides?: readonly Side[];
  /** In pixels from the tile's top-left corner; the whole tile unless it is set. */
  shape?: Shape | null;
}

/** What `World.addTilemap` takes. */
export interface TilemapOptions {
  /** Rows of one length, of kind numbers from 0 to 65,535. They are copied. */
  tiles: readonly ArrayLike<number>[];
  tileWidth: number;
  tileHeight: number;
  /** By number. A number with no kind does nothing. */
  kinds?: Readonly<Record<number, TileKind>>;
  /** The map's top-left corner; 0 unless it is set. */
  x?: number;
  y?: number;
  /** Makes its belts lanes, which keep bodies to their centre lines and never push. */
  lanes?: boolean;
}

/** @internal */
export interface CheckedKind {
  fields: KindFields;
  /** Only on a map with lanes. */
  lane: CheckedLane | undefined;
  shape: Polygons | null;
}

/** @internal */
export function checkKind(
  call: string,
  name: string,
  kind: TileKind,
  { lanes: hasLanes, tileWidth, tileHeight }: { lanes: boolean; tileWidth: number; tileHeight: number },
): CheckedKind {
  requireObject(call, name, kind);
  const { blocks = 0, touches = 0, carries = ALL, solidSides = SIDES } = kind;
  requireMask(call, `${name}.blocks`, blocks);
  requireMask(call, `${name}.touches`, touches);
  requireMask(call, `${name}.carries`, carries);
  const lane = hasLanes ? checkLane(call, `${name}.belt`, kind.belt) : undefined;
  const belt = (hasLanes || kind.belt === undefined ? {} : kind.belt) as Partial<Point>;
  refuseExits(call, `${name}.belt`, belt);
  requirePair(call, `${name}.belt`, belt);
  const sides = bitsOfSides(call, `${name}.solidSides`, solidSides);
  const shape =
    (kind.shape ?? null) === null
      ? null
      : checkTileShape(call, `${name}.shape`, kind.shape, tileWidth, tileHeight);
  return { fields: [blocks, touches, carries, sides, belt.x ?? 0, belt.y ?? 0], lane, shape };
}

function flatten(call: string, tiles: TilemapOptions['tiles']): Uint16Array {
  const requireRow = (row: number): ArrayLike<number> =>
    isObject(tiles[row]) ? tiles[row] : refuseType(call, `tiles[${row}]`, 'an array', tiles[row]);
  if (!Array.isArray(tiles)) refuseType(call, 'tiles', 'an array of rows', tiles);
  const columns = requireRow(0).length;
  requireInteger(call, 'the number of tiles', columns * tiles.length, 1, TL_MAX_TILES);

  const cells = new Uint16Array(columns * tiles.length);
  for (let row = 0, at = 0; row < tiles.length; row++) {
    const kinds = requireRow(row);
    if (kinds.length !== columns) {
      throw new RangeError(
        `${call}: tiles[${row}] must have ${columns} tiles like the first row, got ${kinds.length}`,
      );
    }
    for (let column = 0; column < columns; column++, at++) {
      const kind = kinds[column];
      if (typeof kind === 'number') cells[at] = kind;
      if (cells[at] !== kind) requireInteger(call, `tiles[${row}][${column}]`, kind, 0, MAX_KIND);
    }
  }
  return cells;
}

/** @internal */
export interface CheckedTilemap {
  shape: MapShape;
  cells: Uint16Array;
  kinds: [number, CheckedKind][];
}

/** @internal Checks the whole map before any of it is made. */
export function checkTilemapOptions(call: string, options: TilemapOptions): CheckedTilemap {
  requireObject(call, 'options', options);
  const { tiles, tileWidth, tileHeight, kinds = {}, x = 0, y = 0, lanes = false } = options;
  requireBoolean(call, 'lanes', lanes);
  requireFinite(call, 'x', x);
  requireFinite(call, 'y', y);
  requirePositive(call, 'tileWidth', tileWidth);
  requirePositive(call, 'tileHeight', tileHeight);
  requireObject(call, 'kinds', kinds);
  if (Symbol.toStringTag in kinds) refuseType(call, 'kinds', 'a plain object', kinds);

  const checkedKinds = Object.entries(kinds).map(([key, kind]): [number, CheckedKind] => {
    const number = String(+key) === key ? +key : key;
    requireInteger(call, 'each key of kinds', number, 0, MAX_KIND);
    return [number, checkKind(call, `kinds[${key}]`, kind, { lanes, tileWidth, tileHeight })];
  });
  const cells = flatten(call, tiles);
  const shape: CheckedTilemap['shape'] = [
    x,
    y,
    tileWidth,
    tileHeight,
    cells.length / tiles.length,
    tiles.length,
    Number(lanes),
  ];
  // Highest first, so that the map's table of kinds grows once.
  return { shape, cells, kinds: checkedKinds.reverse() };
}
