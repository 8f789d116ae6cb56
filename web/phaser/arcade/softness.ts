// `softness` and `isBullet`, on Phaser's bodies and in its groups' configuration.
import { SOFTNESS, softnessOf } from '../../bindings/arcade-body.js';
import { requireNonNegative } from '../../runtime/checks.js';
import { defineHidden } from './body-extras.js';
import type { DynamicBody } from './phaser.js';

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

export function addSoftness(phaser: typeof Phaser): void {
  const { Body, Group } = phaser.Physics.Arcade;
  const plain = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true });
  Object.defineProperties(Body.prototype, {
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
