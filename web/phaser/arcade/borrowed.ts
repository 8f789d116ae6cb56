// Vectors and rectangles that a game has assigned to a body. It may keep and share them, so they stay as they are,
// and their numbers are exchanged with the engine's around each stage of a step.
import * as at from '../../runtime/arcade-layout.js';
import type { BodyRow } from '../../runtime/arcade-row.js';

export interface Vector {
  x: number;
  y: number;
}

interface Rectangle extends Vector {
  width: number;
  height: number;
}

export class Borrowed {
  readonly #row: BodyRow;
  readonly #field: number;
  /** Undefined once the body has something else in its place. */
  value: Vector | undefined;
  /** The list that it is exchanged in. */
  list: Borrowed[] | undefined;
  /** What both sides held after the last exchange, which tells who has written since. */
  #x = NaN;
  #y = NaN;

  constructor(row: BodyRow, field: number) {
    this.#row = row;
    this.#field = field;
  }

  assign(value: Vector | undefined): void {
    this.value = value;
    this.#x = this.#y = NaN;
    this.exchange();
  }

  /** Returns false if there is nothing left to exchange. */
  exchange(): boolean {
    const { value } = this;
    const row = this.#row;
    const field = this.#field;
    if (!value) return false;
    if (field === at.BOUNDS_MIN) {
      this.#x = this.#y = NaN;
      row.set(at.BOUNDS_MAX, value.x + (value as Rectangle).width);
      row.set(at.BOUNDS_MAX + 1, value.y + (value as Rectangle).height);
    }
    if (value.x !== this.#x) row.set(field, value.x || 0);
    else if (row.get(field) !== this.#x) value.x = row.get(field);
    if (value.y !== this.#y) row.set(field + 1, value.y || 0);
    else if (row.get(field + 1) !== this.#y) value.y = row.get(field + 1);
    this.#x = value.x;
    this.#y = value.y;
    return row.core !== undefined;
  }

  joins(list: Borrowed[]): void {
    if (this.list !== list) list.push(this);
    this.list = list;
  }
}

export function exchangeAll(list: Borrowed[]): void {
  let kept = 0;
  for (let i = 0; i < list.length; i++) {
    const borrowed = list[i];
    if (borrowed.list !== list) continue;
    if (borrowed.exchange()) list[kept++] = borrowed;
    else borrowed.list = undefined;
  }
  if (kept < list.length) list.length = kept;
}
