// Loads the one wasm instance that every entry shares.
import type { GameImports } from './calls.js';
import { refuseType, requireInteger, requireObject } from './checks.js';
import { renewViews } from './heap.js';
import { type CoreExports, importsFor } from './imports.js';
import { MODULE, STAMP } from './inlined.js';
import { MOST_RESERVE_BYTES, setReserve } from './reserve.js';

export interface InitOptions {
  /** What `npx tickloom build` made, as bytes or compiled. Without it, the stock module is loaded. */
  module?: ArrayBuffer | ArrayBufferView | WebAssembly.Module;
  /** The game's functions that its C uses through `tl_call`, `tl_await` and `TL_IMPORT`, by name. */
  imports?: GameImports;
  /**
   * Memory cannot grow while a `NativeArray`'s view is in use, so the first view reserves this many bytes beyond
   * `memoryInUse()`. The default is 512 MiB. They take address space, and no RAM until they are used.
   */
  reserveBytes?: number;
}

let loaded: CoreExports | undefined;

function stockModuleBytes(): Uint8Array<ArrayBuffer> {
  const text = atob(MODULE);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function compileStockModule(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(stockModuleBytes());
  } catch (cause) {
    throw new Error(
      'tickloom cannot compile its WebAssembly. It needs Chrome 115, Firefox 93, Safari 17.2 or later, ' +
        `and 'wasm-unsafe-eval' in any Content-Security-Policy. (${String(cause)})`,
      { cause },
    );
  }
}

function compileGameModule(source: unknown): WebAssembly.Module {
  // By tag, since bytes may come from another realm.
  const tag = Object.prototype.toString.call(source);
  const isCompiled = tag === '[object WebAssembly.Module]';
  if (!isCompiled && tag !== '[object ArrayBuffer]' && !ArrayBuffer.isView(source)) {
    refuseType('init', 'module', 'bytes or a WebAssembly.Module', source);
  }
  let module = source as WebAssembly.Module;
  try {
    if (!isCompiled) module = new WebAssembly.Module(source as BufferSource);
  } catch (cause) {
    throw new TypeError(`init: module cannot be compiled. Is it the .wasm file? (${String(cause)})`, {
      cause,
    });
  }

  const section = WebAssembly.Module.customSections(module, 'tickloom').at(0);
  const stamp = section && String.fromCharCode(...new Uint8Array(section));
  if (stamp !== STAMP) {
    const origin = stamp ? `was built with tickloom version ${stamp}` : 'was not built by tickloom';
    throw new Error(
      `init: module ${origin}, and this is version ${STAMP}. Run \`npx tickloom build\` again.`,
    );
  }
  return module;
}

function instantiate(module: WebAssembly.Module, gameImports: GameImports): CoreExports {
  const imports = importsFor(module, gameImports, () => wasm);
  const wasm = new WebAssembly.Instance(module, imports).exports as unknown as CoreExports;
  renewViews(wasm.memory);
  wasm._initialize();
  loaded = wasm;
  return wasm;
}

/** Loads a game's own module in place of the stock one. Call it once, before any other use of tickloom. */
export function init(options: InitOptions = {}): void {
  requireObject('init', 'options', options);
  const { module, imports = {}, reserveBytes } = options;
  if (reserveBytes !== undefined) requireInteger('init', 'reserveBytes', reserveBytes, 0, MOST_RESERVE_BYTES);
  requireObject('init', 'imports', imports);
  if (ArrayBuffer.isView(options) || 'byteLength' in options || options instanceof WebAssembly.Module)
    refuseType('init', 'options', '{ module }', options);
  if (module === undefined) {
    exportsOf();
  } else {
    const compiled = compileGameModule(module);
    if (loaded)
      throw new Error('init: a module is already in use. Call init once, before any other use of tickloom.');
    instantiate(compiled, imports);
  }
  if (reserveBytes !== undefined) setReserve(reserveBytes);
}

/** @internal The module's exports. The first use loads the stock module. */
export function exportsOf(): CoreExports {
  return loaded ?? instantiate(compileStockModule(), {});
}

/** Bytes now allocated inside the module, by the library and by a game's own C. */
export function memoryInUse(): number {
  return loaded?.memory_in_use() ?? 0;
}
