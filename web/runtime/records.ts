// Reads and writes the fields of a C structure. A record is its address over 8, and is good until the next allocation.
import { f64, u32, u8 } from './heap.js';

export const readDouble = (record: number, field: number): number => f64[record + field];
export const readWord = (record: number, field: number): number => u32[2 * record + field];
export const readByte = (record: number, field: number): number => u8[8 * record + field];

export function writeDouble(record: number, field: number, value: number): void {
  f64[record + field] = value;
}

export function writeWord(record: number, field: number, value: number): void {
  u32[2 * record + field] = value;
}

/** The record at `index` of the array that a field points to. `size` is that of an element, in doubles. */
export function elementOf(record: number, field: number, index: number, size: number): number {
  return (u32[2 * record + field] >> 3) + index * size;
}
