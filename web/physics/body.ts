import { BODY_BITS, BODY_FIELDS, BodyRecord } from '../bindings/body.js';
import {
  TL_ALL_SIDES,
  TL_BODY_CIRCLE,
  TL_BODY_KINEMATIC,
  TL_BODY_NO_GRAVITY,
  TL_BODY_PLACED,
  TL_BODY_SENSOR,
  TL_BODY_STATIC,
} from '../bindings/generated.js';
import {
  type Gait,
  outlineOf,
  readFloorNormal,
  readGait,
  readOutline,
  withPolygons,
  writeGait,
} from '../bindings/shapes.js';
import { LEND, type Loan } from '../runtime/arguments.js';
import { requireBoolean, requireFinite, requireNonNegative, requirePositive } from '../runtime/checks.js';
import { throwOnFailure } from '../runtime/status.js';
import { BODY_TYPES, type BodyType, requireRadius } from './body-options.js';
import { GAIT_CHECKS } from './gait.js';
import { hide } from './hidden.js';
import type { RayHit } from './queries.js';
import { checkBox, checkMove } from './query-arguments.js';
import { type Shape, checkShape } from './shapes.js';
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

/** A body's id, and the views of it that have been asked for. */
class BodyState extends BodyRecord<WorldState> {
  readonly id = this.core.bodySerial(this.slot);
  velocity: Vector | undefined = undefined;
  acceleration: Vector | undefined = undefined;
  drag: Vector | undefined = undefined;
  maxVelocity: Vector | undefined = undefined;
  bounce: Vector | undefined = undefined;
  surfaceVelocity: Vector | undefined = undefined;
  blocked: Blocked | undefined = undefined;
  floorNormal: Point | undefined = undefined;
}

/** A box or a circle in a world, in pixels and seconds. Once it is destroyed, all but `id`, `data` and `destroyed` throw. */
export class Body {
  /** The game's own, such as the sprite that this body moves. It is not part of a snapshot. */
  data: unknown;
  declare private readonly record: BodyState;

  /** @internal Use `world.addBody()`. */
  constructor(state: WorldState, slot: number, generation: number) {
    hide(this, 'record', new BodyState(state, slot, generation));
  }

  /** Whether the body, or its world, has been destroyed. Restoring a snapshot can bring it back. */
  get destroyed(): boolean {
    return this.record.isGone;
  }

  /** A whole number from 1, which is the same on every peer that makes the same calls. */
  get id(): number {
    return this.record.id;
  }

  /** A number of the game's own, such as a kind or a player's seat. Snapshots hold it. 0 unless it is set. */
  get tag(): number {
    return this.record.read('Body.tag', BODY_FIELDS.tag);
  }
  set tag(value: number) {
    requireFinite('Body', 'tag', value);
    // A snapshot would not keep the sign of a zero.
    this.record.write('Body.tag', BODY_FIELDS.tag, value + 0);
  }

  /** `dynamic` unless it is set. */
  get type(): BodyType {
    const flags = this.flags('Body.type');
    return flags & TL_BODY_STATIC ? 'static' : flags & TL_BODY_KINEMATIC ? 'kinematic' : 'dynamic';
  }
  set type(value: BodyType) {
    requireOneOf('Body', 'type', value, BODY_TYPES);
    if (value === this.type) return;
    this.refusePolygon('Body.type');
    const kinematic = TL_BODY_KINEMATIC | TL_BODY_NO_GRAVITY;
    const flags = { dynamic: 0, kinematic, static: TL_BODY_STATIC }[value];
    this.setFlags('Body.type', kinematic | TL_BODY_STATIC, flags | TL_BODY_PLACED);
  }

  /** The left edge. The next step settles a write: a short one stops at walls, and a long one is a teleport. */
  get x(): number {
    return this.record.read('Body.x', BODY_FIELDS.x);
  }
  set x(value: number) {
    requireFinite('Body', 'x', value);
    this.record.write('Body.x', BODY_FIELDS.x, value);
  }

  /** The top edge. */
  get y(): number {
    return this.record.read('Body.y', BODY_FIELDS.y);
  }
  set y(value: number) {
    requireFinite('Body', 'y', value);
    this.record.write('Body.y', BODY_FIELDS.y, value);
  }

  /** Where the last step's motion began. Draw at `previousX + (x - previousX) * fraction`. */
  get previousX(): number {
    return this.record.read('Body.previousX', BODY_FIELDS.previousX);
  }

  /** The same for `y`. */
  get previousY(): number {
    return this.record.read('Body.previousY', BODY_FIELDS.previousY);
  }

  /** 16 unless it is set. Setting it makes the body a box, with the same top-left corner. */
  get width(): number {
    return this.record.read('Body.width', BODY_FIELDS.width);
  }
  set width(value: number) {
    requireNonNegative('Body', 'width', value);
    this.reshape('Body.width', value, this.height, 0);
  }

  /** As `width`. */
  get height(): number {
    return this.record.read('Body.height', BODY_FIELDS.height);
  }
  set height(value: number) {
    requireNonNegative('Body', 'height', value);
    this.reshape('Body.height', this.width, value, 0);
  }

  /** 0 for a box. Setting it makes a circle; `x` and `y` are the corner of the square around that. */
  get radius(): number {
    return this.flags('Body.radius') & TL_BODY_CIRCLE ? this.width / 2 : 0;
  }
  set radius(value: number) {
    requireRadius('Body', 'radius', value);
    this.reshape('Body.radius', 2 * value, 2 * value, TL_BODY_CIRCLE);
  }

  /**
   * A static body's shape, in pixels from `x` and `y`, or null. Setting it makes the body's place and size those of the
   * box around the shape. It is read back as a list of polygons.
   */
  get polygon(): Shape | null {
    return readOutline(outlineOf(this.world('Body.polygon'), this.record.slot));
  }
  set polygon(value: Shape | null) {
    const call = 'Body.polygon';
    const { core, slot } = this.record;
    const write = (address: number): number => core.wasm.body_set_polygons(this.world(call), slot, address);
    if (value === null) {
      if (this.polygon) throwOnFailure(write(0), call);
      return;
    }
    const polygons = checkShape('Body', 'polygon', value);
    if (this.type !== 'static' || this.radius > 0)
      throw new TypeError(`${call}: only a static box can be given one`);
    throwOnFailure(withPolygons(call, polygons, write), call);
  }

  /** Above zero; 1 unless it is set. Only ratios between bodies matter. */
  get mass(): number {
    return this.record.read('Body.mass', BODY_FIELDS.mass);
  }
  set mass(value: number) {
    requirePositive('Body', 'mass', value);
    this.record.write('Body.mass', BODY_FIELDS.mass, value);
  }

  /**
   * Seconds; 0, which is hard, unless it is set. Two dynamic bodies use the larger of their values. They may overlap,
   * and each step removes `1 - exp(-dt / softness)` of that.
   */
  get softness(): number {
    return this.record.read('Body.softness', BODY_FIELDS.softness);
  }
  set softness(value: number) {
    requireNonNegative('Body', 'softness', value);
    this.record.write('Body.softness', BODY_FIELDS.softness, value);
  }

  /** The share of the world's gravity that a dynamic body feels; 1 unless it is set. */
  get gravityScale(): number {
    return this.record.read('Body.gravityScale', BODY_FIELDS.gravityScale);
  }
  set gravityScale(value: number) {
    requireFinite('Body', 'gravityScale', value);
    this.record.write('Body.gravityScale', BODY_FIELDS.gravityScale, value);
  }

  /** Pixels a second. */
  get velocity(): Vector {
    return (this.record.velocity ??= new Vector(this.record, BODY_FIELDS.velocity, 'Body.velocity'));
  }
  set velocity(value: Partial<Point>) {
    this.velocity.assign(value);
  }

  /** Pixels a second squared, besides gravity. */
  get acceleration(): Vector {
    return (this.record.acceleration ??= new Vector(
      this.record,
      BODY_FIELDS.acceleration,
      'Body.acceleration',
    ));
  }
  set acceleration(value: Partial<Point>) {
    this.acceleration.assign(value);
  }

  /** The speed lost each second on an axis that has no acceleration. */
  get drag(): Vector {
    return (this.record.drag ??= new Vector(this.record, BODY_FIELDS.drag, 'Body.drag', requireNonNegative));
  }
  set drag(value: Partial<Point>) {
    this.drag.assign(value);
  }

  /** Caps the speed on each axis; `Infinity` unless it is set. */
  get maxVelocity(): Vector {
    return (this.record.maxVelocity ??= new Vector(
      this.record,
      BODY_FIELDS.maxVelocity,
      'Body.maxVelocity',
      requireLimit,
    ));
  }
  set maxVelocity(value: Partial<Point>) {
    this.maxVelocity.assign(value);
  }

  /** The share of an impact's speed that comes back on each axis. */
  get bounce(): Vector {
    return (this.record.bounce ??= new Vector(
      this.record,
      BODY_FIELDS.bounce,
      'Body.bounce',
      requireNonNegative,
    ));
  }
  set bounce(value: Partial<Point>) {
    this.bounce.assign(value);
  }

  /** Makes a belt: a static or kinematic body carries what it stops, and a sensor what overlaps it. */
  get surfaceVelocity(): Vector {
    return (this.record.surfaceVelocity ??= new Vector(
      this.record,
      BODY_FIELDS.surfaceVelocity,
      'Body.surfaceVelocity',
    ));
  }
  set surfaceVelocity(value: Partial<Point>) {
    this.surfaceVelocity.assign(value);
  }

  /** A bit that says what the body is; 1 unless it is set. */
  get category(): number {
    return this.record.readBits('Body.category', BODY_BITS.category);
  }
  set category(value: number) {
    requireMask('Body', 'category', value);
    this.record.writeBits('Body.category', BODY_BITS.category, value);
  }

  /** Two bodies meet when each one's mask has the other's category; `ALL` unless it is set. */
  get mask(): number {
    return this.record.readBits('Body.mask', BODY_BITS.mask);
  }
  set mask(value: number) {
    requireMask('Body', 'mask', value);
    this.record.writeBits('Body.mask', BODY_BITS.mask, value);
  }

  /** A sensor reports overlaps. It stops nothing, and only the world's bounds stop it. */
  get sensor(): boolean {
    return (this.flags('Body.sensor') & TL_BODY_SENSOR) !== 0;
  }
  set sensor(value: boolean) {
    requireBoolean('Body', 'sensor', value);
    this.setFlags('Body.sensor', TL_BODY_SENSOR, value ? TL_BODY_SENSOR : 0);
  }

  /** All four unless it is set. `['up']` makes a one-way platform. */
  get solidSides(): readonly Side[] {
    return sidesOfBits(this.flags('Body.solidSides'));
  }
  set solidSides(value: readonly Side[]) {
    this.setFlags('Body.solidSides', TL_ALL_SIDES, bitsOfSides('Body', 'solidSides', value));
  }

  /** The sides on which any solid stopped the body in the last step. Merely lying flush does not count. */
  get blocked(): Blocked {
    return (this.record.blocked ??= new Blocked(this.record));
  }

  /** The steepest face that is floor to it, in degrees; 50 unless it is set. */
  get maxSlope(): number {
    return readGait(this.world('Body.maxSlope'), this.record.slot).maxSlope;
  }
  set maxSlope(value: number) {
    this.changeGait('maxSlope', value);
  }

  /** Whether it stays on the ground downhill and over crests; true unless it is set. */
  get sticksToSlopes(): boolean {
    return readGait(this.world('Body.sticksToSlopes'), this.record.slot).sticksToSlopes;
  }
  set sticksToSlopes(value: boolean) {
    this.changeGait('sticksToSlopes', value);
  }

  /** The highest step that it climbs from the ground, in pixels; 0 unless it is set. */
  get stepHeight(): number {
    return readGait(this.world('Body.stepHeight'), this.record.slot).stepHeight;
  }
  set stepHeight(value: number) {
    this.changeGait('stepHeight', value);
  }

  /** How far it is moved aside when it rises into a corner, in pixels; 0 unless it is set. */
  get cornerCorrection(): number {
    return readGait(this.world('Body.cornerCorrection'), this.record.slot).cornerCorrection;
  }
  set cornerCorrection(value: number) {
    this.changeGait('cornerCorrection', value);
  }

  /** The normal of the floor that it stood on in the last step, or zero. The object is reused. */
  get floorNormal(): Readonly<Point> {
    const { record } = this;
    return readFloorNormal(
      this.world('Body.floorNormal'),
      record.slot,
      (record.floorNormal ??= { x: 0, y: 0 }),
    );
  }

  /** Lets it fall through the one-way surface that it stands on, and no other. */
  dropThrough(): void {
    this.record.core.wasm.body_drop_through(this.world('Body.dropThrough'), this.record.slot);
  }

  /** The first solid that it would meet on a move, or null. It does not move. A hit fills `out`, if that is given. */
  probe(dx: number, dy: number, out?: Partial<RayHit>): RayHit | null {
    const { core, slot } = this.record;
    checkMove('Body.probe', dx, dy, out);
    return core.wasm.body_probe(this.world('Body.probe'), slot, dx, dy) ? core.queries.takeHit(out) : null;
  }

  /** Whether a box is free of all that is solid to this body, as before it stands up. One-way solids do not count. */
  fits(x: number, y: number, width: number, height: number): boolean {
    const { core, slot } = this.record;
    checkBox('Body.fits', x, y, width, height);
    return core.wasm.body_fits(this.world('Body.fits'), slot, x, y, width, height) !== 0;
  }

  /** Adds to the next step's motion, in pixels. The move stops at walls, however long it is. */
  moveBy(dx: number, dy: number): void {
    requireFinite('Body.moveBy', 'dx', dx);
    requireFinite('Body.moveBy', 'dy', dy);
    this.record.add('Body.moveBy', BODY_FIELDS.moveX, dx);
    this.record.add('Body.moveBy', BODY_FIELDS.moveY, dy);
  }

  /** Removes the body at once. Its remaining events of this step are dropped. */
  destroy(): void {
    if (this.destroyed) return;
    this.record.destroy();
    this.record.core.bodies.retire(this.record.slot);
  }

  /** @internal */
  rebind(slot: number, generation: number): void {
    this.record.slot = slot;
    this.record.generation = generation;
  }

  /** @internal */
  [LEND](call: string): Loan {
    const { core, slot, generation } = this.record;
    return core.lend(call, slot, generation);
  }

  /** The `tl_world`, for a body that has not been destroyed. */
  private world(call: string): number {
    this.flags(call);
    return this.record.core.pointer;
  }

  private changeGait(name: keyof Gait, value: unknown): void {
    GAIT_CHECKS[name]('Body', name, value);
    const world = this.world(`Body.${name}`);
    writeGait(world, this.record.slot, { ...readGait(world, this.record.slot), [name]: value });
  }

  private refusePolygon(call: string): void {
    if (outlineOf(this.world(call), this.record.slot) !== 0)
      throw new TypeError(`${call}: the body has a polygon. Set that to null first`);
  }

  private flags(call: string): number {
    return this.record.readBits(call, BODY_BITS.flags);
  }

  private setFlags(call: string, cleared: number, set: number): void {
    this.record.writeBits(call, BODY_BITS.flags, (this.flags(call) & ~cleared) | set);
  }

  private reshape(call: string, width: number, height: number, shape: number): void {
    const isSameShape = (this.flags(call) & TL_BODY_CIRCLE) === shape;
    if (isSameShape && this.width === width && this.height === height) return;
    this.refusePolygon(call);
    this.record.keepCore(call);
    this.record.write(call, BODY_FIELDS.width, width);
    this.record.write(call, BODY_FIELDS.height, height);
    this.setFlags(call, TL_BODY_CIRCLE, shape | TL_BODY_PLACED);
  }
}
