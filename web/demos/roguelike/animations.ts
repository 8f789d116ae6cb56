import { type GridPoint, WaitForSeconds, native } from 'tickloom';
import { KINDS, type Thing, WIDTH, cellOf, pointOf } from './dungeon.js';
import type { Game } from './game.js';

export const BLAST_RADIUS = 2;
const BLAST_DAMAGE = 4;

/** Draws a thing at each of these shares of the way, a frame for each. */
function* glide(
  { drawnAt }: Game,
  thing: Thing,
  [from, to]: GridPoint[],
  shares: number[],
) {
  try {
    for (const share of shares) {
      const x = from.x + (to.x - from.x) * share;
      drawnAt.set(thing, { x, y: from.y + (to.y - from.y) * share });
      yield; // One frame.
    }
  } finally {
    drawnAt.delete(thing);
  }
}

/** Holds back only the next key, so a whole round of monsters slides at once. */
export function slide(game: Game, thing: Thing, from: GridPoint, to: GridPoint) {
  const frames = glide(game, thing, [from, to], [0.25, 0.5, 0.75]);
  // The track keeps a bat's two steps in order.
  game.engine.animate(frames, { blocking: 'input', track: thing });
}

export function* strike(game: Game, attacker: Thing, victim: Thing) {
  yield* glide(game, attacker, [attacker, victim], [0.2, 0.4]);
  game.hurt(victim, KINDS[attacker.kind].damage);
  game.sparks.set(cellOf(victim), 'wound');
  yield new WaitForSeconds(0.06);
  game.sparks.delete(cellOf(victim));
}

/** The rocket deals its own damage, and nobody takes a turn until it has. */
export function* rocket(game: Game, path: GridPoint[]) {
  for (const point of path.slice(0, -1)) {
    game.sparks.set(cellOf(point), 'rocket');
    yield new WaitForSeconds(0.06);
    game.sparks.delete(cellOf(point));
  }
  yield explosion(game, cellOf(path[path.length - 1]));
}

function* explosion(game: Game, centre: number): Generator {
  const { dungeon, engine, sparks } = game;
  function burn(ring: number, cell: number) {
    if (sparks.get(cell) === 'fuse' && cell !== centre) return;
    sparks.set(cell, ring < BLAST_RADIUS ? 'fire' : 'embers');
    const thing = dungeon.thingAt(pointOf(cell));
    if (!thing) return;
    game.stun(thing);
    game.hurt(thing, BLAST_DAMAGE);
  }
  // The flames spread in C. Yielded, they play at once.
  const flames = native('blast', dungeon.grid.costs, WIDTH, centre, BLAST_RADIUS);
  yield engine.animate(flames, { onMessage: burn });
  for (const [cell, spark] of sparks) if (spark !== 'fuse') sparks.delete(cell);
}

/** Queued by a blast, this plays straight after it. So barrels go off in a chain. */
export function* barrel(game: Game, thing: Thing) {
  yield new WaitForSeconds(0.06);
  yield explosion(game, cellOf(thing));
}

/** Never ends. With `blocking: false` it holds nothing back. */
export function* torch(game: Game) {
  for (;;) {
    game.glow = 0.92 + 0.08 * Math.random();
    yield new WaitForSeconds(0.12);
  }
}
