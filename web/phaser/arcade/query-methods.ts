// The methods of `this.physics` for shapes and queries.
import type { Point } from '../../bindings/arcade-body.js';
import { type Cone, checkNearest, checkRay } from '../../physics/query-arguments.js';
import type { Shape } from '../../physics/shapes.js';
import { isObject, refuseDestroyed, refuseType } from '../../runtime/checks.js';
import { type Body, type Layer, type Operand, type World, bodyOf } from './phaser.js';
import type { Queries } from './queries.js';
import type { SceneHit } from './slope-types.js';
import { setTileShapes } from './tile-shapes.js';
import { POLYGONS, queriesOf } from './walking.js';

interface Plugin {
  world: World | null;
}

function queriesFor(call: string, { world }: Plugin, targets: Operand): Queries {
  const isTarget =
    isObject(targets) && (Array.isArray(targets) || 'body' in targets || targets.isParent || bodyOf(targets));
  if (!isTarget) refuseType(call, 'targets', 'a game object, group, layer or array', targets);
  return queriesOf(world) ?? refuseDestroyed(call, 'physics world');
}

/** The area that `overlapRect` or `overlapCirc` is asking about. These are kept, so that a call makes no closure. */
const area = { minX: 0, minY: 0, maxX: 0, maxY: 0, x: 0, y: 0, radius: 0 };

function reaches(
  x: number,
  y: number,
  radius: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean {
  const dx = x - Math.max(left, Math.min(right, x));
  const dy = y - Math.max(top, Math.min(bottom, y));
  return dx * dx + dy * dy <= radius * radius;
}

function isInCircle({ isCircle, width, height, halfWidth, halfHeight }: Body, { x, y }: Point): boolean {
  if (!isCircle) return reaches(area.x, area.y, area.radius, x, y, x + width, y + height);
  return reaches(
    area.x,
    area.y,
    area.radius + halfWidth,
    x + halfWidth,
    y + halfHeight,
    x + halfWidth,
    y + halfHeight,
  );
}

/** With no tree, Phaser tests a body by its shape, and a box that only touches is left out. */
function isInRectangle({ isCircle, width, height, halfWidth, halfHeight }: Body, { x, y }: Point): boolean {
  const { minX, minY, maxX, maxY } = area;
  if (isCircle) return reaches(x + halfWidth, y + halfHeight, halfWidth, minX, minY, maxX, maxY);
  return x < maxX && y < maxY && x + width > minX && y + height > minY;
}

const hasShape = (body: Body): boolean => POLYGONS in body;
const isAny = (): boolean => true;
const isInBoth = (body: Body, place: Point): boolean => isInRectangle(body, place) && isInCircle(body, place);

function overlapping(
  world: World,
  x: number,
  y: number,
  width: number,
  height: number,
  isRound: boolean,
  withDynamic: boolean,
  withStatic: boolean,
): Body[] {
  area.minX = x;
  area.minY = y;
  area.maxX = x + width;
  area.maxY = y + height;
  let found = withStatic ? world.staticTree.search(area) : [];
  if (isRound && withStatic) found = found.filter((body) => isInCircle(body, body.position));
  if (found.some(hasShape))
    found = found.filter((body) => queriesOf(world)?.meetsShape(body, area, isRound ? area.radius : 0));
  const accepts = world.useTree ? (isRound ? isInCircle : isAny) : isRound ? isInBoth : isInRectangle;
  if (withDynamic) queriesOf(world)?.addOverlapping(x, y, area.maxX, area.maxY, accepts, found);
  return found;
}

export const queryMethods = {
  setTileShapes(this: Plugin, layer: Layer, shapes?: Record<number, Shape>): Plugin {
    setTileShapes(layer, shapes);
    return this;
  },

  castRay(
    this: Plugin,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    targets: Operand,
    out?: Partial<SceneHit>,
  ): SceneHit | null {
    const call = 'physics.castRay';
    checkRay(call, x1, y1, x2, y2, out);
    return queriesFor(call, this, targets).castRay(x1, y1, x2, y2, targets, out);
  },

  nearest(this: Plugin, x: number, y: number, targets: Operand, count = 1, out: unknown[] = []): unknown[] {
    const call = 'physics.nearest';
    const most = checkNearest(call, x, y, count, out);
    return queriesFor(call, this, targets).nearest(x, y, targets, most, out);
  },

  visibleArea(
    this: Plugin,
    x: number,
    y: number,
    radius: number,
    targets: Operand,
    out: Point[] = [],
    cone?: Cone,
  ): Point[] {
    return queriesFor('physics.visibleArea', this, targets).visibleArea(x, y, radius, targets, out, cone);
  },

  overlapRect(
    this: Plugin,
    x: number,
    y: number,
    width: number,
    height: number,
    includeDynamic = true,
    includeStatic = false,
  ): Body[] {
    return overlapping(this.world as World, x, y, width, height, false, includeDynamic, includeStatic);
  },

  overlapCirc(
    this: Plugin,
    x: number,
    y: number,
    radius: number,
    includeDynamic = true,
    includeStatic = false,
  ): Body[] {
    area.x = x;
    area.y = y;
    area.radius = radius;
    return overlapping(
      this.world as World,
      x - radius,
      y - radius,
      2 * radius,
      2 * radius,
      true,
      includeDynamic,
      includeStatic,
    );
  },
};
