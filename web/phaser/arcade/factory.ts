// Phaser's `physics.add`, with the drop-in's bodies and its rules for tiles.
import {
  isObject,
  refuseDestroyed,
  refuseType,
  requireFinite,
  requireFunction,
  requireInteger,
  requireObject,
} from '../../runtime/checks.js';
import type { Body } from './body-state.js';
import type { Pairing } from './links.js';
import type { Operand } from './members.js';
import type { TileRule } from './tiles.js';
import type { Belts, TileRules } from './types.js';
import type { World } from './world.js';

function requireTileIndex(call: string, name: string, index: unknown): void {
  requireInteger(call, name, index, -1, 2 ** 31 - 1);
}

/** Checks a table by tile index, and each of its values. */
function requireTable(
  call: string,
  name: string,
  table: object,
  check: (name: string, value: never) => void,
): void {
  requireObject(call, name, table);
  for (const [key, value] of Object.entries(table)) {
    requireTileIndex(call, `each key of ${name}`, /^-?\d+$/.test(key) ? Number(key) : key);
    check(`${name}[${key}]`, value as never);
  }
}

export function factoryClass(phaser: typeof Phaser): new (world: World) => object {
  const Base = phaser.Physics.Arcade.Factory as unknown as new (world: World) => { world: World };

  return class Factory extends Base {
    body(x: number, y: number, width?: number, height?: number): Body {
      return this.#addBody(false, x, y, width, height);
    }

    staticBody(x: number, y: number, width?: number, height?: number): Body {
      return this.#addBody(true, x, y, width, height);
    }

    belts(bodies: Operand, layer: Operand, belts: Belts): Pairing {
      const call = 'physics.add.belts';
      requireTable(call, 'belts', belts, (name, belt: Belts[number]) => {
        requireObject(call, name, belt);
        requireFinite(call, `${name}.x`, belt.x ?? 0);
        requireFinite(call, `${name}.y`, belt.y ?? 0);
      });
      return this.#addRule(call, bodies, layer, { belts });
    }

    tileRules(bodies: Operand, layer: Operand, rules: TileRules<unknown>): Pairing {
      const call = 'physics.add.tileRules';
      requireObject(call, 'rules', rules);
      const { solid = [], on = {} } = rules;
      if (!Array.isArray(solid)) refuseType(call, 'rules.solid', 'an array of tile indices', solid);
      for (const index of solid) requireTileIndex(call, 'each of rules.solid', index);
      requireTable(call, 'rules.on', on, (name, callback) => requireFunction(call, name, callback));
      return this.#addRule(call, bodies, layer, rules);
    }

    #addBody(isStatic: boolean, x: number, y: number, width?: number, height?: number): Body {
      const body = this.world.makeBody(isStatic);
      body.position.set(x, y);
      if (width && height) body.setSize(width, height);
      return this.world.add(body);
    }

    #addRule(call: string, bodies: Operand, layer: Operand, tileRule: TileRule): Pairing {
      if (!this.world) refuseDestroyed(call, 'physics world');
      if (!isObject(bodies) || bodies.isTilemap)
        refuseType(call, 'bodies', 'a game object, group or array', bodies);
      if (!layer?.isTilemap) refuseType(call, 'layer', 'a tilemap layer', layer);
      return Object.assign(this.world.addCollider(bodies, layer), { tileRule });
    }
  };
}
