// Both run in the hero's turn, which a loaded scheduler is then in too.
import type { SchedulerSave } from 'tickloom/rot';
import { Dungeon, HEIGHT, KINDS, type Thing, WIDTH } from './dungeon.js';
import type { Game } from './game.js';

const KEY = 'tickloom-roguelike';
const VERSION = 1;

interface SavedGame {
  version: number;
  seed: number;
  things: Thing[];
  seen: number[];
  turns: SchedulerSave<number>;
}

function attempt(game: Game, verb: string, action: () => void): boolean {
  try {
    action();
    game.message = `Game ${verb}.`;
  } catch (error) {
    game.message = `Not ${verb}: ${(error as Error).message}`;
  }
  return false;
}

export function save(game: Game): boolean {
  return attempt(game, 'saved', () => {
    const { seed, things, seen } = game.dungeon;
    const turns = game.scheduler.save((actor) => actor.thing.id);
    const data: SavedGame = {
      version: VERSION,
      seed,
      things,
      seen: [...seen],
      turns,
    };
    localStorage.setItem(KEY, JSON.stringify(data));
  });
}

function isSound({ id, kind, cell, hp }: Thing, index: number): boolean {
  const isOnMap = Number.isInteger(cell) && cell >= 0 && cell < WIDTH * HEIGHT;
  return id === index && Object.hasOwn(KINDS, kind) && isOnMap && hp >= 0;
}

export function load(game: Game): boolean {
  return attempt(game, 'loaded', () => {
    const data = JSON.parse(localStorage.getItem(KEY) ?? '{}') as SavedGame;
    if (data.version !== VERSION) throw new Error('there is no saved game.');
    if (!data.things.every(isSound)) throw new Error('the save is damaged.');
    const dungeon = new Dungeon(data.seed);
    dungeon.things = data.things;
    dungeon.seen = new Set(data.seen);
    game.scheduler.load(data.turns, (id) => {
      const thing = dungeon.things.at(id);
      return thing && game.actorFor(thing);
    });
    game.dungeon = dungeon;
  });
}
