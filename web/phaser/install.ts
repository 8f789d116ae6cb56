/// <reference types="phaser" preserve="true" />
import type { Coroutine } from '../coroutines/coroutine.js';
import type { CoroutinesManager } from '../coroutines/manager.js';
import { hasMethods, refuseType, requireBoolean, requireFunction, requireObject } from '../runtime/checks.js';
import type { TaskManager } from '../tasks/manager.js';
import type { TaskState } from '../tasks/tasks.js';
import type { SceneGroupTools } from './scene-group-types.js';
import { sceneGroupTools } from './scene-group.js';
import { installArcade, requireArcade, restoreArcade } from './arcade/index.js';
import { hookAnimations, hookTweens } from './endings.js';
import { PLUGIN_KEY, ScenePlugin, settings } from './scene-plugin.js';

/** What `install` gives every scene. */
export interface SceneManagers {
  /** Ticks in every phase of this scene, and stops everything when it shuts down. */
  coroutines: CoroutinesManager;
  /** Works for 4 ms of each of this scene's frames. Its tasks and listeners are dropped when the scene shuts down. */
  tasks: TaskManager;
}

/**
 * Tells TypeScript which names `install` was told to leave to the game:
 * `declare module 'tickloom/phaser' { interface InstalledWith { tasks: false } }`.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- for games to add to
export interface InstalledWith {}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser declares itself as a namespace
  namespace Phaser {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it merges with Phaser's class
    interface Scene extends Omit<SceneManagers, keyof InstalledWith> {}
  }
}

export interface InstallOptions {
  /** Hears the errors of every scene's coroutines and tasks that no coroutine was waiting for. */
  onError?(error: unknown, subject: Coroutine | TaskState): void;
  /** `false` leaves Phaser's own Arcade physics in place. */
  physics?: boolean;
  /** `false` leaves the name `scene.coroutines` to the game. Behaviours still run. */
  coroutines?: boolean;
  /** `false` leaves the name `scene.tasks` to the game. */
  tasks?: boolean;
}

function requireSupported({ VERSION }: typeof Phaser): void {
  const [major, minor] = VERSION.split('.').map(Number);
  if (major < 3 || (major === 3 && minor < 60))
    throw new RangeError(`install: tickloom needs Phaser 3.60 or later, got ${VERSION}`);
}

/** Call it once, before `new Phaser.Game`. */
export function install(phaser: typeof Phaser, options: InstallOptions = {}): SceneGroupTools {
  const plugins = (phaser as Partial<typeof Phaser> | undefined)?.Plugins;
  if (!plugins || !hasMethods(plugins.PluginCache, 'register'))
    refuseType('install', 'Phaser', 'Phaser itself', phaser);
  requireObject('install', 'options', options);
  const { physics = true, coroutines = true, tasks = true, onError } = options;
  requireBoolean('install', 'physics', physics);
  requireBoolean('install', 'coroutines', coroutines);
  requireBoolean('install', 'tasks', tasks);
  if (onError !== undefined) requireFunction('install', 'onError', onError);
  requireSupported(phaser);
  if (physics) requireArcade(phaser);

  Object.assign(settings, { onError, providesCoroutines: coroutines, providesTasks: tasks });
  // A custom build of Phaser may lack either.
  const { Tweens, Animations } = phaser as Partial<typeof Phaser>;
  if (Tweens) hookTweens(Tweens.Tween.prototype);
  if (Animations) hookAnimations(Animations.AnimationState.prototype);
  if (physics) installArcade(phaser);
  else restoreArcade(phaser);
  plugins.PluginCache.register(PLUGIN_KEY, ScenePlugin, PLUGIN_KEY);
  // Every scene has the core plug-ins, whatever its own list says. The first of them is its event emitter.
  const core = (plugins as unknown as { DefaultPlugins: { CoreScene: string[] } }).DefaultPlugins.CoreScene;
  if (!core.includes(PLUGIN_KEY)) core.splice(1, 0, PLUGIN_KEY);
  return sceneGroupTools(phaser);
}
