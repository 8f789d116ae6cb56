// Gives one scene its managers, and ties them to the scene's life.
import { framesOf } from '../coroutines/frames.js';
import { CoroutinesManager } from '../coroutines/manager.js';
import { afterCall, beforeCall } from '../runtime/hooks.js';
import { TaskManager } from '../tasks/manager.js';
import { SceneClock } from './scene-clock.js';
import { isResting } from './scene-status.js';

type Ending = 'shutdown' | 'destroy';

/** What `install` was last given. */
export const settings: {
  onError?(error: unknown, subject: object): void;
  providesCoroutines?: boolean;
  providesTasks?: boolean;
} = {};

const TASK_BUDGET_MS = 4;
const PHASES_IN_A_FRAME = 3;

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

/** Listeners give it its place among Phaser's own work. Hooks put them back, since `events.off(name)` removes all. */
export class ScenePlugin {
  private readonly scene: Phaser.Scene;
  private readonly game: Phaser.Game;
  private manager: CoroutinesManager | undefined;
  private tasks: TaskManager | undefined;
  private clock: SceneClock | undefined;
  /** How the scene ended, until it starts again. */
  private ending: Ending | undefined;
  private phasesHeard = 0;
  private lastFrame = -1;

  /** Phaser makes this before the scene's other plug-ins, so its listeners come before theirs. */
  constructor(scene: Phaser.Scene) {
    const { sys } = scene;
    this.scene = scene;
    this.game = sys.game;
    if (settings.providesCoroutines) provide(scene, 'coroutines', () => this.coroutines);
    if (settings.providesTasks) provide(scene, 'tasks', () => this.taskManager());

    beforeCall(sys, 'start', () => this.open());
    // By then physics, timers and tweens have added their frame listeners, so ours follow them.
    afterCall(sys, 'start', () => this.listenToFrames());
    beforeCall(sys, 'step', () => this.beginFrame());
    afterCall(sys, 'step', () => {
      if (this.phasesHeard < PHASES_IN_A_FRAME) this.listenToFrames();
    });
    sys.events.once('boot', () => {
      const { time } = sys as { time?: Phaser.Time.Clock };
      if (time) beforeCall(time, 'update', () => this.clock?.readScale());
    });
    // `scene.remove` destroys a scene without shutting it down.
    for (const ending of ['shutdown', 'destroy'] as const) {
      const onEnd = (): void => this.close(ending);
      sys.events.on(ending, onEnd);
      beforeCall(sys, ending, ({ events }) => {
        if (!events.listeners(ending).includes(onEnd)) events.on(ending, onEnd);
      });
    }
  }

  /** The scene's manager, whatever the game has done with `scene.coroutines`. */
  get coroutines(): CoroutinesManager {
    if (this.manager) return this.manager;
    const manager = (this.manager = new CoroutinesManager(this.game, settings));
    manager.runner.isHostResting = () => isResting(this.scene);
    this.clock = new SceneClock(this.scene, manager);
    this.setEnding(this.ending);
    if (this.ending === 'destroy') manager.destroy();
    else if (!this.ending) this.clock.followWorld(this.scene.physics?.world ?? undefined);
    return manager;
  }

  private taskManager(): TaskManager {
    if (this.tasks) return this.tasks;
    this.tasks = new TaskManager(TASK_BUDGET_MS, this.scene, settings);
    this.setEnding(this.ending);
    if (this.ending === 'destroy') this.tasks.destroy();
    return this.tasks;
  }

  private setEnding(ending: Ending | undefined): void {
    const isOver = ending !== undefined;
    this.ending = ending;
    if (this.tasks) this.tasks.isClosed = isOver;
    if (!this.manager) return;
    this.manager.isSceneOver = isOver;
    this.manager.runner.isClosed = isOver || this.manager.isDestroyed;
  }

  private open(): void {
    // A game may destroy its managers on shutdown, as it would its own.
    if (this.manager?.isDestroyed) this.manager = this.clock = undefined;
    if (this.tasks?.isDestroyed) this.tasks = undefined;
    this.setEnding(undefined);
  }

  /** A scene that is stepped without its game has frames too. */
  private beginFrame(): void {
    const frames = framesOf(this.game);
    if (frames.mark === this.lastFrame) frames.advance();
    this.lastFrame = frames.mark;
    this.phasesHeard = 0;
  }

  /** Until the scene ends. */
  private listenToFrames(): void {
    const events = this.scene.sys.events as Phaser.Events.EventEmitter | null;
    const listeners = { preupdate: this.onPreUpdate, update: this.onUpdate, postupdate: this.onPostUpdate };
    for (const [name, listener] of Object.entries(listeners)) {
      if (this.ending) events?.off(name, listener);
      else if (!events?.listeners(name).includes(listener)) events?.on(name, listener);
    }
  }

  private readonly onPreUpdate = (_time: number, deltaMs: number): void => {
    this.phasesHeard++;
    this.clock?.preUpdate(deltaMs);
  };

  private readonly onUpdate = (_time: number, deltaMs: number): void => {
    this.phasesHeard++;
    this.clock?.update(deltaMs);
  };

  private readonly onPostUpdate = (_time: number, deltaMs: number): void => {
    this.phasesHeard++;
    this.clock?.postUpdate(deltaMs);
  };

  private close(ending: Ending): void {
    this.setEnding(ending);
    this.listenToFrames();
    this.clock?.followWorld(undefined);
    // Each run of the scene adds its own listeners, and a shutdown must not look like work well done.
    this.tasks?.removeAllListeners();
    this.cleanUp(() => (ending === 'destroy' ? this.manager?.destroy() : this.manager?.stopAll()));
    this.cleanUp(() => (ending === 'destroy' ? this.tasks?.destroy() : this.tasks?.cancelAll()));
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
