/** The values of `tl_status` that JavaScript tells apart. */
export const OK = 0;
export const ERR_FULL = 3;
export const ERR_MEMORY = 4;
export const ERR_BUSY = 5;

const FAILURES: Record<number, [ErrorConstructor, string]> = {
  1: [RangeError, 'an argument is out of range'],
  2: [TypeError, 'the object has been destroyed'],
  3: [RangeError, 'the limit has been reached'],
  4: [RangeError, 'out of memory'],
  5: [Error, 'cannot be called from inside itself'],
  6: [RangeError, 'the data is damaged or cut short'],
  7: [RangeError, 'the data comes from a later version of tickloom'],
};

export function errorFor(status: number, call: string): Error {
  const [Kind, message] = FAILURES[status];
  return new Kind(`${call}: ${message}`);
}

export function throwOnFailure(status: number, call: string): void {
  if (status !== OK) throw errorFor(status, call);
}

/** Passes on a pointer, unless it is the null of a failed allocation. */
export function allocated(pointer: number, call: string): number {
  if (pointer === 0) throw errorFor(ERR_MEMORY, call);
  return pointer;
}
