import {
  isObject,
  refuseType,
  requireBoolean,
  requireFunction,
  requireNonNegative,
} from '../runtime/checks.js';
import { isSwitchable } from '../runtime/hooks.js';
import { type Emitter, requireEmitter } from './emitters.js';

export interface StartOptions {
  /** Seconds of scaled Update time before its first step. */
  delay?: number;
  /** It takes its first step in an Update after `resume()`. */
  paused?: boolean;
  /** For `inspect()`. */
  name?: string;
  /** Anything that emits `destroy`, such as a sprite. The coroutine stops when it does. */
  owner?: Emitter;
  /** It also stops when the owner's `active` becomes false, as a pooled sprite's does. */
  whileActive?: boolean;
  /** The coroutine stops when this is aborted. */
  signal?: AbortSignal;
  /** Hears a C coroutine's `tl_emit`, from the first on. */
  onMessage?: (tag: number, value: number) => void;
  /** Bytes of stack for a C coroutine, up to 16 MiB. The default is 8 KiB. */
  stackSize?: number;
}

const NO_OPTIONS: StartOptions = {};

/** @internal Checks both forms of `start`'s arguments, and gives them as options. */
export function startOptions(call: string, delayOrOptions: unknown, isPaused: unknown): StartOptions {
  if (delayOrOptions === undefined && isPaused === undefined) return NO_OPTIONS;
  const options = (
    isObject(delayOrOptions) ? delayOrOptions : { delay: delayOrOptions, paused: isPaused }
  ) as StartOptions;
  const { delay = 0, paused = false, name = '', owner, whileActive = false, signal, onMessage } = options;
  requireNonNegative(call, 'delay', delay);
  requireBoolean(call, 'paused', paused);
  if (typeof name !== 'string') refuseType(call, 'name', 'a string', name);
  if (owner !== undefined) requireEmitter(call, 'owner', owner);
  requireBoolean(call, 'whileActive', whileActive);
  if (whileActive && !(owner && isSwitchable(owner)))
    refuseType(call, 'owner', 'an object with a writable `active`, for whileActive', owner);
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    refuseType(call, 'signal', 'an AbortSignal', signal);
  if (onMessage !== undefined) requireFunction(call, 'onMessage', onMessage);
  return options;
}
