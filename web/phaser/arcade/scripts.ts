// Tells a write by a tween or a path follower from any other.
import { type Body, type Operand, type Sprite, bodyOf, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';

const AXES: Partial<Record<string, number>> = { x: 1, y: 2 };
const BOTH_AXES = 3;

interface Tween {
  targets?: object[] | null;
  data?: unknown[] | null;
  /** Of a chain. */
  currentTween?: Tween | null;
  paused?: boolean;
  isFinished?(): boolean;
  callbacks?: Record<string, unknown>;
  /** How many of its events have listeners. */
  _eventsCount?: number;
}

interface TweenedProperty {
  key: string;
  targetIndex: number;
  isDelayed(): boolean;
}

interface TweenManager {
  paused: boolean;
  tweens: Tween[];
  step: (tick?: boolean) => void;
}

const movingSpriteOf = (body: Body | undefined): Sprite | undefined =>
  body && isDynamic(body) ? body.gameObject : undefined;

function callsBack(tween: Tween): boolean {
  if (tween.paused) return false;
  if (tween._eventsCount) return true;
  for (const name in tween.callbacks) if (tween.callbacks[name]) return true;
  return Boolean(tween.currentTween && callsBack(tween.currentTween));
}

export class Scripts {
  private readonly manager: TweenManager | undefined;
  private readonly roster: Roster;
  /** Pairs of a tween's targets and properties. A tween lets go of both as it ends, right after its last write. */
  private readonly noted: unknown[][] = [];
  private notedCount = 0;
  /** Axes by slot, or by a target that is no body's. A slot finds a body even through a reactive proxy. */
  private readonly moved = new Map<unknown, number>();
  private isMovedKnown = false;
  /** By slot: its sprite's x and y before the tweens' step. */
  private readonly before: number[] = [];
  /** Gives the tween manager its own `step` back. */
  dispose = (): void => {};

  constructor(scene: Phaser.Scene, roster: Roster) {
    this.roster = roster;
    this.manager = (scene.sys as { tweens?: TweenManager }).tweens;
    if (this.manager) this.watch(this.manager);
  }

  /** What a tween's callbacks write, as `onUpdate` does along a curve, shows only in a comparison. */
  private watch(manager: TweenManager): void {
    const { step } = manager;
    const watchedStep = (tick?: boolean): void => {
      const compares = manager.tweens.some(callsBack);
      if (compares) this.notePlaces();
      step.call(manager, tick);
      if (compares) this.noteWrites();
    };
    manager.step = watchedStep;
    this.dispose = () => {
      if (manager.step === watchedStep) manager.step = step;
    };
  }

  private notePlaces(): void {
    const { before } = this;
    const { bodies } = this.roster;
    for (let slot = 0; slot < bodies.length; slot++) {
      const sprite = movingSpriteOf(bodies[slot]);
      before[2 * slot] = sprite ? sprite.x : NaN;
      before[2 * slot + 1] = sprite ? sprite.y : NaN;
    }
  }

  private noteWrites(): void {
    const { before } = this;
    const { bodies } = this.roster;
    for (let slot = 0; 2 * slot < before.length; slot++) {
      const sprite = movingSpriteOf(bodies[slot]);
      if (!sprite) continue;
      const axes = (sprite.x === before[2 * slot] ? 0 : 1) | (sprite.y === before[2 * slot + 1] ? 0 : 2);
      if (axes !== 0) this.noteMoved(slot, axes);
    }
  }

  private noteMoved(key: unknown, axes: number): void {
    this.moved.set(key, axes | (this.moved.get(key) ?? 0));
  }

  /** Call it before the scene's tweens update. */
  beginFrame(): void {
    const before = this.notedCount;
    this.notedCount = 0;
    this.noteTweens();
    if (before > this.notedCount) this.noted.length = this.notedCount;
    if (this.moved.size > 0) this.moved.clear();
    this.isMovedKnown = false;
  }

  private noteTweens(): void {
    const { manager } = this;
    if (!manager || manager.paused) return;
    for (let i = 0; i < manager.tweens.length; i++) {
      const tween = manager.tweens[i];
      const { targets, data } = tween.currentTween ?? tween;
      if (!targets || !data || tween.paused || tween.isFinished?.()) continue;
      this.noted[this.notedCount++] = targets;
      this.noted[this.notedCount++] = data;
    }
  }

  /** It is asked only when something would stop a write, so the tweens are gone through only then. */
  private findMoved(): void {
    this.noteTweens();
    for (let i = 0; i < this.notedCount; i += 2) {
      for (const property of this.noted[i + 1] as TweenedProperty[]) {
        const axis = AXES[property.key];
        if (!axis || property.isDelayed()) continue;
        const target = this.noted[i][property.targetIndex];
        const body = bodyOf(target as Operand);
        this.noteMoved(body ? this.roster.find(body) : target, axis);
      }
    }
    this.isMovedKnown = true;
  }

  /** Bit 0 for x, and bit 1 for y. */
  axesOf(slot: number): number {
    if (!this.isMovedKnown) this.findMoved();
    const body = this.roster.bodies[slot] as Body;
    const sprite: Sprite | undefined = body.gameObject;
    if (sprite?.pathVector && sprite.pathVector.x === sprite.x && sprite.pathVector.y === sprite.y)
      return BOTH_AXES;
    return (this.moved.get(slot) ?? 0) | (this.moved.get(body.position) ?? 0);
  }
}
