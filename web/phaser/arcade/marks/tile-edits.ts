// Hears of the edits that a game makes through the methods of Phaser's maps, layers and tiles, just before each.
import type { Tile } from '../phaser.js';

export type LayerData = Phaser.Tilemaps.LayerData;
export type Area = [column: number, row: number, columns: number, rows: number];
export type EditListener = (layer: LayerData, area: Area) => void;

type Method = (this: unknown, ...args: unknown[]) => unknown;
type AreaOf = (args: never[], layer: LayerData) => Partial<Area>;

const EVERYWHERE: AreaOf = () => [];
const rectangleAt =
  (first: number): AreaOf =>
  (args) => [args[first], args[first + 1], args[first + 2], args[first + 3]];
const cellAt =
  (first: number): AreaOf =>
  (args) => [args[first], args[first + 1], 1, 1];
const pointAt =
  (first: number, camera: number): AreaOf =>
  (args, { tilemapLayer }) => {
    const { x, y } = tilemapLayer.worldToTileXY(args[first], args[first + 1], true, undefined, args[camera]);
    return [x, y, 1, 1];
  };

/** The functions of `Phaser.Tilemaps.Components` that edit, through which both maps and layers work. */
const EDITORS: Record<string, AreaOf> = {
  PutTileAt: cellAt(1),
  RemoveTileAt: cellAt(0),
  CalculateFacesAt: cellAt(0),
  PutTileAtWorldXY: pointAt(1, 4),
  RemoveTileAtWorldXY: pointAt(0, 4),
  PutTilesAt([tiles, column, row]: unknown[]) {
    const rows = (Array.isArray(tiles) && Array.isArray(tiles[0]) ? tiles : [tiles]) as (
      unknown[] | undefined
    )[];
    return [column as number, row as number, Math.max(...rows.map((each) => each?.length ?? 0)), rows.length];
  },
  Copy: ([, , columns, rows, column, row]) => [column, row, columns, rows],
  Fill: rectangleAt(1),
  Randomize: rectangleAt(0),
  WeightedRandomize: rectangleAt(0),
  Shuffle: rectangleAt(0),
  CalculateFacesWithin: rectangleAt(0),
  SetTileLocationCallback: rectangleAt(0),
  SwapByIndex: rectangleAt(2),
  ReplaceByIndex: rectangleAt(2),
  CreateFromTiles: EVERYWHERE,
  SetCollision: EVERYWHERE,
  SetCollisionBetween: EVERYWHERE,
  SetCollisionByProperty: EVERYWHERE,
  SetCollisionByExclusion: EVERYWHERE,
  SetCollisionFromCollisionGroup: EVERYWHERE,
  SetTileIndexCallback: () => [0, 0, 0, 0],
};

const TILE_EDITORS = [
  'setCollision',
  'resetCollision',
  'setCollisionCallback',
  'copy',
  'setFlipX',
  'setFlipY',
  'setFlip',
  'toggleFlipX',
  'toggleFlipY',
  'resetFlip',
  'setAlpha',
  'setVisible',
];

const listeners = /* @__PURE__ */ new WeakMap<Phaser.Scene, EditListener>();
const hooked = /* @__PURE__ */ new WeakSet();

function hook(
  holder: object,
  name: string,
  locate: (self: unknown, args: unknown[]) => [LayerData | undefined, AreaOf],
): void {
  const methods = holder as Record<string, Method | undefined>;
  const method = methods[name];
  if (!method) return;
  methods[name] = function (...args) {
    const [layer, areaOf] = locate(this, args);
    const listener = layer?.tilemapLayer?.scene && listeners.get(layer.tilemapLayer.scene);
    if (listener) {
      const [column, row, columns, rows] = areaOf(args as never[], layer);
      listener(layer, [column ?? 0, row ?? 0, columns ?? Infinity, rows ?? Infinity]);
    }
    return method.apply(this, args);
  };
}

/** Replaces the scene's listener. A game with no timeline has no hooks. */
export function hearTileEdits(
  { Tilemaps }: Partial<typeof Phaser>,
  scene: Phaser.Scene,
  listener: EditListener,
): void {
  listeners.set(scene, listener);
  if (!Tilemaps || hooked.has(Tilemaps)) return;
  hooked.add(Tilemaps);
  const isLayer = (value: unknown): value is LayerData => value instanceof Tilemaps.LayerData;
  for (const [name, areaOf] of Object.entries(EDITORS))
    hook(Tilemaps.Components, name, (_self, args) => [args.find(isLayer), areaOf]);
  for (const name of TILE_EDITORS) {
    hook(Tilemaps.Tile.prototype, name, (self) => {
      const { layer, x, y } = self as Tile;
      return [layer, () => [x, y, 1, 1]];
    });
  }
}
