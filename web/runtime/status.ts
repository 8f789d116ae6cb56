import {
  TL_ERR_ARGUMENT,
  TL_ERR_BUSY,
  TL_ERR_CORRUPT,
  TL_ERR_FULL,
  TL_ERR_MEMORY,
  TL_ERR_STALE_ID,
  TL_ERR_VERSION,
  TL_OK,
} from '../bindings/generated.js';
import { explainShortage } from './reserve.js';

const FAILURES: Record<number, [ErrorConstructor, string]> = {
  [TL_ERR_ARGUMENT]: [RangeError, 'an argument is out of range'],
  [TL_ERR_STALE_ID]: [TypeError, 'the object has been destroyed'],
  [TL_ERR_FULL]: [RangeError, 'the limit has been reached'],
  [TL_ERR_MEMORY]: [RangeError, 'out of memory'],
  [TL_ERR_BUSY]: [Error, 'cannot be called from inside itself'],
  [TL_ERR_CORRUPT]: [RangeError, 'the data is damaged or cut short'],
  [TL_ERR_VERSION]: [RangeError, 'the data comes from a later version of tickloom'],
};

export function errorFor(status: number, call: string): Error {
  const [Kind, message] = FAILURES[status];
  return new Kind(explainShortage(`${call}: ${message}`));
}

export function throwOnFailure(status: number, call: string): void {
  if (status !== TL_OK) throw errorFor(status, call);
}

/** Passes on a pointer, unless it is the null of a failed allocation. */
export function allocated(pointer: number, call: string): number {
  if (pointer === 0) throw errorFor(TL_ERR_MEMORY, call);
  return pointer;
}
