// How something becomes a part of a timeline. web/rewind/ drives these.

/** @internal The method that gives a part's `Rewinder`. */
export const REWINDER: unique symbol = /* @__PURE__ */ Symbol('rewinder');

/** @internal The order of loading. Physics switches sprites on and off, which scripts must not take for the game's doing. */
export enum Stage {
  Scripts,
  Physics,
  Game,
}

/** @internal What a game's code did during a `check` that no rewind takes back. */
export interface Witness {
  readonly generators: Set<string>;
  readonly awaits: Set<string>;
}

/** @internal Every method that takes `call` may throw an error that names it, and has then changed nothing. */
export interface Rewinder<Saved = unknown> {
  /** What `check` calls it. */
  readonly name: string;
  readonly stage: Stage;
  save(call: string): Saved;
  /** Throws unless `load` can succeed. Physics is asked first, and adds the game objects that it will make anew. */
  verify?(saved: Saved, call: string, remade: Set<object>): void;
  /** Runs before any part loads, so whatever the game's code does in it is undone. */
  prepare?(saved: Saved, call: string): void;
  load(saved: Saved): void;
  /** Runs once every part has loaded. */
  settle?(call: string): void;
  /** Its mark will not be used again. */
  release?(saved: Saved): void;
  /** All that decides its future, as plain data whose keys name the fields. */
  describe(call: string): unknown;
  /** Plain data that stands for the same, where that is quicker. */
  digest?(call: string): unknown;
  /** Tells the witness what happens until the function that it gives is called. */
  watch?(witness: Witness): () => void;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- they are of the game's own classes */
/** How a rewind makes and removes the game objects of a Phaser scene that are in no pool. */
export interface SpriteHooks {
  /** Gives a new game object with a body, in place of one that was destroyed after the mark. */
  make?: (destroyed: any) => object;
  /** Gets rid of one that was not there at the mark. */
  remove?: (gameObject: any) => void;
}
/* eslint-enable @typescript-eslint/no-explicit-any */

/** @internal */
export interface Rewindable {
  [REWINDER](call: string, hooks: SpriteHooks): Rewinder;
}

/** @internal */
export const rewinding = { isUnderWay: false };

let successors: WeakMap<object, object> | undefined;

/** @internal A rewind has had the game make `successor` in place of an object that was destroyed. */
export function replace(destroyed: object, successor: object): void {
  (successors ??= new WeakMap()).set(destroyed, successor);
}

/** @internal The value itself, or whatever stands in its place by now. */
export function currentOf<Value>(value: Value): Value {
  for (let next; (next = successors?.get(value as object));) value = next as Value;
  return value;
}

/** @internal `what` reads as in "while the world is stepping". */
export function refuseBusy(call: string, what: string): never {
  throw new Error(`${call}: cannot be called while ${what}`);
}
