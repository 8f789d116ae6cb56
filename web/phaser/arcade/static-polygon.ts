// `physics.add.staticPolygon`: a zone whose static body has a shape.
import { type Shape, boxAround, checkShape } from '../../physics/shapes.js';
import { refuseDestroyed, requireFinite } from '../../runtime/checks.js';
import { defineHidden } from './body-extras.js';
import type { Body, World } from './phaser.js';
import { strokePolygons } from './shape-view.js';
import { POLYGONS } from './walking.js';

export function addStaticPolygon(
  phaser: typeof Phaser,
  world: World | null,
  x: number,
  y: number,
  points: Shape,
): Phaser.GameObjects.Zone {
  const call = 'physics.add.staticPolygon';
  if (!world) refuseDestroyed(call, 'physics world');
  requireFinite(call, 'x', x);
  requireFinite(call, 'y', y);
  const given = checkShape(call, 'points', points);
  const [low, high] = boxAround(given);
  const polygons = given.map((polygon) =>
    polygon.map((point) => ({ x: point.x - low.x, y: point.y - low.y })),
  );

  const [width, height] = [high.x - low.x, high.y - low.y];
  const zone = world.scene.add.zone(x + low.x, y + low.y, width, height).setOrigin(0);
  const body = new phaser.Physics.Arcade.StaticBody(world as unknown as Phaser.Physics.Arcade.World, zone);
  // Phaser gives a body that has no width or height one of its own choosing.
  Object.assign(body, { width, height, halfWidth: width / 2, halfHeight: height / 2 }).updateCenter();
  defineHidden(body, POLYGONS, polygons);
  body.drawDebug = (graphic) => {
    if (!body.debugShowBody) return;
    graphic.lineStyle(graphic.defaultStrokeWidth, body.debugBodyColor);
    strokePolygons(graphic, polygons, body.position.x, body.position.y);
  };
  zone.body = body;
  world.add(body as unknown as Body);
  return zone;
}
