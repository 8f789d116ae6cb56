/** In a list no longer than this, a removal closes its gap at once. */
const SHORT_LIST = 256;
/** So many gaps are closed faster one by one than in a pass over the list. */
const FEW_GAPS = 8;

function addCount<T>(counts: Map<T, number>, item: T): void {
  counts.set(item, (counts.get(item) ?? 0) + 1);
}

/** Returns whether the item had any count to take from. */
function takeCount<T>(counts: Map<T, number>, item: T): boolean {
  const count = counts.get(item);
  if (count === undefined) return false;
  if (count > 1) counts.set(item, count - 1);
  else counts.delete(item);
  return true;
}

/**
 * A scheduler's `_repeat`, with an index that finds and removes items in constant time. The array stays the truth,
 * since subclasses written for rot.js push to it, splice it and replace it: the index notices, and is built again.
 */
export class RepeatList<T> {
  private list: T[] = [];
  /** Each item's last known place. Removals only ever move it towards the front. */
  private readonly places = new Map<T, number>();
  /** How many more times than once an item is listed. */
  private readonly doubles = new Map<T, number>();
  /** Guesses at a place, by the key given to `has`. They save a turn the cost of hashing. */
  private readonly guesses: number[] = [];
  /** The items that have been removed, but stay in the array until it is read. */
  private readonly leaving = new Map<T, number>();
  /** Removals and look-ups since the first of those. Enough of them pay for a pass over the list. */
  private delays = 0;
  // The array as the index last saw it.
  private length = 0;
  private last: T | undefined = undefined;

  get items(): T[] {
    if (this.delays > 0) this.closeGaps();
    return this.list;
  }

  set items(list: T[]) {
    if (list === this.items) return;
    this.list = list;
    this.index();
  }

  /** `key` is a small number that tends to be the same for the same item. Any will give the right answer. */
  has(item: T, key: number): boolean {
    const { list, guesses } = this;
    const guess = key < guesses.length ? guesses[key] : 0;
    return (guess < list.length && list[guess] === item && this.delays === 0) || this.lookUp(item, key);
  }

  add(item: T, key: number): void {
    this.catchUp();
    this.note(item, (this.guesses[key] = this.list.push(item) - 1));
    this.remember();
  }

  /** Removes the item's first place in the list. */
  remove(item: T): void {
    this.catchUp();
    if (!takeCount(this.doubles, item) && !this.places.delete(item)) return;
    addCount(this.leaving, item);
    if (++this.delays > this.list.length / 2 || this.list.length <= SHORT_LIST) this.closeGaps();
  }

  private lookUp(item: T, key: number): boolean {
    this.catchUp();
    if (this.delays > 0 && ++this.delays > this.list.length / 2) this.closeGaps();
    const known = this.places.get(item);
    if (known === undefined || this.delays > 0) return known !== undefined;
    const place = Math.max(this.list.lastIndexOf(item, known), 0);
    this.places.set(item, (this.guesses[key] = place));
    return true;
  }

  private closeGaps(): void {
    const { list, leaving } = this;
    const keepsIndex = this.delays <= FEW_GAPS && this.isIndexed();
    this.delays = 0;
    if (keepsIndex) {
      for (const [item] of leaving) {
        while (takeCount(leaving, item)) {
          const place = item === item ? list.indexOf(item) : list.findIndex(Number.isNaN);
          if (place >= 0) list.splice(place, 1);
        }
      }
      this.remember();
      return;
    }
    let kept = 0;
    for (const item of list) if (!takeCount(leaving, item)) list[kept++] = item;
    list.length = kept;
    leaving.clear();
    this.index();
  }

  private isIndexed(): boolean {
    const { list, length } = this;
    return list.length === length && (length === 0 || Object.is(list[length - 1], this.last));
  }

  private catchUp(): void {
    if (!this.isIndexed()) this.closeGaps();
  }

  private index(): void {
    this.places.clear();
    this.doubles.clear();
    this.list.forEach((item, place) => this.note(item, place));
    this.remember();
  }

  private note(item: T, place: number): void {
    if (this.places.has(item)) addCount(this.doubles, item);
    this.places.set(item, place);
  }

  private remember(): void {
    this.length = this.list.length;
    this.last = this.list.at(-1);
  }
}
