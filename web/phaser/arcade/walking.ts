// What Phaser's bodies get for slopes: their settings, their floor, and their own queries.
import { CALL } from '../../bindings/arcade-core.js';
import { type Gait, type Polygons, withPolygons, writeGait } from '../../bindings/shapes.js';
import { GAIT_CHECKS } from '../../physics/gait.js';
import { checkBox, checkMove } from '../../physics/query-arguments.js';
import { exportsOf } from '../../runtime/module.js';
import { throwOnFailure } from '../../runtime/status.js';
import { SIMULATION, defineHidden } from './body-extras.js';
import type { Body, DynamicBody, World } from './phaser.js';
import type { Queries } from './queries.js';
import type { SceneHit } from './slope-types.js';

export const POLYGONS: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.polygons');
export const GAIT: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.gait');
const FLOOR: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.floorNormal');

const PLAIN_GAIT: Gait = { maxSlope: 50, stepHeight: 0, cornerCorrection: 0, sticksToSlopes: true };

type Walker = DynamicBody & { [GAIT]?: Gait; [FLOOR]?: Phaser.Math.Vector2 };

/** Undefined for a world that is Phaser's own, or has been destroyed. */
export function queriesOf(
  world: (World & { [SIMULATION]?: { isDestroyed: boolean; queries: Queries } }) | null | undefined,
): Queries | undefined {
  const simulation = world?.[SIMULATION];
  return simulation && !simulation.isDestroyed ? simulation.queries : undefined;
}

/** For a body that has just been given a slot. */
export function giveShapeAndGait(world: number, slot: number, body: Body & { [GAIT]?: Gait }): void {
  if (body[GAIT]) writeGait(world, slot, body[GAIT]);
  givePolygons(world, slot, body);
}

export function givePolygons(world: number, slot: number, body: Body & { [POLYGONS]?: Polygons }): void {
  if (!body[POLYGONS]) return;
  throwOnFailure(
    withPolygons(CALL, body[POLYGONS], (address) => exportsOf().body_set_polygons(world, slot, address)),
    CALL,
  );
}

/** C may have changed it, so the engine's is the truth while it has the body. */
const gaitOf = (body: Walker): Gait => queriesOf(body.world)?.gaitOf(body) ?? body[GAIT] ?? PLAIN_GAIT;

function gaitSetting(name: keyof Gait): PropertyDescriptor {
  return {
    configurable: true,
    get(this: Walker) {
      return gaitOf(this)[name];
    },
    set(this: Walker, value: unknown) {
      GAIT_CHECKS[name]('Body', name, value);
      const gait = { ...gaitOf(this), [name]: value };
      defineHidden(this, GAIT, gait);
      queriesOf(this.world)?.setGait(this, gait);
    },
  };
}

const methods = {
  dropThrough(this: Walker): Walker {
    queriesOf(this.world)?.dropThrough(this);
    return this;
  },

  probe(this: Walker, dx: number, dy: number, out?: Partial<SceneHit>): SceneHit | null {
    checkMove('Body.probe', dx, dy, out);
    return queriesOf(this.world)?.probe(this, dx, dy, out) ?? null;
  },

  fits(this: Walker, x: number, y: number, width: number, height: number): boolean {
    checkBox('Body.fits', x, y, width, height);
    return queriesOf(this.world)?.fits(this, x, y, width, height) ?? true;
  },
};

export function extendWalkers(phaser: typeof Phaser): void {
  const { prototype } = phaser.Physics.Arcade.Body;
  for (const name of Object.keys(PLAIN_GAIT))
    Object.defineProperty(prototype, name, gaitSetting(name as keyof Gait));
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  Object.defineProperty(prototype, 'floorNormal', {
    configurable: true,
    get(this: Walker) {
      if (!this[FLOOR]) defineHidden(this, FLOOR, new phaser.Math.Vector2());
      const normal = this[FLOOR] as Phaser.Math.Vector2;
      return queriesOf(this.world)?.floorNormal(this, normal) ?? normal.reset();
    },
  });
}
