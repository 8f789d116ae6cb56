import { hasMethods, refuseType, requireFunction, requireInteger, requireObject } from '../runtime/checks.js';
import { throwAll } from '../runtime/errors.js';
import {
  REWINDER,
  type Rewindable,
  type Rewinder,
  type SpriteHooks,
  Stage,
  refuseBusy,
  rewinding,
} from '../runtime/rewinder.js';
import { type CheckReport, check } from './check.js';
import { Effects } from './effects.js';
import { type GamePart, rewinderOfGame } from './game-part.js';
import { Mark, type Moment } from './mark.js';
import { hashOf } from './plain-data.js';

/**
 * A `World`, a scene's `physics.world`, a `CoroutinesManager`, a `SequenceCode` or `SequencePool`, a rot.js scheduler, a
 * `NativeArray`, a `nativeGlobal(…)`, or state of the game's own.
 */
export type TimelinePart = GamePart | object;

const REWIND = 'Timeline.rewind';

function rewinderOf(part: unknown, index: number, hooks: SpriteHooks): Rewinder {
  const call = 'Timeline';
  if (hasMethods(part, REWINDER)) return (part as Rewindable)[REWINDER](call, hooks);
  if (!hasMethods(part, 'save', 'load'))
    refuseType(call, `parts[${index}]`, "something of tickloom's that rewinds, or { save, load }", part);
  const { hash } = part as GamePart;
  if (hash !== undefined) requireFunction(call, `parts[${index}].hash`, hash);
  return rewinderOfGame(part as GamePart);
}

/** Takes the parts of a game back in time together. */
export class Timeline {
  private readonly parts: readonly Rewinder[];
  /** The indexes of the parts, in the order of loading. */
  private readonly order: readonly number[];
  private readonly effects = new Effects();

  constructor(parts: readonly TimelinePart[], hooks: SpriteHooks = {}) {
    if (!Array.isArray(parts)) refuseType('Timeline', 'parts', 'an array', parts);
    if (new Set(parts).size < parts.length) throw new RangeError('Timeline: parts must name each part once');
    requireObject('Timeline', 'hooks', hooks);
    for (const name of ['make', 'remove'] as const) {
      if (hooks[name] !== undefined) requireFunction('Timeline', name, hooks[name]);
    }
    this.parts = Array.from(parts, (part, index) => rewinderOf(part, index, hooks));
    this.order = [...this.parts.keys()].sort((a, b) => this.parts[a].stage - this.parts[b].stage);
  }

  /** @internal Vue and its like put no proxy around an object with a tag, and its parts are known by their identity. */
  get [Symbol.toStringTag](): string {
    return 'Timeline';
  }

  /** Saves every part as it is now. */
  mark(): Mark {
    const call = 'Timeline.mark';
    if (rewinding.isUnderWay) refuseBusy(call, 'a rewind is under way');
    const { parts } = this;
    return new Mark({ parts, saved: parts.map((part) => part.save(call)), effects: this.effects.save() });
  }

  /** Puts every part back as it was at one of this timeline's marks. If that cannot be done, it throws and changes nothing. */
  rewind(mark: Mark): void {
    const obstacle = this.findObstacle(mark);
    if (obstacle) throw obstacle[1];
    const { saved, effects } = this.momentOf(mark);
    const errors: unknown[] = [];
    rewinding.isUnderWay = true;
    try {
      this.parts.forEach((part, index) => part.prepare?.(saved[index], REWIND));
      this.effects.load(effects);
      this.forEachPart(errors, (part, index) => part.load(saved[index]));
    } finally {
      rewinding.isUnderWay = false;
    }
    this.forEachPart(errors, (part) => part.settle?.(REWIND));
    throwAll(errors, REWIND);
  }

  /** Sixteen hexadecimal digits that sum up every part. With equal hashes, the same inputs give the same future. */
  hash(): string {
    const call = 'Timeline.hash';
    return hashOf(this.parts.map((part) => (part.digest ? part.digest(call) : part.describe(call))));
  }

  /** Plays so many frames, each of them twice from a mark, and reports the first that differs. The game moves on. */
  check(step: (frame: number) => void, frames: number): CheckReport {
    requireFunction('Timeline.check', 'step', step);
    requireInteger('Timeline.check', 'frames', frames, 0, Number.MAX_SAFE_INTEGER);
    const checked = {
      parts: this.parts,
      mark: () => this.mark(),
      findObstacle: (mark: Mark) => this.findObstacle(mark),
      rewind: (mark: Mark) => this.rewind(mark),
    };
    return check(checked, step, frames);
  }

  /** Calls `effect`, unless an earlier run of the game's frame with this number has had it. `key` tells effects apart. */
  once(frame: number, key: string | number, effect: () => unknown): void {
    const call = 'Timeline.once';
    requireInteger(call, 'frame', frame, 0, Number.MAX_SAFE_INTEGER);
    if (typeof key !== 'string' && typeof key !== 'number')
      refuseType(call, 'key', 'a string or a number', key);
    requireFunction(call, 'effect', effect);
    if (this.effects.isNew(frame, key)) effect();
  }

  private momentOf(mark: Mark): Moment {
    if (!(mark instanceof Mark)) refuseType(REWIND, 'mark', 'a Mark', mark);
    if (!mark.moment) throw new TypeError(`${REWIND}: the mark has been released`);
    if (mark.moment.parts !== this.parts) throw new RangeError(`${REWIND}: the mark is another timeline's`);
    return mark.moment;
  }

  private findObstacle(mark: Mark): [index: number, error: unknown] | undefined {
    const { saved } = this.momentOf(mark);
    if (rewinding.isUnderWay) refuseBusy(REWIND, 'a rewind is under way');
    const remade = new Set<object>();
    for (const isPhysics of [true, false]) {
      for (const [index, part] of this.parts.entries()) {
        try {
          if ((part.stage === Stage.Physics) === isPhysics) part.verify?.(saved[index], REWIND, remade);
        } catch (error) {
          return [index, error];
        }
      }
    }
    return undefined;
  }

  /** The game's code may throw in one part, and that costs the others nothing. */
  private forEachPart(errors: unknown[], work: (part: Rewinder, index: number) => void): void {
    for (const index of this.order) {
      try {
        work(this.parts[index], index);
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
