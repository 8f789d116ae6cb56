// Puts the engine in the place of Phaser's Arcade physics plug-in.
import { bodyMaker } from './bodies.js';
import { factoryClass } from './factory.js';
import type { ArcadeConfig } from './types.js';
import { type World, worldClass } from './world.js';

/** What is used here of Phaser's plug-in, private members included. */
interface PhaserPlugin {
  scene: Phaser.Scene;
  config: ArcadeConfig;
  world: World | null;
  add: object;
  start(): void;
  destroy(): void;
}

const plugins = /* @__PURE__ */ new WeakMap<object, new (scene: Phaser.Scene) => object>();

function pluginClass(phaser: typeof Phaser): new (scene: Phaser.Scene) => object {
  const Base = phaser.Physics.Arcade.ArcadePhysics as unknown as new (scene: Phaser.Scene) => PhaserPlugin;
  const World = worldClass(phaser, bodyMaker(phaser));
  const Factory = factoryClass(phaser);
  // For a game that makes a world of its own. Scenes that already run keep the class that they have.
  Object.assign(phaser.Physics.Arcade, { World });

  return class ArcadePhysics extends Base {
    boot(): void {
      this.#makeWorld();
      this.scene.sys.events.once('destroy', this.destroy, this);
    }

    override start(): void {
      if (!this.world) this.#makeWorld();
      super.start();
    }

    #makeWorld(): void {
      this.world = new World(this.scene, this.config);
      this.add = new Factory(this.world);
    }
  };
}

/** Scenes made from now on get the engine for their Arcade physics. A Phaser built without Arcade is left alone. */
export function installArcade(phaser: typeof Phaser): void {
  if (!phaser.Physics?.Arcade) return;
  const plugin = plugins.get(phaser.Physics.Arcade) ?? pluginClass(phaser);
  plugins.set(phaser.Physics.Arcade, plugin);
  phaser.Plugins.PluginCache.register('ArcadePhysics', plugin, 'arcadePhysics');
}
