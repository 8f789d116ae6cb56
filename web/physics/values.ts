// The plain values that the physics API takes and gives, and their checks.
import { refuseNumber, refuseType, requireFinite, requireInteger, requireObject } from '../runtime/checks.js';

/** The mask of every category. */
export const ALL = 0xffffffff;

/** A pair of numbers. y grows downward. */
export interface Point {
  x: number;
  y: number;
}

/** A side of a body, a tile or the world. */
export type Side = 'left' | 'right' | 'up' | 'down';

/** @internal In the order of their bits. */
export const SIDES: readonly Side[] = ['left', 'right', 'up', 'down'];

/** @internal */
export type Check = (call: string, name: string, value: unknown) => void;

/** @internal Takes negative numbers, since that is what `~PLAYER` and `1 << 31` are. */
export function requireMask(call: string, name: string, value: unknown): void {
  requireInteger(call, name, value, -(2 ** 31), ALL);
}

/** @internal */
export function requireLimit(call: string, name: string, value: unknown): void {
  if (!(typeof value === 'number' && value >= 0)) refuseNumber(call, name, '0 or more, or Infinity', value);
}

/** @internal Either axis may be left out. */
export function requirePair(call: string, name: string, value: unknown, check: Check = requireFinite): void {
  requireObject(call, name, value);
  if (Array.isArray(value)) refuseType(call, name, '{ x, y }', value);
  const { x, y } = value as Partial<Point>;
  if (x !== undefined) check(call, `${name}.x`, x);
  if (y !== undefined) check(call, `${name}.y`, y);
}

/** @internal Gives the place of a name in a list. */
export function requireOneOf(call: string, name: string, value: unknown, names: readonly string[]): number {
  const index = names.indexOf(value as string);
  return index < 0 ? refuseType(call, name, `one of ${names.join(', ')}`, value) : index;
}

/** @internal */
export function bitsOfSides(call: string, name: string, sides: unknown): number {
  if (!Array.isArray(sides)) refuseType(call, name, 'an array of sides', sides);
  let bits = 0;
  for (const side of sides) bits |= 1 << requireOneOf(call, `each of ${name}`, side, SIDES);
  return bits;
}

/** @internal */
export function sidesOfBits(bits: number): Side[] {
  return SIDES.filter((_, index) => bits & (1 << index));
}
