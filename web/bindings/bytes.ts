import { u8 } from '../runtime/heap.js';
import { allocated } from '../runtime/status.js';
import type { Exports } from './generated.js';

/** The most that `malloc` gives at once. */
export const MAX_BYTES = 2 ** 31 - 1;

/** Copies bytes into a new block of wasm memory, which the caller frees. */
export function copyIn(wasm: Exports, bytes: Uint8Array, call: string): number {
  // A view of wasm memory would be emptied if the allocation made it grow.
  const source = bytes.buffer === u8.buffer ? bytes.slice() : bytes;
  const block = allocated(wasm.malloc(Math.min(source.length, MAX_BYTES)), call);
  // An array whose buffer has been transferred is empty, and `set` refuses it.
  if (source.length > 0) u8.set(source, block);
  return block;
}
