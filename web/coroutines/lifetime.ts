// Ties routines to owners and abort signals. Each subject gets one listener, however many routines it has.
import { type Emitter, listen } from './emitters.js';
import { stop } from './flow.js';
import type { Routine } from './routine.js';

interface Tie {
  readonly routines: Set<Routine>;
  readonly unlisten: () => void;
}

const ties = /* @__PURE__ */ new WeakMap<Emitter, Tie>();

/** Whether an owner is a Phaser game object that has emitted `destroy` already, and so never will again. */
export function isDestroyed(owner: object): boolean {
  const { scene, active } = owner as { scene?: unknown; active?: unknown };
  return active === false && scene === undefined && 'scene' in owner;
}

/** Stops the routine when `subject` emits `event`. */
export function stopOn(subject: Emitter, event: 'destroy' | 'abort', routine: Routine): void {
  const tie = ties.get(subject) ?? newTie(subject, event);
  tie.routines.add(routine);
  routine.whenEnded(() => {
    tie.routines.delete(routine);
    if (tie.routines.size > 0) return;
    ties.delete(subject);
    tie.unlisten();
  });
}

function newTie(subject: Emitter, event: string): Tie {
  const routines = new Set<Routine>();
  const tie = { routines, unlisten: listen(subject, event, () => stop(routines, event)) };
  ties.set(subject, tie);
  return tie;
}
