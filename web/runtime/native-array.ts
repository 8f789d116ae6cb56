import { LEND, type Loan, type NumberArray, arrayKind } from './arguments.js';
import { refuseDestroyed, refuseType, requireInteger } from './checks.js';
import { u8 } from './heap.js';
import { exportsOf } from './module.js';
import { cancelFreeWhenDropped, freeWhenDropped } from './owner.js';
import { allocated } from './status.js';

/** A typed array's class, such as `Float32Array`. */
export interface NumberArrayType<View extends NumberArray> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

const MAX_BYTES = 2 ** 30;

/** An array inside the module, which JavaScript and C both read and write with no copying. It starts as zeros. */
export class NativeArray<View extends NumberArray = NumberArray> {
  /** The number of elements. */
  readonly length: number;
  private readonly type: NumberArrayType<View>;
  private readonly pointer: number;
  private elements: View | undefined;
  /** The array itself, and each running call that was given it. */
  private holders = 1;

  constructor(type: NumberArrayType<View>, length: number) {
    const isType = typeof type === 'function' && type.BYTES_PER_ELEMENT > 0;
    if (!isType || !arrayKind(new type(new ArrayBuffer(0), 0, 0))) {
      refuseType('NativeArray', 'type', 'a typed array class such as Float32Array', type);
    }
    requireInteger('NativeArray', 'length', length, 0, MAX_BYTES / type.BYTES_PER_ELEMENT);
    const { malloc, free } = exportsOf();
    this.length = length;
    this.type = type;
    this.pointer = allocated(malloc(length * type.BYTES_PER_ELEMENT), 'NativeArray');
    this.elements = new type(u8.buffer, this.pointer, length);
    this.elements.fill(0);
    freeWhenDropped(this, this.pointer, free);
  }

  /** The elements. A view goes empty when the module's memory grows, so get it again after any tickloom call. */
  get view(): View {
    if (!this.elements) refuseDestroyed('NativeArray.view', 'array');
    if (this.elements.length !== this.length)
      this.elements = new this.type(u8.buffer, this.pointer, this.length);
    return this.elements;
  }

  /** Frees the array, as soon as no running C code has it. */
  destroy(): void {
    if (!this.elements) return;
    this.elements = undefined;
    this.release();
  }

  /** @internal */
  [LEND](call: string): Loan {
    if (!this.elements) refuseDestroyed(call, 'NativeArray');
    this.holders++;
    const release = (): void => {
      this.release();
    };
    return { kind: arrayKind(this.elements), pointer: this.pointer, detail: this.length, release };
  }

  private release(): void {
    if (--this.holders > 0) return;
    cancelFreeWhenDropped(this);
    exportsOf().free(this.pointer);
  }
}
