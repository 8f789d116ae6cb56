// Gives one scene its managers, and ties them to the scene's life.
import { CoroutinesManager } from '../coroutines/manager.js';
import { TaskManager } from '../tasks/manager.js';
import { SceneClock } from './scene-clock.js';

type SceneState = 'new' | 'running' | 'resting' | 'shut down' | 'destroyed';

/** What `install` was last given. */
export const settings: { onError?(error: unknown, subject: object): void } = {};

const TASK_BUDGET_MS = 4;

/** Makes the value on first use. A game that has a property of that name keeps it, and one may still assign it. */
function provide(scene: Phaser.Scene, name: string, get: () => unknown): void {
  if ((scene as unknown as Record<string, unknown>)[name] !== undefined) return;
  const set = (value: unknown): void => {
    Object.defineProperty(scene, name, { value, configurable: true, enumerable: true, writable: true });
  };
  Object.defineProperty(scene, name, { get, set, configurable: true });
}

/** The plug-in's name in Phaser's cache and in `scene.sys`. */
export const PLUGIN_KEY = 'tickloom';

export class ScenePlugin {
  private readonly scene: Phaser.Scene;
  private readonly game: Phaser.Game;
  private manager: CoroutinesManager | undefined;
  private tasks: TaskManager | undefined;
  private clock: SceneClock | undefined;
  private state: SceneState = 'new';

  /** Phaser makes this before the scene's other plug-ins, so these listeners come before theirs. */
  constructor(scene: Phaser.Scene) {
    const { events, game } = scene.sys;
    this.scene = scene;
    this.game = game;
    provide(scene, 'coroutines', () => this.coroutines);
    provide(scene, 'tasks', () => this.taskManager());

    // A game may destroy its managers on shutdown, as it would its own.
    events.on('start', () => {
      if (this.manager?.isDestroyed) this.manager = this.clock = undefined;
      if (this.tasks?.isDestroyed) this.tasks = undefined;
    });
    for (const event of ['start', 'resume', 'wake']) events.on(event, () => this.enter('running'));
    for (const event of ['pause', 'sleep']) events.on(event, () => this.enter('resting'));
    events.on('shutdown', () => this.stop('shut down'));
    // `scene.remove` destroys a scene without shutting it down.
    events.on('destroy', () => this.stop('destroyed'));
    // By then physics, timers and tweens have added their frame listeners, so ours follow them.
    events.on('ready', () => this.listenToFrames('on'));
  }

  /** The scene's manager, whatever the game has done with `scene.coroutines`. */
  get coroutines(): CoroutinesManager {
    if (this.manager) return this.manager;
    const manager = (this.manager = new CoroutinesManager(this.game, settings));
    this.clock = new SceneClock(this.scene, manager);
    this.enter(this.state);
    if (this.state === 'destroyed') manager.destroy();
    else this.clock.followWorld(this.scene.physics?.world ?? undefined);
    return manager;
  }

  private taskManager(): TaskManager {
    if (this.tasks) return this.tasks;
    this.tasks = new TaskManager(TASK_BUDGET_MS, this.scene, settings);
    this.enter(this.state);
    return this.tasks;
  }

  private enter(state: SceneState): void {
    const isClosed = state === 'shut down' || state === 'destroyed';
    this.state = state;
    if (this.tasks) this.tasks.isClosed = isClosed;
    const manager = this.manager;
    if (!manager || manager.isDestroyed) return;
    manager.runner.isResting = state !== 'running';
    manager.runner.isClosed = isClosed;
  }

  private listenToFrames(method: 'on' | 'off'): void {
    const { events } = this.scene.sys;
    if (method === 'on') this.listenToFrames('off');
    events[method]('preupdate', this.onPreUpdate);
    events[method]('update', this.onUpdate);
    events[method]('postupdate', this.onPostUpdate);
  }

  private readonly onPreUpdate = (_time: number, deltaMs: number): void => this.clock?.preUpdate(deltaMs);
  private readonly onUpdate = (_time: number, deltaMs: number): void => this.clock?.update(deltaMs);
  private readonly onPostUpdate = (_time: number, deltaMs: number): void => this.clock?.postUpdate(deltaMs);

  private stop(state: 'shut down' | 'destroyed'): void {
    this.enter(state);
    this.listenToFrames('off');
    this.clock?.followWorld(undefined);
    // Each run of the scene adds its own listeners, and a shutdown must not look like work well done.
    this.tasks?.removeAllListeners();
    this.cleanUp(() => (state === 'destroyed' ? this.manager?.destroy() : this.manager?.stopAll()));
    this.cleanUp(() => (state === 'destroyed' ? this.tasks?.destroy() : this.tasks?.cancelAll()));
  }

  /** An error thrown from here would skip the rest of Phaser's shutdown, so it waits for the end of the frame. */
  private cleanUp(work: () => void): void {
    try {
      work();
    } catch (error) {
      const isLastFrame = (this.game as { pendingDestroy?: boolean }).pendingDestroy;
      if (isLastFrame) console.error(error);
      else {
        this.game.events.once('poststep', () => {
          throw error;
        });
      }
    }
  }
}
