// Hashes and compares plain data: primitives, arrays, typed arrays, maps, sets and objects with no class. Anything else,
// such as a sprite, counts only as being there, since a replay may make it anew.
import { describe, isObject } from '../runtime/checks.js';

/** Data that differs only if its hash does. It is there to name the field. */
export class Judged {
  readonly data: unknown;
  readonly hash: unknown;

  constructor(data: unknown, hash: unknown) {
    this.data = data;
    this.hash = hash;
  }
}

function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  // Not by identity, since it may come from another realm.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The items of a collection in order, or `undefined` for anything else. */
function itemsOf(value: object): ArrayLike<unknown> | undefined {
  if (Array.isArray(value)) return value as unknown[];
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (tag === 'Map' || tag === 'Set') return [...(value as Iterable<unknown>)];
  if (tag === 'ArrayBuffer') return new Uint8Array(value as ArrayBuffer);
  return ArrayBuffer.isView(value) && 'length' in value ? (value as Uint8Array) : undefined;
}

const number = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Stands before each value, so that no two shapes give the same words. */
enum Kind {
  Word,
  Number,
  Text,
  Integer,
  List,
  Fields,
  Seen,
  Opaque,
}

class Hasher {
  private low = 0;
  private high = 0;
  /** The objects that are being gone through, so that a cycle ends. */
  private readonly open = new Map<object, number>();

  toString(): string {
    this.addWord(0);
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }

  add(value: unknown): void {
    if (typeof value === 'number') {
      number.setFloat64(0, value);
      if (Number.isNaN(value)) this.addText(Kind.Word, 'NaN');
      else this.addPair(Kind.Number);
    } else if (typeof value === 'bigint' && value === BigInt.asUintN(64, value)) {
      number.setBigUint64(0, value);
      this.addPair(Kind.Integer);
    } else if (typeof value === 'string') this.addText(Kind.Text, value);
    else if (typeof value === 'function') this.addWord(Kind.Opaque);
    else if (isObject(value)) this.addObject(value);
    else this.addText(Kind.Word, String(value));
  }

  private addObject(value: object): void {
    const depth = this.open.get(value);
    if (depth !== undefined) {
      this.addWord(Kind.Seen);
      this.addWord(depth);
      return;
    }
    this.open.set(value, this.open.size);
    const items = itemsOf(value);
    if (items) {
      this.addWord(Kind.List);
      this.addWord(items.length);
      for (let index = 0; index < items.length; index++) this.add(items[index]);
    } else if (isPlainObject(value)) {
      // Sorted, since a `load` may put the keys back in another order.
      const keys = Object.keys(value).sort();
      this.addWord(Kind.Fields);
      this.addWord(keys.length);
      for (const key of keys) {
        this.addText(Kind.Text, key);
        this.add((value as Record<string, unknown>)[key]);
      }
    } else this.addWord(Kind.Opaque);
    this.open.delete(value);
  }

  private addPair(kind: Kind): void {
    this.addWord(kind);
    this.addWord(number.getInt32(0));
    this.addWord(number.getInt32(4));
  }

  private addText(kind: Kind, text: string): void {
    this.addWord(kind);
    this.addWord(text.length);
    for (let index = 0; index < text.length; index++) this.addWord(text.charCodeAt(index));
  }

  /** Each step can be undone, so a change to one word always shows. */
  private addWord(word: number): void {
    let low = Math.imul(this.low + word + 1, 0x9e3779b1);
    low ^= low >>> 15;
    let high = Math.imul(this.high ^ low, 0x85ebca6b);
    high ^= high >>> 13;
    this.low = (low + high) | 0;
    this.high = high;
  }
}

/** Sixteen hexadecimal digits. */
export function hashOf(value: unknown): string {
  const hasher = new Hasher();
  hasher.add(value);
  return hasher.toString();
}

export interface Difference {
  /** Such as `bodies[3].velocity.x`. Empty for the data as a whole. */
  readonly field: string;
  readonly first: string;
  readonly second: string;
}

/** A deep copy, which later changes to the game leave alone. */
export function frozen(value: unknown, copies = new Map<object, unknown>()): unknown {
  if (!isObject(value)) return value;
  if (value instanceof Judged) return new Judged(frozen(value.data), hashOf(value.hash));
  if (copies.has(value)) return copies.get(value);
  const items = itemsOf(value);
  if (!items && !isPlainObject(value)) return value;
  if (ArrayBuffer.isView(items)) return (items as Uint8Array).slice();
  const copy = (items ? [] : Object.create(null)) as Record<string, unknown>;
  copies.set(value, copy);
  for (const [key, item] of Object.entries(items ?? value)) copy[key] = frozen(item, copies);
  return copy;
}

function inside(key: string, { field, first, second }: Difference): Difference {
  return { field: key + (field && !field.startsWith('[') ? '.' : '') + field, first, second };
}

/** The first place where two frozen values differ. */
export function differenceOf(a: unknown, b: unknown, open = new Set<unknown>()): Difference | undefined {
  if (Object.is(a, b) || open.has(a)) return undefined;
  if (a instanceof Judged && b instanceof Judged) {
    return a.hash === b.hash ? undefined : (differenceOf(a.data, b.data) ?? differenceOf(a.hash, b.hash));
  }
  const [first, second] = [a, b].map((value) => (isObject(value) ? itemsOf(value) : undefined));
  open.add(a);
  try {
    if (first && second) {
      for (let index = 0; index < Math.min(first.length, second.length); index++) {
        const found = differenceOf(first[index], second[index], open);
        if (found) return inside(`[${index}]`, found);
      }
      const lengths = differenceOf(first.length, second.length);
      return lengths && inside('length', lengths);
    }
    if (isObject(a) && isObject(b) && isPlainObject(a) && isPlainObject(b)) {
      for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
        const found = differenceOf(Reflect.get(a, key), Reflect.get(b, key), open);
        if (found) return inside(key, found);
      }
      return undefined;
    }
    return hashOf(a) === hashOf(b) ? undefined : { field: '', first: describe(a), second: describe(b) };
  } finally {
    open.delete(a);
  }
}
