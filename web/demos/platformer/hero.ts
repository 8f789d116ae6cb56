import type Phaser from 'phaser';
import type { Point } from 'tickloom';
import type { Keys } from './pad.js';

const RUN_SPEED = 220;
const JUMP_SPEED = 520;

export class Hero {
  readonly sprite: Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
  private readonly start: Point;

  constructor(scene: Phaser.Scene, start: Point) {
    this.start = start;
    this.sprite = scene.physics.add.image(start.x, start.y, 'hero').setMass(3);
    this.sprite.body.stepHeight = 8;
    this.sprite.body.cornerCorrection = 6;
  }

  steer({ left, right, up, down }: Keys): void {
    const { sprite } = this;
    const { body } = sprite;
    body.setVelocityX(RUN_SPEED * (Number(right) - Number(left)));
    if (left !== right) sprite.setFlipX(left);
    if (up && body.blocked.down) body.setVelocityY(-JUMP_SPEED);
    if (down) body.dropThrough();
  }

  respawn(): void {
    this.sprite.body.reset(this.start.x, this.start.y);
  }
}
