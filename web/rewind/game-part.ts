import { type Rewinder, Stage } from '../runtime/rewinder.js';
import { Judged } from './plain-data.js';

/** State of the game's own, as a part of a timeline. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each part of a list has a type of its own
export interface GamePart<Saved = any> {
  /** What `check` calls it. */
  readonly name?: string;
  /** Gives a copy of the state. */
  save(): Saved;
  /** May get the same copy many times, so it must not keep or change it. */
  load(saved: Saved): void;
  /** Gives what counts for the timeline's hash. Without it, all plain data in the copy does. */
  hash?(saved: Saved): unknown;
}

/** @internal */
export function rewinderOfGame(part: GamePart<unknown>): Rewinder {
  const digest = (): unknown => (part.hash ? part.hash(part.save()) : part.save());
  return {
    name: typeof part.name === 'string' ? part.name : "the game's own",
    stage: Stage.Game,
    save: () => part.save(),
    load: (saved) => part.load(saved),
    digest,
    describe() {
      const saved = part.save();
      return part.hash ? new Judged(saved, part.hash(saved)) : saved;
    },
  };
}
