// The look of the bakery that the player builds.
import type Phaser from 'phaser';
import { readable } from '../shared/controls.js';
import { type Pen, addTexture, dot, slab } from './art.js';
import { TILE } from './plan.js';
import * as plan from './works-plan.js';

const { FLOOR_HEIGHT, ITEM, TOOL_WIDTH, WORKS_WIDTH } = plan;

function drawFloor(pen: Pen) {
  for (let row = 0; row < plan.ROWS; row++) {
    for (let column = 0; column < plan.COLUMNS; column++) {
      const color = (row + column) % 2 ? '#f3e2c3' : '#e8d0a9';
      slab(pen, color, column * TILE, row * TILE, TILE, TILE);
    }
  }
}

/** The tiles in the order of their indices, all facing east. The belt's chevrons have gone `travel` pixels. */
function drawPieces(pen: Pen, travel = 0) {
  pen.clearRect(0, 0, 5 * TILE, TILE);
  slab(pen, '#30364f', 0, 3, TILE, TILE - 6, 4);
  pen.lineWidth = 3;
  pen.strokeStyle = '#6f7aa6';
  for (let x = (travel % 24) - 24; x < TILE; x += 24)
    pen.stroke(new Path2D(`M${x} 13 l9 11 l-9 11`));
  pen.clearRect(TILE, 0, TILE, TILE);

  slab(pen, '#0d9488', TILE, 0, TILE, TILE, 8);
  pen.strokeStyle = '#ccfbf1';
  const arrows =
    'h32 m-6 -6 l6 6 l-6 6 m-10 -24 v36 m-6 -6 l6 6 l6 -6 m-12 -24 l6 -6 l6 6';
  pen.stroke(new Path2D(`M${TILE + 8} 24 ${arrows}`));
  slab(pen, '#231a26', 2 * TILE, 0, TILE, TILE, 8);
  slab(pen, '#4f46e5', 3 * TILE, 0, TILE, TILE, 8);
  dot(pen, '#e2e8f8', 3.5 * TILE, TILE / 2, 20);
  dot(pen, '#98a1bd', 3.5 * TILE, TILE / 2, 16);
  for (const x of [12, 36]) slab(pen, '#1b2038', 4 * TILE + x - 6, 0, 12, TILE, 3);
  slab(pen, '#e11d48', 4 * TILE, 3, TILE, TILE - 6, 6);
  slab(pen, '#fecdd3', 4 * TILE, 7, 34, TILE - 14, 3);
  slab(pen, '#bae6fd', 4 * TILE + 38, 9, 6, TILE - 18, 2);
}

function drawOvenTop(pen: Pen, fire: string) {
  slab(pen, '#565d86', 0, 0, TILE, TILE, 8);
  pen.clearRect(7, 9, 30, 30);
  slab(pen, fire, 7, 9, 30, 30);
  pen.fillStyle = '#fde047';
  pen.fill(new Path2D('M40 17 l7 7 l-7 7 z'));
}

function drawBun(pen: Pen, crust: string, marks: string) {
  slab(pen, '#2a2035', 0, 0, ITEM, ITEM, 11);
  slab(pen, crust, 1, 1, ITEM - 2, ITEM - 2, 10);
  for (const x of [7, 13, 19]) slab(pen, marks, x, 8, 2.5, 12, 1);
}

const fontOf = (size: number) =>
  `bold ${readable(size, WORKS_WIDTH)}px system-ui, sans-serif`;

/** Returns the function that marks the chosen tool. */
export function drawToolbar({ add }: Phaser.Scene): (position: number) => void {
  const y = (FLOOR_HEIGHT + plan.WORKS_HEIGHT) / 2;
  const mark = add.rectangle(TOOL_WIDTH / 2, y, TOOL_WIDTH - 12, 52, 0x4f46e5);
  plan.TOOLS.forEach(({ name }, position) => {
    add
      .text((position + 0.5) * TOOL_WIDTH, y, name, { font: fontOf(20) })
      .setOrigin(0.5);
  });
  return (position) => void mark.setX((position + 0.5) * TOOL_WIDTH);
}

export interface WorksScenery {
  refresh(beltTravel: number, loaves: number, wasted: number): void;
}

export function decorateWorks({ add, textures }: Phaser.Scene): WorksScenery {
  addTexture(textures, 'floor', WORKS_WIDTH, FLOOR_HEIGHT, drawFloor);
  addTexture(textures, 'works', 5 * TILE, TILE, drawPieces);
  addTexture(textures, 'cold', TILE, TILE, (pen) => drawOvenTop(pen, '#00000030'));
  addTexture(textures, 'hot', TILE, TILE, (pen) => drawOvenTop(pen, '#f97316a0'));
  addTexture(textures, 'dough', ITEM, ITEM, (pen) =>
    drawBun(pen, '#fffaf0', '#f3e2c3'),
  );
  addTexture(textures, 'loaf', ITEM, ITEM, (pen) =>
    drawBun(pen, '#d97706', '#fde68a'),
  );
  add.image(0, 0, 'floor').setOrigin(0);
  const style = {
    font: fontOf(18),
    backgroundColor: '#0f1220d0',
    padding: { x: 10, y: 4 },
  };
  const sign = add
    .text(WORKS_WIDTH - 6, 6, '', style)
    .setOrigin(1, 0)
    .setDepth(3);
  const pieces = textures.get('works').getSourceImage() as HTMLCanvasElement;
  const pen = pieces.getContext('2d') as Pen;
  let travel = 0;

  return {
    refresh(beltTravel, loaves, wasted) {
      drawPieces(pen, (travel += beltTravel));
      sign.setText(`Loaves: ${loaves}   Raw: ${wasted}`);
    },
  };
}
