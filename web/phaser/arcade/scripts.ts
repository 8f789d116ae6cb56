// Tells a write by a tween or a path follower from any other.
import type { Body, Sprite } from './phaser.js';

interface Tween {
  targets?: object[] | null;
  data?: unknown[] | null;
  /** Of a chain. */
  currentTween?: Tween | null;
  paused?: boolean;
}

interface TweenedProperty {
  key: string;
  targetIndex: number;
}

export class Scripts {
  private readonly scene: Phaser.Scene;
  /** Pairs of a tween's targets and properties. A tween lets go of both as it ends, right after its last write. */
  private readonly noted: unknown[][] = [];
  private notedCount = 0;
  private readonly moved = new Set<unknown>();
  private isMovedKnown = false;

  constructor(scene: Phaser.Scene) {
    this.scene = scene;
  }

  /** Call it before the scene's tweens update. */
  beginFrame(): void {
    const before = this.notedCount;
    this.notedCount = 0;
    this.noteTweens();
    if (before > this.notedCount) this.noted.length = this.notedCount;
    if (this.isMovedKnown) this.moved.clear();
    this.isMovedKnown = false;
  }

  private noteTweens(): void {
    const manager = (this.scene.sys as { tweens?: { paused: boolean; tweens: Tween[] } }).tweens;
    if (!manager || manager.paused) return;
    for (let i = 0; i < manager.tweens.length; i++) {
      const tween = manager.tweens[i];
      const { targets, data } = tween.currentTween ?? tween;
      if (!targets || !data || tween.paused) continue;
      this.noted[this.notedCount++] = targets;
      this.noted[this.notedCount++] = data;
    }
  }

  /** It is asked only when something would stop a write, so the tweens are gone through only then. */
  private findMoved(): void {
    this.noteTweens();
    for (let i = 0; i < this.notedCount; i += 2) {
      for (const { key, targetIndex } of this.noted[i + 1] as TweenedProperty[]) {
        if (key === 'x' || key === 'y') this.moved.add(this.noted[i][targetIndex]);
      }
    }
    this.isMovedKnown = true;
  }

  isScripted(body: Body): boolean {
    if (!this.isMovedKnown) this.findMoved();
    const sprite: Sprite | undefined = body.gameObject;
    const followsPath = sprite?.pathVector?.x === sprite?.x && sprite?.pathVector?.y === sprite?.y;
    return (
      (sprite !== undefined && followsPath) ||
      this.moved.has(sprite) ||
      this.moved.has(body) ||
      this.moved.has(body.position)
    );
  }
}
