import { tl_internal_global } from '../bindings/generated.js';
import { u32 } from './heap.js';
import { MemoryRewinder } from './memory-marks.js';
import { findDefinition } from './native.js';
import { REWINDER, type Rewinder } from './rewinder.js';

/** A variable of a game's C, as a part of a `Timeline`. `nativeGlobal()` makes one. */
export class NativeGlobal {
  /** As given to `TL_GLOBAL`. */
  readonly name: string;
  private readonly definition: number;

  /** @internal Use `nativeGlobal()`. */
  constructor(name: string, definition: number) {
    this.name = name;
    this.definition = definition;
  }

  /** @internal */
  [REWINDER](): Rewinder {
    const address = u32[(this.definition + tl_internal_global.address) >>> 2];
    const size = u32[(this.definition + tl_internal_global.size) >>> 2];
    return new MemoryRewinder(`C global ${this.name}`, Uint8Array, size, () => address);
  }
}

/** Names a variable that the game's C has registered with `TL_GLOBAL(name)`. */
export function nativeGlobal(name: string): NativeGlobal {
  return new NativeGlobal(name, findDefinition('nativeGlobal', 'global__', 'TL_GLOBAL', name));
}
