// Phaser's Body and StaticBody, with their numbers in the engine.
import * as at from '../../runtime/arcade-layout.js';
import { LEND, type Loan } from '../../runtime/arguments.js';
import { refuseDestroyed, requireFinite } from '../../runtime/checks.js';
import { POSITION_VIEW, bodyProperties } from './body-properties.js';
import { type Body, BodyState, type Home, STATE } from './body-state.js';
import { View, ignore } from './views.js';

type Inherited = Phaser.Physics.Arcade.Body;

export interface BodyMaker {
  make(world: object, home: Home, isStatic: boolean, gameObject?: object): Body;
  /** Takes over a body that the game has constructed itself, perhaps of its own subclass. */
  adopt(body: object, home: Home): void;
}

function lend(this: Body, call: string): Loan {
  const state = this[STATE];
  return state.core?.lend(call, state) ?? refuseDestroyed(call, 'body');
}

function staticMethods(inherited: Inherited): object {
  return {
    [LEND]: lend,
    updateCenter: ignore,
    destroy(this: Body) {
      if (this.world) inherited.destroy.call(this);
    },
  };
}

function dynamicMethods(inherited: Inherited): object {
  return {
    [LEND]: lend,
    updateCenter: ignore,

    moveBy(this: Body, dx: number, dy: number) {
      requireFinite('Body.moveBy', 'dx', dx);
      requireFinite('Body.moveBy', 'dy', dy);
      const state = this[STATE];
      state.set(at.MOVE, state.get(at.MOVE) + dx);
      state.set(at.MOVE + 1, state.get(at.MOVE + 1) + dy);
      if (state.core) state.core.hasMoves = true;
      return this;
    },

    updateFromGameObject(this: Body) {
      inherited.updateFromGameObject.call(this);
      this[STATE].agreeWithSprite();
    },

    reset(this: Body, x: number, y: number) {
      inherited.reset.call(this, x, y);
      // Phaser leaves out the offset until the next frame, but the place must be right before it is settled.
      if (this.gameObject) inherited.updateFromGameObject.call(this);
      const state = this[STATE];
      state.agreeWithSprite();
      state.copy(at.FRAME_START, at.POSITION);
      state.place();
    },
  };
}

/**
 * A physics group calls all of these on each body that joins it. Going through the vectors, as Phaser's do, would
 * make seven views that most games never look at.
 */
function axisSetters(inherited: Inherited): object {
  const fields = {
    Velocity: at.VELOCITY,
    Acceleration: at.ACCELERATION,
    Bounce: at.BOUNCE,
    Drag: at.DRAG,
    Friction: at.FRICTION,
    Gravity: at.GRAVITY,
    MaxVelocity: at.MAX_VELOCITY,
  };
  const setters: Record<string, (this: Body, value: number) => Body> = {};
  for (const [name, field] of Object.entries(fields)) {
    ['X', 'Y'].forEach((axis, offset) => {
      const key = `set${name}${axis}` as 'setDragX';
      setters[key] = function (value) {
        const state = this[STATE];
        if (state.borrowedAt(field)) return inherited[key].call(this, value) as Body;
        state.set(field + offset, value || 0);
        if (field === at.VELOCITY)
          state.set(at.SPEED, Math.sqrt(state.get(field) ** 2 + state.get(field + 1) ** 2));
        return this;
      };
    });
  }
  return setters;
}

function begin(body: object, home: Home, isStatic: boolean): BodyState {
  const state = new BodyState(body, home, isStatic);
  Object.defineProperty(body, STATE, { value: state });
  state.toggle(at.OPTIONS, at.ALL_SIDES | (isStatic ? at.STATIC : 0), true);
  return state;
}

function finish(state: BodyState): void {
  state.isBuilt = true;
  state.agreeWithSprite();
}

export function bodyMaker(phaser: typeof Phaser): BodyMaker {
  const { Arcade } = phaser.Physics;
  const [staticProperties, dynamicProperties] = bodyProperties(phaser.Math.Vector2.prototype);

  function equip(target: object, isStatic: boolean): object {
    const inherited = Object.getPrototypeOf(target) as Inherited;
    Object.defineProperties(target, isStatic ? staticProperties : dynamicProperties);
    return Object.assign(target, (isStatic ? staticMethods : dynamicMethods)(inherited));
  }

  /** Made with `new`, which lets the JavaScript engine lay the fields out compactly. */
  function subclass(Base: { prototype: object }, isStatic: boolean): new (...args: unknown[]) => Body {
    // A view is slow to make. Phaser's constructors look at `position` and do not keep it, so they share one.
    let position: View | undefined;
    function Body(this: object, world: object, home: Home, gameObject?: object): void {
      const state = begin(this, home, isStatic);
      if (position) View.turn((state.views[POSITION_VIEW] = position), state);
      Reflect.apply(Base as () => void, this, [world, gameObject]);
      position = state.views[POSITION_VIEW];
      state.views[POSITION_VIEW] = undefined;
      if (position) View.turn(position, undefined);
      finish(state);
    }
    Body.prototype = equip(Object.create(Base.prototype) as object, isStatic);
    if (!isStatic) Object.assign(Body.prototype, axisSetters(Base.prototype as Inherited));
    return Body as unknown as new () => Body;
  }

  const DynamicBody = subclass(Arcade.Body, false);
  const StaticBody = subclass(Arcade.StaticBody, true);

  return {
    make: (world, home, isStatic, gameObject) =>
      new (isStatic ? StaticBody : DynamicBody)(world, home, gameObject),

    adopt(body, home) {
      const fields = body as Record<string, unknown>;
      const isStatic = fields.physicsType === Arcade.STATIC_BODY;
      const before = { ...fields };
      const state = begin(body, home, isStatic);
      equip(body, isStatic);
      for (const key of Object.keys(isStatic ? staticProperties : dynamicProperties)) {
        if (key in before) fields[key] = before[key];
      }
      finish(state);
      fields.checkCollision = before.checkCollision;
    },
  };
}
