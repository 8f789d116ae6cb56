// Lets C coroutines read and change Phaser's bodies through the calls of tickloom/physics.h.
import { type Point, bitsOf, setSides, softnessOf } from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import {
  type Steering,
  generationOf,
  lend,
  lendSurroundings,
  readSteering,
} from '../../bindings/arcade-steering.js';
import {
  TL_ARGUMENT_BODY,
  TL_ARGUMENT_WORLD,
  TL_ALL_SIDES,
  TL_BODY_CIRCLE,
  TL_BODY_KINEMATIC,
  TL_BODY_STATIC,
} from '../../bindings/generated.js';
import type { Loan } from '../../runtime/arguments.js';
import { surfaceVelocityOf } from './body-extras.js';
import { type Body, type DynamicBody, type World, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';

const point = (): Point => ({ x: 0, y: 0 });

function copy(from: Point, to: Point): void {
  to.x = from.x;
  to.y = from.y;
}

export type BodyMaker = (isStatic: boolean) => Body;

export class Steerer {
  private readonly core: ArcadeCore;
  private readonly world: World;
  private readonly roster: Roster;
  private readonly makeBody: BodyMaker;
  private readonly steering: Steering = {
    flags: 0,
    category: 0,
    mask: 0,
    mass: 0,
    softness: 0,
    hasGravity: true,
    position: point(),
    size: point(),
    move: point(),
    velocity: point(),
    acceleration: point(),
    drag: point(),
    maxVelocity: point(),
    bounce: point(),
    surfaceVelocity: point(),
  };

  constructor(core: ArcadeCore, world: World, roster: Roster, makeBody: BodyMaker) {
    this.core = core;
    this.world = world;
    this.roster = roster;
    this.makeBody = makeBody;
  }

  /** Lends the world to `native()`, or one of its bodies. */
  lend(call: string, body?: Body): Loan {
    const { core, roster } = this;
    core.hold(call);
    const release = (): void => core.release();
    if (!body) return { kind: TL_ARGUMENT_WORLD, pointer: core.world, detail: 0, release };
    const slot = roster.slotOf(body);
    return {
      kind: TL_ARGUMENT_BODY,
      pointer: core.world,
      slot,
      detail: generationOf(core.world, slot),
      release,
    };
  }

  /** The engine's `lend_body`. */
  show(slot: number): void {
    const { core } = this;
    const body = this.roster.bodies[slot];
    if (!body) return;
    lend(core.world, slot, body, surfaceVelocityOf(body));
    if (isDynamic(body))
      lendSurroundings(
        core.world,
        slot,
        body,
        this.world,
        core.wasm.arcade_is_on_slope(core.pointer, slot) !== 0,
      );
  }

  /** The engine's `take_body_back`. C has made, changed or is about to destroy the body in a slot. */
  takeBack(slot: number): void {
    const { core, roster, steering } = this;
    readSteering(core.world, slot, steering);
    const isNew = !roster.bodies[slot];
    const body = roster.bodies[slot] ?? this.adopt(slot);
    if (steering.flags === 0) {
      this.world.remove(body);
      body.destroy();
      return;
    }
    this.apply(slot, body);
    if (isNew) this.world.add(body);
  }

  private adopt(slot: number): Body {
    const isStatic = (this.steering.flags & TL_BODY_STATIC) !== 0;
    this.core.adoptBody(slot, isStatic);
    const body = this.makeBody(isStatic);
    this.roster.adopt(body, slot);
    return body;
  }

  private apply(slot: number, body: Body): void {
    const { steering } = this;
    const { position, size, flags, surfaceVelocity } = steering;
    if (size.x !== body.width || size.y !== body.height) {
      const scale = isDynamic(body) ? body.transform : { scaleX: 1, scaleY: 1 };
      body.setSize(size.x / Math.abs(scale.scaleX), size.y / Math.abs(scale.scaleY), false);
    }
    body.isCircle = (flags & TL_BODY_CIRCLE) !== 0;
    body.mass = steering.mass;
    body.collisionCategory = steering.category;
    body.collisionMask = steering.mask;
    const sides = flags & TL_ALL_SIDES;
    if (sides !== (body.checkCollision.none ? 0 : bitsOf(body.checkCollision)))
      setSides(body.checkCollision, sides);
    if (surfaceVelocityOf(body) || surfaceVelocity.x || surfaceVelocity.y)
      copy(surfaceVelocity, body.surfaceVelocity);
    if (isDynamic(body)) {
      this.applyMotion(slot, body);
    } else if (position.x !== body.position.x || position.y !== body.position.y) {
      // These two file it in the tree again.
      Object.assign(body, position).updateCenter();
    }
  }

  private applyMotion(slot: number, body: DynamicBody): void {
    const { core, steering } = this;
    const { move } = steering;
    body.immovable = (steering.flags & TL_BODY_KINEMATIC) !== 0;
    body.allowGravity = steering.hasGravity;
    if (steering.softness >= 0 && steering.softness !== softnessOf(body)) body.softness = steering.softness;
    copy(steering.position, body.position);
    copy(steering.velocity, body.velocity);
    copy(steering.acceleration, body.acceleration);
    copy(steering.drag, body.drag);
    copy(steering.maxVelocity, body.maxVelocity);
    copy(steering.bounce, body.bounce);
    if (move.x !== 0 || move.y !== 0) core.wasm.arcade_move_by(core.pointer, slot, move.x, move.y);
  }
}
