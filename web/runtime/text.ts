import { ALPHABET } from './inlined.js';

const DIGITS = 64;

/** Reads what tools/dev/inline.mjs writes: base-64 digits, each perhaps after a mark that adds 64, 128 or 192. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let i = 0; i < ALPHABET.length; i++) values[ALPHABET.charCodeAt(i)] = i;
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const value = values[text.charCodeAt(i)];
    if (value < DIGITS) bytes[length++] += value;
    else bytes[length] = (value - DIGITS + 1) * DIGITS;
  }
  return bytes.subarray(0, length);
}
