// The build writes inlined.js from the stock module: see tools/dev/inline.mjs.

/** The library's version and a hash of its C sources. */
export const STAMP: string;
/** The 64 digits and the three marks of the texts below. */
export const ALPHABET: string;
/** The small module that unpacks the stock one, as text. */
export const PACKER: string;
/** The packed stock module, as text. */
export const DIGITS: string;
/** Its size in bytes once unpacked. */
export const LENGTH: number;
