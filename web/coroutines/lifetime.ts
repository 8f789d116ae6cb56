// Ties routines to owners and abort signals. Each subject gets one listener, however many routines it has.
import { hasMethods } from '../runtime/checks.js';
import { type Switchable, afterCall, onSwitch } from '../runtime/hooks.js';
import { listen } from './emitters.js';
import { stop } from './flow.js';
import type { StartOptions } from './options.js';
import type { Routine } from './routine.js';

interface Tie {
  readonly routines: Set<Routine>;
  readonly release: (routine: Routine) => void;
}

/** One way for a subject to end its routines. */
class Ties<Subject extends object> {
  private readonly bySubject = new WeakMap<Subject, Tie>();
  private readonly call: string;
  private readonly listen: (subject: Subject, onEnd: () => void) => () => void;

  constructor(call: string, listenTo: Ties<Subject>['listen']) {
    this.call = call;
    this.listen = listenTo;
  }

  add(subject: Subject, routine: Routine): void {
    const tie = this.bySubject.get(subject) ?? this.newTie(subject);
    tie.routines.add(routine);
    routine.whenEnded(tie.release);
  }

  private newTie(subject: Subject): Tie {
    const routines = new Set<Routine>();
    const unlisten = this.listen(subject, () => this.stop(subject));
    const release = (routine: Routine): void => {
      routines.delete(routine);
      if (routines.size > 0) return;
      this.bySubject.delete(subject);
      unlisten();
    };
    const tie = { routines, release };
    this.bySubject.set(subject, tie);
    return tie;
  }

  stop(subject: Subject): void {
    const tie = this.bySubject.get(subject);
    if (tie) stop(tie.routines, this.call);
  }
}

type Owner = NonNullable<StartOptions['owner']>;

const hookedOwners = /* @__PURE__ */ new WeakSet();

const signals = /* @__PURE__ */ new Ties<AbortSignal>('abort', (signal, onEnd) =>
  listen(signal, 'abort', onEnd),
);

const activeOwners = /* @__PURE__ */ new Ties<Switchable>('active', (owner, onEnd) =>
  onSwitch(owner, () => {
    if (!owner.active) onEnd();
  }),
);

const owners: Ties<Owner> = /* @__PURE__ */ new Ties('destroy', (owner, onEnd) => {
  // Pools often clear a sprite's listeners, ours among them.
  if (belongsToScene(owner) && !hookedOwners.has(owner)) {
    hookedOwners.add(owner);
    afterCall(owner, 'destroy', stopIfDestroyed);
  }
  return listen(owner, 'destroy', onEnd);
});

/** Whether it looks like a Phaser game object or group. */
export function belongsToScene(owner: object): boolean {
  return 'scene' in owner && hasMethods(owner, 'destroy');
}

/** Whether an owner is a Phaser game object or group that will never emit `destroy` again. */
export function isDestroyed(owner: object): boolean {
  if (!belongsToScene(owner)) return false;
  const { scene, active, isParent, isDestroyed } = owner as Record<string, unknown>;
  return isDestroyed === true || (scene === undefined && (active === false || isParent === true));
}

function stopIfDestroyed(owner: Owner): void {
  if (isDestroyed(owner)) owners.stop(owner);
}

/** Stops the routine when its owner or its signal says so. Gives false if one of them has already. */
export function bindLifetime(routine: Routine, options: StartOptions): boolean {
  const { owner, whileActive, signal } = options;
  if (!owner && !signal) return true;
  const switchable = whileActive ? (owner as unknown as Switchable) : undefined;
  routine.lifetime = { owner, whileActive, signal };
  if (owner) owners.add(owner, routine);
  if (switchable) activeOwners.add(switchable, routine);
  if (signal) signals.add(signal, routine);
  return !(signal?.aborted || (owner && isDestroyed(owner)) || (switchable && !switchable.active));
}
