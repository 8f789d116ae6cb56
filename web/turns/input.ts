/** Carries a game's input to the actor that waits for it. */
export class InputBuffer<Input> {
  readonly #capacity: number;
  readonly #kept: Input[] = [];
  #waiters: ((value: Input) => void)[] = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  next(): Promise<Input> {
    return new Promise((resolve) => {
      if (this.#kept.length > 0) resolve(this.#kept.shift() as Input);
      else this.#waiters.push(resolve);
    });
  }

  /** Every waiter gets the value, so one that has been abandoned, as in a lost race, swallows nothing. */
  send(value: Input): boolean {
    const waiters = this.#waiters;
    if (waiters.length > 0) {
      this.#waiters = [];
      for (const resolve of waiters) resolve(value);
      return true;
    }
    const hasRoom = this.#kept.length < this.#capacity;
    if (hasRoom) this.#kept.push(value);
    return hasRoom;
  }
}
