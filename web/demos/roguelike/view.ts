import type { GridPoint } from 'tickloom';
import { targetOf } from './commands.js';
import { HEIGHT, KINDS, SIGHT, WIDTH, isAfraid, pointOf } from './dungeon.js';
import type { Game, Spark } from './game.js';

/** The camera follows the hero, so cells stay large enough to tap on a phone. */
const ROWS = 2 * SIGHT + 1;
const LARGEST_CELL = 26;

const SPARKS: Record<Spark, [glyph: string, color: string, ground: string]> = {
  rocket: ['*', '#ffffff', '#c2410c'],
  fire: ['*', '#fff7ed', '#f97316'],
  embers: ['*', '#fbbf24', '#9a3412'],
  fuse: ['0', '#161a2e', '#fde047'],
  wound: ['!', '#ffffff', '#be123c'],
};

export const canvas = document.createElement('canvas');
const context = canvas.getContext('2d') as CanvasRenderingContext2D;

/** In the canvas's own pixels. */
export const camera = { left: 0, top: 0, cell: 1 };

export function pointUnder({ offsetX, offsetY }: MouseEvent): GridPoint {
  const scale = canvas.width / canvas.clientWidth;
  return {
    x: Math.floor((offsetX * scale + camera.left) / camera.cell),
    y: Math.floor((offsetY * scale + camera.top) / camera.cell),
  };
}

function follow({ x, y }: GridPoint): void {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const cell = Math.floor(Math.min(width / ROWS, LARGEST_CELL * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== ROWS * cell) {
    Object.assign(canvas, { width, height: ROWS * cell });
  }
  const edge = (centre: number, cells: number, pixels: number) => {
    const wanted = (centre + 0.5) * cell - pixels / 2;
    return Math.round(Math.max(0, Math.min(wanted, cells * cell - pixels)));
  };
  camera.cell = cell;
  camera.left = edge(x, WIDTH, canvas.width);
  camera.top = edge(y, HEIGHT, canvas.height);
}

function drawCell({ x, y }: GridPoint, glyph: string, color: string, ground = '') {
  const { left, top, cell } = camera;
  if (ground) {
    context.fillStyle = ground;
    context.fillRect(x * cell - left, y * cell - top, cell, cell);
  }
  context.fillStyle = color;
  context.fillText(glyph, (x + 0.5) * cell - left, (y + 0.55) * cell - top);
}

export function drawMap(game: Game): void {
  const { dungeon, drawnAt, sparks } = game;
  const { hero, view } = dungeon;
  follow(drawnAt.get(hero) ?? hero);
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.font = `bold ${0.8 * camera.cell}px monospace`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';

  const light = `rgb(42 49 86 / ${game.glow})`;
  for (const point of [...dungeon.seen].map(pointOf)) {
    const isLit = view.has(point.x, point.y);
    if (dungeon.isFloor(point)) drawCell(point, '·', '#5b638f', isLit ? light : '');
    else drawCell(point, '#', isLit ? '#9aa3d4' : '#3a4068');
  }
  const target = game.engine.animating ? undefined : targetOf(game);
  for (const thing of [...dungeon.inSight(), hero]) {
    const { glyph, color } = KINDS[thing.kind];
    const ground = thing === target ? '#7f1d1d' : '#2a3156';
    const point = drawnAt.get(thing) ?? thing;
    drawCell(point, glyph, isAfraid(thing) ? '#ffffff' : color, ground);
  }
  for (const [cell, spark] of sparks) drawCell(pointOf(cell), ...SPARKS[spark]);
}
