// A body's properties, as accessors onto the engine. Phaser's own constructors and methods run on top of them.
import * as at from '../../runtime/arcade-layout.js';
import type { Sprite } from '../../runtime/arcade-sprites.js';
import { type Body, type BodyState, STATE } from './body-state.js';
import type { Vector } from './borrowed.js';
import { View, accessor, ignore } from './views.js';

function scalar(field: number): PropertyDescriptor {
  return accessor<Body, number>(
    function () {
      return this[STATE].get(field);
    },
    function (value) {
      this[STATE].set(field, value || 0);
    },
  );
}

function size(field: number): PropertyDescriptor {
  return {
    ...scalar(field),
    set(this: Body, value: number) {
      const state = this[STATE];
      if (state.get(field) !== value) state.toggle(at.FLAGS, at.PLACED, true);
      state.set(field, value || 0);
    },
  };
}

function integer(word: number): PropertyDescriptor {
  return accessor<Body, number>(
    function () {
      return this[STATE].word(word);
    },
    function (value) {
      this[STATE].setWord(word, value);
    },
  );
}

/** A boolean that is `whenSet` while its bit is set. */
function flag(bit: number, whenSet = true, word = at.OPTIONS): PropertyDescriptor {
  return accessor<Body, unknown>(
    function () {
      return this[STATE].has(word, bit) === whenSet;
    },
    function (value) {
      this[STATE].toggle(word, bit, Boolean(value) === whenSet);
    },
  );
}

/** Something that is absent, or else borrowed and switched on by `option`. */
function optional(field: number, option: number, absent: (body: Body) => unknown): PropertyDescriptor {
  return accessor<Body, unknown>(
    function () {
      return this[STATE].borrowedAt(field) ?? absent(this);
    },
    function (value) {
      const isPresent = Boolean(value) && value !== absent(this);
      this[STATE].borrow(field, isPresent ? (value as Vector) : undefined);
      this[STATE].toggle(at.OPTIONS, option, isPresent);
    },
  );
}

function angleOf({ sprite, transform }: BodyState): number {
  return (sprite?.parentContainer ? transform?.rotation : sprite?.angle) ?? 0;
}

/** Phaser stores these for every body in every step. Here they cost nothing until they are read. */
function derivedProperties(): PropertyDescriptorMap {
  return {
    rotation: accessor<Body, number>(
      function () {
        return angleOf(this[STATE]) + this[STATE].get(at.TURN);
      },
      function (value) {
        this[STATE].set(at.TURN, value - angleOf(this[STATE]) || 0);
      },
    ),
    preRotation: accessor<Body, number>(function () {
      return angleOf(this[STATE]) - this[STATE].get(at.LAST_TURN);
    }, ignore),
    // An assigned angle is kept as it is, beside a NaN, until the next step.
    angle: accessor<Body, number>(
      function () {
        const x = this[STATE].get(at.HEADING);
        const y = this[STATE].get(at.HEADING + 1);
        return Number.isNaN(x) ? y : Math.atan2(y, x);
      },
      function (value) {
        this[STATE].set(at.HEADING, NaN);
        this[STATE].set(at.HEADING + 1, value);
      },
    ),
    transform: accessor<Body, BodyState['transform']>(
      function () {
        const { sprite, transform } = this[STATE];
        if (!transform || !sprite || sprite.parentContainer) return transform;
        transform.x = sprite.x;
        transform.y = sprite.y;
        transform.rotation = sprite.angle;
        return transform;
      },
      function (value) {
        this[STATE].transform = value;
      },
    ),
  };
}

/** The index in `BodyState.views`. */
export const POSITION_VIEW = 0;

/** Returns the properties of static bodies, and those of dynamic ones. */
export function bodyProperties(vectorPrototype: object): [PropertyDescriptorMap, PropertyDescriptorMap] {
  const axes = View.vector();
  const contactSides = View.sides(at.CONTACTS);
  let viewCount = 0;

  function viewer(prototype: object, properties: PropertyDescriptorMap, position: number) {
    const index = viewCount++;
    return (state: BodyState): object =>
      (state.views[index] ??= new View(prototype, properties, state, position));
  }

  function vector(field: number, option = 0): PropertyDescriptor {
    const viewOf = viewer(vectorPrototype, axes, field);
    return accessor<Body, object>(
      function () {
        const state = this[STATE];
        if (option) state.toggle(at.OPTIONS, option, true);
        return state.borrowedAt(field) ?? viewOf(state);
      },
      function (value) {
        const state = this[STATE];
        const { x, y } = value as Vector;
        if (option) state.toggle(at.OPTIONS, option, true);
        state.set(field, x || 0);
        state.set(field + 1, y || 0);
        if (state.isBuilt) state.borrow(field, value === viewOf(state) ? undefined : (value as Vector));
      },
    );
  }

  /** An object whose contents are copied when another is assigned in its place. */
  function record(
    prototype: object,
    properties: PropertyDescriptorMap,
    position: number,
  ): PropertyDescriptor {
    const viewOf = viewer(prototype, properties, position);
    const keys = Object.keys(properties);
    return accessor<Body, object>(
      function () {
        return viewOf(this[STATE]);
      },
      function (value) {
        // A new body starts out as Phaser's constructor would have these, and most bodies never need their views.
        if (!this[STATE].isBuilt) return;
        const view = viewOf(this[STATE]) as Record<string, unknown>;
        const source = { ...value } as Record<string, unknown>;
        for (const key of keys) view[key] = source[key] ?? (properties !== contactSides && key !== 'none');
      },
    );
  }

  const shared = {
    position: vector(at.POSITION), // First, so that its view is at POSITION_VIEW.
    gameObject: accessor<Body, Sprite | undefined>(
      function () {
        return this[STATE].sprite;
      },
      function (value) {
        this[STATE].sprite = value;
      },
    ),
    offset: vector(at.OFFSET),
    surfaceVelocity: vector(at.SURFACE_VELOCITY, at.SURFACE),
    center: record(vectorPrototype, View.center(), 0),
    checkCollision: record(Object.prototype, View.sides(at.OPTIONS), 0),
    touching: record(Object.prototype, contactSides, at.TOUCHING_AT),
    wasTouching: record(Object.prototype, contactSides, at.WAS_TOUCHING_AT),
    blocked: record(Object.prototype, contactSides, at.BLOCKED_AT),
    width: size(at.WIDTH),
    height: size(at.HEIGHT),
    halfWidth: scalar(at.HALF_SIZE),
    halfHeight: scalar(at.HALF_SIZE + 1),
    overlapX: scalar(at.OVERLAP),
    overlapY: scalar(at.OVERLAP + 1),
    overlapR: scalar(at.OVERLAP_R),
    collisionCategory: integer(at.CATEGORY),
    collisionMask: integer(at.MASK),
    enable: flag(at.ENABLED),
    isCircle: flag(at.CIRCLE),
    onCollide: flag(at.ON_COLLIDE),
    onOverlap: flag(at.ON_OVERLAP),
    customSeparateX: flag(at.CUSTOM_X),
    customSeparateY: flag(at.CUSTOM_Y),
    embedded: flag(at.EMBEDDED, true, at.CONTACTS),
  };

  const dynamic = {
    ...shared,
    ...derivedProperties(),
    x: scalar(at.POSITION),
    y: scalar(at.POSITION + 1),
    velocity: vector(at.VELOCITY),
    newVelocity: vector(at.DELTA),
    prev: vector(at.STEP_START),
    prevFrame: vector(at.FRAME_START),
    autoFrame: vector(at.LAST_STEPPED),
    deltaMax: vector(at.DELTA_MAX),
    acceleration: vector(at.ACCELERATION),
    drag: vector(at.DRAG),
    gravity: vector(at.GRAVITY),
    bounce: vector(at.BOUNCE),
    maxVelocity: vector(at.MAX_VELOCITY),
    friction: vector(at.FRICTION),
    slideFactor: vector(at.SLIDE),
    worldBounce: optional(at.BOUNDS_BOUNCE, at.OWN_BOUNDS_BOUNCE, () => null),
    customBoundsRectangle: optional(at.BOUNDS_MIN, at.OWN_BOUNDS, (body) => body.world?.bounds),
    maxSpeed: scalar(at.MAX_SPEED),
    mass: scalar(at.MASS),
    speed: scalar(at.SPEED),
    facing: scalar(at.FACING),
    angularVelocity: scalar(at.SPIN),
    angularAcceleration: scalar(at.SPIN_GAIN),
    angularDrag: scalar(at.SPIN_DRAG),
    maxAngular: scalar(at.MAX_SPIN),
    _dx: scalar(at.DELTA),
    _dy: scalar(at.DELTA + 1),
    _tx: scalar(at.FRAME_DELTA),
    _ty: scalar(at.FRAME_DELTA + 1),
    immovable: flag(at.IMMOVABLE),
    pushable: flag(at.UNPUSHABLE, false),
    moves: flag(at.INERT, false),
    directControl: flag(at.DIRECT),
    collideWorldBounds: flag(at.BOUNDED),
    onWorldBounds: flag(at.ON_BOUNDS),
    allowGravity: flag(at.NO_GRAVITY, false),
    allowDrag: flag(at.NO_DRAG, false),
    allowRotation: flag(at.NO_ROTATION, false),
    useDamping: flag(at.DAMPING),
    syncBounds: flag(at.SYNC_BOUNDS),
  };
  return [shared, dynamic];
}
