// Reads a world's `tl_event`s (<tickloom/physics.h>) in place. An event is its address, and is good until the next step.
import { u32, u8 } from '../runtime/heap.js';
import { tl_event, tl_world } from './generated.js';
import type { WorldCore } from './world.js';

export const eventCount = (core: WorldCore): number => u32[(core.pointer + tl_world.event_count) >>> 2];
export const eventAt = (core: WorldCore, index: number): number =>
  u32[(core.pointer + tl_world.events) >>> 2] + index * tl_event.SIZE;

export const typeOf = (event: number): number => u8[event + tl_event.type];
export const obstacleOf = (event: number): number => u8[event + tl_event.obstacle];
export const sideOf = (event: number): number => u8[event + tl_event.side];
export const columnOf = (event: number): number => u32[(event + tl_event.column) >>> 2];
export const rowOf = (event: number): number => u32[(event + tl_event.row) >>> 2];

/** The addresses of its ids: of its body, and of the other body or the map. */
export const bodyIdOf = (event: number): number => event + tl_event.body;
export const otherIdOf = (event: number): number => event + tl_event.other;
