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

/** @internal How the Arcade layer reads Phaser's objects. `owner` is the number of a world. */
export interface ArcadeHost {
  readonly owner: number;
  readTile(collider: number, column: number, row: number, out: number): number;
  readTiles(collider: number, range: number, out: number): number;
  rereadTile(collider: number, ticket: number): number;
  readBody(slot: number, parts: number, row: number): void;
  scriptedAxes(slot: number): number;
  treeRank(slot: number): number;
  tileRange(collider: number, slot: number, out: number): void;
  fileBodies(viewer: number): void;
  viewBody(slot: number, out: number): void;
  lendBody(slot: number): void;
  takeBodyBack(slot: number): void;
}

/** @internal Set when a world is first made. Until then nothing calls it. `running` is the world in whose stage it is. */
export const lateBound = { running: undefined as unknown } as {
  arcade(owner: number): ArcadeHost;
  running: ArcadeHost;
};

function hostFunctions(wasm: () => CoreExports): GameImports {
  return {
    attempt(fn: number, arg: number) {
      try {
        wasm().call_pointer(fn, arg);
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
    read_tile: (owner: number, collider: number, column: number, row: number, out: number) =>
      lateBound.arcade(owner).readTile(collider, column, row, out),
    read_tiles: (collider: number, range: number, out: number) =>
      lateBound.running.readTiles(collider, range, out),
    reread_tile: (collider: number, ticket: number) => lateBound.running.rereadTile(collider, ticket),
    read_body: (slot: number, parts: number, row: number) => lateBound.running.readBody(slot, parts, row),
    scripted_axes: (slot: number) => lateBound.running.scriptedAxes(slot),
    tree_rank: (slot: number) => lateBound.running.treeRank(slot),
    tile_range: (collider: number, slot: number, out: number) =>
      lateBound.running.tileRange(collider, slot, out),
    file_bodies: (owner: number, viewer: number) => lateBound.arcade(owner).fileBodies(viewer),
    view_body: (owner: number, slot: number, out: number) => lateBound.arcade(owner).viewBody(slot, out),
    lend_body: (owner: number, slot: number) => lateBound.arcade(owner).lendBody(slot),
    take_body_back: (owner: number, slot: number) => lateBound.arcade(owner).takeBodyBack(slot),
    grown() {
      renewViews(wasm().memory);
    },
    stack_overflow() {
      throw new RangeError('C stack overflow: start it with a larger stackSize');
    },
    emscripten_notify_memory_growth() {
      renewViews(wasm().memory);
    },
  };
}

/** @internal `wasm` gives the exports, once there are any. */
export function importsFor(
  module: WebAssembly.Module,
  gameImports: GameImports,
  wasm: () => CoreExports,
): WebAssembly.Imports {
  const host = { ...hostFunctions(wasm), ...scriptFunctions(wasm, gameImports) };
  const imports: Record<string, GameImports> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const group = (imports[from] ??= {});
    if (from === 'game') group[name] = importedFunction(wasm, gameImports, name);
    else group[name] = from.startsWith('wasi') ? wasiFunction(name) : host[name];
  }
  return imports;
}
