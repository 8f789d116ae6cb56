import { refuseType } from '../runtime/checks.js';
import { type Emitter, listen, requireEmitter } from './emitters.js';
import { WATCH, type Watch } from './watch.js';
import { Delay } from './yielders.js';

// Symbols, so that a game's subclass may use any name.
const EMITTER = /* @__PURE__ */ Symbol('emitter');
const NAME = /* @__PURE__ */ Symbol('name');

/** Waits for the first Update after one emission, and gives its first argument. */
export class WaitForEvent extends Delay {
  private readonly [EMITTER]: Emitter;
  private readonly [NAME]: string | symbol;

  constructor(emitter: Emitter, name: string | symbol) {
    requireEmitter('WaitForEvent', 'emitter', emitter);
    if (typeof name !== 'string' && typeof name !== 'symbol')
      refuseType('WaitForEvent', 'name', 'a string', name);
    super();
    this[EMITTER] = emitter;
    this[NAME] = name;
  }

  /** @internal */
  [WATCH](resolve: (value: unknown) => void): Watch {
    return { cancel: listen(this[EMITTER], this[NAME], resolve) };
  }
}
