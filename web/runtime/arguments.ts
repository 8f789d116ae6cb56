// Passes the arguments of `native()` to C: `tl_argument` in src/fiber/call.h.
import {
  TL_ARGUMENT_NUMBER,
  TL_ARGUMENT_REF,
  TL_ARGUMENT_STRING,
  TL_ARGUMENT_U8,
  tl_argument,
} from '../bindings/generated.js';
import { hasMethods } from './checks.js';
import { encodeText, f64, u16, u32, u8 } from './heap.js';
import { exportsOf } from './module.js';
import type { Refs } from './refs.js';
import { allocated } from './status.js';

/** The typed arrays that C can read. */
export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** @internal In the order of `tl_argument_kind`, from 1. */
export const ARRAY_TYPES = [
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];

/** @internal The method by which an object that lives in wasm memory becomes an argument. */
export const LEND: unique symbol = /* @__PURE__ */ Symbol('lend');

/** @internal An argument that is let go of once its call has ended. */
export interface Held {
  /** What counts it among its holders, and is freed when there are none. */
  readonly lender?: { holders: number };
  release(): void;
}

/** @internal What `pointer` points at must stay valid until `release`, even if its owner is destroyed. */
export interface Loan extends Held {
  kind: number;
  pointer: number;
  /** An array's length, or a body's generation. */
  detail: number;
  slot?: number;
}

/** @internal */
export interface Lender {
  /** Throws, naming `call`, if the object has been destroyed. */
  [LEND](call: string): Loan;
}

/** @internal The `tl_argument_kind` of a typed array, or 0 for anything else. */
export function arrayKind(value: unknown): number {
  if (!ArrayBuffer.isView(value)) return 0;
  // By tag, since an array may come from another realm.
  const tag = (value as NumberArray)[Symbol.toStringTag];
  return tag === 'Uint8ClampedArray' ? TL_ARGUMENT_U8 : ARRAY_TYPES.findIndex(({ name }) => name === tag) + 1;
}

/** @internal */
export function releaseLoans(loans: readonly Held[] | undefined): void {
  if (loans) for (const loan of loans) loan.release();
}

function writeArgument(address: number, kind: number, pointer: number, detail: number, slot = 0): void {
  u16[(address + tl_argument.kind) >> 1] = kind;
  u16[(address + tl_argument.is_owned) >> 1] = 0;
  u32[(address + tl_argument.slot) >> 2] = slot;
  u32[(address + tl_argument.pointer) >> 2] = pointer;
  u32[(address + tl_argument.length) >> 2] = detail;
}

/**
 * @internal Fills `tl_staged_arguments` for the export that is called next, which takes over the copied arrays
 * even if it fails. The caller releases the loans once the call has ended.
 */
export function stageArguments(
  args: readonly unknown[],
  refs: Refs,
  call: string,
  rewinds = false,
): Held[] | undefined {
  const wasm = exportsOf();
  let address = wasm.staged_arguments();
  let loans: Held[] | undefined;
  const copies: number[] = [];
  try {
    for (const given of args) {
      const isText = typeof given === 'string';
      const value = isText ? encodeText(call, 'a string argument', given) : given;
      const kind = isText ? TL_ARGUMENT_STRING : arrayKind(value);
      if (typeof value === 'number' || typeof value === 'boolean') {
        writeArgument(address, TL_ARGUMENT_NUMBER, 0, 0);
        f64[(address + tl_argument.number) >> 3] = Number(value);
      } else if (kind) {
        const { buffer, byteOffset, byteLength, length } = value as NumberArray;
        // A view of wasm memory would be emptied if the allocation made it grow.
        const isInHeap = buffer === u8.buffer;
        const copy = allocated(wasm.malloc(byteLength), call);
        copies.push(copy);
        if (byteLength) u8.set(new Uint8Array(isInHeap ? u8.buffer : buffer, byteOffset, byteLength), copy);
        writeArgument(address, kind, copy, length);
        u16[(address + tl_argument.is_owned) >> 1] = 1;
      } else if (hasMethods(value, LEND)) {
        const loan = (value as Lender)[LEND](call);
        (loans ??= []).push(loan);
        writeArgument(address, loan.kind, loan.pointer, loan.detail, loan.slot);
      } else {
        const id = refs.add(value, 0, rewinds);
        (loans ??= []).push({ release: () => refs.drop(id) });
        writeArgument(address, TL_ARGUMENT_REF, 0, 0);
        f64[(address + tl_argument.number) >> 3] = id;
      }
      address += tl_argument.SIZE;
    }
    return loans;
  } catch (error) {
    for (const copy of copies) wasm.free(copy);
    releaseLoans(loans);
    throw error;
  }
}
