import { refuseType } from '../runtime/checks.js';
import type { EventName } from './channel.js';
import { type Emitter, requireEmitter } from './emitters.js';
import { Delay } from './yielders.js';

/** @internal */
export const EMITTER: unique symbol = /* @__PURE__ */ Symbol('emitter');
/** @internal */
export const EVENT_NAME: unique symbol = /* @__PURE__ */ Symbol('eventName');

/** Waits for the first Update after an emission, and gives its first argument. In a loop, it hears every emission. */
export class WaitForEvent extends Delay {
  /** @internal */
  readonly [EMITTER]: Emitter;
  /** @internal */
  readonly [EVENT_NAME]: EventName;

  constructor(emitter: Emitter, name: string | symbol) {
    requireEmitter('WaitForEvent', 'emitter', emitter);
    if (typeof name !== 'string' && typeof name !== 'symbol')
      refuseType('WaitForEvent', 'name', 'a string', name);
    super();
    this[EMITTER] = emitter;
    this[EVENT_NAME] = name;
  }
}
