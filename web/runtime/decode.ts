import { ALPHABET, TEXT } from './inlined.js';

const FIRST_CODE = 35;
const SINGLES = 90;

/** The stock module's bytes. Each is spelled as its rank in the alphabet: one character, or a page and one. */
export function stockModuleBytes(): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(TEXT.length);
  let length = 0;
  for (let i = 0; i < TEXT.length; i++) {
    let rank = TEXT.charCodeAt(i) - FIRST_CODE;
    if (rank >= SINGLES) rank = (rank - SINGLES + 1) * SINGLES + TEXT.charCodeAt(++i) - FIRST_CODE;
    bytes[length++] = ALPHABET[rank];
  }
  return bytes.subarray(0, length);
}
