// What the drop-in adds to Phaser's bodies. They stay Phaser's own objects, so it goes on their prototypes.
import type { Point } from '../../bindings/arcade-body.js';
import { LEND, type Loan } from '../../runtime/arguments.js';
import { refuseDestroyed, refuseType, requireFinite } from '../../runtime/checks.js';
import type { Body, DynamicBody, World } from './phaser.js';
import type { Writes } from './types.js';

/** These are shared by all copies of tickloom on a page, whose bodies have one prototype. */
export const SIMULATION: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.simulation');
const SURFACE: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.surfaceVelocity');
const ANNOUNCES: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.announcesResets');
export const WRITES: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.writes');

/** What a body needs of its world. */
interface Home {
  readonly writes: Writes;
  hasSurfaceBelts: boolean;
  noteReset(body: Body): void;
  moveBy(body: DynamicBody, dx: number, dy: number): void;
  lend(call: string, body?: Body): Loan;
}

type Extended = Body & { [SURFACE]?: Point; [WRITES]?: Writes };

function homeOf(body: Body): Home | undefined {
  const world: (World & { [SIMULATION]?: Home }) | undefined = body.world;
  return world?.[SIMULATION];
}

/** Few bodies have one, so it is made when the game first asks for it. */
export const surfaceVelocityOf = (body: Extended): Point | undefined => body[SURFACE];

export const writesOf = (body: Extended): Writes | undefined => body[WRITES];

export function requireWrites(call: string, value: unknown): asserts value is Writes {
  if (value !== 'auto' && value !== 'move' && value !== 'place')
    refuseType(call, 'writes', '"auto", "move" or "place"', value);
}

export function defineHidden(object: object, key: symbol, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

function giveSurfaceVelocity(body: Extended, velocity: Point): Point {
  defineHidden(body, SURFACE, velocity);
  const home = homeOf(body);
  if (home) home.hasSurfaceBelts = true;
  return velocity;
}

function lend(this: Body, call: string): Loan {
  const home = homeOf(this) ?? refuseDestroyed(call, 'body');
  return home.lend(call, this);
}

function moveBy(this: DynamicBody, dx: number, dy: number): DynamicBody {
  requireFinite('Body.moveBy', 'dx', dx);
  requireFinite('Body.moveBy', 'dy', dy);
  homeOf(this)?.moveBy(this, dx, dy);
  return this;
}

/** Pools and teleports go through `reset`, which places a body however near the new place is. */
function announceResets(prototype: { reset(x?: number, y?: number): unknown }): void {
  if (Object.hasOwn(prototype, ANNOUNCES)) return;
  defineHidden(prototype, ANNOUNCES, true);
  const { reset } = prototype;
  prototype.reset = function (this: Body, x, y) {
    homeOf(this)?.noteReset(this);
    return reset.call(this, x, y);
  };
}

export function extendBodies(phaser: typeof Phaser): void {
  const { Body, StaticBody } = phaser.Physics.Arcade;
  const method = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true });
  const common: PropertyDescriptorMap = {
    [LEND]: method(lend),
    surfaceVelocity: {
      configurable: true,
      get(this: Extended) {
        return this[SURFACE] ?? giveSurfaceVelocity(this, new phaser.Math.Vector2());
      },
      set(this: Extended, velocity: Point) {
        giveSurfaceVelocity(this, velocity);
      },
    },
  };
  announceResets(Body.prototype);
  announceResets(StaticBody.prototype);
  Object.defineProperties(StaticBody.prototype, common);
  Object.defineProperties(Body.prototype, {
    ...common,
    moveBy: method(moveBy),
    writes: {
      configurable: true,
      get(this: Extended) {
        return this[WRITES] ?? homeOf(this)?.writes ?? 'auto';
      },
      set(this: Extended, writes: unknown) {
        requireWrites('Body', writes);
        defineHidden(this, WRITES, writes);
      },
    },
  });
}
