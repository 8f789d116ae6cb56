import type { Plugin } from 'vite';

/** Relative paths start from Vite's root. */
export interface TickloomOptions {
  /** More C files to link with the imported one, or a function that gives them for its path. */
  sources?: string[] | ((imported: string) => string[]);
  /** Folders in which to look for headers. */
  include?: string[];
  /** Macros. Each value is C, as after `#define NAME`; `true` and `false` are 1 and 0. */
  define?: Record<string, string | number | boolean>;
  /** A `.d.ts` file to write, which types the import and the names that `native()` takes. */
  types?: string;
  /** Keeps function names and a source map in the module. By default in development, and not in a build. */
  debug?: boolean;
  /** With `false`, reads and writes through `NULL` pass unchecked, for speed. */
  nullChecks?: boolean;
}

/** Makes the import of a `.c` file give the bytes for `init({ module })`. */
export function tickloom(options?: TickloomOptions): Plugin;
export default tickloom;
