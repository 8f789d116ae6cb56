import type Phaser from 'phaser';
import { readable } from '../shared/controls.js';

export const [WIDTH, HEIGHT] = [820, 500];

export function drawArt(scene: Phaser.Scene): void {
  const pen = scene.make.graphics({}, false);
  pen.fillStyle(0x5eead4).fillTriangle(16, 0, 32, 36, 0, 36);
  pen.fillStyle(0x161a2e).fillTriangle(16, 24, 24, 36, 8, 36);
  pen.generateTexture('hero', 32, 36);

  pen.clear().fillStyle(0x6d4bd1).fillCircle(48, 52, 42);
  pen.fillTriangle(4, 0, 14, 40, 38, 16).fillTriangle(92, 0, 82, 40, 58, 16);
  pen
    .fillStyle(0xfbbf24)
    .fillTriangle(20, 40, 42, 52, 26, 58)
    .fillTriangle(76, 40, 54, 52, 70, 58);
  pen.fillStyle(0x161a2e).fillRect(34, 72, 28, 5);
  pen.generateTexture('boss', 96, 96);

  pen
    .clear()
    .fillStyle(0x5eead4)
    .fillRect(0, 0, 4, 14)
    .generateTexture('bolt', 4, 14);
  pen.destroy();

  const floor = scene.add.graphics().lineStyle(1, 0x222848);
  for (let x = 10; x < WIDTH; x += 50) floor.lineBetween(x, 0, x, HEIGHT);
  for (let y = 0; y < HEIGHT; y += 50) floor.lineBetween(0, y, WIDTH, y);
}

/** Gives the key of a bullet's texture. */
export function bulletTexture(scene: Phaser.Scene, colour: number): string {
  const key = `bullet ${colour}`;
  if (!scene.textures.exists(key)) {
    const pen = scene.make
      .graphics({}, false)
      .fillStyle(colour)
      .fillCircle(6, 6, 6);
    pen
      .fillStyle(0xffffff)
      .fillCircle(6, 6, 2.5)
      .generateTexture(key, 12, 12)
      .destroy();
  }
  return key;
}

export function label(
  scene: Phaser.Scene,
  x: number,
  y: number,
  text: string,
  color = '#e8eaf6',
) {
  const fontSize = readable(20, WIDTH);
  const style = { fontFamily: 'system-ui, sans-serif', fontSize, color };
  return scene.add.text(x, y, text, style).setDepth(2);
}
