// Copies between one of Phaser's bodies and `tl_arcade_body`.
import { f64, u32 } from '../runtime/heap.js';
import {
  TL_BLOCKED_SHIFT,
  TL_CONTACT_EMBEDDED,
  TL_HINT_BULLET,
  TL_HINT_DIRECT,
  TL_HINT_ENABLED,
  TL_OPTION_BOUNDED,
  TL_OPTION_CIRCLE,
  TL_OPTION_CUSTOM_X,
  TL_OPTION_CUSTOM_Y,
  TL_OPTION_FIXED,
  TL_OPTION_IMMOVABLE,
  TL_OPTION_NO_COLLISION,
  TL_OPTION_NO_GRAVITY,
  TL_OPTION_ON_BOUNDS,
  TL_OPTION_ON_COLLIDE,
  TL_OPTION_ON_OVERLAP,
  TL_OPTION_UNPUSHABLE,
  TL_ALL_SIDES,
  TL_SIDE_DOWN,
  TL_SIDE_LEFT,
  TL_SIDE_RIGHT,
  TL_SIDE_UP,
  TL_YIELDS,
  tl_arcade_body,
} from './generated.js';

export interface Point {
  x: number;
  y: number;
}

export interface Sides {
  none?: boolean;
  up: boolean;
  down: boolean;
  left: boolean;
  right: boolean;
}

/** What Phaser's two kinds of body have in common. Categories came with Phaser 3.70. */
export interface AnyBodyFields {
  enable: boolean;
  position: Point;
  width: number;
  height: number;
  halfWidth: number;
  halfHeight: number;
  isCircle: boolean;
  velocity: Point;
  bounce: Point;
  gravity: Point;
  mass: number;
  immovable: boolean;
  pushable: boolean;
  allowGravity: boolean;
  customSeparateX: boolean;
  customSeparateY: boolean;
  onCollide: boolean;
  onOverlap: boolean;
  embedded: boolean;
  overlapX: number;
  overlapY: number;
  overlapR: number;
  checkCollision: Sides;
  touching: Sides;
  blocked: Sides;
  collisionCategory?: number;
  collisionMask?: number;
  updateCenter(): void;
}

/** Shared by all copies of tickloom on a page, whose bodies have one prototype. */
export const SOFTNESS: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.softness');

export interface DynamicBodyFields extends AnyBodyFields {
  _dx: number;
  _dy: number;
  moves: boolean;
  directControl?: boolean;
  isBullet?: boolean;
  softness?: number;
  [SOFTNESS]?: number;
  acceleration: Point;
  friction: Point;
  slideFactor?: Point;
  collideWorldBounds: boolean;
  onWorldBounds: boolean;
  customBoundsRectangle: Point & { width: number; height: number };
  worldBounce: Point | null;
}

const ONE: Point = { x: 1, y: 1 };

export function setPair(address: number, x: number, y: number): void {
  f64[address >>> 3] = x;
  f64[(address >>> 3) + 1] = y;
}

export function setPoint(address: number, point: Point): void {
  f64[address >>> 3] = point.x;
  f64[(address >>> 3) + 1] = point.y;
}

export function bitsOf(sides: Sides): number {
  return (
    (sides.left ? TL_SIDE_LEFT : 0) |
    (sides.right ? TL_SIDE_RIGHT : 0) |
    (sides.up ? TL_SIDE_UP : 0) |
    (sides.down ? TL_SIDE_DOWN : 0)
  );
}

export function setSides(sides: Sides, bits: number): void {
  sides.none = (bits & TL_ALL_SIDES) === 0;
  sides.left = (bits & TL_SIDE_LEFT) !== 0;
  sides.right = (bits & TL_SIDE_RIGHT) !== 0;
  sides.up = (bits & TL_SIDE_UP) !== 0;
  sides.down = (bits & TL_SIDE_DOWN) !== 0;
}

function contactsOf(body: AnyBodyFields): number {
  return (
    bitsOf(body.touching) |
    (bitsOf(body.blocked) << TL_BLOCKED_SHIFT) |
    (body.embedded ? TL_CONTACT_EMBEDDED : 0)
  );
}

function optionsOf(body: AnyBodyFields): number {
  return (
    bitsOf(body.checkCollision) |
    (body.checkCollision.none ? TL_OPTION_NO_COLLISION : 0) |
    (body.immovable ? TL_OPTION_IMMOVABLE : 0) |
    (body.isCircle ? TL_OPTION_CIRCLE : 0) |
    (body.customSeparateX ? TL_OPTION_CUSTOM_X : 0) |
    (body.customSeparateY ? TL_OPTION_CUSTOM_Y : 0) |
    (body.onCollide ? TL_OPTION_ON_COLLIDE : 0) |
    (body.onOverlap ? TL_OPTION_ON_OVERLAP : 0)
  );
}

/** As the engine takes it, which is negative for a circle that has been given none. */
export const softnessOf = (body: DynamicBodyFields): number =>
  body[SOFTNESS] ?? (body.isCircle ? TL_YIELDS : 0);

export function readStaticPlace(row: number, body: AnyBodyFields): void {
  setPoint(row + tl_arcade_body.position, body.position);
  setPair(row + tl_arcade_body.size, body.width, body.height);
  u32[(row + tl_arcade_body.hints) >>> 2] = body.enable ? TL_HINT_ENABLED : 0;
}

export function readPlace(row: number, body: DynamicBodyFields): void {
  setPoint(row + tl_arcade_body.position, body.position);
  setPair(row + tl_arcade_body.size, body.width, body.height);
  setPair(row + tl_arcade_body.delta, body._dx, body._dy);
  u32[(row + tl_arcade_body.hints) >>> 2] =
    (body.enable ? TL_HINT_ENABLED : 0) |
    (body.directControl ? TL_HINT_DIRECT : 0) |
    (body.isBullet ? TL_HINT_BULLET : 0);
}

function readCommonDetails(
  row: number,
  body: AnyBodyFields,
  options: number,
  surface: Point | undefined,
): void {
  u32[(row + tl_arcade_body.options) >>> 2] = options | optionsOf(body);
  u32[(row + tl_arcade_body.contacts) >>> 2] = contactsOf(body);
  u32[(row + tl_arcade_body.category) >>> 2] = body.collisionCategory ?? 1;
  u32[(row + tl_arcade_body.mask) >>> 2] = body.collisionMask ?? 1;
  setPair(row + tl_arcade_body.half_size, body.halfWidth, body.halfHeight);
  setPair(row + tl_arcade_body.overlap, body.overlapX, body.overlapY);
  f64[(row + tl_arcade_body.round_overlap) >>> 3] = body.overlapR;
  setPair(row + tl_arcade_body.surface_velocity, surface ? surface.x : 0, surface ? surface.y : 0);
}

export function readStaticDetails(row: number, body: AnyBodyFields, surface: Point | undefined): void {
  readCommonDetails(row, body, TL_OPTION_FIXED | TL_OPTION_NO_GRAVITY, surface);
}

/** `writes` is its TL_OPTION_WRITES_ bit, if any. */
export function readDetails(
  row: number,
  body: DynamicBodyFields,
  writes: number,
  surface: Point | undefined,
): void {
  const options =
    writes |
    (body.moves ? 0 : TL_OPTION_FIXED) |
    (body.pushable ? 0 : TL_OPTION_UNPUSHABLE) |
    (body.allowGravity ? 0 : TL_OPTION_NO_GRAVITY) |
    (body.collideWorldBounds ? TL_OPTION_BOUNDED : 0) |
    (body.onWorldBounds ? TL_OPTION_ON_BOUNDS : 0);
  readCommonDetails(row, body, options, surface);
  setPoint(row + tl_arcade_body.velocity, body.velocity);
  setPoint(row + tl_arcade_body.bounce, body.bounce);
  setPoint(row + tl_arcade_body.gravity, body.gravity);
  setPoint(row + tl_arcade_body.acceleration, body.acceleration);
  setPoint(row + tl_arcade_body.friction, body.friction);
  setPoint(row + tl_arcade_body.slide, body.slideFactor ?? ONE);
  f64[(row + tl_arcade_body.mass) >>> 3] = body.mass;
  f64[(row + tl_arcade_body.softness) >>> 3] = softnessOf(body);
  if (!body.collideWorldBounds) return;
  const bounds = body.customBoundsRectangle;
  setPair(row + tl_arcade_body.bounds_min, bounds.x, bounds.y);
  setPair(row + tl_arcade_body.bounds_max, bounds.x + bounds.width, bounds.y + bounds.height);
  setPoint(row + tl_arcade_body.bounds_bounce, body.worldBounce ?? body.bounce);
}

export function writeContacts(row: number, body: AnyBodyFields): void {
  const contacts = u32[(row + tl_arcade_body.contacts) >>> 2];
  setSides(body.touching, contacts);
  setSides(body.blocked, contacts >> TL_BLOCKED_SHIFT);
  body.embedded = (contacts & TL_CONTACT_EMBEDDED) !== 0;
  body.overlapX = f64[(row + tl_arcade_body.overlap) >>> 3];
  body.overlapY = f64[((row + tl_arcade_body.overlap) >>> 3) + 1];
  body.overlapR = f64[(row + tl_arcade_body.round_overlap) >>> 3];
}

export function isAt(row: number, { x, y }: Point): boolean {
  const position = (row + tl_arcade_body.position) >>> 3;
  return f64[position] === x && f64[position + 1] === y;
}

export function writeMotion(row: number, body: DynamicBodyFields): void {
  const { position, velocity } = body;
  velocity.x = f64[(row + tl_arcade_body.velocity) >>> 3];
  velocity.y = f64[((row + tl_arcade_body.velocity) >>> 3) + 1];
  body._dx = f64[(row + tl_arcade_body.delta) >>> 3];
  body._dy = f64[((row + tl_arcade_body.delta) >>> 3) + 1];
  if (isAt(row, position)) return;
  position.x = f64[(row + tl_arcade_body.position) >>> 3];
  position.y = f64[((row + tl_arcade_body.position) >>> 3) + 1];
  body.updateCenter();
}

/** How far a body went in its last step, along x for an `axis` of 0 and along y for 1. */
export function travelOf(row: number, axis: number): number {
  return f64[((row + tl_arcade_body.travel) >>> 3) + axis];
}
