// Saves and loads one `tl_arcade`: src/arcade/marks.h.
import { u32 } from '../runtime/heap.js';
import { Copier } from '../runtime/memory-marks.js';
import { allocated } from '../runtime/status.js';
import type { ArcadeCore } from './arcade-core.js';
import { tl_arcade } from './generated.js';
import { copyIn } from './bytes.js';

type Transfer = (arcade: number, buffer: number) => void;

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
    return this.copyOut(call, wasm.arcade_mark_size(pointer), wasm.arcade_save);
  }

  load(call: string, bytes: Uint8Array): void {
    this.copyBack(call, bytes, this.core.wasm.arcade_load);
  }

  saveDecisions(call: string): Uint8Array<ArrayBuffer> {
    const { wasm, pointer } = this.core;
    return this.copyOut(call, wasm.arcade_decisions_size(pointer), wasm.arcade_save_decisions);
  }

  loadDecisions(call: string, bytes: Uint8Array): void {
    this.copyBack(call, bytes, this.core.wasm.arcade_load_decisions);
  }

  private copyOut(call: string, size: number, save: Transfer): Uint8Array<ArrayBuffer> {
    const { wasm, pointer } = this.core;
    const buffer = allocated(wasm.malloc(size), call);
    try {
      save(pointer, buffer);
      return this.copier.copy(buffer, size);
    } finally {
      wasm.free(buffer);
    }
  }

  private copyBack(call: string, bytes: Uint8Array, load: Transfer): void {
    const { wasm, pointer } = this.core;
    const buffer = copyIn(wasm, bytes, call);
    load(pointer, buffer);
    wasm.free(buffer);
  }

  hashBody(slot: number): bigint {
    return BigInt.asUintN(64, this.core.wasm.arcade_hash_body(this.core.pointer, slot));
  }

  hashSlots(): bigint {
    return BigInt.asUintN(64, this.core.wasm.arcade_hash_slots(this.core.pointer));
  }
}
