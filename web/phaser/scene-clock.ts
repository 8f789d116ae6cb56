// Ticks a manager in every phase of its scene's frames.
import type { CoroutinesManager } from '../coroutines/manager.js';
import { CoroutineExecutionAt } from '../coroutines/phases.js';

const FIXED_MS = 1000 / 60;
const TOLERANCE_MS = 1e-6;
/** What a frame catches up on at most, so that a tab that was hidden does not freeze. */
const LONGEST_BACKLOG_MS = 1000;

export class SceneClock {
  private readonly scene: Phaser.Scene;
  private readonly manager: CoroutinesManager;
  private world: Phaser.Physics.Arcade.World | undefined;
  private backlogMs = 0;
  private hasPhysicsStepped = false;
  /** For how long a world that should be stepping has not. */
  private idleMs = 0;
  /** Deltas of physics steps that a coroutine took by hand, in a tick. */
  private readonly lateSteps: number[] = [];

  constructor(scene: Phaser.Scene, manager: CoroutinesManager) {
    this.scene = scene;
    this.manager = manager;
  }

  preUpdate(deltaMs: number): void {
    this.hasPhysicsStepped = false;
    this.followWorld(this.scene.physics?.world ?? undefined);
    this.tick(deltaMs / 1000, CoroutineExecutionAt.PreUpdate);
  }

  update(deltaMs: number): void {
    if (this.hasPhysicsStepped || this.expectsStep(deltaMs)) this.backlogMs = 0;
    else if (deltaMs > 0) this.backlogMs = Math.min(this.backlogMs + deltaMs, LONGEST_BACKLOG_MS);
    while (this.backlogMs >= FIXED_MS - TOLERANCE_MS) {
      this.backlogMs -= FIXED_MS;
      this.tick(FIXED_MS / 1000, CoroutineExecutionAt.FixedUpdate);
    }
    this.tick(deltaMs / 1000, CoroutineExecutionAt.Update);
  }

  /** A world that has missed two steps is not being updated, as after `physics.disableUpdate()`. */
  private expectsStep(deltaMs: number): boolean {
    const world = this.world;
    if (!world || world.isPaused || world.bodies.size === 0) {
      this.idleMs = 0;
      return false;
    }
    const isOverdue = this.idleMs > (2000 * world.timeScale) / world.fps;
    this.idleMs += deltaMs;
    return !isOverdue;
  }

  postUpdate(deltaMs: number): void {
    this.tick(deltaMs / 1000, CoroutineExecutionAt.PostUpdate);
  }

  /** Takes FixedUpdate from this world's steps. */
  followWorld(world: Phaser.Physics.Arcade.World | undefined): void {
    if (world === this.world) return;
    this.world?.off('worldstep', this.onWorldStep);
    this.world = world?.on('worldstep', this.onWorldStep);
  }

  private readonly onWorldStep = (delta: number): void => {
    this.hasPhysicsStepped = true;
    this.idleMs = 0;
    if (this.manager.runner.isTicking) this.lateSteps.push(delta);
    else this.tick(delta, CoroutineExecutionAt.FixedUpdate);
  };

  private tick(delta: number, phase: CoroutineExecutionAt): void {
    this.tickOnce(delta, phase);
    if (this.lateSteps.length === 0) return;
    for (const late of this.lateSteps.splice(0)) this.tickOnce(late, CoroutineExecutionAt.FixedUpdate);
  }

  private tickOnce(delta: number, phase: CoroutineExecutionAt): void {
    const { runner, timeScale, size } = this.manager;
    if (size === 0 || runner.isResting || runner.isClosed) return;
    // Phaser checks neither its deltas nor its time scale.
    const sceneScale = this.scene.time?.timeScale ?? 1;
    const scale = sceneScale > 0 && sceneScale < Infinity ? sceneScale * timeScale : 0;
    runner.tick(delta > 0 && delta < Infinity ? delta : 0, phase, scale, 'scene.coroutines');
  }
}
