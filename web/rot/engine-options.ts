import {
  refuseNumber,
  refuseType,
  requireFunction,
  requireInteger,
  requireNonNegative,
  requireObject,
} from '../runtime/checks.js';
import { DEFAULT_FRAME_MS } from '../turns/animator.js';
import { LONGEST_TIMER_MS } from '../turns/input.js';
import type { Untyped } from './types.js';

/** What `new Engine` takes beyond rot.js's scheduler. */
export interface EngineOptions {
  /** Milliseconds between an animation's turns; 50 by default. With 0, animations take no time. */
  frameMs?: number;
  /** With `'manual'` the engine sets no timer, and the game calls `update`. */
  clock?: 'timers' | 'manual';
  /** How many inputs are kept while nobody waits for one; 1 by default. */
  inputBuffer?: number;
  /** After so many milliseconds of turns, the rest wait for a timer or for `update`. No limit by default. */
  budgetMs?: number;
  /** Hears what a turn threw, with its actor or its animation's handle. Turns then go on. */
  onError?: (error: Untyped, actor: Untyped) => void;
}

/** @internal */
export function requireFrameMs(frameMs: number): void {
  requireNonNegative('Engine', 'frameMs', frameMs);
  if (frameMs > LONGEST_TIMER_MS) refuseNumber('Engine', 'frameMs', `at most ${LONGEST_TIMER_MS}`, frameMs);
}

/** @internal Checks the options, and fills in the defaults. */
export function engineSettings(options: EngineOptions) {
  const call = 'Engine';
  requireObject(call, 'options', options);
  const {
    frameMs = DEFAULT_FRAME_MS,
    clock = 'timers',
    inputBuffer = 1,
    budgetMs = Infinity,
    onError,
  } = options;
  requireFrameMs(frameMs);
  if (clock !== 'timers' && clock !== 'manual') refuseType(call, 'clock', '"timers" or "manual"', clock);
  requireInteger(call, 'inputBuffer', inputBuffer, 0, Number.MAX_SAFE_INTEGER);
  if (options.budgetMs !== undefined) requireNonNegative(call, 'budgetMs', budgetMs);
  if (onError !== undefined) requireFunction(call, 'onError', onError);
  return { frameMs, usesTimers: clock === 'timers', inputBuffer, budgetMs, onError };
}
