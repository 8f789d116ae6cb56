import * as ROT from 'rot-js';
import { panel } from '../shared/controls.js';
import { HEIGHT, KINDS, type Thing, WIDTH, cellAt, xy } from './dungeon.js';
import type { Actor, Game, Spark } from './game.js';

const STAGE = '#161a2e';
const LIT = '#232948';
const SHOWN_TURNS = 14;

const SPARKS: Record<Spark, [glyph: string, color: string, background: string]> = {
  rocket: ['*', '#ffffff', '#c2410c'],
  fire: ['*', '#fff7ed', '#f97316'],
  embers: ['*', '#fbbf24', '#9a3412'],
  fuse: ['0', '#161a2e', '#fde047'],
  wound: ['!', '#ffffff', '#be123c'],
};

const showMessage = panel('Log');

/** The map, with the turn order below it. */
export const display = new ROT.Display({
  width: WIDTH,
  height: HEIGHT + 2,
  fontSize: 24,
  fontStyle: 'bold',
  forceSquareRatio: true,
  bg: STAGE,
});

export function cellUnder(event: MouseEvent): number {
  return cellAt(...display.eventToPosition(event));
}

function drawThing(thing: Thing, x: number, y: number, background: string): void {
  const { glyph, color } = KINDS[thing.kind];
  display.draw(x, y, glyph, color, background);
}

function drawMap({ dungeon, sparks, target, engine }: Game): void {
  for (const cell of dungeon.seen) {
    const [x, y] = xy(cell);
    if (y >= HEIGHT) continue;
    const isLit = dungeon.visible.has(cell);
    const thing = isLit && dungeon.thingAt(cell);
    const isAimedAt = thing === target && !engine.animating;
    if (thing) drawThing(thing, x, y, isAimedAt ? '#7f1d1d' : LIT);
    else if (dungeon.floor[cell])
      display.draw(x, y, '·', '#5b638f', isLit ? LIT : STAGE);
    else display.draw(x, y, '#', isLit ? '#9aa3d4' : '#3a4068', STAGE);
  }
  for (const [cell, spark] of sparks) display.draw(...xy(cell), ...SPARKS[spark]);
}

/** The coming turns of those in sight, beginning with the one now under way. */
export function turnOrder({ scheduler, dungeon }: Game): Thing[] {
  return [scheduler._current as Actor | null, ...scheduler.peek(200)]
    .flatMap((actor) => (actor ? [actor.thing] : []))
    .filter(({ cell }) => dungeon.visible.has(cell))
    .slice(0, SHOWN_TURNS);
}

export function draw(game: Game): void {
  display.clear();
  drawMap(game);
  display.drawText(1, HEIGHT, '%c{#9aa3d4}Turns');
  turnOrder(game).forEach((thing, index) => {
    drawThing(thing, 7 + index, HEIGHT, index === 0 ? '#3a4068' : LIT);
  });
  display.drawText(WIDTH - 6, HEIGHT, `%c{#f472b6}HP ${game.dungeon.hero.hp}`);
  showMessage(game.message);
}
