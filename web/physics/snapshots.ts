import { refuseType } from '../runtime/checks.js';
import { u32, u8 } from '../runtime/heap.js';
import { WORLD_LAST_GENERATION } from '../runtime/physics-layout.js';
import { allocated, throwOnFailure } from '../runtime/status.js';
import type { WorldState } from './state.js';

const MAX_BYTES = 2 ** 31 - 1;

const lastGeneration = (world: number): number => u32[(world >> 2) + WORLD_LAST_GENERATION];

export function takeSnapshot(state: WorldState): Uint8Array<ArrayBuffer> {
  const call = 'World.snapshot';
  const { wasm } = state;
  const world = state.live(call);
  // With a little more room than the last one took, the first try nearly always fits.
  const capacity = Math.ceil(1.125 * state.snapshotSize);
  const buffer = allocated(wasm.malloc(capacity), call);
  try {
    const size = (state.snapshotSize = wasm.world_snapshot(world, buffer, capacity));
    if (size > capacity) return takeSnapshot(state);
    const bytes = u8.slice(buffer, buffer + size);
    const generation = lastGeneration(world);
    state.savedHandles.set(bytes, [state.bodies.saved(generation), state.maps.saved(generation)]);
    return bytes;
  } finally {
    wasm.free(buffer);
  }
}

export function restoreSnapshot(state: WorldState, bytes: Uint8Array): void {
  const call = 'World.restore';
  // By tag, since bytes may come from another realm.
  if (!ArrayBuffer.isView(bytes) || bytes[Symbol.toStringTag] !== 'Uint8Array') {
    refuseType(call, 'snapshot', 'a Uint8Array', bytes);
  }
  const { wasm } = state;
  const world = state.live(call);
  // A view of wasm memory would be emptied if the allocation made it grow.
  const source = bytes.buffer === u8.buffer ? bytes.slice() : bytes;
  const buffer = allocated(wasm.malloc(Math.min(source.length + 1, MAX_BYTES)), call);
  if (source.length > 0) u8.set(source, buffer);
  const status = wasm.world_restore(world, buffer, source.length);
  wasm.free(buffer);
  throwOnFailure(status, call);
  state.bodies.restored(lastGeneration(world));
  state.maps.restored(lastGeneration(world));
}
