const PAGE_BYTES = 65536;

interface PackerExports {
  memory: WebAssembly.Memory;
  code(module: number, length: number, digits: number, packing: boolean): number;
}

/** Gives back a module of `length` bytes from its digits. `packer` is the compiled packer/packer.c. */
export function unpack(packer: BufferSource, digits: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const core = new WebAssembly.Instance(new WebAssembly.Module(packer)).exports as unknown as PackerExports;
  const start = core.memory.grow(Math.ceil((length + digits.length) / PAGE_BYTES)) * PAGE_BYTES;
  const bytes = new Uint8Array(core.memory.buffer, start);
  bytes.set(digits, length);
  core.code(start, length, start + length, false);
  return bytes.subarray(0, length);
}
