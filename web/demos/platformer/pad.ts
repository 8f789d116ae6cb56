// The arrow keys, and four buttons on the screen that do the same.
import type Phaser from 'phaser';

const BUTTONS = [
  { key: 'left', x: 70, angle: -90 },
  { key: 'right', x: 190, angle: 90 },
  { key: 'down', x: 630, angle: 180 },
  { key: 'up', x: 750, angle: 0 },
] as const;
const BUTTON_Y = 436;
const REACH = 60;

export type Keys = Record<(typeof BUTTONS)[number]['key'], boolean>;

export class Pad {
  private readonly input: Phaser.Input.InputPlugin;
  private readonly cursors: Phaser.Types.Input.Keyboard.CursorKeys | undefined;
  private readonly images: Phaser.GameObjects.Image[];
  private readonly keys: Keys = {
    left: false,
    right: false,
    up: false,
    down: false,
  };

  constructor(scene: Phaser.Scene) {
    this.input = scene.input;
    this.cursors = scene.input.keyboard?.createCursorKeys();
    this.images = BUTTONS.map(({ x, angle }) =>
      scene.add.image(x, BUTTON_Y, 'button').setAngle(angle).setScrollFactor(0),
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
      this.keys[key] = isTouched || this.cursors?.[key].isDown === true;
      this.images[i].setAlpha(this.keys[key] ? 1 : 0.45);
    });
    return this.keys;
  }
}
