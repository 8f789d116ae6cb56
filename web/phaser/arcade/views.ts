// The objects inside a body, such as `velocity` and `blocked`, as live views of the engine's numbers.
// Their properties are their own and enumerable, so that spreading and JSON work as they do on Phaser's.
import * as at from '../../runtime/arcade-layout.js';
import type { BodyRow } from '../../runtime/arcade-row.js';

export function accessor<This, Value>(
  get: (this: This) => Value,
  set: (this: This, value: Value) => void,
): PropertyDescriptor {
  return { get, set, enumerable: true, configurable: true };
}

export function ignore(): void {
  // For what Phaser stores and we work out.
}

/** Lets a subclass put its private fields on an object with any prototype. */
const Given = function (target: object) {
  return target;
} as unknown as new (target: object) => object;

export class View extends Given {
  #row: BodyRow;
  /** A field, or the first bit of four sides. */
  readonly #at: number;

  constructor(prototype: object, properties: PropertyDescriptorMap, row: BodyRow, position: number) {
    super(Object.create(prototype) as object);
    this.#row = row;
    this.#at = position;
    Object.defineProperties(this, properties);
  }

  /** With no row, it lets go of its body and must not be used. */
  static turn(view: View, row: BodyRow | undefined): void {
    view.#row = row as BodyRow;
  }

  static vector(): PropertyDescriptorMap {
    // Phaser treats an undefined drag or acceleration as none.
    const axis = (offset: number): PropertyDescriptor =>
      accessor<View, number>(
        function () {
          return this.#row.get(this.#at + offset);
        },
        function (value) {
          this.#row.set(this.#at + offset, value || 0);
        },
      );
    return { x: axis(0), y: axis(1) };
  }

  static center(): PropertyDescriptorMap {
    const axis = (offset: number): PropertyDescriptor =>
      accessor<View, number>(function () {
        return this.#row.get(at.POSITION + offset) + this.#row.get(at.HALF_SIZE + offset);
      }, ignore);
    return { x: axis(0), y: axis(1) };
  }

  /** For `checkCollision` in OPTIONS, or for a set of flags in CONTACTS. */
  static sides(word: number): PropertyDescriptorMap {
    const bit = (bits: number): PropertyDescriptor =>
      accessor<View, boolean>(
        function () {
          return this.#row.has(word, bits << this.#at);
        },
        function (value) {
          this.#row.toggle(word, bits << this.#at, value);
        },
      );
    const noSide = accessor<View, boolean>(
      function () {
        return !this.#row.has(word, at.ALL_SIDES << this.#at);
      },
      function (value) {
        if (value) this.#row.toggle(word, at.ALL_SIDES << this.#at, false);
      },
    );
    const none = word === at.OPTIONS ? bit(at.MEETS_NOTHING) : noSide;
    return { none, up: bit(at.UP), down: bit(at.DOWN), left: bit(at.LEFT), right: bit(at.RIGHT) };
  }
}
