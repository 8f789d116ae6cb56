// Copies between one of Phaser's bodies and `tl_arcade_body`.
import { f64, u32 } from '../runtime/heap.js';
import {
  TL_BLOCKED_SHIFT,
  TL_CHANGE_MOTION,
  TL_CHANGE_OVERLAP_X,
  TL_CHANGE_OVERLAP_Y,
  TL_CHANGE_ROUND_OVERLAP,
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

/** Asking `none` first spares most bodies the other four. */
const bitsIn = (sides: Sides): number => (sides.none ? 0 : bitsOf(sides));

/** As the engine takes it, which is negative for a circle that has been given none. */
export const softnessOf = (body: DynamicBodyFields): number =>
  body[SOFTNESS] ?? (body.isCircle ? TL_YIELDS : 0);

export function readPlace(row: number, body: AnyBodyFields): void {
  setPoint(row + tl_arcade_body.position, body.position);
  setPair(row + tl_arcade_body.size, body.width, body.height);
  u32[(row + tl_arcade_body.hints) >>> 2] = body.enable ? TL_HINT_ENABLED : 0;
}

export function readDynamicPlace(row: number, body: DynamicBodyFields): void {
  const doubles = f64;
  const { position } = body;
  const at = row >>> 3;
  doubles[at + tl_arcade_body.position / 8] = position.x;
  doubles[at + tl_arcade_body.position / 8 + 1] = position.y;
  doubles[at + tl_arcade_body.size / 8] = body.width;
  doubles[at + tl_arcade_body.size / 8 + 1] = body.height;
  doubles[at + tl_arcade_body.delta / 8] = body._dx;
  doubles[at + tl_arcade_body.delta / 8 + 1] = body._dy;
  u32[(row + tl_arcade_body.hints) >>> 2] =
    (body.enable ? TL_HINT_ENABLED : 0) |
    (body.directControl ? TL_HINT_DIRECT : 0) |
    (body.isBullet ? TL_HINT_BULLET : 0);
}

/** `options` are those that only one kind of body has. */
export function readBasics(row: number, body: AnyBodyFields, options: number): void {
  const words = u32;
  const { checkCollision } = body;
  const at = row >>> 2;
  words[at + tl_arcade_body.options / 4] =
    options |
    bitsOf(checkCollision) |
    (checkCollision.none ? TL_OPTION_NO_COLLISION : 0) |
    (body.immovable ? TL_OPTION_IMMOVABLE : 0) |
    (body.isCircle ? TL_OPTION_CIRCLE : 0) |
    (body.customSeparateX ? TL_OPTION_CUSTOM_X : 0) |
    (body.customSeparateY ? TL_OPTION_CUSTOM_Y : 0) |
    (body.onCollide ? TL_OPTION_ON_COLLIDE : 0) |
    (body.onOverlap ? TL_OPTION_ON_OVERLAP : 0);
  words[at + tl_arcade_body.contacts / 4] =
    bitsIn(body.touching) |
    (bitsIn(body.blocked) << TL_BLOCKED_SHIFT) |
    (body.embedded ? TL_CONTACT_EMBEDDED : 0);
  words[at + tl_arcade_body.category / 4] = body.collisionCategory ?? 1;
  words[at + tl_arcade_body.mask / 4] = body.collisionMask ?? 1;
  if (body.isCircle) setPair(row + tl_arcade_body.half_size, body.halfWidth, body.halfHeight);
}

export function readDynamicBasics(row: number, body: DynamicBodyFields): void {
  const doubles = f64;
  readBasics(row, body, (body.moves ? 0 : TL_OPTION_FIXED) | (body.allowGravity ? 0 : TL_OPTION_NO_GRAVITY));
  const { velocity, bounce, gravity, slideFactor = ONE } = body;
  const at = row >>> 3;
  doubles[at + tl_arcade_body.velocity / 8] = velocity.x;
  doubles[at + tl_arcade_body.velocity / 8 + 1] = velocity.y;
  doubles[at + tl_arcade_body.bounce / 8] = bounce.x;
  doubles[at + tl_arcade_body.bounce / 8 + 1] = bounce.y;
  doubles[at + tl_arcade_body.gravity / 8] = gravity.x;
  doubles[at + tl_arcade_body.gravity / 8 + 1] = gravity.y;
  doubles[at + tl_arcade_body.slide / 8] = slideFactor.x;
  doubles[at + tl_arcade_body.slide / 8 + 1] = slideFactor.y;
}

export function readSurface(row: number, surface: Point | undefined): void {
  setPair(row + tl_arcade_body.surface_velocity, surface ? surface.x : 0, surface ? surface.y : 0);
}

/** `writes` is its TL_OPTION_WRITES_ bit, if any. */
export function readDetails(row: number, body: DynamicBodyFields, writes: number): void {
  u32[(row + tl_arcade_body.options) >>> 2] |=
    writes |
    (body.pushable ? 0 : TL_OPTION_UNPUSHABLE) |
    (body.collideWorldBounds ? TL_OPTION_BOUNDED : 0) |
    (body.onWorldBounds ? TL_OPTION_ON_BOUNDS : 0);
  setPoint(row + tl_arcade_body.acceleration, body.acceleration);
  setPoint(row + tl_arcade_body.friction, body.friction);
  f64[(row + tl_arcade_body.mass) >>> 3] = body.mass;
  f64[(row + tl_arcade_body.softness) >>> 3] = softnessOf(body);
  if (!body.collideWorldBounds) return;
  const bounds = body.customBoundsRectangle;
  setPair(row + tl_arcade_body.bounds_min, bounds.x, bounds.y);
  setPair(row + tl_arcade_body.bounds_max, bounds.x + bounds.width, bounds.y + bounds.height);
  setPoint(row + tl_arcade_body.bounds_bounce, body.worldBounce ?? body.bounce);
}

/** Copies back its flags and overlaps. Returns whether its motion has changed too. */
export function writeContacts(row: number, body: AnyBodyFields): boolean {
  const words = u32;
  const at = row >>> 2;
  const changes = words[at + tl_arcade_body.changes / 4];
  const contacts = words[at + tl_arcade_body.contacts / 4];
  const news = contacts ^ words[at + tl_arcade_body.known_contacts / 4];
  words[at + tl_arcade_body.changes / 4] = 0;
  words[at + tl_arcade_body.known_contacts / 4] = contacts;
  if (news & TL_ALL_SIDES) setSides(body.touching, contacts);
  if ((news >> TL_BLOCKED_SHIFT) & TL_ALL_SIDES) setSides(body.blocked, contacts >> TL_BLOCKED_SHIFT);
  if (news & TL_CONTACT_EMBEDDED) body.embedded = (contacts & TL_CONTACT_EMBEDDED) !== 0;
  if (changes & TL_CHANGE_OVERLAP_X) body.overlapX = f64[(row + tl_arcade_body.overlap) >>> 3];
  if (changes & TL_CHANGE_OVERLAP_Y) body.overlapY = f64[((row + tl_arcade_body.overlap) >>> 3) + 1];
  if (changes & TL_CHANGE_ROUND_OVERLAP) body.overlapR = f64[(row + tl_arcade_body.round_overlap) >>> 3];
  return (changes & TL_CHANGE_MOTION) !== 0;
}

export function isAt(row: number, { x, y }: Point): boolean {
  const position = (row + tl_arcade_body.position) >>> 3;
  return f64[position] === x && f64[position + 1] === y;
}

export function writeMotion(row: number, body: DynamicBodyFields): void {
  const doubles = f64;
  const { position, velocity } = body;
  velocity.x = doubles[(row + tl_arcade_body.velocity) >>> 3];
  velocity.y = doubles[((row + tl_arcade_body.velocity) >>> 3) + 1];
  body._dx = doubles[(row + tl_arcade_body.delta) >>> 3];
  body._dy = doubles[((row + tl_arcade_body.delta) >>> 3) + 1];
  if (isAt(row, position)) return;
  position.x = doubles[(row + tl_arcade_body.position) >>> 3];
  position.y = doubles[((row + tl_arcade_body.position) >>> 3) + 1];
  body.updateCenter();
}

/** How far a body went in its last step, along x for an `axis` of 0 and along y for 1. */
export function travelOf(row: number, axis: number): number {
  return f64[((row + tl_arcade_body.travel) >>> 3) + axis];
}
