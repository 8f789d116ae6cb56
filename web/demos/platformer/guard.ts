// The guard's body, and the drawing of what it sees. Its mind is guard.c.
import type Phaser from 'phaser';
import { type Point, native } from 'tickloom';
import type { Targets } from 'tickloom/phaser';

const RANGE = 240;
const SPREAD = 0.9;
/** By mood: calm, wary and chasing. */
const COLOURS = [0xe8eaf6, 0xfbbf24, 0xf472b6];

export class Guard {
  readonly sprite: Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
  mood = 0;
  private readonly cover: Targets;
  private readonly light: Phaser.GameObjects.Graphics;
  private readonly cone = { direction: 0, spread: SPREAD };
  private readonly seen: Point[] = [];

  constructor(scene: Phaser.Scene, post: Point, cover: Targets) {
    this.cover = cover;
    this.light = scene.add.graphics();
    this.sprite = scene.physics.add.image(post.x, post.y, 'guard');
  }

  watchFor(hero: Phaser.Physics.Arcade.Body): void {
    const { sprite } = this;
    sprite.scene.coroutines.start(
      native('guard', sprite.body, hero, RANGE, SPREAD),
      { owner: sprite },
    );
  }

  show(facing: number, mood: number): void {
    this.sprite.setFlipX(facing < 0);
    this.cone.direction = facing < 0 ? Math.PI : 0;
    this.mood = mood;
  }

  drawSight(): void {
    const { body, scene } = this.sprite;
    const { x, y } = body.center;
    scene.physics.visibleArea(x, y, RANGE, this.cover, this.seen, this.cone);
    this.light.clear().fillStyle(COLOURS[this.mood], 0.2).beginPath();
    for (const corner of this.seen) this.light.lineTo(corner.x, corner.y);
    this.light.closePath().fillPath();
  }
}
