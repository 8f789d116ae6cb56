import { refuseNumber } from '../runtime/checks.js';

/** The phases of a frame. In Phaser they come in the order PreUpdate, FixedUpdate, Update, PostUpdate. */
export enum CoroutineExecutionAt {
  Update = 0,
  PostUpdate = 1,
  PreUpdate = 2,
  FixedUpdate = 3,
}

/** @internal */
export function requirePhase(call: string, phase: unknown): void {
  if (typeof phase !== 'number' || (phase & 3) !== phase)
    refuseNumber(call, 'executeAt', 'a CoroutineExecutionAt', phase);
}
