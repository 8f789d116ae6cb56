// The arrow keys and R, and five buttons on the screen that do the same.
import type Phaser from 'phaser';

const BUTTONS = [
  { key: 'left', x: 70, angle: -90 },
  { key: 'right', x: 190, angle: 90 },
  { key: 'back', x: 410, angle: 0 },
  { key: 'down', x: 630, angle: 180 },
  { key: 'up', x: 750, angle: 0 },
] as const;
const BUTTON_Y = 436;
const REACH = 60;

export type Keys = Record<(typeof BUTTONS)[number]['key'], boolean>;

export class Pad {
  private readonly input: Phaser.Input.InputPlugin;
  private readonly keyboard: Record<string, Phaser.Input.Keyboard.Key> | undefined;
  private readonly images: Phaser.GameObjects.Image[];
  private readonly keys: Keys = {
    left: false,
    right: false,
    up: false,
    down: false,
    back: false,
  };

  constructor(scene: Phaser.Scene) {
    this.input = scene.input;
    this.keyboard = scene.input.keyboard?.addKeys({
      left: 'LEFT',
      right: 'RIGHT',
      up: 'UP',
      down: 'DOWN',
      back: 'R',
    }) as Pad['keyboard'];
    this.images = BUTTONS.map(({ key, x, angle }) =>
      scene.add
        .image(x, BUTTON_Y, key === 'back' ? 'rewind' : 'button')
        .setAngle(angle)
        .setScrollFactor(0),
    );
    // A thumb that strays on a button must not scroll the page.
    scene.game.canvas.style.touchAction = 'none';
  }

  read(): Keys {
    BUTTONS.forEach(({ key, x }, i) => {
      const isTouched = this.input.manager.pointers.some(
        (pointer) =>
          pointer.isDown &&
          Math.abs(pointer.x - x) < REACH &&
          pointer.y > BUTTON_Y - REACH,
      );
      this.keys[key] = isTouched || this.keyboard?.[key].isDown === true;
      this.images[i].setAlpha(this.keys[key] ? 1 : 0.45);
    });
    return this.keys;
  }
}
