// One Phaser body's numbers. They live in the engine, or in a copy once the body has left its world.
import { type ArcadeCore, CALL } from './arcade-core.js';
import * as at from './arcade-layout.js';
import type { Sprite, SpriteBody } from './arcade-sprites.js';
import { f64, i32 } from './heap.js';
import { errorFor } from './status.js';

const NO_DOUBLES = /* @__PURE__ */ new Float64Array(0);
const NO_WORDS = /* @__PURE__ */ new Int32Array(0);
/** Every game object that has had a static body. */
const scenery = /* @__PURE__ */ new WeakSet();

export class BodyRow {
  readonly body: SpriteBody;
  readonly isStatic: boolean;
  core: ArcadeCore | undefined;
  slot = -1;
  /** Tells this stay in a world from any other that has had the slot. Above zero. */
  serial = 0;
  #sprite: Sprite | undefined;
  #doubles = NO_DOUBLES;
  #words = NO_WORDS;

  constructor(body: SpriteBody, core: ArcadeCore, isStatic: boolean) {
    this.body = body;
    this.isStatic = isStatic;
    if (core.isDestroyed) this.#makeCopy();
    else this.attach(core);
  }

  #indexOf(core: ArcadeCore, field: number): number {
    if (field < at.STANDING) return core.bodies + this.slot * at.BODY_DOUBLES + field;
    if (field < at.PICTURE) return core.standings + this.slot * at.STANDING_DOUBLES + field - at.STANDING;
    if (field < at.MOTION) return core.pictures + this.slot * at.PICTURE_DOUBLES + field - at.PICTURE;
    return core.motions + this.slot * at.MOTION_DOUBLES + field - at.MOTION;
  }

  get(field: number): number {
    return this.core ? f64[this.#indexOf(this.core, field)] : this.#doubles[field];
  }

  set(field: number, value: number): void {
    if (this.core) f64[this.#indexOf(this.core, field)] = value;
    else this.#doubles[field] = value;
    if (this.isStatic) this.#noteEdit();
  }

  /** Copies both halves of a vector. */
  copy(to: number, from: number): void {
    this.set(to, this.get(from));
    this.set(to + 1, this.get(from + 1));
  }

  word(word: number): number {
    return this.core ? i32[2 * this.#indexOf(this.core, word >> 1) + (word & 1)] : this.#words[word];
  }

  setWord(word: number, value: number): void {
    if (this.core) i32[2 * this.#indexOf(this.core, word >> 1) + (word & 1)] = value;
    else this.#words[word] = value;
    if (this.isStatic) this.#noteEdit();
  }

  /** The engine does not look at a static body until it is told to. */
  #noteEdit(): void {
    this.core?.wasm.arcade_edit(this.core.pointer, this.slot);
  }

  /** Has groups and arrays checked afresh for whose body this is. */
  noteOwnerChange(): void {
    const { core, sprite } = this;
    if (!core) return;
    core.epoch++;
    if (this.isStatic || scenery.has(sprite as object)) core.staticEpoch++;
  }

  has(word: number, bits: number): boolean {
    return (this.word(word) & bits) !== 0;
  }

  toggle(word: number, bits: number, isOn: boolean): void {
    const before = this.word(word);
    const after = isOn ? before | bits : before & ~bits;
    if (after === before) return;
    if (word === at.OPTIONS && this.core)
      this.core.wasm.arcade_configure(this.core.pointer, this.slot, after);
    else this.setWord(word, after);
  }

  get sprite(): Sprite | undefined {
    return this.#sprite;
  }

  set sprite(sprite: Sprite | undefined) {
    this.#sprite = sprite;
    if (sprite && this.isStatic) scenery.add(sprite);
    if (this.core) this.core.sprites[this.slot] = sprite ?? undefined;
    this.noteOwnerChange();
  }

  /** Takes the body to be where its game object says that it is, with no motion left to show. */
  agreeWithSprite(): void {
    this.copy(at.IMPLIED, at.POSITION);
    this.copy(at.SHOWN, at.POSITION);
  }

  /** Takes the body to have been put where it is, and not to have moved there. */
  place(): void {
    this.core?.wasm.arcade_place(this.core.pointer, this.slot);
  }

  /** Whether there is a gap between the boxes of two bodies. */
  isApartFrom(other: BodyRow | undefined): boolean {
    return other !== undefined && (this.#endsBefore(other) || other.#endsBefore(this));
  }

  #endsBefore(other: BodyRow): boolean {
    return (
      this.get(at.POSITION) + this.get(at.WIDTH) < other.get(at.POSITION) ||
      this.get(at.POSITION + 1) + this.get(at.HEIGHT) < other.get(at.POSITION + 1)
    );
  }

  #makeCopy(): void {
    this.#doubles = new Float64Array(at.ROW_DOUBLES);
    this.#words = new Int32Array(this.#doubles.buffer);
  }

  #copyRecord(core: ArcadeCore, field: number, length: number): void {
    const first = this.#indexOf(core, field);
    this.#doubles.set(f64.subarray(first, first + length), field);
  }

  attach(core: ArcadeCore): void {
    if (core === this.core || core.isDestroyed) return;
    const slot = core.wasm.arcade_add_body(core.pointer);
    if (slot < 0) throw errorFor(-slot, `${CALL}: adding a body`);
    this.detach();
    const saved = this.#words;
    this.core = core;
    this.slot = slot;
    this.serial = ++core.epoch;
    // C code may have taken slots in between, and the arrays are quickest without holes.
    while (core.rows.length <= slot) core.rows.push(void core.sprites.push(undefined));
    core.rows[slot] = this;
    this.sprite = this.#sprite;
    if (saved === NO_WORDS) return;

    const engineWords = [at.FLAGS, at.GENERATION, at.OPTIONS, at.FIRST_MEMBERSHIP];
    saved.forEach((value, word) => {
      if (!engineWords.includes(word)) this.setWord(word, value);
    });
    this.toggle(at.OPTIONS, saved[at.OPTIONS] & ~at.LISTED, true);
  }

  /** Gives up the slot. The body goes on answering with its last values. */
  detach(): void {
    const { core, slot } = this;
    if (!core) return;
    this.#makeCopy();
    this.#copyRecord(core, 0, at.BODY_DOUBLES);
    this.#copyRecord(core, at.STANDING, at.STANDING_DOUBLES);
    this.#copyRecord(core, at.PICTURE, at.PICTURE_DOUBLES);
    this.#copyRecord(core, at.MOTION, at.MOTION_DOUBLES);
    core.wasm.arcade_remove_body(core.pointer, slot);
    this.noteOwnerChange();
    core.rows[slot] = core.sprites[slot] = this.core = undefined;
  }
}
