import { LEND, type Loan } from '../runtime/arguments.js';
import {
  refuseDestroyed,
  requireBoolean,
  requireFinite,
  requireNonNegative,
  requirePositive,
} from '../runtime/checks.js';
import * as layout from '../runtime/physics-layout.js';
import { readDouble, readWord, writeDouble, writeWord } from '../runtime/records.js';
import { BODY_TYPES, type BodyType, requireRadius } from './body-options.js';
import type { WorldState } from './state.js';
import {
  type Point,
  type Side,
  bitsOfSides,
  requireLimit,
  requireMask,
  requireOneOf,
  sidesOfBits,
} from './values.js';
import { Blocked, Vector } from './views.js';

/** A box or a circle in a world, in pixels and seconds. Once it is destroyed, all but `data` and `destroyed` throw. */
export class Body {
  /** The game's own, such as the sprite that this body moves. It is not part of a snapshot. */
  data: unknown;
  readonly #state: WorldState;
  readonly #slot: number;
  #generation: number;
  #velocity?: Vector;
  #acceleration?: Vector;
  #drag?: Vector;
  #maxVelocity?: Vector;
  #bounce?: Vector;
  #surfaceVelocity?: Vector;
  #blocked?: Blocked;

  /** @internal Use `world.addBody()`. */
  constructor(state: WorldState, slot: number, generation: number) {
    this.#state = state;
    this.#slot = slot;
    this.#generation = generation;
  }

  /** Whether the body, or its world, has been destroyed. Restoring a snapshot can bring it back. */
  get destroyed(): boolean {
    return this.#state.findBody(this.#slot, this.#generation) === 0;
  }

  /** `dynamic` unless it is set. */
  get type(): BodyType {
    const flags = this.#flags('Body.type');
    return flags & layout.IS_STATIC ? 'static' : flags & layout.IS_KINEMATIC ? 'kinematic' : 'dynamic';
  }
  set type(value: BodyType) {
    requireOneOf('Body', 'type', value, BODY_TYPES);
    if (value === this.type) return;
    const kinematic = layout.IS_KINEMATIC | layout.HAS_NO_GRAVITY;
    const flags = { dynamic: 0, kinematic, static: layout.IS_STATIC }[value];
    this.#setFlags('Body.type', kinematic | layout.IS_STATIC, flags | layout.IS_PLACED);
  }

  /** The left edge. The next step settles a write: a short one stops at walls, and a long one is a teleport. */
  get x(): number {
    return readDouble(this.locate('Body.x'), layout.BODY_POSITION);
  }
  set x(value: number) {
    requireFinite('Body', 'x', value);
    writeDouble(this.locate('Body.x'), layout.BODY_POSITION, value);
  }

  /** The top edge. */
  get y(): number {
    return readDouble(this.locate('Body.y'), layout.BODY_POSITION + 1);
  }
  set y(value: number) {
    requireFinite('Body', 'y', value);
    writeDouble(this.locate('Body.y'), layout.BODY_POSITION + 1, value);
  }

  /** Where the last step's motion began. Draw at `previousX + (x - previousX) * fraction`. */
  get previousX(): number {
    return readDouble(this.locate('Body.previousX'), layout.BODY_PREVIOUS);
  }

  /** The same for `y`. */
  get previousY(): number {
    return readDouble(this.locate('Body.previousY'), layout.BODY_PREVIOUS + 1);
  }

  /** 16 unless it is set. Setting it makes the body a box, with the same top-left corner. */
  get width(): number {
    return readDouble(this.locate('Body.width'), layout.BODY_SIZE);
  }
  set width(value: number) {
    requireNonNegative('Body', 'width', value);
    this.#reshape('Body.width', value, this.height, 0);
  }

  /** As `width`. */
  get height(): number {
    return readDouble(this.locate('Body.height'), layout.BODY_SIZE + 1);
  }
  set height(value: number) {
    requireNonNegative('Body', 'height', value);
    this.#reshape('Body.height', this.width, value, 0);
  }

  /** 0 for a box. Setting it makes a circle; `x` and `y` are the corner of the square around that. */
  get radius(): number {
    return this.#flags('Body.radius') & layout.IS_CIRCLE ? this.width / 2 : 0;
  }
  set radius(value: number) {
    requireRadius('Body', 'radius', value);
    this.#reshape('Body.radius', 2 * value, 2 * value, layout.IS_CIRCLE);
  }

  /** Above zero; 1 unless it is set. Only ratios between bodies matter. */
  get mass(): number {
    return readDouble(this.locate('Body.mass'), layout.BODY_MASS);
  }
  set mass(value: number) {
    requirePositive('Body', 'mass', value);
    writeDouble(this.locate('Body.mass'), layout.BODY_MASS, value);
  }

  /** The share of the world's gravity that a dynamic body feels; 1 unless it is set. */
  get gravityScale(): number {
    return readDouble(this.locate('Body.gravityScale'), layout.BODY_GRAVITY_SCALE);
  }
  set gravityScale(value: number) {
    requireFinite('Body', 'gravityScale', value);
    writeDouble(this.#edit('Body.gravityScale'), layout.BODY_GRAVITY_SCALE, value);
  }

  /** Pixels a second. */
  get velocity(): Vector {
    return (this.#velocity ??= new Vector(this, layout.BODY_VELOCITY, 'Body.velocity'));
  }
  set velocity(value: Partial<Point>) {
    this.velocity.assign(value);
  }

  /** Pixels a second squared, besides gravity. */
  get acceleration(): Vector {
    return (this.#acceleration ??= new Vector(this, layout.BODY_ACCELERATION, 'Body.acceleration'));
  }
  set acceleration(value: Partial<Point>) {
    this.acceleration.assign(value);
  }

  /** The speed lost each second on an axis that has no acceleration. */
  get drag(): Vector {
    return (this.#drag ??= new Vector(this, layout.BODY_DRAG, 'Body.drag', requireNonNegative));
  }
  set drag(value: Partial<Point>) {
    this.drag.assign(value);
  }

  /** Caps the speed on each axis; `Infinity` unless it is set. */
  get maxVelocity(): Vector {
    return (this.#maxVelocity ??= new Vector(
      this,
      layout.BODY_MAX_VELOCITY,
      'Body.maxVelocity',
      requireLimit,
    ));
  }
  set maxVelocity(value: Partial<Point>) {
    this.maxVelocity.assign(value);
  }

  /** The share of an impact's speed that comes back on each axis. */
  get bounce(): Vector {
    return (this.#bounce ??= new Vector(this, layout.BODY_BOUNCE, 'Body.bounce', requireNonNegative));
  }
  set bounce(value: Partial<Point>) {
    this.bounce.assign(value);
  }

  /** Makes a belt: a static or kinematic body carries what it stops, and a sensor what overlaps it. */
  get surfaceVelocity(): Vector {
    return (this.#surfaceVelocity ??= new Vector(this, layout.BODY_SURFACE_VELOCITY, 'Body.surfaceVelocity'));
  }
  set surfaceVelocity(value: Partial<Point>) {
    this.surfaceVelocity.assign(value);
  }

  /** A bit that says what the body is; 1 unless it is set. */
  get category(): number {
    return readWord(this.locate('Body.category'), layout.BODY_CATEGORY);
  }
  set category(value: number) {
    requireMask('Body', 'category', value);
    writeWord(this.#edit('Body.category'), layout.BODY_CATEGORY, value);
  }

  /** Two bodies meet when each one's mask has the other's category; `ALL` unless it is set. */
  get mask(): number {
    return readWord(this.locate('Body.mask'), layout.BODY_MASK);
  }
  set mask(value: number) {
    requireMask('Body', 'mask', value);
    writeWord(this.#edit('Body.mask'), layout.BODY_MASK, value);
  }

  /** A sensor reports overlaps. It stops nothing, and only the world's bounds stop it. */
  get sensor(): boolean {
    return (this.#flags('Body.sensor') & layout.IS_SENSOR) !== 0;
  }
  set sensor(value: boolean) {
    requireBoolean('Body', 'sensor', value);
    this.#setFlags('Body.sensor', layout.IS_SENSOR, value ? layout.IS_SENSOR : 0);
  }

  /** All four unless it is set. `['up']` makes a one-way platform. */
  get solidSides(): readonly Side[] {
    return sidesOfBits(this.#flags('Body.solidSides'));
  }
  set solidSides(value: readonly Side[]) {
    this.#setFlags('Body.solidSides', layout.ALL_SIDES, bitsOfSides('Body', 'solidSides', value));
  }

  /** The sides on which any solid stopped the body in the last step. Merely lying flush does not count. */
  get blocked(): Blocked {
    return (this.#blocked ??= new Blocked(this));
  }

  /** Adds to the next step's motion, in pixels. The move stops at walls, however long it is. */
  moveBy(dx: number, dy: number): void {
    requireFinite('Body.moveBy', 'dx', dx);
    requireFinite('Body.moveBy', 'dy', dy);
    const body = this.locate('Body.moveBy');
    writeDouble(body, layout.BODY_MOVE, readDouble(body, layout.BODY_MOVE) + dx);
    writeDouble(body, layout.BODY_MOVE + 1, readDouble(body, layout.BODY_MOVE + 1) + dy);
  }

  /** Removes the body at once. Its remaining events of this step are dropped. */
  destroy(): void {
    if (this.destroyed) return;
    const state = this.#state;
    state.wasm.body_destroy(state.pointer, this.#slot, this.#generation);
    state.bodies.retire(this.#slot);
  }

  /** @internal */
  locate(call: string): number {
    return this.#state.findBody(this.#slot, this.#generation) || refuseDestroyed(call, 'body');
  }

  /** @internal */
  wake(record: number): void {
    writeWord(record, layout.BODY_MEMORY, readWord(record, layout.BODY_MEMORY) & ~layout.SLEEP);
  }

  /** @internal */
  revoke(): void {
    this.#generation = -1;
  }

  /** @internal */
  [LEND](call: string): Loan {
    return this.#state.lend(call, this.#slot, this.#generation);
  }

  /** Its record, for a change that a step would not notice by itself. */
  #edit(call: string): number {
    const record = this.locate(call);
    this.wake(record);
    return record;
  }

  #flags(call: string): number {
    return readWord(this.locate(call), layout.BODY_FLAGS);
  }

  #setFlags(call: string, cleared: number, set: number): void {
    writeWord(this.#edit(call), layout.BODY_FLAGS, (this.#flags(call) & ~cleared) | set);
  }

  #reshape(call: string, width: number, height: number, shape: number): void {
    const body = this.locate(call);
    const isSameShape = (this.#flags(call) & layout.IS_CIRCLE) === shape;
    if (isSameShape && this.width === width && this.height === height) return;
    writeDouble(body, layout.BODY_SIZE, width);
    writeDouble(body, layout.BODY_SIZE + 1, height);
    this.#setFlags(call, layout.IS_CIRCLE, shape | layout.IS_PLACED);
  }
}
