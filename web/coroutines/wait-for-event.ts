import { refuseType } from '../runtime/checks.js';
import { type Emitter, listen, requireEmitter } from './emitters.js';
import { WATCH, type Watch } from './watch.js';
import { Delay } from './yielders.js';

/** Waits for the first Update after one emission, and gives its first argument. */
export class WaitForEvent extends Delay {
  readonly #emitter: Emitter;
  readonly #name: string | symbol;

  constructor(emitter: Emitter, name: string | symbol) {
    requireEmitter('WaitForEvent', 'emitter', emitter);
    if (typeof name !== 'string' && typeof name !== 'symbol')
      refuseType('WaitForEvent', 'name', 'a string', name);
    super();
    this.#emitter = emitter;
    this.#name = name;
  }

  /** @internal */
  [WATCH](resolve: (value: unknown) => void): Watch {
    return { cancel: listen(this.#emitter, this.#name, resolve) };
  }
}
