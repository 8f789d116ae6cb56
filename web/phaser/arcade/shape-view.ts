// Draws shapes in Phaser's debug view.
import type { Polygons } from '../../bindings/shapes.js';
import type { Layer, World } from './phaser.js';
import { placeShape, shapesOf } from './tile-shapes.js';

type Graphics = Phaser.GameObjects.Graphics;

export function strokePolygons(graphic: Graphics, polygons: Polygons, left: number, top: number): void {
  for (const polygon of polygons) {
    graphic.beginPath();
    for (const { x, y } of polygon) graphic.lineTo(left + x, top + y);
    graphic.closePath().strokePath();
  }
}

/** Draws the shaped tiles that the main camera sees. */
export function drawTileShapes(world: World): void {
  const { debugGraphic: graphic, defaults, scene } = world as unknown as Phaser.Physics.Arcade.World;
  if (!defaults.debugShowStaticBody) return;
  for (const layer of scene.sys.displayList.list as unknown as Layer[]) {
    const shapes = shapesOf(layer);
    if (!shapes) continue;
    graphic.lineStyle(graphic.defaultStrokeWidth, defaults.staticBodyDebugColor);
    const { x, y, width, height } = scene.cameras.main.worldView;
    for (const tile of layer.getTilesWithinWorldXY(x, y, width, height)) {
      const shape = shapes.get(tile.index);
      if (!shape) continue;
      const corner = layer.tileToWorldXY(tile.x, tile.y);
      strokePolygons(graphic, placeShape(shape, tile, layer.scaleX, layer.scaleY), corner.x, corner.y);
    }
  }
}
