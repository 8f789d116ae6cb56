import type { CoroutineGenerator } from '../coroutines/generators.js';
import { isGenerator } from '../coroutines/generators.js';
import type { StartOptions } from '../coroutines/options.js';
import { hasMethods, refuseType, requireBoolean, requireObject } from '../runtime/checks.js';
import { NativeCall } from '../runtime/native.js';

/** An animation written as an actor: it gets one `runTurn()` a frame, for as long as it is `active`. */
export interface TurnAnimation {
  /** Clear it in the last turn. */
  readonly active: boolean;
  /** Plays one frame. */
  runTurn(): unknown;
}

/** What `engine.animate` plays. */
export type AnyAnimation<Result = unknown> = CoroutineGenerator<Result> | NativeCall | TurnAnimation;

/** The options of any coroutine, and three more. A `delay` counts from when its place in the queue comes. */
export interface AnimateOptions extends StartOptions {
  /**
   * What it holds back. With `true`, the default, the actors' turns, and it waits for its place in the queue. With
   * `'input'`, only `nextInput()`, and with `false` nothing; those two start at once.
   */
  blocking?: boolean | 'input';
  /** Any value. Animations that name the same one play in order. */
  track?: unknown;
  /** Plays a blocking animation alongside the last one queued, not after it. */
  parallel?: boolean;
}

/** @internal The options of a coroutine are checked as it starts. */
export function requireAnimateOptions(call: string, options: AnimateOptions): void {
  requireObject(call, 'options', options);
  const { blocking = true, parallel = false } = options;
  if (typeof blocking !== 'boolean' && blocking !== 'input')
    refuseType(call, 'blocking', 'true, false or "input"', blocking);
  requireBoolean(call, 'parallel', parallel);
}

function* turnsOf(animation: TurnAnimation): Generator<undefined, void> {
  for (let goesOn = true; goesOn && animation.active;) {
    animation.runTurn();
    // Read now: by the next frame the game may have set it again, to queue the same object anew.
    goesOn = animation.active;
    yield;
  }
}

/** @internal The coroutine that plays an animation. */
export function bodyOf(call: string, animation: unknown): CoroutineGenerator | NativeCall {
  if (animation instanceof NativeCall || isGenerator(animation)) return animation;
  if (hasMethods(animation, 'runTurn') && 'active' in (animation as object)) {
    return turnsOf(animation as TurnAnimation);
  }
  refuseType(
    call,
    'animation',
    'a generator object, native(…), or an object with runTurn() and active',
    animation,
  );
}
