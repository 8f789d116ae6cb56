import { native } from 'tickloom';
import { type Thing, WIDTH } from './dungeon.js';
import type { Game } from './game.js';

const BLAST_RADIUS = 2;
const BLAST_DAMAGE = 4;

/** The rocket deals its own damage, and nobody takes a turn until it has. */
export function* rocket(game: Game, target: Thing) {
  const { dungeon, sparks } = game;
  let impact = dungeon.hero.cell;
  for (impact of dungeon.path(impact, target.cell, 8)) {
    if (dungeon.thingAt(impact)) break;
    sparks.set(impact, 'rocket');
    yield; // One frame.
    sparks.delete(impact);
  }
  yield explosion(game, impact);
}

function* explosion(game: Game, centre: number): Generator {
  const { dungeon, engine, sparks } = game;
  function burn(ring: number, cell: number) {
    if (sparks.get(cell) === 'fuse' && cell !== centre) return;
    sparks.set(cell, ring < BLAST_RADIUS ? 'fire' : 'embers');
    const thing = dungeon.thingAt(cell);
    if (thing) game.hurt(thing, BLAST_DAMAGE);
  }
  // The flames spread in C. Yielded, they play at once.
  const flames = native('blast', dungeon.floor, WIDTH, centre, BLAST_RADIUS);
  yield engine.animate(flames, { onMessage: burn });
  for (const [cell, spark] of sparks) if (spark !== 'fuse') sparks.delete(cell);
}

/** Queued by a blast, this plays straight after it. So barrels go off in a chain. */
export function* barrel(game: Game, cell: number) {
  yield;
  yield explosion(game, cell);
}

export function* wound({ sparks }: Game, cell: number) {
  sparks.set(cell, 'wound');
  yield;
  sparks.delete(cell);
}
