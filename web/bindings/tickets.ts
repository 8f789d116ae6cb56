/** Identity, under which NaN is itself. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || (a !== a && b !== b);
}

/** An object, as most items are, since comparing values of mixed types is slower. */
const VACANT = /* @__PURE__ */ Object.freeze({});

/** The small numbers by which C knows the values in a turn queue. A value that is queued twice has two. */
export class Tickets<T> {
  /** The ticket for the next turn added. A scheduler's step swaps it for the one taken, and needs no list. */
  spare: number;
  /** By ticket. The spare one stays with the item that last had it, which is likely to get it again. */
  private readonly items: unknown[];
  private readonly vacant: number[] = [];
  /** Made when first needed, so that a queue that is never searched pays nothing for it. */
  private byItem: Map<unknown, number | Set<number>> | undefined = undefined;

  /** Each of these items gets its index as its ticket. */
  constructor(items: readonly T[]) {
    this.items = [...items, VACANT];
    this.spare = items.length;
  }

  get isIndexed(): boolean {
    return this.byItem !== undefined;
  }

  itemOf(ticket: number): T {
    return this.items[ticket] as T;
  }

  /** The item has been queued with the spare ticket. */
  issue(item: T): void {
    this.assign(this.spare, item);
    this.spare = this.vacant.pop() ?? this.items.push(VACANT) - 1;
  }

  /** The same, where another turn has left the queue. Gives that turn's item. */
  swap(item: T, taken: number): T {
    if (this.items[this.spare] !== item) this.assign(this.spare, item);
    this.spare = taken;
    return this.items[taken] as T;
  }

  /** A turn has left the queue. Gives its item. */
  redeem(ticket: number): T {
    const item = this.items[ticket] as T;
    this.assign(ticket, VACANT);
    this.releaseSpare();
    this.vacant.push(ticket);
    return item;
  }

  releaseSpare(): void {
    this.assign(this.spare, VACANT);
  }

  /** The tickets of an item's queued turns. */
  ticketsOf(item: T): number | ReadonlySet<number> | undefined {
    this.releaseSpare();
    if (!this.byItem) {
      this.byItem = new Map();
      this.items.forEach((each, ticket) => this.list(each, ticket));
    }
    return this.byItem.get(item);
  }

  private assign(ticket: number, item: unknown): void {
    if (this.byItem) {
      this.unlist(this.items[ticket], ticket);
      this.list(item, ticket);
    }
    this.items[ticket] = item;
  }

  private list(item: unknown, ticket: number): void {
    if (item === VACANT) return;
    const known = this.byItem?.get(item);
    if (typeof known === 'object') known.add(ticket);
    else this.byItem?.set(item, known === undefined ? ticket : new Set([known, ticket]));
  }

  private unlist(item: unknown, ticket: number): void {
    if (item === VACANT) return;
    const known = this.byItem?.get(item);
    if (typeof known === 'object' && known.size > 1) known.delete(ticket);
    else this.byItem?.delete(item);
  }
}
