// Views of all wasm memory. Growth replaces them, so read them afresh after any call that may allocate.
import { describe } from './checks.js';

export let u8: Uint8Array<ArrayBuffer>;
export let u16: Uint16Array<ArrayBuffer>;
export let i32: Int32Array<ArrayBuffer>;
export let u32: Uint32Array<ArrayBuffer>;
export let f64: Float64Array<ArrayBuffer>;

export function renewViews({ buffer }: WebAssembly.Memory): void {
  u8 = new Uint8Array(buffer);
  u16 = new Uint16Array(buffer);
  i32 = new Int32Array(buffer);
  u32 = new Uint32Array(buffer);
  f64 = new Float64Array(buffer);
}

let decoder: TextDecoder | undefined;

export function decodeText(bytes: Uint8Array): string {
  // Jest's jsdom has no TextDecoder.
  if (typeof TextDecoder === 'undefined') return String.fromCharCode(...bytes);
  return (decoder ??= new TextDecoder('utf-8', { ignoreBOM: true })).decode(bytes);
}

/** Reads a NUL-terminated UTF-8 string. */
export function readString(pointer: number): string {
  return decodeText(u8.subarray(pointer, u8.indexOf(0, pointer)));
}

let encoder: TextEncoder | undefined;

/** Gives UTF-8 with a final NUL. A NUL inside would cut the string short in C, and so is refused. */
export function encodeText(call: string, name: string, text: string): Uint8Array {
  if (text.includes('\0')) throw new RangeError(`${call}: ${name} must have no NUL, got ${describe(text)}`);
  return (encoder ??= new TextEncoder()).encode(`${text}\0`);
}
