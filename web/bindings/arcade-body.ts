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
  TL_PART_BASICS,
  TL_PART_PLACE,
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
const BLOCKED_SIDES = TL_ALL_SIDES << TL_BLOCKED_SHIFT;

/** `Boolean(flag)`, for one that is mostly true. V8 takes a dozen instructions to find that `true` is truthy. */
export const isOn = (flag: unknown): boolean => flag === true || !!flag;

export function setPair(address: number, x: number, y: number): void {
  const doubles = f64;
  doubles[address >>> 3] = x;
  doubles[(address >>> 3) + 1] = y;
}

export function setPoint(address: number, point: Point): void {
  setPair(address, point.x, point.y);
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
export const bitsIn = (sides: Sides): number => (isOn(sides.none) ? 0 : bitsOf(sides));

/** Sets the sides that a contact has added, which is cheaper than writing all five. */
function addSides(sides: Sides, bits: number): void {
  sides.none = false;
  if (bits & TL_SIDE_LEFT) sides.left = true;
  if (bits & TL_SIDE_RIGHT) sides.right = true;
  if (bits & TL_SIDE_UP) sides.up = true;
  if (bits & TL_SIDE_DOWN) sides.down = true;
}

/** For flags that are mostly true. */
export function sideBits(left: unknown, right: unknown, up: unknown, down: unknown): number {
  return (
    (isOn(left) ? TL_SIDE_LEFT : 0) |
    (isOn(right) ? TL_SIDE_RIGHT : 0) |
    (isOn(up) ? TL_SIDE_UP : 0) |
    (isOn(down) ? TL_SIDE_DOWN : 0)
  );
}

/** A `checkCollision` as TL_OPTION_ bits. */
const collidingSides = ({ none, left, right, up, down }: Sides): number =>
  (none ? TL_OPTION_NO_COLLISION : 0) | sideBits(left, right, up, down);

/** As the engine takes it, which is negative for a circle that has been given none. */
export const softnessOf = (body: DynamicBodyFields): number =>
  body[SOFTNESS] ?? (body.isCircle ? TL_YIELDS : 0);

// The two kinds of body have a reader each, since one that met both would check the kind at every field.

/** Reads the TL_PART_PLACE and TL_PART_BASICS among `parts`. */
export function readStatic(row: number, body: AnyBodyFields, parts: number): void {
  const words = u32;
  const word = row >>> 2;
  if (parts & TL_PART_PLACE) {
    const { position } = body;
    const doubles = f64;
    const at = row >>> 3;
    doubles[at + tl_arcade_body.position / 8] = position.x;
    doubles[at + tl_arcade_body.position / 8 + 1] = position.y;
    doubles[at + tl_arcade_body.size / 8] = body.width;
    doubles[at + tl_arcade_body.size / 8 + 1] = body.height;
    words[word + tl_arcade_body.hints / 4] = isOn(body.enable) ? TL_HINT_ENABLED : 0;
  }
  if (!(parts & TL_PART_BASICS)) return;
  const options =
    TL_OPTION_FIXED |
    TL_OPTION_NO_GRAVITY |
    TL_OPTION_IMMOVABLE |
    collidingSides(body.checkCollision) |
    (body.isCircle ? TL_OPTION_CIRCLE : 0) |
    (body.customSeparateX ? TL_OPTION_CUSTOM_X : 0) |
    (body.customSeparateY ? TL_OPTION_CUSTOM_Y : 0) |
    (body.onCollide ? TL_OPTION_ON_COLLIDE : 0) |
    (body.onOverlap ? TL_OPTION_ON_OVERLAP : 0);
  words[word + tl_arcade_body.options / 4] = options;
  words[word + tl_arcade_body.contacts / 4] =
    bitsIn(body.touching) |
    (bitsIn(body.blocked) << TL_BLOCKED_SHIFT) |
    (body.embedded ? TL_CONTACT_EMBEDDED : 0);
  words[word + tl_arcade_body.category / 4] = body.collisionCategory ?? 1;
  words[word + tl_arcade_body.mask / 4] = body.collisionMask ?? 1;
  if (options & TL_OPTION_CIRCLE) setPair(row + tl_arcade_body.half_size, body.halfWidth, body.halfHeight);
}

/** The same for a dynamic body. */
export function readDynamic(row: number, body: DynamicBodyFields, parts: number): void {
  const words = u32;
  const doubles = f64;
  const word = row >>> 2;
  const at = row >>> 3;
  if (parts & TL_PART_PLACE) {
    const { position } = body;
    doubles[at + tl_arcade_body.position / 8] = position.x;
    doubles[at + tl_arcade_body.position / 8 + 1] = position.y;
    doubles[at + tl_arcade_body.size / 8] = body.width;
    doubles[at + tl_arcade_body.size / 8 + 1] = body.height;
    doubles[at + tl_arcade_body.delta / 8] = body._dx;
    doubles[at + tl_arcade_body.delta / 8 + 1] = body._dy;
    words[word + tl_arcade_body.hints / 4] =
      (isOn(body.enable) ? TL_HINT_ENABLED : 0) |
      (body.directControl ? TL_HINT_DIRECT : 0) |
      (body.isBullet ? TL_HINT_BULLET : 0);
  }
  if (!(parts & TL_PART_BASICS)) return;
  const options =
    collidingSides(body.checkCollision) |
    (isOn(body.moves) ? 0 : TL_OPTION_FIXED) |
    (isOn(body.allowGravity) ? 0 : TL_OPTION_NO_GRAVITY) |
    (body.immovable ? TL_OPTION_IMMOVABLE : 0) |
    (body.isCircle ? TL_OPTION_CIRCLE : 0) |
    (body.customSeparateX ? TL_OPTION_CUSTOM_X : 0) |
    (body.customSeparateY ? TL_OPTION_CUSTOM_Y : 0) |
    (body.onCollide ? TL_OPTION_ON_COLLIDE : 0) |
    (body.onOverlap ? TL_OPTION_ON_OVERLAP : 0);
  words[word + tl_arcade_body.options / 4] = options;
  words[word + tl_arcade_body.contacts / 4] =
    bitsIn(body.touching) |
    (bitsIn(body.blocked) << TL_BLOCKED_SHIFT) |
    (body.embedded ? TL_CONTACT_EMBEDDED : 0);
  words[word + tl_arcade_body.category / 4] = body.collisionCategory ?? 1;
  words[word + tl_arcade_body.mask / 4] = body.collisionMask ?? 1;
  const { velocity, bounce, gravity, slideFactor = ONE } = body;
  doubles[at + tl_arcade_body.velocity / 8] = velocity.x;
  doubles[at + tl_arcade_body.velocity / 8 + 1] = velocity.y;
  doubles[at + tl_arcade_body.bounce / 8] = bounce.x;
  doubles[at + tl_arcade_body.bounce / 8 + 1] = bounce.y;
  doubles[at + tl_arcade_body.gravity / 8] = gravity.x;
  doubles[at + tl_arcade_body.gravity / 8 + 1] = gravity.y;
  doubles[at + tl_arcade_body.slide / 8] = slideFactor.x;
  doubles[at + tl_arcade_body.slide / 8 + 1] = slideFactor.y;
  if (options & TL_OPTION_CIRCLE) setPair(row + tl_arcade_body.half_size, body.halfWidth, body.halfHeight);
}

export function readSurface(row: number, surface: Point | undefined): void {
  setPair(row + tl_arcade_body.surface_velocity, surface ? surface.x : 0, surface ? surface.y : 0);
}

/** `writes` is its TL_OPTION_WRITES_ bit, if any. */
export function readDetails(row: number, body: DynamicBodyFields, writes: number): void {
  u32[(row + tl_arcade_body.options) >>> 2] |=
    writes |
    (isOn(body.pushable) ? 0 : TL_OPTION_UNPUSHABLE) |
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

/** Copies back what the engine has changed of a body's flags and overlaps. Returns whether its motion has changed too. */
export function writeContacts(row: number, body: AnyBodyFields): boolean {
  const words = u32;
  const at = row >>> 2;
  const changes = words[at + tl_arcade_body.changes / 4];
  const contacts = words[at + tl_arcade_body.contacts / 4];
  const news = contacts ^ words[at + tl_arcade_body.known_contacts / 4];
  words[at + tl_arcade_body.changes / 4] = 0;
  words[at + tl_arcade_body.known_contacts / 4] = contacts;
  const lost = news & ~contacts;
  if (lost & TL_ALL_SIDES) setSides(body.touching, contacts);
  else if (news & TL_ALL_SIDES) addSides(body.touching, news);
  if (lost & BLOCKED_SIDES) setSides(body.blocked, contacts >> TL_BLOCKED_SHIFT);
  else if (news & BLOCKED_SIDES) addSides(body.blocked, news >> TL_BLOCKED_SHIFT);
  if (news & TL_CONTACT_EMBEDDED) body.embedded = (contacts & TL_CONTACT_EMBEDDED) !== 0;
  if (changes & TL_CHANGE_OVERLAP_X) body.overlapX = f64[(row + tl_arcade_body.overlap) >>> 3];
  if (changes & TL_CHANGE_OVERLAP_Y) body.overlapY = f64[((row + tl_arcade_body.overlap) >>> 3) + 1];
  if (changes & TL_CHANGE_ROUND_OVERLAP) body.overlapR = f64[(row + tl_arcade_body.round_overlap) >>> 3];
  return (changes & TL_CHANGE_MOTION) !== 0;
}

export function isAt(row: number, { x, y }: Point): boolean {
  const doubles = f64;
  const position = (row + tl_arcade_body.position) >>> 3;
  return doubles[position] === x && doubles[position + 1] === y;
}

export function writeMotion(row: number, body: DynamicBodyFields): void {
  const doubles = f64;
  const at = row >>> 3;
  const { position, velocity } = body;
  const x = doubles[at + tl_arcade_body.position / 8];
  const y = doubles[at + tl_arcade_body.position / 8 + 1];
  velocity.x = doubles[at + tl_arcade_body.velocity / 8];
  velocity.y = doubles[at + tl_arcade_body.velocity / 8 + 1];
  body._dx = doubles[at + tl_arcade_body.delta / 8];
  body._dy = doubles[at + tl_arcade_body.delta / 8 + 1];
  if (x === position.x && y === position.y) return;
  position.x = x;
  position.y = y;
  body.updateCenter();
}

/** How far a body went in its last step, along x for an `axis` of 0 and along y for 1. */
export function travelOf(row: number, axis: number): number {
  return f64[((row + tl_arcade_body.travel) >>> 3) + axis];
}
