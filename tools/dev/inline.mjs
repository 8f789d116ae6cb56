// Writes the stock module as JavaScript, for web/runtime/decode.ts.
import { stampOf } from '../lib/sources.mjs';
import { pack } from './packer.mjs';

/**
 * The characters commonest in minified JavaScript, since gzip codes the text and its neighbours with one table. All
 * are ASCII, and none needs an escape in a string or in an inline script.
 */
const ALPHABET = 'etisrnoa(),.hlcu=d pfm;g{}#y:bv[]w0?xE&S!k1T|ACIR+-PNMFOLDB2W>_jqz*';
const DIGITS = 64;

/**
 * A string literal for web/runtime/text.ts. Unlike in Base64, a byte always looks the same, so gzip finds repeats.
 * @param {Uint8Array} bytes
 */
export function literalOf(bytes) {
  const spell = (/** @type {number} */ byte) =>
    (byte < DIGITS ? '' : ALPHABET[DIGITS - 1 + Math.floor(byte / DIGITS)]) + ALPHABET[byte % DIGITS];
  return `"${Array.from(bytes, spell).join('')}"`;
}

/**
 * The source of runtime/inlined.js.
 * @param {Uint8Array<ArrayBuffer>} module
 * @param {Uint8Array<ArrayBuffer>} packer
 */
export function inlinedSource(module, packer) {
  return [
    `export const STAMP = ${JSON.stringify(stampOf(module))};`,
    `export const ALPHABET = ${JSON.stringify(ALPHABET)};`,
    `export const PACKER = ${literalOf(packer)};`,
    `export const DIGITS = ${literalOf(pack(packer, module))};`,
    `export const LENGTH = ${module.length};`,
    '',
  ].join('\n');
}

/**
 * A runtime/decode.js that holds the module as it is, which is larger and quicker to start.
 * @param {Uint8Array} module
 */
export function plainDecoderSource(module) {
  return `import { bytesOf } from './text.js';\nexport const stockModuleBytes = () => bytesOf(${literalOf(module)});\n`;
}
