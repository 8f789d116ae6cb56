// Ticks a manager in every phase of its scene's frames.
import type { CoroutinesManager } from '../coroutines/manager.js';
import { CoroutineExecutionAt } from '../coroutines/phases.js';

type World = Phaser.Physics.Arcade.World;

const FIXED_MS = 1000 / 60;
const TOLERANCE_MS = 1e-6;
/** What a frame catches up on at most, so that a tab that was hidden does not freeze. */
const LONGEST_BACKLOG_MS = 1000;

/** Phaser checks neither its deltas nor its time scales. */
function sane(value: number): number {
  return value > 0 && value < Infinity ? value : 0;
}

/**
 * What is left of the scene's time scale for a step of the world, which has been hurried or slowed by its own already.
 * Where both are fast or both are slow, the stronger counts alone.
 */
function scaleForStep(sceneScale: number, { fixedStep, timeScale }: World): number {
  const worldScale = fixedStep ? sane(1 / timeScale) || 1 : 1;
  if (sceneScale > 1 && worldScale > 1) return Math.max(sceneScale / worldScale, 1);
  if (sceneScale < 1 && worldScale < 1) return Math.min(sceneScale / worldScale, 1);
  return sceneScale;
}

export class SceneClock {
  private readonly scene: Phaser.Scene;
  private readonly manager: CoroutinesManager;
  private world: World | undefined;
  /** The time scale that the scene's timers have in this frame. */
  private sceneScale = 1;
  /** When FixedUpdate is due. `idleMs` is for how long a world that should be stepping has not. */
  private readonly pace = { backlogMs: 0, idleMs: 0, hasPhysicsStepped: false };
  /** Deltas of physics steps that a coroutine took by hand, in a tick. */
  private readonly lateSteps: number[] = [];

  constructor(scene: Phaser.Scene, manager: CoroutinesManager) {
    this.scene = scene;
    this.manager = manager;
    manager.runner.hostClock = this.pace;
    this.readScale();
  }

  /** Call it as the timers update, so that a change later in the frame counts from the next frame for both. */
  readScale(): void {
    const { paused = false, timeScale = 1 } = (this.scene.sys as { time?: Phaser.Time.Clock }).time ?? {};
    this.sceneScale = paused ? 0 : sane(timeScale);
  }

  preUpdate(deltaMs: number): void {
    this.pace.hasPhysicsStepped = false;
    this.readScale();
    const world = this.scene.physics?.world ?? undefined;
    if (world !== this.world || world?.listenerCount('worldstep') === 0) this.followWorld(world);
    this.tick(deltaMs / 1000, CoroutineExecutionAt.PreUpdate, this.sceneScale);
  }

  update(deltaMs: number): void {
    if (this.pace.hasPhysicsStepped || this.expectsStep(deltaMs)) this.pace.backlogMs = 0;
    else if (!this.world?.isPaused)
      this.pace.backlogMs = Math.min(this.pace.backlogMs + sane(deltaMs), LONGEST_BACKLOG_MS);
    while (this.pace.backlogMs >= FIXED_MS - TOLERANCE_MS && !this.world?.isPaused) {
      this.pace.backlogMs -= FIXED_MS;
      this.tick(FIXED_MS / 1000, CoroutineExecutionAt.FixedUpdate, this.sceneScale);
    }
    this.tick(deltaMs / 1000, CoroutineExecutionAt.Update, this.sceneScale);
  }

  postUpdate(deltaMs: number): void {
    this.tick(deltaMs / 1000, CoroutineExecutionAt.PostUpdate, this.sceneScale);
  }

  /** Takes FixedUpdate from this world's steps. */
  followWorld(world: World | undefined): void {
    this.world?.off('worldstep', this.onWorldStep);
    this.world = world?.on('worldstep', this.onWorldStep);
  }

  /** A world that has missed two steps is not being updated, as after `physics.disableUpdate()`. */
  private expectsStep(deltaMs: number): boolean {
    const { world } = this;
    if (!world || world.isPaused || world.bodies.size === 0) {
      this.pace.idleMs = 0;
      return false;
    }
    const patienceMs = (2000 * world.timeScale) / world.fps;
    if (this.pace.idleMs > patienceMs) return false;
    this.pace.idleMs += sane(deltaMs);
    // Or else the game has removed our listener.
    if (this.pace.idleMs > patienceMs) this.followWorld(world);
    return true;
  }

  private readonly onWorldStep = (delta: number): void => {
    this.pace.hasPhysicsStepped = true;
    this.pace.idleMs = 0;
    if (this.manager.runner.isTicking) this.lateSteps.push(delta);
    else this.tick(delta, CoroutineExecutionAt.FixedUpdate, this.stepScale);
  };

  private get stepScale(): number {
    return this.world ? scaleForStep(this.sceneScale, this.world) : 0;
  }

  private tick(delta: number, phase: CoroutineExecutionAt, scale: number): void {
    this.tickOnce(delta, phase, scale);
    if (this.lateSteps.length === 0) return;
    for (const late of this.lateSteps.splice(0))
      this.tickOnce(late, CoroutineExecutionAt.FixedUpdate, this.stepScale);
  }

  private tickOnce(delta: number, phase: CoroutineExecutionAt, scale: number): void {
    const { runner, timeScale, size } = this.manager;
    // A timeline's clocks must not depend on whether a generator happens to be alive.
    if ((size > 0 || runner.isTracked) && !runner.isClosed)
      runner.tick(sane(delta), phase, scale * timeScale, 'scene.coroutines');
  }
}
