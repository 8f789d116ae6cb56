import { EventEmitter } from 'eventemitter3';
import { LEND, type Loan } from '../runtime/arguments.js';
import {
  requireFinite,
  requireInteger,
  requireNonNegative,
  requireObject,
  requirePositive,
} from '../runtime/checks.js';
import type { Area } from '../runtime/physics-core.js';
import * as layout from '../runtime/physics-layout.js';
import { readDouble, readWord, writeDouble, writeWord } from '../runtime/records.js';
import { ERR_FULL, throwOnFailure } from '../runtime/status.js';
import { type BodyOptions, checkBodyOptions } from './body-options.js';
import type { Body } from './body.js';
import type { WorldEvents } from './events.js';
import { type RayHit, castRay, queryArea } from './queries.js';
import { WorldState } from './state.js';
import { Stepper } from './stepper.js';
import { type TilemapOptions, checkTilemapOptions } from './tile-options.js';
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

type BoundsFields = [sides: number, left: number, top: number, right: number, bottom: number];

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
  readonly events = new EventEmitter<WorldEvents>();
  readonly #state: WorldState;
  readonly #stepper: Stepper;
  readonly #gravity: Vector;

  constructor(options: WorldOptions = {}) {
    requireObject('World', 'options', options);
    const { gravity = {}, bounds = null } = options;
    requirePair('World', 'gravity', gravity);
    checkBounds('World', bounds);
    this.#state = new WorldState('World');
    this.#stepper = new Stepper(this.#state, this.events);
    this.#gravity = new Vector(this.#state, layout.WORLD_GRAVITY, 'World.gravity');
    this.gravity = gravity;
    this.bounds = bounds;
  }

  /** Whether `destroy` has been called. */
  get destroyed(): boolean {
    return this.#state.pointer === 0;
  }

  /** Pixels a second squared. */
  get gravity(): Vector {
    return this.#gravity;
  }
  set gravity(value: Partial<Point>) {
    this.#gravity.assign(value);
  }

  /** A copy of the bounds, or null if there are none. Assign to change them. */
  get bounds(): Required<Bounds> | null {
    const world = this.#state.locate('World.bounds');
    const [x, y, right, bottom] = [0, 1, 2, 3].map((i) => readDouble(world, layout.WORLD_BOUNDS + i));
    const sides = sidesOfBits(readWord(world, layout.WORLD_BOUNDS_SIDES));
    return sides.length ? Object.freeze({ x, y, width: right - x, height: bottom - y, sides }) : null;
  }
  set bounds(value: Bounds | null) {
    const [sides, ...edges] = checkBounds('World.bounds', value);
    const world = this.#state.locate('World.bounds');
    this.#state.wake();
    edges.forEach((edge, i) => writeDouble(world, layout.WORLD_BOUNDS + i, edge));
    writeWord(world, layout.WORLD_BOUNDS_SIDES, sides);
  }

  /** The bodies in the order they were made. The array never changes, so bodies may be destroyed in a loop over it. */
  get bodies(): readonly Body[] {
    return this.#state.listBodies();
  }

  /** The tile maps in the order they were made. */
  get tilemaps(): readonly Tilemap[] {
    return this.#state.listMaps();
  }

  /** Adds a body. If it is inside a solid, the next step moves it out by the nearest way. */
  addBody(options: BodyOptions = {}): Body {
    const call = 'World.addBody';
    const given = checkBodyOptions(call, options);
    const state = this.#state;
    const status = state.wasm.body_create(state.live(call), given.x ?? 0, given.y ?? 0);
    if (status === ERR_FULL)
      throw new RangeError(`${call}: a world holds at most ${layout.MAX_BODIES} bodies`);
    throwOnFailure(status, call);
    return Object.assign(state.bodyAt(state.result, 0) as Body, given);
  }

  /** Adds a tile map. A world may have several. */
  addTilemap(options: TilemapOptions): Tilemap {
    const call = 'World.addTilemap';
    const checked = checkTilemapOptions(call, options);
    const state = this.#state;
    throwOnFailure(state.wasm.tilemap_create(state.live(call), ...checked.shape), call);
    const map = state.mapAt(state.result, 0) as Tilemap;
    try {
      map.fill(call, checked);
      return map;
    } catch (error) {
      map.destroy();
      throw error;
    }
  }

  /** Runs exactly one step of `dt` seconds. What listeners throw is thrown once the step is complete. */
  step(dt: number): void {
    requireNonNegative('World.step', 'dt', dt);
    this.#stepper.step(dt);
  }

  /**
   * Runs the steps of `dt` that have come due in `elapsed` seconds, and keeps the rest for the next call. Time
   * beyond `maxSteps` is dropped. Returns the fraction of a step that is left, for drawing between steps.
   */
  advance(elapsed: number, dt = 1 / 60, maxSteps = 60): number {
    requireNonNegative('World.advance', 'elapsed', elapsed);
    requirePositive('World.advance', 'dt', dt);
    requireInteger('World.advance', 'maxSteps', maxSteps, 1, 1e6);
    return this.#stepper.advance(elapsed, dt, maxSteps);
  }

  /** The bodies, sensors included, that overlap a rectangle and have a category in `mask`. */
  queryRect(x: number, y: number, width: number, height: number, mask = ALL): Body[] {
    return this.#query('World.queryRect', [x, y, width, height, 0], mask);
  }

  /** The same for a circle, by its centre. */
  queryCircle(x: number, y: number, radius: number, mask = ALL): Body[] {
    return this.#query('World.queryCircle', [x, y, 0, 0, radius], mask);
  }

  /** The same for a point. A box holds the points on its left and top edges. */
  queryPoint(x: number, y: number, mask = ALL): Body[] {
    return this.#query('World.queryPoint', [x, y, 0, 0, 0], mask);
  }

  /**
   * The first body with a category in `mask`, or tile that blocks one, from one point to another; or null.
   * The ray passes sensors, sides that are not solid, and whatever it starts inside.
   */
  castRay(x1: number, y1: number, x2: number, y2: number, mask = ALL): RayHit | null {
    return castRay(this.#state, x1, y1, x2, y2, mask);
  }

  /** Saves the world bit for bit: its settings, bodies and tile maps. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.#state.snapshot();
  }

  /**
   * Makes the world what a snapshot says. Handles from before the snapshot are valid again, and what was added since
   * is destroyed. A damaged snapshot throws and changes nothing.
   */
  restore(snapshot: Uint8Array): void {
    this.#state.restore(snapshot);
  }

  /** Sixteen hexadecimal digits that sum up the world. Runs that went the same way agree, on every platform. */
  hash(): string {
    const hash = this.#state.wasm.world_hash(this.#state.live('World.hash'));
    return BigInt.asUintN(64, hash).toString(16).padStart(16, '0');
  }

  /** Frees the world with its bodies and maps, and removes its listeners. */
  destroy(): void {
    this.#state.destroy();
    this.events.removeAllListeners();
  }

  /** @internal */
  [LEND](call: string): Loan {
    return this.#state.lend(call);
  }

  #query(call: string, area: Area, mask: number): Body[] {
    return queryArea(this.#state, call, 0, area, mask, (slot, generation) =>
      this.#state.bodies.get(slot, generation),
    );
  }
}
