// One `tl_body` (src/physics/world.h), by its id. Every change touches it, so that steps and queries see the change.
import { refuseDestroyed } from '../runtime/checks.js';
import { f64, u32 } from '../runtime/heap.js';
import { tl_body } from './generated.js';
import type { Fields, WorldCore } from './world.js';

/** The doubles that `read` and `write` take. A pair's y lies 8 bytes after its x. */
export const BODY_FIELDS = {
  x: tl_body.position,
  y: tl_body.position + 8,
  previousX: tl_body.previous,
  previousY: tl_body.previous + 8,
  width: tl_body.size,
  height: tl_body.size + 8,
  moveX: tl_body.move,
  moveY: tl_body.move + 8,
  mass: tl_body.mass,
  tag: tl_body.tag,
  softness: tl_body.softness,
  gravityScale: tl_body.gravity_scale,
  velocity: tl_body.velocity,
  acceleration: tl_body.acceleration,
  drag: tl_body.drag,
  maxVelocity: tl_body.max_velocity,
  bounce: tl_body.bounce,
  surfaceVelocity: tl_body.surface_velocity,
} as const;

/** The masks that `readBits` and `writeBits` take. */
export const BODY_BITS = {
  flags: tl_body.flags,
  category: tl_body.category,
  mask: tl_body.mask,
  blocked: tl_body.blocked,
} as const;

export class BodyRecord<Core extends WorldCore = WorldCore> implements Fields {
  readonly core: Core;
  slot: number;
  generation: number;

  constructor(core: Core, slot: number, generation: number) {
    this.core = core;
    this.slot = slot;
    this.generation = generation;
  }

  get isGone(): boolean {
    return this.core.findBody(this.slot, this.generation) === 0;
  }

  read(call: string, field: number): number {
    return f64[(this.locate(call) + field) >>> 3];
  }

  write(call: string, field: number, value: number): void {
    const index = (this.locate(call) + field) >>> 3;
    if (Object.is(f64[index], value)) return;
    f64[index] = value;
    this.touch();
  }

  /** A sum that is passed to `write` is garbage wherever that call is not inlined. */
  add(call: string, field: number, amount: number): void {
    const index = (this.locate(call) + field) >>> 3;
    if (amount === 0) return;
    f64[index] += amount;
    this.touch();
  }

  readBits(call: string, field: number): number {
    return u32[(this.locate(call) + field) >>> 2];
  }

  writeBits(call: string, field: number, bits: number): void {
    const index = (this.locate(call) + field) >>> 2;
    if (u32[index] === bits >>> 0) return;
    u32[index] = bits;
    this.touch();
  }

  /** Comes before a change of shape, so that the body grows from the place that it has. */
  keepCore(call: string): void {
    this.core.wasm.body_keep_core(this.locate(call));
  }

  destroy(): void {
    this.core.wasm.body_destroy(this.core.pointer, this.slot, this.generation);
  }

  private locate(call: string): number {
    return this.core.findBody(this.slot, this.generation) || refuseDestroyed(call, 'body');
  }

  private touch(): void {
    this.core.wasm.world_touch(this.core.pointer, this.slot);
  }
}
