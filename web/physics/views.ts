// Live views of a body's or a world's fields.
import { requireFinite } from '../runtime/checks.js';
import { BODY_BLOCKED } from '../runtime/physics-layout.js';
import { readDouble, readWord, writeDouble } from '../runtime/records.js';
import { type Check, type Point, requirePair } from './values.js';

/** @internal */
export interface Located {
  /** Its record, as of now. Throws, naming `call`, if it has been destroyed. */
  locate(call: string): number;
  /** Wakes the bodies that a change to the record could set moving. */
  wake(record: number): void;
}

/** Makes accessors a view's own, so that it spreads and stringifies as a plain object would. */
function showFields(view: object, names: readonly string[]): void {
  for (const name of names) {
    const accessors = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(view), name);
    Object.defineProperty(view, name, { ...accessors, enumerable: true });
  }
}

/** A pair that lives in the engine. Reading gives its value now, and writing changes it. */
export class Vector implements Point {
  readonly #owner: Located;
  readonly #field: number;
  readonly #name: string;
  readonly #check: Check;

  /** @internal */
  constructor(owner: Located, field: number, name: string, check: Check = requireFinite) {
    this.#owner = owner;
    this.#field = field;
    this.#name = name;
    this.#check = check;
    showFields(this, ['x', 'y']);
  }

  /** Rightward. */
  get x(): number {
    return readDouble(this.#locate(), this.#field);
  }
  set x(value: number) {
    this.#require('x', value);
    this.#write(this.#locate(), this.#field, value);
  }

  /** Downward. */
  get y(): number {
    return readDouble(this.#locate(), this.#field + 1);
  }
  set y(value: number) {
    this.#require('y', value);
    this.#write(this.#locate(), this.#field + 1, value);
  }

  /** Sets both axes. */
  set(x: number, y: number): void {
    this.#require('x', x);
    this.#require('y', y);
    const record = this.#locate();
    this.#write(record, this.#field, x);
    this.#write(record, this.#field + 1, y);
  }

  /** @internal An axis that is left out keeps its value. */
  assign(pair: Partial<Point>): void {
    if (typeof pair !== 'object' || !pair || Array.isArray(pair)) requirePair(this.#name, 'the value', pair);
    const { x = this.x, y = this.y } = pair;
    this.set(x, y);
  }

  #write(record: number, field: number, value: number): void {
    if (readDouble(record, field) !== value) this.#owner.wake(record);
    writeDouble(record, field, value);
  }

  #locate(): number {
    return this.#owner.locate(this.#name);
  }

  /** Usual values skip the call, which would box them. */
  #require(axis: string, value: number): void {
    const isUsual = Number.isFinite(value) && (value >= 0 || this.#check === requireFinite);
    if (!isUsual) this.#check(this.#name, axis, value);
  }
}

/** The sides on which something stopped a body in the last step. */
export class Blocked {
  readonly #owner: Located;

  /** @internal */
  constructor(owner: Located) {
    this.#owner = owner;
    showFields(this, ['left', 'right', 'up', 'down']);
  }

  /** Stopped on its way left. */
  get left(): boolean {
    return this.#has(1);
  }

  /** Stopped on its way right. */
  get right(): boolean {
    return this.#has(2);
  }

  /** Stopped on its way up. */
  get up(): boolean {
    return this.#has(4);
  }

  /** Stopped on its way down: under gravity, it stands on something. */
  get down(): boolean {
    return this.#has(8);
  }

  #has(side: number): boolean {
    return (readWord(this.#owner.locate('Body.blocked'), BODY_BLOCKED) & side) !== 0;
  }
}
