// Keeps bodies and their game objects together. Phaser does most of that, and this keeps the writes that it would drop.
import { type Point, isOn } from '../../bindings/arcade-body.js';
import { type DynamicBody, type Sprite, isPresent } from './phaser.js';

/** For each slot: the body's position and its sprite's, when the two last agreed. */
const enum Agreed {
  BODY_X,
  BODY_Y,
  SPRITE_X,
  SPRITE_Y,
  FIELDS,
}
/** In pixels: converting to a container's units and back is not exact. */
const ROUNDING = 1e-9;

type Matrix = Phaser.GameObjects.Components.TransformMatrix;

export class Sprites {
  private agreed = new Float64Array(64 * Agreed.FIELDS);
  private readonly offset: Point = { x: 0, y: 0 };
  private readonly matrices: [Matrix, Matrix];

  constructor(matrices: [Matrix, Matrix]) {
    this.matrices = matrices;
  }

  makeRoom(slot: number): void {
    if (slot * Agreed.FIELDS < this.agreed.length) return;
    const grown = new Float64Array(2 * slot * Agreed.FIELDS);
    grown.set(this.agreed);
    this.agreed = grown;
  }

  /** Notes that a body is where its sprite puts it. */
  agree(slot: number, { position }: DynamicBody, sprite: Sprite): void {
    const at = slot * Agreed.FIELDS;
    const { agreed } = this;
    agreed[at + Agreed.BODY_X] = position.x;
    agreed[at + Agreed.BODY_Y] = position.y;
    agreed[at + Agreed.SPRITE_X] = sprite.x;
    agreed[at + Agreed.SPRITE_Y] = sprite.y;
  }

  save(slotCount: number): Float64Array {
    return this.agreed.slice(0, slotCount * Agreed.FIELDS);
  }

  load(saved: Float64Array): void {
    this.agreed.set(saved);
  }

  forget(slot: number): void {
    this.agreed[slot * Agreed.FIELDS + Agreed.SPRITE_X] = NaN;
  }

  isUnwritten(slot: number, sprite: Point): boolean {
    const { agreed } = this;
    return (
      sprite.x === agreed[slot * Agreed.FIELDS + Agreed.SPRITE_X] &&
      sprite.y === agreed[slot * Agreed.FIELDS + Agreed.SPRITE_Y]
    );
  }

  /**
   * Where the next frame will find a body: Phaser applies a write to its sprite, origin or offset only then. `at` is the
   * sprite's true position. The result is borrowed.
   */
  placeOf(slot: number, body: DynamicBody, sprite: Sprite, at: Point, isFrameStepped: boolean): Point {
    const { position, transform } = body;
    let { x, y } = at;
    if (sprite.parentContainer) ({ tx: x, ty: y } = sprite.getWorldTransformMatrix(...this.matrices));
    x += transform.scaleX * (body.offset.x - sprite.displayOriginX);
    y += transform.scaleY * (body.offset.y - sprite.displayOriginY);
    if (isFrameStepped && body.moves && body.enable) {
      // Until the frame is drawn, its steps have moved the body and not the sprite.
      x += position.x - body.prevFrame.x;
      y += position.y - body.prevFrame.y;
    } else if (!isFrameStepped && this.hasBodyWrite(slot, body, at)) {
      x += position.x - this.agreed[slot * Agreed.FIELDS + Agreed.BODY_X];
      y += position.y - this.agreed[slot * Agreed.FIELDS + Agreed.BODY_Y];
    }
    const { offset } = this;
    offset.x = Math.abs(x - position.x) > ROUNDING ? x : position.x;
    offset.y = Math.abs(y - position.y) > ROUNDING ? y : position.y;
    return offset;
  }

  isBodyStill(slot: number, { position }: DynamicBody): boolean {
    const { agreed } = this;
    const at = slot * Agreed.FIELDS;
    return position.x === agreed[at + Agreed.BODY_X] && position.y === agreed[at + Agreed.BODY_Y];
  }

  private hasBodyWrite(slot: number, body: DynamicBody, sprite: Point): boolean {
    const { position, center } = body;
    if (this.isBodyStill(slot, body)) return false;
    if (!body.moves || !this.isUnwritten(slot, sprite)) return false;
    // Each of Phaser's ways of putting a body where its sprite is brings its centre along.
    return center.x !== position.x + body.halfWidth || center.y !== position.y + body.halfHeight;
  }

  /** Passes on to the sprite a write to the body alone, which Phaser takes only between a step and the drawing. */
  keepBodyWrite(slot: number, body: DynamicBody, sprite: Sprite): void {
    if (!this.hasBodyWrite(slot, body, sprite)) return;
    const dx = body.position.x - this.agreed[slot * Agreed.FIELDS + Agreed.BODY_X];
    const dy = body.position.y - this.agreed[slot * Agreed.FIELDS + Agreed.BODY_Y];
    this.move(sprite, dx, dy);
    this.agree(slot, body, sprite);
  }

  /** Moves a sprite with its body, which the engine has moved while Phaser is not going to. */
  follow(slot: number, body: DynamicBody, sprite: Sprite, dx: number, dy: number): void {
    const wasUnwritten = this.isUnwritten(slot, sprite);
    this.move(sprite, dx, dy);
    if (wasUnwritten) this.agree(slot, body, sprite);
  }

  /** Moves a sprite by a distance in the world. */
  private move(sprite: Sprite, dx: number, dy: number): void {
    const { x, y } = this.toParent(sprite, dx, dy);
    sprite.x += x;
    sprite.y += y;
  }

  private toParent({ parentContainer }: Sprite, dx: number, dy: number): Point {
    const { offset } = this;
    offset.x = dx;
    offset.y = dy;
    if (!parentContainer) return offset;
    const { a, b, c, d } = parentContainer.getWorldTransformMatrix(...this.matrices);
    const determinant = a * d - b * c || Infinity;
    offset.x = (d * dx - c * dy) / determinant;
    offset.y = (a * dy - b * dx) / determinant;
    return offset;
  }

  /**
   * Lets Phaser move the sprite after a frame's steps, and then takes to the body what the game has written to the sprite
   * since the frame began.
   */
  endFrame(slot: number, body: DynamicBody, sprite: Sprite, hasStepped: boolean): void {
    const { transform, position } = body;
    if (isPresent(sprite.parentContainer)) {
      this.endChildFrame(slot, body, sprite, hasStepped);
    } else {
      let dx = sprite.x - transform.x;
      let dy = sprite.y - transform.y;
      if (isOn(hasStepped)) {
        body.postUpdate();
      } else if (dx === 0 && dy === 0) {
        this.keepBodyWrite(slot, body, sprite);
      } else if (this.isUnwritten(slot, sprite)) {
        dx = dy = 0;
      }
      if ((dx !== 0 || dy !== 0) && !body.directControl) {
        position.x += dx;
        position.y += dy;
        body.updateCenter();
      }
    }
    this.agree(slot, body, sprite);
  }

  /** Phaser adds a body's motion to a child as it is. That stands for free motion, but not where something stopped it. */
  private endChildFrame(slot: number, body: DynamicBody, sprite: Sprite, hasStepped: boolean): void {
    const { position, blocked } = body;
    const at = slot * Agreed.FIELDS;
    if (hasStepped) {
      const { x, y } = sprite;
      body.postUpdate();
      const stoppedX = blocked.left || blocked.right ? sprite.x - x : 0;
      const stoppedY = blocked.up || blocked.down ? sprite.y - y : 0;
      sprite.x -= stoppedX;
      sprite.y -= stoppedY;
      this.move(sprite, stoppedX, stoppedY);
    } else {
      this.keepBodyWrite(slot, body, sprite);
    }
    const localX = sprite.x - this.agreed[at + Agreed.SPRITE_X];
    const localY = sprite.y - this.agreed[at + Agreed.SPRITE_Y];
    const { a, b, c, d } = (sprite.parentContainer as Phaser.GameObjects.Container).getWorldTransformMatrix(
      ...this.matrices,
    );
    const x = this.agreed[at + Agreed.BODY_X] + a * localX + c * localY;
    const y = this.agreed[at + Agreed.BODY_Y] + b * localX + d * localY;
    if (body.directControl || !(Math.abs(x - position.x) > ROUNDING || Math.abs(y - position.y) > ROUNDING))
      return;
    position.x = x;
    position.y = y;
    body.updateCenter();
  }

  /** For a container's child whose step has begun: it set out from `prevFrame`. */
  agreeAtStart(slot: number, body: DynamicBody, sprite: Sprite): void {
    this.agree(slot, body, sprite);
    if (!body.moves) return;
    this.agreed[slot * Agreed.FIELDS + Agreed.BODY_X] = body.prevFrame.x;
    this.agreed[slot * Agreed.FIELDS + Agreed.BODY_Y] = body.prevFrame.y;
  }
}
