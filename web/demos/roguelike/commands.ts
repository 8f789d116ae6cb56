import { type GridPoint, lineOfSight } from 'tickloom';
import { BLAST_RADIUS, rocket, strike } from './animations.js';
import { type Thing, cellOf, distance, isAfraid, isMonster } from './dungeon.js';
import type { Game } from './game.js';

/** What a key does in the hero's turn. It returns true if that ends the turn. */
export type Command = (game: Game) => boolean;

function refuse(game: Game, reason: string): false {
  game.log.push(reason);
  return false;
}

/** Moves the hero to a cell, or deals with what stands there. */
function stepTo(game: Game, point: GridPoint): boolean {
  const { dungeon } = game;
  if (!dungeon.isFloor(point)) return false;
  const other = dungeon.thingAt(point);
  if (other && isMonster(other)) {
    game.engine.animate(strike(game, dungeon.hero, other));
    return true;
  }
  if (other) game.move(other, dungeon.hero);
  game.move(dungeon.hero, point);
  return true;
}

export function walk(dx: number, dy: number): Command {
  return (game) => {
    const { x, y } = game.dungeon.hero;
    return stepTo(game, { x: x + dx, y: y + dy });
  };
}

/** What is seen has a clear line. The rocket stops at the first thing on it. */
function flightTo({ dungeon }: Game, target: Thing): GridPoint[] {
  const path = lineOfSight(dungeon.grid, dungeon.hero, target).points.slice(1);
  return path.slice(0, path.findIndex((point) => dungeon.thingAt(point)) + 1);
}

function isSafeTarget(game: Game, thing: Thing): boolean {
  const impact = flightTo(game, thing).at(-1) ?? thing;
  return distance(game.dungeon.hero, impact) > BLAST_RADIUS;
}

export function targetOf(game: Game): Thing | undefined {
  const targets = game.dungeon.inSight().filter((it) => isSafeTarget(game, it));
  return targets[game.aim % targets.length];
}

export function aimAtNext(game: Game): boolean {
  game.aim++;
  return false;
}

export function fire(game: Game, target = targetOf(game)): boolean {
  if (!target) return refuse(game, 'Nothing is in sight at a safe distance.');
  game.engine.animate(rocket(game, flightTo(game, target)));
  return true;
}

/** A tap fires at what is far enough away, and otherwise takes a step that way. */
export function tap(point: GridPoint): Command {
  return (game) => {
    const { dungeon } = game;
    const thing = dungeon.thingAt(point);
    if (thing === dungeon.hero) return true;
    const isInSight = thing && dungeon.view.has(thing.x, thing.y);
    if (isInSight && isSafeTarget(game, thing)) return fire(game, thing);
    const isKnown = dungeon.isFloor(point) && dungeon.seen.has(cellOf(point));
    const step = isKnown && dungeon.stepTowards([point]);
    return step ? stepTo(game, step) : false;
  };
}

export function exploreStep(game: Game): boolean {
  const { dungeon } = game;
  const foe = dungeon.inSight().find((it) => isMonster(it) && !isAfraid(it));
  const step = dungeon.stepTowards(dungeon.unexplored());
  game.isExploring = !foe && step !== null;
  if (foe)
    return refuse(game, `You cannot explore with that ${foe.kind} in sight.`);
  return step ? stepTo(game, step) : refuse(game, 'You have seen it all.');
}
