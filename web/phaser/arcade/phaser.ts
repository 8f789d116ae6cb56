// Phaser's Arcade objects as this layer uses them, private members included.
import type { AnyBodyFields, Point, Sides } from '../../bindings/arcade-body.js';
import type { WorldSettings } from '../../bindings/arcade-core.js';
import type { SteeredFields } from '../../bindings/arcade-steering.js';
import type { BeltTable } from './belt-table.js';
import type { TileTouches } from './tile-touches.js';
import type { TileRules } from './types.js';

export const DYNAMIC_BODY = 0;
export const STATIC_BODY = 1;

export type Tile = Phaser.Tilemaps.Tile;
export type Layer = Phaser.Tilemaps.TilemapLayer;

export interface Sprite extends Point {
  name?: string;
  type?: string;
  active?: boolean;
  texture?: { key: string };
  displayOriginX: number;
  displayOriginY: number;
  body?: Body | null;
  parentContainer?: (Phaser.GameObjects.Container & Sprite) | null;
  getWorldTransformMatrix: Phaser.GameObjects.Container['getWorldTransformMatrix'];
  /** A path follower's last point. */
  pathVector?: Point;
}

interface BodyBase {
  isBody: true;
  physicsType: number;
  world: World | undefined;
  gameObject: Sprite | undefined;
  center: Point;
  wasTouching: Sides;
  surfaceVelocity: Point;
  setSize(width: number, height: number, center?: boolean): unknown;
  destroy(): void;
}

export interface StaticBody extends AnyBodyFields, BodyBase {}

export interface DynamicBody extends SteeredFields, BodyBase {
  prev: Point;
  prevFrame: Point;
  autoFrame: Point;
  offset: Point;
  transform: Point & { scaleX: number; scaleY: number; displayOriginX: number; displayOriginY: number };
  preUpdate(willStep: boolean, delta: number): void;
  update(delta: number): void;
  postUpdate(): void;
  resetFlags(): void;
}

export type Body = StaticBody | DynamicBody;

export const isDynamic = (body: Body): body is DynamicBody => body.physicsType === DYNAMIC_BODY;

/** Cheaper in V8 than asking whether an object is truthy. */
export const isPresent = <Item>(item: Item | null | undefined): item is Item =>
  item !== undefined && item !== null;

/** A native Set in Phaser 4, and Phaser's own in 3. */
export type PhaserSet<Item> = Set<Item> | { size: number; entries: Item[]; delete(item: Item): unknown };

/** Going through them visits items that are added on the way, as Phaser does. */
export function itemsOf<Item>(set: PhaserSet<Item>): Set<Item> | Item[] {
  return Array.isArray(set.entries) ? set.entries : (set as Set<Item>);
}

export function forEachIn<Item>(set: PhaserSet<Item>, visit: (item: Item) => void): void {
  for (const item of itemsOf(set)) visit(item);
}

/** A game object, body, group, array or tilemap layer. */
export interface Operand {
  body?: Body | null;
  isBody?: boolean;
  isParent?: boolean;
  isTilemap?: boolean;
  physicsType?: number;
  collisionCategory?: number;
  collisionMask?: number;
  /** Gone once a group is destroyed. */
  children?: PhaserSet<Operand>;
}

export function bodyOf(item: Operand | null | undefined): Body | undefined {
  if (!item) return undefined;
  if (item.isBody) return item as Body;
  // Matter's bodies are not ours.
  return item.body?.isBody ? item.body : undefined;
}

export type Callback = (this: unknown, first: unknown, second: unknown) => unknown;

/** What a collider makes of a layer's tiles, in place of the layer's own settings. */
export interface TileRule extends TileRules<unknown> {
  belts?: BeltTable;
  touches?: TileTouches;
  /** For `collideTiles`: these tiles, whatever their settings, and no others. */
  only?: Set<Tile>;
}

/** A `Collider`, or the arguments of a call by hand. */
export interface Pairing {
  active: boolean;
  overlapOnly: boolean;
  object1: Operand | null | undefined;
  object2: Operand | null | undefined;
  collideCallback: Callback | null | undefined;
  processCallback: Callback | null | undefined;
  callbackContext: unknown;
  tileRule?: TileRule;
  update?(): void;
}

/** `removed` are still among the active, until the next update. */
export type SavedQueue = Readonly<Record<'active' | 'pending' | 'removed', readonly Pairing[]>>;

export interface ColliderQueue {
  readonly hasChanges?: boolean;
  /** Those that `update` would add. */
  readonly pending: Iterable<Pairing>;
  update(): Pairing[];
  /** What `update` would give. */
  list(): Pairing[];
  save(): SavedQueue;
  load(saved: SavedQueue): void;
}

export interface TreeNode {
  leaf: boolean;
  children: unknown[];
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export interface Tree {
  data: TreeNode;
  insert(body: Body): Tree;
  remove(body: Body, equals?: unknown): Tree;
  load(bodies: Body[]): Tree;
  clear(): Tree;
  search(box: { minX: number; minY: number; maxX: number; maxY: number }): Body[];
}

export interface World extends WorldSettings, Phaser.Events.EventEmitter {
  scene: Phaser.Scene;
  bodies: PhaserSet<DynamicBody>;
  pendingDestroy: PhaserSet<Body>;
  staticBodies: PhaserSet<Body>;
  bounds: DynamicBody['customBoundsRectangle'];
  colliders: ColliderQueue;
  tree: Tree;
  staticTree: Tree;
  useTree: boolean;
  isPaused: boolean;
  drawDebug: boolean;
  fixedStep: boolean;
  timeScale: number;
  stepsLastFrame: number;
  _elapsed: number;
  _frameTime: number;
  _frameTimeMS: number;
  _dynamicTree: Tree;
  _treeDirty: boolean;
  add(body: Body): Body;
  remove(body: Body): void;
  addCollider(first: unknown, second: unknown): Pairing;
  intersects(first: Body, second: Body): boolean;
  updateTree(): void;
  postUpdate(): void;
}
