// Keeps copies of wasm memory for marks. They are ordinary arrays, so a mark that is dropped needs no finalizer.
import type { NumberArray } from './arguments.js';
import { u8 } from './heap.js';
import { type Rewinder, Stage } from './rewinder.js';

const MOST_SPARES = 4;

/** @internal Reuses the buffers of released marks, since a new one costs more than filling it. */
export class Copier {
  private readonly spares: ArrayBuffer[] = [];

  copy(address: number, size: number): Uint8Array<ArrayBuffer> {
    let buffer = this.spares.pop();
    if (!buffer || buffer.byteLength < size) buffer = new ArrayBuffer(size + (size >>> 4));
    const bytes = new Uint8Array(buffer, 0, size);
    bytes.set(u8.subarray(address, address + size));
    return bytes;
  }

  release({ buffer }: Uint8Array<ArrayBuffer>): void {
    if (this.spares.length < MOST_SPARES) this.spares.push(buffer);
  }
}

type ViewType = new (buffer: ArrayBuffer, byteOffset: number, length: number) => NumberArray;

/** @internal Rewinds a stretch of memory that never moves. */
export class MemoryRewinder implements Rewinder<Uint8Array<ArrayBuffer>> {
  readonly name: string;
  readonly stage = Stage.Physics;
  private readonly copier = new Copier();
  private readonly type: ViewType & { readonly BYTES_PER_ELEMENT: number };
  private readonly size: number;
  /** Throws if the memory is gone. */
  private readonly addressFor: (call: string) => number;
  private target = 0;

  constructor(
    name: string,
    type: MemoryRewinder['type'],
    size: number,
    addressFor: (call: string) => number,
  ) {
    this.name = name;
    this.type = type;
    this.size = size;
    this.addressFor = addressFor;
  }

  save(call: string): Uint8Array<ArrayBuffer> {
    return this.copier.copy(this.addressFor(call), this.size);
  }

  verify(_saved: unknown, call: string): void {
    this.target = this.addressFor(call);
  }

  load(saved: Uint8Array): void {
    u8.set(saved, this.target);
  }

  release(saved: Uint8Array<ArrayBuffer>): void {
    this.copier.release(saved);
  }

  describe(call: string): NumberArray {
    const address = this.addressFor(call);
    return new this.type(
      u8.slice(address, address + this.size).buffer,
      0,
      this.size / this.type.BYTES_PER_ELEMENT,
    );
  }
}
