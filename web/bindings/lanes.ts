// Lanes (<tickloom/lanes.h>): a tile's exits, splitters' turns, and the bodies that wait to be sorted.
import { f64, u32, u8 } from '../runtime/heap.js';
import { allocated, throwOnFailure } from '../runtime/status.js';
import { copyIn } from './bytes.js';
import { type Exports, tl_lane_def, tl_unsorted_body, tl_vec2 } from './generated.js';
import type { MapRecord } from './tilemap.js';

export interface Exit {
  x?: number;
  y?: number;
}

export interface LaneFields {
  exits: Required<Exit>[];
  sorts: boolean;
}

const exitAt = (def: number, index: number): number => def + tl_lane_def.exits + index * tl_vec2.SIZE;

/** These two fill in the `tl_lane_def` at an address. */
export function writeExit(def: number, index: number, x: number, y: number): void {
  f64[(exitAt(def, index) + tl_vec2.x) >>> 3] = x;
  f64[(exitAt(def, index) + tl_vec2.y) >>> 3] = y;
}

export function writeExitCount(def: number, count: number, sorts: boolean): void {
  u32[(def + tl_lane_def.exit_count) >>> 2] = count;
  u8[def + tl_lane_def.sorts] = sorts ? 1 : 0;
}

export function hasLanes(map: MapRecord, call: string): boolean {
  map.locate(call);
  return map.core.wasm.tilemap_has_lanes(map.core.pointer, map.slot) !== 0;
}

export function writeLane(
  map: MapRecord,
  call: string,
  number: number,
  exits: readonly Exit[],
  sorts: boolean,
): void {
  const { wasm, pointer } = map.core;
  const def = wasm.lane_def() >>> 0;
  exits.forEach(({ x = 0, y = 0 }, index) => writeExit(def, index, x, y));
  writeExitCount(def, exits.length, sorts);
  throwOnFailure(wasm.tilemap_set_lane(pointer, map.slot, map.generation, number), call);
}

export function readLane(map: MapRecord, number: number): LaneFields {
  const { wasm, pointer } = map.core;
  const def = wasm.lane_def() >>> 0;
  wasm.tilemap_get_lane(pointer, map.slot, map.generation, number);
  const exits = Array.from({ length: u32[(def + tl_lane_def.exit_count) >>> 2] }, (_, index) => ({
    x: f64[(exitAt(def, index) + tl_vec2.x) >>> 3],
    y: f64[(exitAt(def, index) + tl_vec2.y) >>> 3],
  }));
  return { exits, sorts: u8[def + tl_lane_def.sorts] !== 0 };
}

export function readTurn({ core, slot }: MapRecord, column: number, row: number): number {
  return core.wasm.lanes_get_turn(core.pointer, slot, column, row);
}

export function writeTurn(
  { core, slot }: MapRecord,
  call: string,
  column: number,
  row: number,
  turn: number,
): void {
  throwOnFailure(core.wasm.lanes_set_turn(core.pointer, slot, column, row, turn), call);
}

/** The state of a filtered world's lanes, which is all that they remember between steps. */
export function saveLanes(wasm: Exports, world: number, call: string): Uint8Array {
  const size = wasm.lanes_save(world, 0, 0);
  const buffer = allocated(wasm.malloc(size + 1), call);
  wasm.lanes_save(world, buffer, size);
  const bytes = u8.slice(buffer, buffer + size);
  wasm.free(buffer);
  return bytes;
}

export function loadLanes(wasm: Exports, world: number, bytes: Uint8Array, call: string): void {
  const buffer = copyIn(wasm, bytes, call);
  const status = wasm.lanes_load(world, buffer, bytes.length);
  wasm.free(buffer);
  throwOnFailure(status, call);
}

/** These take the address of a `tl_unsorted_body`. The first two give the addresses of ids. */
export const unsortedBodyId = (unsorted: number): number => unsorted + tl_unsorted_body.body;
export const unsortedMapId = (unsorted: number): number => unsorted + tl_unsorted_body.map;
export const unsortedColumn = (unsorted: number): number => u32[(unsorted + tl_unsorted_body.column) >>> 2];
export const unsortedRow = (unsorted: number): number => u32[(unsorted + tl_unsorted_body.row) >>> 2];
