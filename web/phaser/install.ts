/// <reference types="phaser" preserve="true" />
import type { Coroutine } from '../coroutines/coroutine.js';
import type { CoroutinesManager } from '../coroutines/manager.js';
import { hasMethods, refuseType, requireBoolean, requireFunction, requireObject } from '../runtime/checks.js';
import type { TaskManager } from '../tasks/manager.js';
import type { TaskState } from '../tasks/tasks.js';
import { type SceneGroupTools, sceneGroupTools } from './scene-group.js';
import { installArcade } from './arcade/index.js';
import { PLUGIN_KEY, ScenePlugin, settings } from './scene-plugin.js';

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser declares itself as a namespace
  namespace Phaser {
    interface Scene {
      /** Ticks in every phase of this scene, and stops everything when it shuts down. */
      coroutines: CoroutinesManager;
      /** Works for 4 ms of each of this scene's frames. Its tasks and listeners are dropped when the scene shuts down. */
      tasks: TaskManager;
    }
  }
}

export interface InstallOptions {
  /** Hears the errors of every scene's coroutines and tasks that no coroutine was waiting for. */
  onError?(error: unknown, subject: Coroutine | TaskState): void;
  /** `false` leaves Phaser's own Arcade physics in place. */
  physics?: boolean;
}

/** Call it once, before `new Phaser.Game`. */
export function install(phaser: typeof Phaser, options: InstallOptions = {}): SceneGroupTools {
  const plugins = (phaser as Partial<typeof Phaser> | undefined)?.Plugins;
  if (!plugins || !hasMethods(plugins.PluginCache, 'register'))
    refuseType('install', 'Phaser', 'Phaser itself', phaser);
  requireObject('install', 'options', options);
  const { physics = true, onError } = options;
  requireBoolean('install', 'physics', physics);
  if (onError !== undefined) requireFunction('install', 'onError', onError);

  settings.onError = onError;
  if (physics) installArcade(phaser);
  plugins.PluginCache.register(PLUGIN_KEY, ScenePlugin, PLUGIN_KEY);
  // Every scene has the core plug-ins, whatever its own list says. The first of them is its event emitter.
  const core = (plugins as unknown as { DefaultPlugins: { CoreScene: string[] } }).DefaultPlugins.CoreScene;
  if (!core.includes(PLUGIN_KEY)) core.splice(1, 0, PLUGIN_KEY);
  return sceneGroupTools(phaser);
}
