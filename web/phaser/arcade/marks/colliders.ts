// Saves and loads a world's colliders: which it has, and what each joins.
import { currentOf } from '../../../runtime/rewinder.js';
import type { Operand, Pairing, SavedQueue, World } from '../phaser.js';

export interface SavedColliders {
  readonly queue: SavedQueue;
  /** Of each, all that `destroy` takes from it. */
  readonly fields: readonly [collider: Pairing, fields: Pairing][];
}

export function saveColliders(world: World): SavedColliders {
  const queue = world.colliders.save();
  return {
    queue,
    fields: [...queue.active, ...queue.pending].map((collider) => [collider, { ...collider }]),
  };
}

/** Puts the game objects that a rewind has made in the place of those that were destroyed. */
export function renewOperand<Given extends Operand | null | undefined>(operand: Given): Given {
  if (!Array.isArray(operand)) return currentOf(operand);
  operand.forEach((item: unknown, index) => {
    if (currentOf(item) !== item) operand[index] = currentOf(item);
  });
  return operand;
}

export function loadColliders(world: World, saved: SavedColliders): void {
  for (const [collider, fields] of saved.fields) {
    Object.assign(collider, fields);
    collider.object1 = renewOperand(fields.object1);
    collider.object2 = renewOperand(fields.object2);
  }
  world.colliders.load(saved.queue);
}
