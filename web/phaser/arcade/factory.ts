// Phaser's `physics.add`, with the drop-in's rules for tiles.
import {
  isObject,
  refuseDestroyed,
  refuseType,
  requireBoolean,
  requireFunction,
  requireInteger,
  requireObject,
} from '../../runtime/checks.js';
import type { Shape } from '../../physics/shapes.js';
import { BELTS_CALL, BeltTable } from './belt-table.js';
import type { Layer, Operand, Pairing, TileRule, World } from './phaser.js';
import { addStaticPolygon } from './static-polygon.js';
import { TileTouches } from './tile-touches.js';
import { turnMethods } from './turn-methods.js';
import type { BeltEntries, BeltOptions, TileRules } from './types.js';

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
  if (Symbol.toStringTag in table) refuseType(call, name, 'a plain object or an array', table);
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
    belts(
      bodies: Operand,
      layer: Operand & Layer,
      belts: BeltEntries<unknown>,
      options: BeltOptions = {},
    ): Pairing {
      const call = BELTS_CALL;
      requireObject(call, 'options', options);
      const { lanes = false, orient = false } = options;
      requireBoolean(call, 'options.lanes', lanes);
      requireBoolean(call, 'options.orient', orient);
      const table = new BeltTable(belts, options);
      requireTable(call, 'belts', belts, (name, entry) => {
        if (typeof entry !== 'function') table.check(name, entry);
      });
      const orientation = (layer as Layer | undefined)?.layer?.orientation as number | undefined;
      if (lanes && orientation)
        throw new TypeError(`${call}: lanes need an orthogonal layer, got orientation ${orientation}`);
      const collider = addRule(this.world, call, bodies, layer, { belts: table });
      return Object.assign(collider, turnMethods(this.world, layer, lanes));
    }

    staticPolygon(x: number, y: number, points: Shape): Phaser.GameObjects.Zone {
      return addStaticPolygon(phaser, this.world, x, y, points);
    }

    tileRules(bodies: Operand, layer: Operand, rules: TileRules<unknown>): Pairing {
      const call = 'physics.add.tileRules';
      requireObject(call, 'rules', rules);
      const { solid = [], oneWay = [], on = {}, enter, exit } = rules;
      for (const [name, indices] of Object.entries({ solid, oneWay })) {
        if (!Array.isArray(indices)) refuseType(call, `rules.${name}`, 'an array of tile indices', indices);
        for (const index of indices) requireTileIndex(call, `each of rules.${name}`, index);
      }
      requireTable(call, 'rules.on', on, (name, callback) => requireFunction(call, name, callback));
      if (enter !== undefined)
        requireTable(call, 'rules.enter', enter, (name, callback) => requireFunction(call, name, callback));
      if (exit !== undefined)
        requireTable(call, 'rules.exit', exit, (name, callback) => requireFunction(call, name, callback));
      // The rules stay the game's to change, so they are inherited and not copied.
      const rule =
        enter || exit
          ? Object.assign(Object.create(rules) as TileRule, { touches: new TileTouches(rules) })
          : rules;
      return addRule(this.world, call, bodies, layer, rule);
    }
  };
}
