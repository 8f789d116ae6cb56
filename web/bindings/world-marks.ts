// Saves and loads a world for a timeline: src/physics/snapshot/mark.h.
import { u16, u32, u8 } from '../runtime/heap.js';
import { Copier } from '../runtime/memory-marks.js';
import { throwOnFailure } from '../runtime/status.js';
import { copyIn } from './bytes.js';
import { TL_ERR_MEMORY, TL_TILE_BANDS, tl_body, tl_event, tl_tilemap, tl_world } from './generated.js';
import type { WorldCore } from './world.js';

/** A stretch of a map's tiles. It never changes, so marks share it. */
export interface Band {
  readonly tiles: Uint16Array;
  readonly hash: bigint;
}

interface SavedTiles {
  readonly count: number;
  readonly generation: number;
  readonly bands: readonly Band[];
}

export interface SavedWorld {
  readonly bodies: Uint8Array<ArrayBuffer>;
  /** Those of the last step, which C coroutines may have yet to read. */
  readonly events: Uint8Array;
  readonly rest: Uint8Array;
  /** A restore leaves this, but C coroutines that rewind must get the same ids again. */
  readonly highestGeneration: number;
  /** By slot. */
  readonly maps: readonly SavedTiles[];
}

const word = (address: number): number => u32[address >>> 2];

export class WorldMarks {
  private readonly core: WorldCore;
  private readonly copier = new Copier();
  /** What the maps held when the world had made so many edits and restores. */
  private maps: readonly SavedTiles[] = [];
  private tileEdits = 0;
  private epoch = -1;

  constructor(core: WorldCore) {
    this.core = core;
  }

  save(call: string): SavedWorld {
    const { core } = this;
    const world = core.live(call);
    const events = word(world + tl_world.events);
    return {
      events: u8.slice(events, events + word(world + tl_world.event_count) * tl_event.SIZE),
      highestGeneration: word(world + tl_world.highest_generation),
      rest: core.save(call, core.wasm.world_save_mark),
      bodies: this.copier.copy(word(world + tl_world.bodies), core.bodySlots * tl_body.SIZE),
      maps: this.readTiles(),
    };
  }

  load(call: string, { bodies, events, rest, maps, highestGeneration }: SavedWorld): void {
    const { core } = this;
    const { wasm } = core;
    const world = core.live(call);
    const present = this.readTiles();
    const buffer = copyIn(wasm, rest, call);
    const copy = wasm.malloc(bodies.length);
    if (copy) u8.set(bodies, copy);
    const status = copy ? wasm.world_load_mark(world, buffer, rest.length, copy) : TL_ERR_MEMORY;
    wasm.free(buffer);
    throwOnFailure(status, call);

    u32[(world + tl_world.highest_generation) >>> 2] = highestGeneration;
    // Their array never shrinks.
    u8.set(events, word(world + tl_world.events));
    u32[(world + tl_world.event_count) >>> 2] = events.length / tl_event.SIZE;
    maps.forEach(({ count, bands }, slot) => {
      const kept = present.at(slot)?.count === count ? present[slot].bands : [];
      let at = word(this.mapAt(slot) + tl_tilemap.tiles) >>> 1;
      bands.forEach((band, index) => {
        if (band !== kept[index]) u16.set(band.tiles, at);
        at += band.tiles.length;
      });
    });
    this.maps = maps;
    this.epoch = core.epoch;
  }

  release({ bodies }: SavedWorld): void {
    this.copier.release(bodies);
  }

  /** All but the tiles. */
  hash(call: string): bigint {
    return BigInt.asUintN(64, this.core.wasm.world_hash_mark(this.core.live(call)));
  }

  /** For a world that is alive. */
  readTiles(): readonly SavedTiles[] {
    const { core } = this;
    this.maps = Array.from({ length: core.mapSlots }, (_, slot) => this.readMap(slot));
    this.tileEdits = word(core.pointer + tl_world.tile_edits);
    this.epoch = core.epoch;
    return this.maps;
  }

  private mapAt(slot: number): number {
    return word(this.core.pointer + tl_world.maps) + slot * tl_tilemap.SIZE;
  }

  private readMap(slot: number): SavedTiles {
    const { core } = this;
    const map = this.mapAt(slot);
    const generation = core.mapGeneration(slot);
    const last = this.maps.at(slot);
    const isKnown = last?.generation === generation && this.epoch === core.epoch;
    if (isKnown && this.tileEdits === word(core.pointer + tl_world.tile_edits)) return last;

    const count = word(map + tl_tilemap.columns) * word(map + tl_tilemap.rows);
    const length = core.wasm.tilemap_band_length(map);
    const bands: Band[] = [];
    for (let index = 0; index < TL_TILE_BANDS && index * length < count; index++) {
      const old = last?.count === count ? last.bands[index] : undefined;
      if (old && isKnown && word(map + tl_tilemap.band_edits + 4 * index) <= this.tileEdits) {
        bands.push(old);
        continue;
      }
      const first = (word(map + tl_tilemap.tiles) >>> 1) + index * length;
      const tiles = u16.subarray(first, first + Math.min(length, count - index * length));
      const hash = BigInt.asUintN(64, core.wasm.hash_bytes(tiles.byteOffset, tiles.byteLength));
      bands.push(old?.hash === hash ? old : { tiles: tiles.slice(), hash });
    }
    return { count, generation, bands };
  }
}
