// Saves and loads a world's colliders: which it has, and what each joins.
import { currentOf } from '../../../runtime/rewinder.js';
import type { Operand, Pairing, World } from '../phaser.js';

export interface SavedCollider {
  readonly collider: Pairing;
  /** All that `destroy` takes from it. */
  readonly fields: Pairing;
}

export function saveColliders(world: World): SavedCollider[] {
  return world.colliders.list().map((collider) => ({
    collider,
    fields: { ...collider },
  }));
}

/** Puts the game objects that a rewind has made in the place of those that were destroyed. */
export function renewOperand<Given extends Operand | null | undefined>(operand: Given): Given {
  if (!Array.isArray(operand)) return currentOf(operand);
  operand.forEach((item: unknown, index) => {
    if (currentOf(item) !== item) operand[index] = currentOf(item);
  });
  return operand;
}

export function loadColliders(world: World, saved: readonly SavedCollider[]): void {
  for (const { collider, fields } of saved) {
    Object.assign(collider, fields);
    collider.object1 = renewOperand(fields.object1);
    collider.object2 = renewOperand(fields.object2);
  }
  world.colliders.replace(saved.map(({ collider }) => collider));
}
