// Phaser's `physics.add`, with the drop-in's rules for tiles.
import {
  isObject,
  refuseDestroyed,
  refuseType,
  requireFinite,
  requireFunction,
  requireInteger,
  requireObject,
} from '../../runtime/checks.js';
import type { Shape } from '../../physics/shapes.js';
import type { Operand, Pairing, TileRule, World } from './phaser.js';
import { addStaticPolygon } from './static-polygon.js';
import type { Belts, TileRules } from './types.js';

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

function addRule(
  world: World | null,
  call: string,
  bodies: Operand,
  layer: Operand,
  tileRule: TileRule,
): Pairing {
  if (!world) refuseDestroyed(call, 'physics world');
  if (!isObject(bodies) || bodies.isTilemap)
    refuseType(call, 'bodies', 'a game object, group or array', bodies);
  if (!layer?.isTilemap) refuseType(call, 'layer', 'a tilemap layer', layer);
  return Object.assign(world.addCollider(bodies, layer), { tileRule });
}

export function factoryClass(phaser: typeof Phaser): new (world: World) => object {
  const Base = phaser.Physics.Arcade.Factory as unknown as new (world: World) => { world: World };

  return class Factory extends Base {
    belts(bodies: Operand, layer: Operand, belts: Belts): Pairing {
      const call = 'physics.add.belts';
      requireTable(call, 'belts', belts, (name, belt: Belts[number]) => {
        requireObject(call, name, belt);
        requireFinite(call, `${name}.x`, belt.x ?? 0);
        requireFinite(call, `${name}.y`, belt.y ?? 0);
      });
      return addRule(this.world, call, bodies, layer, { belts });
    }

    staticPolygon(x: number, y: number, points: Shape): Phaser.GameObjects.Zone {
      return addStaticPolygon(phaser, this.world, x, y, points);
    }

    tileRules(bodies: Operand, layer: Operand, rules: TileRules<unknown>): Pairing {
      const call = 'physics.add.tileRules';
      requireObject(call, 'rules', rules);
      const { solid = [], oneWay = [], on = {} } = rules;
      for (const [name, indices] of Object.entries({ solid, oneWay })) {
        if (!Array.isArray(indices)) refuseType(call, `rules.${name}`, 'an array of tile indices', indices);
        for (const index of indices) requireTileIndex(call, `each of rules.${name}`, index);
      }
      requireTable(call, 'rules.on', on, (name, callback) => requireFunction(call, name, callback));
      return addRule(this.world, call, bodies, layer, rules);
    }
  };
}
