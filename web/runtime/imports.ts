// Everything that a module may import.
import type { Exports } from '../bindings/generated.js';
import { type GameImports, importedFunction, scriptFunctions } from './calls.js';
import { explainError, keepError } from './caught.js';
import { readString, renewViews } from './heap.js';
import { readClock } from './job-clock.js';
import { explainShortage } from './reserve.js';
import { wasiFunction } from './wasi.js';

/** @internal */
export interface CoreExports extends Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
}

/** @internal Imports that an area supplies when it is first used. */
export const lateBound: { readTile?: (arcade: number, link: number, column: number, row: number) => number } =
  {};

function hostFunctions(core: () => CoreExports): GameImports {
  return {
    attempt(fn: number, arg: number) {
      try {
        core().call_pointer(fn, arg);
        return 0;
      } catch (error) {
        return keepError(error);
      }
    },
    fail(message: number) {
      throw new Error(explainShortage(readString(message)));
    },
    fail_at(what: number, detail: number, file: number, line: number) {
      throw new Error(`${readString(what)}${readString(detail)}, at ${readString(file)}:${line}`);
    },
    explain(error: number, message: number) {
      explainError(error, readString(message));
    },
    read_clock: readClock,
    read_tile: (arcade: number, link: number, column: number, row: number) =>
      lateBound.readTile?.(arcade, link, column, row),
    grown() {
      renewViews(core().memory);
    },
    stack_overflow() {
      throw new RangeError('C stack overflow: start it with a larger stackSize');
    },
    emscripten_notify_memory_growth() {
      renewViews(core().memory);
    },
  };
}

/** @internal `core` gives the exports, once there are any. */
export function importsFor(
  module: WebAssembly.Module,
  gameImports: GameImports,
  core: () => CoreExports,
): WebAssembly.Imports {
  const host = { ...hostFunctions(core), ...scriptFunctions(core, gameImports) };
  const imports: Record<string, GameImports> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const group = (imports[from] ??= {});
    if (from === 'game') group[name] = importedFunction(core, gameImports, name);
    else group[name] = from.startsWith('wasi') ? wasiFunction(name) : host[name];
  }
  return imports;
}
