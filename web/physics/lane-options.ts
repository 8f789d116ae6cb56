// What a belt may be on a map with lanes, and its checks. Phaser's `belts` takes the same.
import { TL_ANY_EXIT, TL_MAX_EXITS } from '../bindings/generated.js';
import type { LaneFields } from '../bindings/lanes.js';
import { isObject, refuseType, requireFunction, requireInteger } from '../runtime/checks.js';
import type { Body } from './body.js';
import type { Tile } from './tilemap.js';
import { type Point, requirePair } from './values.js';

/** Pixels a second. In a lane it lies along one axis, and `{}` takes a body and holds it. */
export type BeltVelocity = Partial<Point>;

/** A splitter that sorts. */
export interface Sorter<Item = Body, Place = Tile> {
  exits: readonly BeltVelocity[];
  /** Called once for each body that comes: gives the index of its exit, or undefined to have it take its turn. */
  choose: (item: Item, tile: Place) => number | undefined;
}

/** A belt, or with lanes the exits of a splitter. */
export type TileBelt<Item = Body, Place = Tile> =
  BeltVelocity | readonly BeltVelocity[] | Sorter<Item, Place>;

/** @internal */
export interface CheckedLane {
  exits: readonly BeltVelocity[];
  choose: Sorter['choose'] | undefined;
}

/** @internal */
export function refuseExits(call: string, name: string, belt: unknown): void {
  if (Array.isArray(belt) || (isObject(belt) && 'exits' in belt)) {
    throw new TypeError(
      `${call}: ${name} must be { x, y }, got a list of exits, which needs { lanes: true }`,
    );
  }
}

function requireExit(call: string, name: string, exit: unknown): void {
  requirePair(call, name, exit);
  const { x, y } = exit as BeltVelocity;
  if (x && y)
    throw new RangeError(`${call}: ${name} must lie along one axis in a lane, got { x: ${x}, y: ${y} }`);
}

/** @internal Undefined is no lane. */
export function checkLane(call: string, name: string, belt: unknown): CheckedLane {
  if (belt === undefined) return { exits: [], choose: undefined };
  const isSorter = isObject(belt) && ('exits' in belt || 'choose' in belt);
  if (!isSorter && !Array.isArray(belt)) {
    requireExit(call, name, belt);
    return { exits: [belt as BeltVelocity], choose: undefined };
  }
  const { exits, choose } = (isSorter ? belt : { exits: belt }) as Partial<Sorter>;
  const listName = isSorter ? `${name}.exits` : name;
  if (!Array.isArray(exits)) refuseType(call, listName, 'an array', exits);
  requireInteger(call, `the number of exits in ${listName}`, exits.length, 1, TL_MAX_EXITS);
  for (let i = 0; i < exits.length; i++) requireExit(call, `${listName}[${i}]`, exits[i]);
  if (choose !== undefined) requireFunction(call, `${name}.choose`, choose);
  return { exits, choose };
}

/** @internal Turns what `choose` gave into what the engine takes. */
export function checkChoice(call: string, choice: unknown, exitCount: number): number {
  if (choice === undefined) return TL_ANY_EXIT;
  requireInteger(call, 'the result of choose', choice, 0, exitCount - 1);
  return choice;
}

/** @internal */
export function beltOf(
  { exits, sorts }: LaneFields,
  choose: Sorter['choose'] | undefined,
): TileBelt | undefined {
  if (sorts && choose) return { exits, choose };
  return exits.length > 1 ? exits : exits[0];
}
