// Clears the flags of static bodies at the start of a frame's first step. Phaser never does.
import { bitsIn, setSides } from '../../bindings/arcade-body.js';
import { currentOf } from '../../runtime/rewinder.js';
import type { StaticBody } from './phaser.js';

export type SavedStatics = readonly [slot: number, body: StaticBody][];

export class TouchedStatics {
  /** The first `count` are those of the bodies whose flags are set. */
  private readonly slots: number[] = [];
  private count = 0;
  /** By slot. */
  private readonly bodies: (StaticBody | undefined)[] = [];

  add(slot: number, body: StaticBody): void {
    const { bodies } = this;
    while (bodies.length <= slot) bodies.push(undefined);
    if (bodies[slot] === body) return;
    if (bodies[slot] === undefined) this.slots[this.count++] = slot;
    bodies[slot] = body;
  }

  /** One that has been touching stays for a frame more, until its `wasTouching` is clear too. */
  reset(): void {
    const { slots, bodies, count } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const body = bodies[slots[i]] as StaticBody;
      const touching = bitsIn(body.touching);
      if (touching !== bitsIn(body.wasTouching)) setSides(body.wasTouching, touching);
      setSides(body.touching, 0);
      setSides(body.blocked, 0);
      body.overlapX = body.overlapY = body.overlapR = 0;
      body.embedded = false;
      if (touching === 0) bodies[slots[i]] = undefined;
      else slots[kept++] = slots[i];
    }
    this.count = kept;
  }

  save(): SavedStatics {
    return this.slots.slice(0, this.count).map((slot) => [slot, this.bodies[slot] as StaticBody]);
  }

  load(saved: SavedStatics): void {
    this.bodies.length = this.count = 0;
    for (const [slot, body] of saved) this.add(slot, currentOf(body));
  }
}
