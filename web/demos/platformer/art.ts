import type Phaser from 'phaser';

type Graphics = Phaser.GameObjects.Graphics;

const DARK = 0x161a2e;

const figure = (colour: number) => (pen: Graphics) => {
  pen.fillStyle(colour).fillRoundedRect(0, 0, 18, 30, 5);
  pen.fillStyle(DARK).fillRect(9, 7, 2, 5).fillRect(14, 7, 2, 5);
};

export function drawArt(scene: Phaser.Scene): void {
  function draw(
    key: string,
    width: number,
    height: number,
    paint: (pen: Graphics) => void,
  ): void {
    const pen = scene.make.graphics({}, false);
    paint(pen);
    pen.generateTexture(key, width, height).destroy();
  }
  draw('hero', 18, 30, figure(0xe8eaf6));
  draw('guard', 18, 30, figure(0xf472b6));
  draw('crate', 26, 26, (pen) => {
    pen.fillStyle(0xb7791f).fillRect(0, 0, 26, 26);
    pen.lineStyle(2, 0xfbbf24).strokeRect(1, 1, 24, 24).lineBetween(1, 25, 25, 1);
  });
  draw('flag', 30, 56, (pen) => {
    pen.fillStyle(0xe8eaf6).fillRect(0, 0, 3, 56);
    pen.fillStyle(0x5eead4).fillTriangle(3, 0, 30, 10, 3, 20);
  });
  draw('rewind', 72, 72, (pen) => {
    pen.fillStyle(DARK).fillCircle(36, 36, 36).fillStyle(0xe8eaf6);
    for (const x of [14, 34]) pen.fillTriangle(x, 36, x + 20, 22, x + 20, 50);
  });
  draw('button', 72, 72, (pen) => {
    pen.fillStyle(DARK).fillCircle(36, 36, 36);
    pen.fillStyle(0xe8eaf6).fillTriangle(36, 18, 52, 46, 20, 46);
  });
}
