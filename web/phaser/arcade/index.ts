// Puts the engine in the place of Phaser's Arcade physics plug-in, and takes it out again.
import { extendBodies } from './body-extras.js';
import { factoryClass } from './factory.js';
import type { World } from './phaser.js';
import { queryMethods } from './query-methods.js';
import { addSoftness } from './softness.js';
import type { ArcadeConfig } from './types.js';
import { extendWalkers } from './walking.js';
import { type WorldClass, worldClass } from './world.js';

/** On our World: Phaser's own. Every copy of tickloom on a page knows it, so that each builds on Phaser and not on the last. */
const STOCK: unique symbol = /* @__PURE__ */ Symbol.for('tickloom.stockWorld');

/** What is used here of Phaser's plug-in, private members included. */
interface PhaserPlugin {
  scene: Phaser.Scene;
  config: ArcadeConfig;
  world: World | null;
  add: object;
  start(): void;
  destroy(): void;
}

type PluginClass = new (scene: Phaser.Scene) => object;

const installed = /* @__PURE__ */ new WeakMap<object, { World: WorldClass; Plugin: PluginClass }>();

function stockWorldOf(phaser: typeof Phaser): WorldClass {
  const current = phaser.Physics.Arcade.World as unknown as WorldClass & { [STOCK]?: WorldClass };
  return current[STOCK] ?? current;
}

function pluginClass(phaser: typeof Phaser, World: WorldClass): PluginClass {
  const Base = phaser.Physics.Arcade.ArcadePhysics as unknown as new (scene: Phaser.Scene) => PhaserPlugin;
  const Factory = factoryClass(phaser);

  function makeWorld(plugin: PhaserPlugin): void {
    plugin.world = new World(plugin.scene, plugin.config);
    plugin.add = new Factory(plugin.world);
  }

  class ArcadePhysics extends Base {
    boot(): void {
      makeWorld(this);
      this.scene.sys.events.once('destroy', this.destroy, this);
    }

    override start(): void {
      if (!this.world) makeWorld(this);
      super.start();
    }
  }
  Object.assign(ArcadePhysics.prototype, queryMethods);
  return ArcadePhysics;
}

const hasArcade = (phaser: Partial<typeof Phaser>): boolean =>
  typeof phaser.Physics?.Arcade?.World === 'function';

export function requireArcade(phaser: typeof Phaser): void {
  if (hasArcade(phaser)) return;
  throw new TypeError(
    'install: this build of Phaser has no Phaser.Physics.Arcade. Use one that has, or pass { physics: false }',
  );
}

function register(phaser: typeof Phaser, World: WorldClass, Plugin: unknown): void {
  // For a game that makes a world of its own. Scenes that already run keep the class that they have.
  Object.assign(phaser.Physics.Arcade, { World });
  phaser.Plugins.PluginCache.register('ArcadePhysics', Plugin as PluginClass, 'arcadePhysics');
}

/** Scenes made from now on get the engine for their Arcade physics. */
export function installArcade(phaser: typeof Phaser): void {
  const Stock = stockWorldOf(phaser);
  let ours = installed.get(Stock);
  if (!ours) {
    const World = Object.assign(worldClass(phaser, Stock), { [STOCK]: Stock });
    installed.set(Stock, (ours = { World, Plugin: pluginClass(phaser, World) }));
  }
  extendBodies(phaser);
  addSoftness(phaser);
  extendWalkers(phaser);
  register(phaser, ours.World, ours.Plugin);
}

/** Scenes made from now on get Phaser's own, if an earlier call had replaced it. */
export function restoreArcade(phaser: typeof Phaser): void {
  if (!hasArcade(phaser) || !(STOCK in phaser.Physics.Arcade.World)) return;
  register(phaser, stockWorldOf(phaser), phaser.Physics.Arcade.ArcadePhysics);
}
