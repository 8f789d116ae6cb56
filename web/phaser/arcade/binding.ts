// What is kept of one of Phaser's colliders, and of each of the engine's colliders that it becomes.
import { TL_COLLIDER_ASKS, TL_COLLIDER_CALLS } from '../../bindings/generated.js';
import type { TileRole } from './layer-source.js';
import type { Members } from './members.js';
import type { Part } from './operands.js';
import { type Callback, type Pairing, type TileRule, isPresent } from './phaser.js';

/** Games pass `null`, `false` or 0 for none. */
const callbackOf = (given: unknown): Callback | undefined =>
  isPresent(given) && given ? (given as Callback) : undefined;

/** One of Phaser's colliders, or a call by hand, for as long as the engine has it. */
export class Binding {
  /** The `Collider`. A call by hand has none. */
  collider: Pairing | undefined;
  /** The range of the engine's colliders that it became. */
  first = 0;
  end = 0;
  isOverlap = false;
  rule: TileRule | undefined;
  object1: Pairing['object1'];
  object2: Pairing['object2'];
  /** Phaser takes these when a collider's turn begins, so one that is destroyed in its turn still calls back. */
  onCollide: Callback | undefined;
  onProcess: Callback | undefined;
  context: unknown;
  /** Its own callbacks have switched it off, so what it has found still stands. */
  hasEndedItself = false;
  /** What `digestOf` gave for its operands when it was joined. */
  categories = 0;
  /** A callback has changed what it joins, so the engine's colliders stay off until the next step. */
  isOutdated = false;

  get callbackFlags(): number {
    return (
      (this.onCollide === undefined ? 0 : TL_COLLIDER_CALLS) |
      (this.onProcess === undefined ? 0 : TL_COLLIDER_ASKS)
    );
  }

  takeCallbacks(pairing: Pairing): void {
    this.setCallbacks(pairing.collideCallback, pairing.processCallback, pairing.callbackContext);
  }

  setCallbacks(onCollide: unknown, onProcess: unknown, context: unknown): void {
    this.onCollide = callbackOf(onCollide);
    this.onProcess = callbackOf(onProcess);
    this.context = context;
  }
}

export interface SavedBinding extends Pairing {
  readonly collider: Pairing | undefined;
  readonly isOutdated: boolean;
}

/** One of the engine's colliders. */
export class Join {
  binding!: Binding;
  first!: Members;
  second!: Part;
  flags = 0;
  role: TileRole = 'layer';
}
