import type { SchedulerSave } from 'tickloom/rot';
import { Dungeon, KINDS, type Thing } from './dungeon.js';
import { Game } from './game.js';

const VERSION = 2;

/** The save that the game makes by itself never replaces the player's. */
export type Slot = 'manual' | 'auto';
const keyOf = (slot: Slot) => `tickloom-roguelike-${slot}`;

interface SavedGame {
  version: number;
  seed: number;
  things: Thing[];
  seen: number[];
  turns: SchedulerSave<number>;
}

/** Gives a line for the log. */
export async function save(game: Game, slot: Slot): Promise<string> {
  // Animations are not saved. This plays them out, and any key that is waiting.
  await game.engine.settle();
  const { seed, things, seen, hero } = game.dungeon;
  if (hero.hp === 0) return 'Not saved: you are dead.';
  const turns = game.scheduler.save((actor) => actor.thing.id);
  const data: SavedGame = {
    version: VERSION,
    seed,
    things,
    seen: [...seen],
    turns,
  };
  try {
    localStorage.setItem(keyOf(slot), JSON.stringify(data));
    return 'Game saved.';
  } catch {
    return "Not saved: the browser's storage is full or switched off.";
  }
}

function check(isSound: boolean): void {
  if (!isSound) throw new Error('The save is damaged');
}

function restore({ version, seed, things, seen, turns }: SavedGame): Game {
  check(version === VERSION && Number.isInteger(seed) && Array.isArray(seen));
  const dungeon = new Dungeon(seed);
  check(things.length === dungeon.things.length && things[0].hp > 0);
  dungeon.things.forEach((thing, id) => {
    const { x, y, hp, isAwake } = things[id];
    check([x, y, hp].every(Number.isInteger) && dungeon.isFloor({ x, y }));
    check(hp >= 0 && hp <= KINDS[thing.kind].hp);
    Object.assign(thing, { x, y, hp, isAwake });
  });
  dungeon.seen = new Set(seen);

  // The save was made in the hero's turn, so the engine starts with that turn.
  const game = new Game(dungeon);
  game.scheduler.load(turns, (id) => game.actors.get(dungeon.things[id]));
  check(game.scheduler._current === game.actors.get(dungeon.hero));
  return game;
}

export function load(slot: Slot): Game | 'missing' | 'damaged' {
  let text;
  try {
    text = localStorage.getItem(keyOf(slot));
    return text === null ? 'missing' : restore(JSON.parse(text) as SavedGame);
  } catch {
    return text === undefined ? 'missing' : 'damaged';
  }
}
