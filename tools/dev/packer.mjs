// Builds and runs web/runtime/packer, the small module that packs the stock one and unpacks it in a game.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dropUnusedExports } from '../lib/finish.mjs';
import { hashFiles, listFiles, stampOf, stampSection } from '../lib/sources.mjs';
import { ROOT, ToolError, run } from '../lib/system.mjs';
import { findToolchain } from '../lib/toolchain.mjs';

export const COMMITTED_PACKER = join(ROOT, 'prebuilt', 'packer.wasm');
const FRESH_PACKER = join(ROOT, 'build', 'packer.wasm');
const FOLDER = 'web/runtime/packer';
const PAGE_BYTES = 65536;
const FLAGS = [
  ...['-std=gnu11', '-Os', '-msimd128', '-Wall', '-Wextra', '-Werror', '-Wno-version-check', '--no-entry'],
  ...['-sSTANDALONE_WASM', '-sALLOW_MEMORY_GROWTH', '-sINITIAL_HEAP=0', '-sSTACK_SIZE=1KB', '-sMALLOC=none'],
  '-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100',
];

const packerStamp = () => hashFiles(listFiles(FOLDER, /\.[ch]$/), FLAGS.join(' '));

/** @param {string} file */
export const isCurrentPacker = (file) => existsSync(file) && stampOf(readFileSync(file)) === packerStamp();

/** @param {string} output */
export async function buildPacker(output) {
  const { emcc, env, binaryen } = await findToolchain({ pinned: true });
  mkdirSync(dirname(output), { recursive: true });
  await run(emcc, [...FLAGS, `${FOLDER}/packer.c`, '-o', output], { cwd: ROOT, env });
  await dropUnusedExports(output, /^(?!(code|memory)$)/, binaryen, [
    '--enable-simd',
    '--enable-bulk-memory',
    '--enable-sign-ext',
  ]);
  appendFileSync(output, stampSection(packerStamp()));
}

/** The packer without its stamp. The committed one needs no compiler, and serves unless its C has changed since. */
export async function currentPacker() {
  const file = isCurrentPacker(COMMITTED_PACKER) ? COMMITTED_PACKER : FRESH_PACKER;
  if (!isCurrentPacker(file)) await buildPacker(file);
  return readFileSync(file).subarray(0, -stampSection(packerStamp()).length);
}

/**
 * Runs the packer on a module or on its digits, and gives both.
 * @param {Uint8Array<ArrayBuffer>} packer
 * @param {{ module?: Uint8Array, digits?: Uint8Array, length: number }} input
 */
function runPacker(packer, { module, digits, length }) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(packer));
  const { memory, code } =
    /** @type {{ memory: WebAssembly.Memory, code: (...args: unknown[]) => number }} */ (exports);
  // Room for the module, and for the digits of one that does not shrink at all.
  const start = memory.grow(Math.ceil((4 * length) / PAGE_BYTES)) * PAGE_BYTES;
  const bytes = new Uint8Array(memory.buffer, start);
  bytes.set(module ?? []);
  bytes.set(digits ?? [], length);
  const end = code(start, length, start + length, !digits) - start;
  return { module: bytes.subarray(0, length), digits: bytes.subarray(length, end) };
}

/**
 * Gives a module's base-64 digits, once it has checked that they unpack to it.
 * @param {Uint8Array<ArrayBuffer>} packer
 * @param {Uint8Array} module
 */
export function pack(packer, module) {
  const { length } = module;
  try {
    const { digits } = runPacker(packer, { module, length });
    if (Buffer.compare(runPacker(packer, { digits, length }).module, module) === 0) return digits;
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  }
  throw new ToolError(`the module does not survive packing: teach ${FOLDER}/packer.c its new instructions`);
}
