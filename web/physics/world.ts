import type { EventEmitter } from 'eventemitter3';
import type { Area } from '../bindings/world-queries.js';
import { type BoundsFields, WORLD_FIELDS } from '../bindings/world.js';
import { LEND, type Loan } from '../runtime/arguments.js';
import {
  requireBoolean,
  requireFinite,
  requireInteger,
  requireNonNegative,
  requireObject,
  requirePositive,
} from '../runtime/checks.js';
import { REWINDER, type Rewinder } from '../runtime/rewinder.js';
import { type BodyOptions, checkBodyOptions } from './body-options.js';
import type { Body } from './body.js';
import { WorldEmitter } from './emitter.js';
import type { WorldEvents } from './events.js';
import { hide } from './hidden.js';
import { type RayHit, queryArea } from './queries.js';
import type { Cone } from './query-arguments.js';
import { rewinderOfWorld } from './rewinder.js';
import { WorldState } from './state.js';
import { Stepper } from './stepper.js';
import { type CheckedTilemap, type TilemapOptions, checkTilemapOptions } from './tile-options.js';
import { type TiledMap, type TiledMapOptions, readTiledMap } from './tiled-map.js';
import type { Tilemap } from './tilemap.js';
import { ALL, type Point, SIDES, type Side, bitsOfSides, requirePair, sidesOfBits } from './values.js';
import { Vector } from './views.js';

/** A rectangle that keeps bodies in. */
export interface Bounds {
  /** The top-left corner; 0 unless it is set. */
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
  /** The sides that are closed; all four unless it is set. */
  readonly sides?: readonly Side[];
}

/** What `new World` takes. */
export interface WorldOptions {
  /** Pixels a second squared; none unless it is set. */
  gravity?: Partial<Point>;
  /** None unless it is set. */
  bounds?: Bounds | null;
}

/** What `world.snapshot` takes. */
export interface SnapshotOptions {
  /** `false` leaves out the tile maps, and the world that restores it keeps its own. */
  tilemaps?: boolean;
}

function checkBounds(call: string, bounds: Bounds | null): BoundsFields {
  if (bounds === null) return [0, 0, 0, 0, 0];
  requireObject(call, 'bounds', bounds);
  const { x = 0, y = 0, width, height, sides = SIDES } = bounds;
  requireFinite(call, 'bounds.x', x);
  requireFinite(call, 'bounds.y', y);
  requireNonNegative(call, 'bounds.width', width);
  requireNonNegative(call, 'bounds.height', height);
  return [bitsOfSides(call, 'bounds.sides', sides), x, y, x + width, y + height];
}

/** Arcade physics in which nothing is pushed through a wall: boxes, circles and tiles, in pixels and seconds. */
export class World {
  /** Emits {@link WorldEvents}. A listener may make any call but `step` and `advance`. */
  readonly events: EventEmitter<WorldEvents>;
  declare private readonly state: WorldState;
  declare private readonly stepper: Stepper;
  declare private readonly gravityView: Vector;

  constructor(options: WorldOptions = {}) {
    requireObject('World', 'options', options);
    const { gravity = {}, bounds = null } = options;
    requirePair('World', 'gravity', gravity);
    checkBounds('World', bounds);
    const emitter = new WorldEmitter();
    this.events = emitter as unknown as EventEmitter<WorldEvents>;
    hide(this, 'state', new WorldState('World'));
    hide(this, 'stepper', new Stepper(this.state, emitter));
    hide(this, 'gravityView', new Vector(this.state, WORLD_FIELDS.gravity, 'World.gravity'));
    this.gravity = gravity;
    this.bounds = bounds;
  }

  /** Whether `destroy` has been called. */
  get destroyed(): boolean {
    return this.state.pointer === 0;
  }

  /** Pixels a second squared. */
  get gravity(): Vector {
    return this.gravityView;
  }
  set gravity(value: Partial<Point>) {
    this.gravityView.assign(value);
  }

  /** A copy of the bounds, or null if there are none. Assign to change them. */
  get bounds(): Required<Bounds> | null {
    const [bits, x, y, right, bottom] = this.state.readBounds('World.bounds');
    const sides = sidesOfBits(bits);
    return sides.length ? Object.freeze({ x, y, width: right - x, height: bottom - y, sides }) : null;
  }
  set bounds(value: Bounds | null) {
    this.state.writeBounds('World.bounds', checkBounds('World.bounds', value));
  }

  /** The bodies in the order they were made. The array never changes, so bodies may be destroyed in a loop over it. */
  get bodies(): readonly Body[] {
    return this.state.listBodies();
  }

  /** The tile maps in the order they were made. */
  get tilemaps(): readonly Tilemap[] {
    return this.state.listMaps();
  }

  /** Adds a body. If it is inside a solid, the next step moves it out by the nearest way. */
  addBody(options: BodyOptions = {}): Body {
    const call = 'World.addBody';
    const given = checkBodyOptions(call, options);
    return Object.assign(this.state.addBody(call, given.x ?? 0, given.y ?? 0), given);
  }

  /** Adds a tile map. A world may have several. */
  addTilemap(options: TilemapOptions): Tilemap {
    const call = 'World.addTilemap';
    return this.addMaps(call, [checkTilemapOptions(call, options)])[0];
  }

  /**
   * Adds a tile map for each tile layer of a level from Tiled, with the shapes of its collision editor. `json` is the
   * parsed file. A tile's kind number is its index in Phaser.
   */
  addTiledMap(json: object, options: TiledMapOptions = {}): TiledMap {
    const call = 'World.addTiledMap';
    const { layers, indexOf } = readTiledMap(call, json, options);
    const maps = this.addMaps(
      call,
      layers.map(([, checked]) => checked),
    );
    // As in Phaser, a name that two layers share is the first one's.
    const named = layers.map(([name]): [string, Tilemap] => [
      name,
      maps[layers.findIndex(([first]) => first === name)],
    ]);
    return { layers: Object.fromEntries(named), indexOf };
  }

  /** Runs exactly one step of `dt` seconds. What listeners throw is thrown once the step is complete. */
  step(dt: number): void {
    requireNonNegative('World.step', 'dt', dt);
    this.stepper.step(dt);
  }

  /**
   * Runs the steps of `dt` that have come due in `elapsed` seconds, and keeps the rest for the next call. Time
   * beyond `maxSteps` is dropped. Returns the fraction of a step that is left, for drawing between steps.
   */
  advance(elapsed: number, dt = 1 / 60, maxSteps = 60): number {
    requireNonNegative('World.advance', 'elapsed', elapsed);
    requirePositive('World.advance', 'dt', dt);
    requireInteger('World.advance', 'maxSteps', maxSteps, 1, 1e6);
    return this.stepper.advance(elapsed, dt, maxSteps);
  }

  /** The bodies, sensors included, that overlap a rectangle and have a category in `mask`. */
  queryRect(x: number, y: number, width: number, height: number, mask = ALL): Body[] {
    return this.query('World.queryRect', [x, y, width, height, 0], mask);
  }

  /** The same for a circle, by its centre. */
  queryCircle(x: number, y: number, radius: number, mask = ALL): Body[] {
    return this.query('World.queryCircle', [x, y, 0, 0, radius], mask);
  }

  /** The same for a point. A box holds the points on its left and top edges. */
  queryPoint(x: number, y: number, mask = ALL): Body[] {
    return this.query('World.queryPoint', [x, y, 0, 0, 0], mask);
  }

  /**
   * The first body with a category in `mask`, or tile that blocks one, from one point to another; or null.
   * The ray passes sensors, sides that are not solid, and whatever it starts inside. A hit fills `out`, if that is given.
   */
  castRay(x1: number, y1: number, x2: number, y2: number, mask = ALL, out?: Partial<RayHit>): RayHit | null {
    return this.state.queries.castRay(x1, y1, x2, y2, mask, out);
  }

  /** The `count` bodies in `mask` whose centres are nearest to a point, in order. It fills `out`, if that is given. */
  nearest(x: number, y: number, mask = ALL, count = 1, out: Body[] = []): Body[] {
    return this.state.queries.nearest(x, y, mask, count, out);
  }

  /**
   * The corners of the polygon that rays from a point reach within `radius`, clockwise. It fills `out`, if that is
   * given. With a `cone`, the first corner is the point itself.
   */
  visibleArea(x: number, y: number, radius: number, mask = ALL, out: Point[] = [], cone?: Cone): Point[] {
    return this.state.queries.visibleArea(x, y, radius, mask, out, cone);
  }

  /** Saves the world bit for bit: its settings, bodies and tile maps. */
  snapshot(options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    requireObject('World.snapshot', 'options', options);
    const { tilemaps = true } = options;
    requireBoolean('World.snapshot', 'tilemaps', tilemaps);
    return this.state.snapshot(tilemaps);
  }

  /**
   * Makes the world what a snapshot says. A body keeps its handle if the snapshot has one with its id and tag, and is
   * otherwise destroyed. A damaged snapshot throws and changes nothing.
   */
  restore(snapshot: Uint8Array): void {
    this.state.restore(snapshot);
  }

  /** Sixteen hexadecimal digits that sum up the world. Runs that went the same way agree, on every platform. */
  hash(): string {
    return this.state.hash('World.hash').toString(16).padStart(16, '0');
  }

  /** Frees the world with its bodies and maps, and removes its listeners. */
  destroy(): void {
    this.state.destroy();
    this.events.removeAllListeners();
  }

  /** @internal */
  [REWINDER](call: string): Rewinder {
    this.state.live(call);
    return rewinderOfWorld(this.state, this.stepper);
  }

  /** @internal */
  [LEND](call: string): Loan {
    return this.state.lend(call);
  }

  /** Adds all of them, or none. */
  private addMaps(call: string, checked: CheckedTilemap[]): Tilemap[] {
    const maps: Tilemap[] = [];
    try {
      for (const each of checked) {
        maps.push(this.state.addMap(call, each.shape));
        maps[maps.length - 1].fill(call, each);
      }
      return maps;
    } catch (error) {
      for (const map of maps) map.destroy();
      throw error;
    }
  }

  private query(call: string, area: Area, mask: number): Body[] {
    return queryArea(this.state, call, 0, area, mask, this.state.bodies);
  }
}
