// Live views of a body's or a world's fields.
import { BODY_BITS, type BodyRecord } from '../bindings/body.js';
import { TL_SIDE_DOWN, TL_SIDE_LEFT, TL_SIDE_RIGHT, TL_SIDE_UP } from '../bindings/generated.js';
import type { Fields } from '../bindings/world.js';
import { requireFinite } from '../runtime/checks.js';
import { hide } from './hidden.js';
import { type Check, type Point, requirePair } from './values.js';

/** Where a pair lies, and what it may be set to. */
interface Pair {
  readonly owner: Fields;
  readonly field: number;
  readonly name: string;
  readonly check: Check;
}

/** Usual values skip the call, which would box them. */
function requireValue({ name, check }: Pair, axis: string, value: number): void {
  const isUsual = Number.isFinite(value) && (value >= 0 || check === requireFinite);
  if (!isUsual) check(name, axis, value);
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
  declare private readonly pair: Pair;

  /** @internal */
  constructor(owner: Fields, field: number, name: string, check: Check = requireFinite) {
    hide(this, 'pair', { owner, field, name, check } satisfies Pair);
    showFields(this, ['x', 'y']);
  }

  /** Rightward. */
  get x(): number {
    const { owner, field, name } = this.pair;
    return owner.read(name, field);
  }
  set x(value: number) {
    const { pair } = this;
    requireValue(pair, 'x', value);
    pair.owner.write(pair.name, pair.field, value);
  }

  /** Downward. */
  get y(): number {
    const { owner, field, name } = this.pair;
    return owner.read(name, field + 8);
  }
  set y(value: number) {
    const { pair } = this;
    requireValue(pair, 'y', value);
    pair.owner.write(pair.name, pair.field + 8, value);
  }

  /** Sets both axes. */
  set(x: number, y: number): void {
    const { pair } = this;
    requireValue(pair, 'x', x);
    requireValue(pair, 'y', y);
    pair.owner.write(pair.name, pair.field, x);
    pair.owner.write(pair.name, pair.field + 8, y);
  }

  /** @internal An axis that is left out keeps its value. */
  assign(value: Partial<Point>): void {
    if (typeof value !== 'object' || !value || Array.isArray(value))
      requirePair(this.pair.name, 'the value', value);
    const { x = this.x, y = this.y } = value;
    this.set(x, y);
  }
}

/** The sides on which something stopped a body in the last step. */
export class Blocked {
  declare private readonly body: BodyRecord;

  /** @internal */
  constructor(body: BodyRecord) {
    hide(this, 'body', body);
    showFields(this, ['left', 'right', 'up', 'down']);
  }

  /** Stopped on its way left. */
  get left(): boolean {
    return this.has(TL_SIDE_LEFT);
  }

  /** Stopped on its way right. */
  get right(): boolean {
    return this.has(TL_SIDE_RIGHT);
  }

  /** Stopped on its way up. */
  get up(): boolean {
    return this.has(TL_SIDE_UP);
  }

  /** Stopped on its way down: under gravity, it stands on something. */
  get down(): boolean {
    return this.has(TL_SIDE_DOWN);
  }

  private has(side: number): boolean {
    return (this.body.readBits('Body.blocked', BODY_BITS.blocked) & side) !== 0;
  }
}
