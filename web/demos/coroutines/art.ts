import Phaser from 'phaser';
import { readable } from '../shared/controls.js';

export function drawArt(scene: Phaser.Scene): void {
  const pen = scene.make.graphics({}, false);

  pen.fillStyle(0x5eead4, 0.55).fillCircle(2, 2, 1.2);
  pen.fillStyle(0xfbbf24, 0.8).fillCircle(6, 2, 1.5);
  pen.generateTexture('firefly', 8, 4);
  const firefly = scene.textures.get('firefly');
  firefly.add('flying', 0, 0, 0, 4, 4);
  firefly.add('resting', 0, 4, 0, 4, 4);

  const corners = Array.from({ length: 10 }, (_, corner) =>
    new Phaser.Math.Vector2(0, corner % 2 ? -17 : -38)
      .rotate((corner * Math.PI) / 5)
      .add({ x: 40, y: 42 }),
  );
  for (const [name, color] of Object.entries({
    star: 0xfbbf24,
    socket: 0x161a2e,
  })) {
    pen.clear().fillStyle(color).fillPoints(corners, true);
    pen.generateTexture(name, 80, 80);
  }
  pen.destroy();

  scene.add
    .graphics()
    .fillStyle(0x222848)
    .fillRoundedRect(30, 70, 300, 360, 20)
    .lineStyle(2, 0x818cf8)
    .strokeRoundedRect(30, 70, 300, 360, 20);
}

export function label(
  scene: Phaser.Scene,
  y: number,
  fontSize: number,
  color: string,
): Phaser.GameObjects.Text {
  const style = { fontFamily: 'system-ui, sans-serif', fontStyle: 'bold' };
  return scene.add
    .text(180, y, '', { ...style, color, align: 'center' })
    .setFontSize(readable(fontSize, scene.scale.width))
    .setWordWrapWidth(280)
    .setOrigin(0.5);
}
