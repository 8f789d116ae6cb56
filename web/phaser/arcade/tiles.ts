// Reads Phaser's tilemap layers for the engine, one tile at a time, so that any edit counts at once.
import { type ArcadeCore, type MapShape, sideBits } from '../../runtime/arcade-core.js';
import * as at from '../../runtime/arcade-layout.js';
import type { Belts, TileRules } from './types.js';

export type Layer = Phaser.Tilemaps.TilemapLayer;
export type Tile = Phaser.Tilemaps.Tile;

/** Replaces what the layer says about its tiles. */
export interface TileRule extends TileRules<unknown> {
  belts?: Belts;
  /** For `collideTiles`: these tiles, whole, and no others. */
  only?: ReadonlySet<Tile>;
}

interface TileHandler {
  callback?: (sprite: unknown, tile: Tile) => unknown;
  callbackContext?: unknown;
}

/** Solid on all sides, each of which is a face. */
const WHOLE = 0xf0f;

/** A destroyed layer has no tiles. */
export function measureLayer(source: Layer, shape: MapShape): void {
  const { layer, scene } = source;
  const camera = scene?.cameras?.main;
  shape.x = source.x + (camera ? camera.scrollX * (1 - source.scrollFactorX) : 0);
  shape.y = source.y + (camera ? camera.scrollY * (1 - source.scrollFactorY) : 0);
  shape.tileWidth = layer ? layer.baseTileWidth * source.scaleX : 0;
  shape.tileHeight = layer ? layer.baseTileHeight * source.scaleY : 0;
  shape.columns = layer?.width;
  shape.rows = layer?.height;
  if (shape.tileWidth > 0 && shape.tileHeight > 0) return;
  shape.tileWidth = shape.tileHeight = 1;
  shape.columns = shape.rows = 0;
}

export function tileAt(layer: Layer, column: number, row: number): Tile | undefined {
  return layer.layer?.data[row]?.[column] ?? undefined;
}

function handlerOf(tile: Tile): TileHandler | undefined {
  return tile.index < 0 ? undefined : (tile.layer.callbacks[tile.index] as TileHandler | undefined);
}

/** Runs the tile's own callback, if it has one, and returns whether that cancels the collision. */
export function tileCancels(tile: Tile, sprite: unknown): boolean {
  const own = tile.collisionCallback as TileHandler['callback'];
  if (own) return Boolean(own.call(tile.collisionCallbackContext, sprite, tile));
  const handler = handlerOf(tile);
  return Boolean(handler?.callback?.call(handler.callbackContext, sprite, tile));
}

/**
 * Phaser hides the faces between solid tiles, which opens a wall when a callback lets a body into the tile before
 * it. So faces count only for tiles that are solid on some sides, such as the rungs of a ladder.
 */
function solidSides(tile: Tile): number {
  const sides = sideBits(tile.collideLeft, tile.collideRight, tile.collideUp, tile.collideDown);
  const faces = sideBits(tile.faceLeft, tile.faceRight, tile.faceTop, tile.faceBottom);
  return (sides === at.ALL_SIDES ? sides : sides & faces) | (faces << at.CELL_FACES_AT);
}

export function judgeByRule(tile: Tile, rule: TileRule, core: ArcadeCore): number {
  if (rule.only) return rule.only.has(tile) ? WHOLE | at.CELL_LISTED | at.CELL_ASKS : 0;
  const { index } = tile;
  const belt = rule.belts?.[index];
  if (belt) core.writeBelt(belt);
  const sides = rule.solid?.includes(index) ? WHOLE : 0;
  return sides | (belt ? at.CELL_BELT : 0) | (rule.on?.[index] ? at.CELL_WATCHED : 0);
}

export function judgeForCollider(tile: Tile, filter: Phaser.Types.Tilemaps.FilteringOptions): number {
  if ((filter.isNotEmpty && tile.index === -1) || (filter.isColliding && !tile.collides)) return 0;
  const listed = !filter.hasInterestingFace || tile.hasInterestingFace ? at.CELL_LISTED : 0;
  return solidSides(tile) | listed | (tile.collisionCallback || handlerOf(tile) ? at.CELL_ASKS : 0);
}
