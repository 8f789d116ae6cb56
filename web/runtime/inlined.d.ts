// The build writes inlined.js from the stock module: see tools/dev/inline.mjs.

/** The library's version and a hash of its C sources. */
export const STAMP: string;
/** Every byte value, commonest first. */
export const ALPHABET: readonly number[];
export const TEXT: string;
