// Everything there is to see, drawn in code.
import type Phaser from 'phaser';
import { BELT_ROWS, HEIGHT, STREET_X, TILE, WIDTH, middleOf } from './plan.js';

export type Pen = CanvasRenderingContext2D;
type Box = [x: number, y: number, width: number, height: number, radius?: number];

export function slab(
  pen: Pen,
  color: string,
  ...[x, y, width, height, radius]: Box
): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius ?? 0);
  pen.fill();
}

export function dot(
  pen: Pen,
  color: string,
  x: number,
  y: number,
  radius: number,
): void {
  slab(pen, color, x - radius, y - radius, 2 * radius, 2 * radius, radius);
}

function drawGround(pen: Pen) {
  slab(pen, '#1b2038', 0, 0, WIDTH, HEIGHT);
  for (let row = 0; row < HEIGHT / 24; row++) {
    for (let x = STREET_X - (row % 2) * 18; x < WIDTH; x += 36) {
      slab(pen, '#252b49', x + 2, row * 24 + 2, 32, 20, 6);
    }
    for (let column = 0; column < STREET_X / 24; column++) {
      const color = (row + column) % 2 ? '#f3e2c3' : '#e8d0a9';
      slab(pen, color, column * 24, row * 24, 24, 24);
    }
  }
  for (const row of BELT_ROWS) {
    slab(pen, '#00000030', TILE, row * TILE + 6, 10 * TILE, TILE, 6);
    slab(pen, '#98a1bd', TILE, row * TILE, 10 * TILE + 4, TILE, 6);
  }
}

function drawTiles(pen: Pen) {
  for (let i = 0; i < 9; i++) {
    const [x, y] = [TILE + 10 + 14 * (i % 3), 15 + 14 * Math.floor(i / 3)];
    slab(pen, '#4b526e', x - 7, y - 12, 14, 14);
    pen.fillStyle = '#e2e8f8';
    pen.fill(new Path2D(`M${x - 5} ${y} l5 -11 l5 11 z`));
  }
  slab(pen, '#5e2c27', 0, 0, TILE, TILE);
  for (let row = 0; row < 4; row++) {
    for (let x = row % 2 ? -12 : 0; x < TILE; x += 24) {
      const [left, right] = [Math.max(x + 1, 0), Math.min(x + 23, TILE)];
      const color = row % 2 ? '#b4553f' : '#c2644a';
      slab(pen, color, left, row * 12 + 1, right - left, 10);
    }
  }
}

function drawBelt(pen: Pen) {
  slab(pen, '#30364f', 0, 0, 24, 40);
  pen.strokeStyle = '#596287';
  pen.lineWidth = 3;
  pen.stroke(new Path2D('M7 8 l9 12 l-9 12'));
}

function drawOven(pen: Pen) {
  slab(pen, '#3b4060', 0, 0, 66, 68, 12);
  slab(pen, '#565d86', 3, 3, 60, 58, 10);
  slab(pen, '#231a26', 10, 20, 46, 34, 8);
  slab(pen, '#f97316', 14, 28, 38, 23, 6);
  slab(pen, '#fde047', 21, 38, 24, 13, 5);
  for (const x of [20, 33, 46]) dot(pen, '#d5daf0', x, 11, 3);
}

function drawBox(pen: Pen, color: string) {
  slab(pen, '#2a2035', 0, 0, 34, 34, 5);
  slab(pen, color, 1, 1, 32, 32, 4);
  slab(pen, '#00000025', 1, 27, 32, 6, 3);
  slab(pen, '#fffaf0', 15, 1, 4, 32);
  slab(pen, '#fffaf0', 1, 13, 32, 4);
  for (const x of [12, 22]) dot(pen, '#fffaf0', x, 12, 4);
  dot(pen, '#e11d48', 17, 14, 3);
}

function drawBaker(pen: Pen) {
  slab(pen, '#4f46e5', 2, 28, 30, 14, 7);
  slab(pen, '#ffffff', 10, 31, 14, 11, 2);
  dot(pen, '#f2b68c', 17, 22, 10);
  for (const x of [9, 17, 25]) dot(pen, '#8f8aa8', x, 8, 8);
  for (const x of [9, 17, 25]) dot(pen, '#ffffff', x, 8, 7);
  slab(pen, '#ffffff', 7, 9, 20, 8, 2);
  for (const x of [13, 21]) dot(pen, '#2a2035', x, 21, 1.5);
  slab(pen, '#6b3a24', 11, 25, 12, 3, 2);
}

function drawRobot(pen: Pen) {
  slab(pen, '#30364f', 0, 28, 34, 10, 5);
  slab(pen, '#30364f', 16, 3, 2, 8);
  dot(pen, '#f43f5e', 17, 3, 3);
  slab(pen, '#0d9488', 2, 9, 30, 23, 7);
  slab(pen, '#12303a', 6, 14, 22, 11, 5);
  for (const x of [12, 22]) dot(pen, '#5eead4', x, 19.5, 2.5);
}

export function addTexture(
  textures: Phaser.Textures.TextureManager,
  key: string,
  width: number,
  height: number,
  draw: (pen: Pen) => void,
): void {
  const texture =
    !textures.exists(key) && textures.createCanvas(key, width, height);
  if (!texture) return;
  draw(texture.context);
  texture.refresh();
}

export function drawTextures({ textures }: Phaser.Scene): void {
  const add = addTexture.bind(null, textures);
  add('ground', WIDTH, HEIGHT, drawGround);
  add('tiles', 3 * TILE, TILE, drawTiles);
  add('belt', 24, 40, drawBelt);
  add('oven', 66, 68, drawOven);
  add('baker', 34, 42, drawBaker);
  add('robot', 34, 38, drawRobot);
  ['#f472b6', '#fbbf24', '#2dd4bf', '#818cf8'].forEach((color, i) => {
    add(`box${i}`, 34, 34, (pen) => drawBox(pen, color));
  });
}

export interface Scenery {
  /** Tumbles a copy of a box into the street. */
  spill(box: Phaser.GameObjects.Image): void;
  refresh(beltTravel: number, lostBoxes: number): void;
}

export function decorate({ add, tweens }: Phaser.Scene): Scenery {
  add.image(0, 0, 'ground').setOrigin(0);
  const belts = BELT_ROWS.map((row) => {
    add.image(middleOf(1) - 2, middleOf(row), 'oven').setDepth(2);
    return add.tileSprite(6 * TILE, middleOf(row), 10 * TILE, 40, 'belt');
  });
  const sign = add.text(STREET_X / 2, TILE / 2, '', {
    font: 'bold 24px system-ui, sans-serif',
    backgroundColor: '#0f1220',
    padding: { x: 14, y: 5 },
  });
  sign.setOrigin(0.5).setDepth(2);

  return {
    spill({ x, y, texture }) {
      const litter = add.image(x, y, texture);
      tweens.chain({
        targets: litter,
        tweens: [
          {
            x: x + 25 + 50 * Math.random(),
            y: y + 90 * (Math.random() - 0.5),
            angle: 160 * (Math.random() - 0.5),
            ease: 'Cubic.easeOut',
          },
          { alpha: 0, delay: 4000 },
        ],
        onComplete: () => litter.destroy(),
      });
    },
    refresh(beltTravel, lostBoxes) {
      for (const belt of belts) belt.tilePositionX -= beltTravel;
      const text = `Boxes through the wall: ${lostBoxes}`;
      if (sign.text === text) return;
      sign.setText(text).setColor(lostBoxes > 0 ? '#fb7185' : '#5eead4');
    },
  };
}
