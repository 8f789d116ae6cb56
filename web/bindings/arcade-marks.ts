// Saves and loads one `tl_arcade`: src/arcade/marks.h.
import { u32 } from '../runtime/heap.js';
import { Copier } from '../runtime/memory-marks.js';
import { allocated } from '../runtime/status.js';
import type { ArcadeCore } from './arcade-core.js';
import { tl_arcade } from './generated.js';
import { copyIn } from './bytes.js';

export class ArcadeMarks {
  readonly copier = new Copier();
  private readonly core: ArcadeCore;

  constructor(core: ArcadeCore) {
    this.core = core;
  }

  /** Changes whenever Phaser's static tree does, and with each load. */
  get staticTreeVersion(): number {
    return u32[(this.core.pointer + tl_arcade.static_tree_version) >>> 2];
  }

  save(call: string): Uint8Array<ArrayBuffer> {
    const { wasm, pointer } = this.core;
    const size = wasm.arcade_mark_size(pointer);
    const buffer = allocated(wasm.malloc(size), call);
    try {
      wasm.arcade_save(pointer, buffer);
      return this.copier.copy(buffer, size);
    } finally {
      wasm.free(buffer);
    }
  }

  load(call: string, bytes: Uint8Array): void {
    const { wasm, pointer } = this.core;
    const buffer = copyIn(wasm, bytes, call);
    wasm.arcade_load(pointer, buffer);
    wasm.free(buffer);
  }

  hashBody(slot: number): bigint {
    return BigInt.asUintN(64, this.core.wasm.arcade_hash_body(this.core.pointer, slot));
  }

  hashSlots(): bigint {
    return BigInt.asUintN(64, this.core.wasm.arcade_hash_slots(this.core.pointer));
  }
}
