/**
 * Says in constant time whether an item is in a scheduler's `_repeat`. That array stays the truth, since
 * subclasses written for rot.js push to it, splice it and replace it: the index notices, and is built again.
 */
export class RepeatIndex<T> {
  /** Each item's last known place. Removals only ever move it towards the front. */
  #places = new Map<T, number>();
  /** Guesses at a place, by the key given to `has`. They save a turn the cost of hashing. */
  readonly #guesses: number[] = [];
  #list: T[] | undefined;
  #length = 0;
  #last: T | undefined;

  /** `key` is a small number that tends to be the same for the same item. Any will give the right answer. */
  has(list: T[], item: T, key: number): boolean {
    const guess = key < this.#guesses.length ? this.#guesses[key] : 0;
    return (guess < list.length && list[guess] === item) || this.#lookUp(list, item, key);
  }

  add(list: T[], item: T, key: number): void {
    this.#catchUp(list);
    this.#places.set(item, (this.#guesses[key] = list.push(item) - 1));
    this.#remember(list);
  }

  /** Removes the item's first place in the list. */
  remove(list: T[], item: T): void {
    this.#catchUp(list);
    const index = item === item ? list.indexOf(item) : list.findIndex(Number.isNaN);
    if (index < 0) return;
    const hasDoubles = list.length > this.#places.size;
    list.splice(index, 1);
    if (!hasDoubles || !list.includes(item)) this.#places.delete(item);
    this.#remember(list);
  }

  #lookUp(list: T[], item: T, key: number): boolean {
    this.#catchUp(list);
    const known = this.#places.get(item);
    if (known === undefined) return false;
    const place = Math.max(list.lastIndexOf(item, known), 0);
    this.#places.set(item, (this.#guesses[key] = place));
    return true;
  }

  #catchUp(list: T[]): void {
    const { length } = list;
    const isCurrent = list === this.#list && length === this.#length;
    if (isCurrent && (length === 0 || Object.is(list[length - 1], this.#last))) return;
    this.#places = new Map(list.map((item, place) => [item, place]));
    this.#remember(list);
  }

  #remember(list: T[]): void {
    this.#list = list;
    this.#length = list.length;
    this.#last = list.at(-1);
  }
}
