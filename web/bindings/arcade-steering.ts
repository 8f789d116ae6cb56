// Copies between one of Phaser's bodies and the `tl_body` through which a C coroutine steers it.
import { f64, u32 } from '../runtime/heap.js';
import {
  type AnyBodyFields,
  type DynamicBodyFields,
  type Point,
  type Sides,
  bitsOf,
  setPair,
  setPoint,
  softnessOf,
} from './arcade-body.js';
import {
  TL_BLOCKED_ON_SLOPE,
  TL_BODY_BOUNDED,
  TL_BODY_OWN_BOUNDS,
  TL_BODY_CIRCLE,
  TL_BODY_ENABLED,
  TL_BODY_KINEMATIC,
  TL_BODY_STATIC,
  tl_body,
  tl_body_view,
  tl_world,
  tl_world_settings,
} from './generated.js';

export interface SteeredFields extends DynamicBodyFields {
  drag: Point;
  maxVelocity: Point;
}

/** What C has made of a body. */
export interface Steering {
  flags: number;
  category: number;
  mask: number;
  mass: number;
  softness: number;
  hasGravity: boolean;
  position: Point;
  size: Point;
  move: Point;
  velocity: Point;
  acceleration: Point;
  drag: Point;
  maxVelocity: Point;
  bounce: Point;
  surfaceVelocity: Point;
}

const STILL: Point = { x: 0, y: 0 };

const addressOf = (world: number, slot: number): number =>
  u32[(world + tl_world.bodies) >>> 2] + slot * tl_body.SIZE;

/** Zero for a slot that holds no body. */
export function generationOf(world: number, slot: number): number {
  return u32[(addressOf(world, slot) + tl_body.generation) >>> 2];
}

function flagsOf({ checkCollision, enable, isCircle }: AnyBodyFields): number {
  return (
    (checkCollision.none ? 0 : bitsOf(checkCollision)) |
    (enable ? TL_BODY_ENABLED : 0) |
    (isCircle ? TL_BODY_CIRCLE : 0)
  );
}

export function lend(world: number, slot: number, body: AnyBodyFields, surface: Point | undefined): void {
  const at = addressOf(world, slot);
  const dynamic = 'acceleration' in body ? (body as SteeredFields) : undefined;
  const type = !dynamic ? TL_BODY_STATIC : body.immovable ? TL_BODY_KINEMATIC : 0;
  u32[(at + tl_body.flags) >>> 2] = flagsOf(body) | type;
  u32[(at + tl_body.category) >>> 2] = body.collisionCategory ?? 1;
  u32[(at + tl_body.mask) >>> 2] = body.collisionMask ?? 1;
  u32[(at + tl_body.blocked) >>> 2] = bitsOf(body.blocked);
  f64[(at + tl_body.mass) >>> 3] = body.mass;
  f64[(at + tl_body.softness) >>> 3] = dynamic ? softnessOf(dynamic) : 0;
  f64[(at + tl_body.gravity_scale) >>> 3] = body.allowGravity ? 1 : 0;
  setPoint(at + tl_body.position, body.position);
  setPoint(at + tl_body.anchor, body.position);
  setPair(at + tl_body.size, body.width, body.height);
  setPoint(at + tl_body.move, STILL);
  setPoint(at + tl_body.velocity, body.velocity);
  setPoint(at + tl_body.bounce, body.bounce);
  setPoint(at + tl_body.surface_velocity, surface ?? STILL);
  setPoint(at + tl_body.acceleration, dynamic?.acceleration ?? STILL);
  setPoint(at + tl_body.drag, dynamic?.drag ?? STILL);
  setPoint(at + tl_body.max_velocity, dynamic?.maxVelocity ?? STILL);
}

/** Adds to a body that has been lent what it stands on and what keeps it in. */
export function lendSurroundings(
  world: number,
  slot: number,
  body: DynamicBodyFields,
  { gravity, checkCollision }: { gravity: Point; checkCollision: Sides },
  isOnSlope: boolean,
): void {
  const at = addressOf(world, slot);
  setPoint(world + tl_world.settings + tl_world_settings.gravity, gravity);
  u32[(world + tl_world.settings + tl_world_settings.bounds_sides) >>> 2] = bitsOf(checkCollision);
  setPoint(at + tl_body.gravity, body.allowGravity ? body.gravity : STILL);
  if (isOnSlope) u32[(at + tl_body.blocked) >>> 2] |= TL_BLOCKED_ON_SLOPE;
  if (!body.collideWorldBounds) return;
  const { x, y, width, height } = body.customBoundsRectangle;
  u32[(at + tl_body.flags) >>> 2] |= TL_BODY_BOUNDED | TL_BODY_OWN_BOUNDS;
  setPair(at + tl_body.bounds_min, x, y);
  setPair(at + tl_body.bounds_max, x + width, y + height);
}

/** Writes a `tl_body_view`. */
export function writeView(view: number, body: AnyBodyFields, position: Point, isStatic: boolean): void {
  setPoint(view + tl_body_view.position, position);
  setPair(view + tl_body_view.size, body.width, body.height);
  u32[(view + tl_body_view.flags) >>> 2] = flagsOf(body) | (isStatic ? TL_BODY_STATIC : 0);
  u32[(view + tl_body_view.category) >>> 2] = body.collisionCategory ?? 1;
  u32[(view + tl_body_view.mask) >>> 2] = body.collisionMask ?? 1;
}

function getPoint(address: number, out: Point): void {
  out.x = f64[address >>> 3];
  out.y = f64[(address >>> 3) + 1];
}

export function readSteering(world: number, slot: number, out: Steering): void {
  const at = addressOf(world, slot);
  out.flags = u32[(at + tl_body.flags) >>> 2];
  out.category = u32[(at + tl_body.category) >>> 2] | 0;
  out.mask = u32[(at + tl_body.mask) >>> 2] | 0;
  out.mass = f64[(at + tl_body.mass) >>> 3];
  out.softness = f64[(at + tl_body.softness) >>> 3];
  out.hasGravity = f64[(at + tl_body.gravity_scale) >>> 3] !== 0;
  getPoint(at + tl_body.position, out.position);
  getPoint(at + tl_body.size, out.size);
  getPoint(at + tl_body.move, out.move);
  getPoint(at + tl_body.velocity, out.velocity);
  getPoint(at + tl_body.acceleration, out.acceleration);
  getPoint(at + tl_body.drag, out.drag);
  getPoint(at + tl_body.max_velocity, out.maxVelocity);
  getPoint(at + tl_body.bounce, out.bounce);
  getPoint(at + tl_body.surface_velocity, out.surfaceVelocity);
}
