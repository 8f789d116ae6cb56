import { LEND, type Loan, type NumberArray, arrayKind } from './arguments.js';
import { refuseDestroyed, refuseType, requireInteger } from './checks.js';
import { u8 } from './heap.js';
import { MemoryRewinder } from './memory-marks.js';
import { exportsOf } from './module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from './owner.js';
import { holdView, releaseView } from './reserve.js';
import { REWINDER, type Rewinder } from './rewinder.js';
import { allocated } from './status.js';

/** A typed array's class, such as `Float32Array`. */
export interface NumberArrayType<View extends NumberArray> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

const MAX_BYTES = 2 ** 30;

function freeBlock(pointer: number): void {
  const wasm = exportsOf();
  releaseView(wasm, pointer);
  wasm.free(pointer);
}

/** An array's memory. */
class Block {
  readonly pointer: number;
  /** The array itself, and each running call that was given it. */
  holders = 1;

  constructor(bytes: number) {
    this.pointer = allocated(exportsOf().malloc(bytes), 'NativeArray');
    u8.fill(0, this.pointer, this.pointer + bytes);
    freeWhenDropped(this, this.pointer, freeBlock);
  }

  /** Vue and its like put no proxy around an object with a tag, and this one is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'Block';
  }

  release(): void {
    if (--this.holders > 0) return;
    cancelFreeWhenDropped(this);
    freeBlock(this.pointer);
  }
}

/** A game may keep the view and drop the array. */
const blocksByView = /* @__PURE__ */ new WeakMap<NumberArray, Block>();

/** An array inside the module, which JavaScript and C both read and write with no copying. It starts as zeros. */
export class NativeArray<View extends NumberArray = NumberArray> {
  /** The number of elements. */
  readonly length: number;
  private readonly type: NumberArrayType<View>;
  private readonly kind: number;
  private block: Block | undefined;
  private elements: View | undefined;

  constructor(type: NumberArrayType<View>, length: number) {
    const isType = typeof type === 'function' && type.BYTES_PER_ELEMENT > 0;
    this.kind = isType ? arrayKind(new type(new ArrayBuffer(0), 0, 0)) : 0;
    if (!this.kind) refuseType('NativeArray', 'type', 'a typed array class such as Float32Array', type);
    requireInteger('NativeArray', 'length', length, 0, MAX_BYTES / type.BYTES_PER_ELEMENT);
    this.length = length;
    this.type = type;
    this.block = new Block(length * type.BYTES_PER_ELEMENT);
  }

  /** The elements, valid until `destroy()`. Meanwhile the module's memory cannot grow: see `init`'s `reserveBytes`. */
  get view(): View {
    if (this.elements) return this.elements;
    const { block } = this;
    if (!block) refuseDestroyed('NativeArray.view', 'array');
    holdView(exportsOf(), block.pointer);
    const view = (this.elements = new this.type(u8.buffer, block.pointer, this.length));
    blocksByView.set(view, block);
    return view;
  }

  /** Frees the array, as soon as no running C code has it. */
  destroy(): void {
    const { block } = this;
    if (!block) return;
    this.block = this.elements = undefined;
    releaseView(exportsOf(), block.pointer);
    block.release();
  }

  /** @internal Its `tl_argument_kind`. Unlike `view`, this leaves memory free to grow. */
  kindFor(call: string): number {
    if (!this.block) refuseDestroyed(call, 'NativeArray');
    return this.kind;
  }

  /** @internal */
  [REWINDER](): Rewinder {
    return new MemoryRewinder('NativeArray', this.type, this.length * this.type.BYTES_PER_ELEMENT, (call) =>
      this.block ? this.block.pointer : refuseDestroyed(call, 'NativeArray'),
    );
  }

  /** @internal */
  [LEND](call: string): Loan {
    const { block } = this;
    if (!block) refuseDestroyed(call, 'NativeArray');
    block.holders++;
    return {
      kind: this.kind,
      pointer: block.pointer,
      detail: this.length,
      lender: block,
      release: () => block.release(),
    };
  }
}
