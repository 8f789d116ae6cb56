// Errors caught under `tl_guard`. C knows them only by number.

const caught: unknown[] = [];
const vacant: number[] = [];

export function keepError(error: unknown): number {
  const id = vacant.pop() ?? caught.length + 1;
  caught[id - 1] = error;
  return id;
}

export function explainError(id: number, message: string): void {
  caught[id - 1] = new RangeError(message, { cause: caught[id - 1] });
}

/** Gives the error for a `tl_error`, once. */
export function takeError(id: number): unknown {
  const error = caught[id - 1];
  caught[id - 1] = undefined;
  vacant.push(id);
  return error;
}
