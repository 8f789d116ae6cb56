// Custom sections of a wasm module, which may be appended to it.

const HEADER_BYTES = 8;
const CUSTOM = 0;
const STAMP_SECTION = 'tickloom';

/** @type {(number: number) => number[]} */
const leb128 = (number) => (number < 128 ? [number] : [128 + (number % 128), ...leb128(number >>> 7)]);

/** @param {Buffer} bytes */
export const withLength = (bytes) => Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);

/**
 * @param {string} name
 * @param {Buffer} content
 */
export function customSection(name, content) {
  return Buffer.concat([
    Buffer.of(CUSTOM),
    withLength(Buffer.concat([withLength(Buffer.from(name)), content])),
  ]);
}

/** @param {string} stamp */
export const stampSection = (stamp) => customSection(STAMP_SECTION, Buffer.from(stamp));

/** @param {Uint8Array<ArrayBuffer>} module */
export function stampOf(module) {
  const [section] = WebAssembly.Module.customSections(new WebAssembly.Module(module), STAMP_SECTION);
  return section && Buffer.from(section).toString();
}

/**
 * @param {Buffer} module
 * @param {string} name
 */
export function withoutSection(module, name) {
  const label = withLength(Buffer.from(name));
  const kept = [module.subarray(0, HEADER_BYTES)];
  for (let start = HEADER_BYTES, end; start < module.length; start = end) {
    let [content, size, scale] = [start + 1, 0, 1];
    for (let more = true; more; content++, scale *= 128) {
      size += (module[content] % 128) * scale;
      more = module[content] >= 128;
    }
    end = content + size;
    const isIt = module[start] === CUSTOM && label.equals(module.subarray(content, content + label.length));
    if (!isIt) kept.push(module.subarray(start, end));
  }
  return Buffer.concat(kept);
}
