// Writes a module as text for web/runtime/decode.ts. Base64 would hide repeats from gzip and cost a third more;
// here each byte is always the same one or two printable characters.
import { stampOf } from '../lib/sources.mjs';

/** Runs from "#" to "~". The backslash needs an escape in source, so it is given to the rarest single byte. */
const FIRST_CODE = 35;
const SINGLES = 90;

/** @param {Uint8Array<ArrayBuffer>} module */
export function inlinedModuleSource(module) {
  const counts = new Map(Array.from({ length: 256 }, (_, byte) => [byte, 0]));
  for (const byte of module) counts.set(byte, (counts.get(byte) ?? 0) + 1);
  const alphabet = [...counts].sort(([, a], [, b]) => b - a).map(([byte]) => byte);
  const backslash = '\\'.charCodeAt(0) - FIRST_CODE;
  alphabet.splice(backslash, 0, ...alphabet.splice(SINGLES - 1, 1));

  const spell = (/** @type {number} */ rank) => {
    const page = Math.floor(rank / SINGLES);
    const prefix = page === 0 ? '' : String.fromCharCode(FIRST_CODE + SINGLES + page - 1);
    return prefix + String.fromCharCode(FIRST_CODE + (rank % SINGLES));
  };
  const spellings = new Map(alphabet.map((byte, rank) => [byte, spell(rank)]));
  const text = Array.from(module, (byte) => spellings.get(byte)).join('');
  return [
    `export const STAMP = ${JSON.stringify(stampOf(module))};`,
    `export const ALPHABET = ${JSON.stringify(alphabet)};`,
    // An HTML parser would end an inline script at these.
    `export const TEXT = ${JSON.stringify(text).replace(/<(?=\/script|!--)/gi, '\\x3c')};`,
    '',
  ].join('\n');
}
