// The collision category and mask that a physics group or a layer has as a whole.
import type { Part } from './operands.js';
import type { Operand } from './phaser.js';

export const EVERY_CATEGORY = -1;
const DIGEST_PRIME = 0x01000193;

/** Categories came with Phaser 3.70. */
export function canCollide(first: Operand, second: Operand): boolean {
  return (
    ((first.collisionMask ?? EVERY_CATEGORY) & (second.collisionCategory ?? EVERY_CATEGORY)) !== 0 &&
    ((second.collisionMask ?? EVERY_CATEGORY) & (first.collisionCategory ?? EVERY_CATEGORY)) !== 0
  );
}

export const wholeOf = (part: Part): Operand | undefined =>
  part.kind === 'layer' ? (part.layer as Operand) : part.physicsGroup;

/** Tells whether the category or mask of a group or layer has changed. */
export function digestOf(parts: readonly Part[], digest = 0): number {
  for (let i = 0; i < parts.length; i++) {
    const whole = wholeOf(parts[i]);
    if (whole === undefined) continue;
    digest = Math.imul(digest ^ (whole.collisionCategory ?? EVERY_CATEGORY), DIGEST_PRIME);
    digest = Math.imul((digest >>> 15) ^ digest ^ (whole.collisionMask ?? EVERY_CATEGORY), DIGEST_PRIME) >> 1;
  }
  return digest;
}
