// Moves whole arrays into and out of a world: snapshots, tiles and the results of queries.
import { u16, u8 } from './heap.js';
import type { Area, WorldCore } from './physics-core.js';
import { MAP_TILES, RESULT_CAPACITY } from './physics-layout.js';
import { readWord } from './records.js';
import { allocated, throwOnFailure } from './status.js';

const MAX_BYTES = 2 ** 31 - 1;

/** With a good guess at its size, a snapshot is written once. */
export function saveWorld(core: WorldCore, call: string, capacity: number): Uint8Array<ArrayBuffer> {
  const { wasm } = core;
  const world = core.live(call);
  const buffer = allocated(wasm.malloc(capacity), call);
  const size = wasm.world_snapshot(world, buffer, capacity);
  try {
    if (size <= capacity) return u8.slice(buffer, buffer + size);
  } finally {
    wasm.free(buffer);
  }
  return saveWorld(core, call, size);
}

export function restoreWorld(core: WorldCore, call: string, bytes: Uint8Array): void {
  const { wasm } = core;
  const world = core.live(call);
  // A view of wasm memory would be emptied if the allocation made it grow.
  const source = bytes.buffer === u8.buffer ? bytes.slice() : bytes;
  const buffer = allocated(wasm.malloc(Math.min(source.length + 1, MAX_BYTES)), call);
  if (source.length > 0) u8.set(source, buffer);
  const status = wasm.world_restore(world, buffer, source.length);
  wasm.free(buffer);
  throwOnFailure(status, call);
}

export const readTile = (map: number, index: number): number => u16[(readWord(map, MAP_TILES) >> 1) + index];

export function writeTiles(map: number, tiles: Uint16Array): void {
  u16.set(tiles, readWord(map, MAP_TILES) >> 1);
}

/** Finds the tiles of the record `map`, or with 0, bodies. `read` gets a column and a row, or a slot and a generation. */
export function queryWorld<T>(
  core: WorldCore,
  call: string,
  map: number,
  area: Area,
  mask: number,
  read: (first: number, second: number) => T,
): T[] {
  const { wasm } = core;
  const world = core.live(call);
  let out = wasm.physics_result();
  const count = wasm.world_query(world, 8 * map, ...area, mask, out, RESULT_CAPACITY);
  const isLarge = count > RESULT_CAPACITY;
  if (isLarge) {
    out = allocated(wasm.malloc(8 * count), call);
    wasm.world_query(world, 8 * map, ...area, mask, out, count);
  }

  const found: T[] = [];
  for (let i = 0; i < count; i++) found.push(read(readWord(out >> 3, 2 * i), readWord(out >> 3, 2 * i + 1)));
  if (isLarge) wasm.free(out);
  return found;
}
