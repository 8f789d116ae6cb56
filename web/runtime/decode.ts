// The build for Node, where nothing is downloaded, replaces this file: see tools/dev/inline.mjs.
import { DIGITS, LENGTH, PACKER } from './inlined.js';
import { bytesOf } from './text.js';
import { unpack } from './unpack.js';

export function stockModuleBytes(): Uint8Array<ArrayBuffer> {
  return unpack(bytesOf(PACKER), bytesOf(DIGITS), LENGTH);
}
