// `softness` and `isBullet`, on Phaser's bodies and in its groups' configuration.
import { SOFTNESS, softnessOf } from '../../bindings/arcade-body.js';
import { requireNonNegative } from '../../runtime/checks.js';
import { defineHidden } from './body-extras.js';
import type { DynamicBody } from './phaser.js';

/** Phaser's own `drawDebug`, so that a second `install` does not build on the first. */
const STOCK_DRAW: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.stockDrawDebug');

type Drawn = Phaser.Physics.Arcade.Body &
  DynamicBody & { [STOCK_DRAW]: Phaser.Physics.Arcade.Body['drawDebug'] };

interface PhysicsGroup {
  type: string;
  /** By the name of a body's method: what it is given when the body joins. */
  defaults: Record<string, unknown>;
  getChildren(): { body: DynamicBody }[];
}

function setSoftness(this: DynamicBody, softness: number): DynamicBody {
  requireNonNegative('Body', 'softness', softness);
  defineHidden(this, SOFTNESS, softness);
  return this;
}

/** Draws a fainter outline of half the size inside a soft body, since others may come that far into it. */
function drawSoftness(body: Phaser.Physics.Arcade.Body, graphic: Phaser.GameObjects.Graphics): void {
  const { center, halfWidth, halfHeight } = body;
  graphic.lineStyle(graphic.defaultStrokeWidth, body.debugBodyColor, 0.5);
  if (body.isCircle) graphic.strokeCircle(center.x, center.y, halfWidth / 2);
  else graphic.strokeRect(center.x - halfWidth / 2, center.y - halfHeight / 2, halfWidth, halfHeight);
}

export function addSoftness(phaser: typeof Phaser): void {
  const { Body, Group } = phaser.Physics.Arcade;
  const plain = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true });
  if (!(STOCK_DRAW in Body.prototype))
    defineHidden(Body.prototype, STOCK_DRAW, Reflect.get(Body.prototype, 'drawDebug'));
  Object.defineProperties(Body.prototype, {
    drawDebug: plain(function (this: Drawn, graphic: Phaser.GameObjects.Graphics) {
      this[STOCK_DRAW](graphic);
      if (this.debugShowBody && softnessOf(this) > 0) drawSoftness(this, graphic);
    }),
    isBullet: plain(false),
    setSoftness: plain(setSoftness),
    softness: {
      configurable: true,
      get(this: DynamicBody) {
        return Math.abs(softnessOf(this));
      },
      set: setSoftness,
    },
  });

  // A group keeps none of its configuration, but its constructor ends by handing all of it to this method.
  function createMultiple(this: PhysicsGroup, config?: { softness?: unknown }): unknown {
    const softness = this.type === 'PhysicsGroup' ? undefined : config?.softness;
    if (softness !== undefined) {
      requireNonNegative('physics.add.group', 'softness', softness);
      this.defaults.setSoftness = softness;
      for (const { body } of this.getChildren()) setSoftness.call(body, softness);
    }
    return phaser.GameObjects.Group.prototype.createMultiple.call(this, config as never);
  }
  Object.defineProperty(Group.prototype, 'createMultiple', plain(createMultiple));
}
