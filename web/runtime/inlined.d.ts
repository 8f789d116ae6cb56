// The build writes inlined.js from the stock module: see tools/dev/stock-module.mjs.

/** The library's version and a hash of its C sources. */
export const STAMP: string;
/** The stock module, in Base64. */
export const MODULE: string;
