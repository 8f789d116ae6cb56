// Keeps memory from growing while a game holds a view of it, since growth empties every view without a word.
// A resizable buffer would outlast growth, but WebGL, ImageData and TextDecoder refuse views of one.
import type { Exports } from '../bindings/generated.js';

export const MOST_RESERVE_BYTES = 2 ** 31;

let reserveBytes = 512 * 2 ** 20;
/** The addresses of the arrays whose views are out. */
const viewed = /* @__PURE__ */ new Set<number>();

/** Counts from the next time that memory is fixed. */
export function setReserve(bytes: number): void {
  reserveBytes = bytes;
}

/** Call it before making the view: the first call makes memory grow, for the last time. */
export function holdView(wasm: Exports, pointer: number): void {
  if (viewed.size === 0) wasm.memory_fix(reserveBytes);
  viewed.add(pointer);
}

export function releaseView(wasm: Exports, pointer: number): void {
  if (viewed.delete(pointer) && viewed.size === 0) wasm.memory_unfix();
}

/** Adds the cause to a message that says "out of memory", where the reserve may be that. */
export function explainShortage(message: string): string {
  if (viewed.size === 0 || !message.endsWith('out of memory')) return message;
  return (
    `${message}. Memory cannot grow while a NativeArray's view is in use: ` +
    `raise init({ reserveBytes }) from ${reserveBytes}, before the first view.`
  );
}
