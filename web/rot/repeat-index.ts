/**
 * Says in constant time whether an item is in a scheduler's `_repeat`. That array stays the truth, since
 * subclasses written for rot.js push to it, splice it and replace it: the index notices, and is built again.
 */
export class RepeatIndex<T> {
  #members = new Set<T>();
  #list: T[] | undefined;
  #length = 0;
  #last: T | undefined;

  has(list: T[], item: T): boolean {
    this.#catchUp(list);
    return this.#members.has(item);
  }

  add(list: T[], item: T): void {
    this.#catchUp(list);
    list.push(item);
    this.#members.add(item);
    this.#remember(list);
  }

  /** Removes the item's first place in the list. */
  remove(list: T[], item: T): void {
    if (!this.has(list, item)) return;
    const hasDoubles = list.length > this.#members.size;
    list.splice(item === item ? list.indexOf(item) : list.findIndex(Number.isNaN), 1);
    if (!hasDoubles || !list.includes(item)) this.#members.delete(item);
    this.#remember(list);
  }

  #catchUp(list: T[]): void {
    const { length } = list;
    const isCurrent = list === this.#list && length === this.#length;
    if (isCurrent && (length === 0 || Object.is(list[length - 1], this.#last))) return;
    this.#members = new Set(list);
    this.#remember(list);
  }

  #remember(list: T[]): void {
    this.#list = list;
    this.#length = list.length;
    this.#last = list.at(-1);
  }
}
