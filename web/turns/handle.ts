import type { EventEmitter } from 'eventemitter3';
import { Coroutine } from '../coroutines/coroutine.js';
import { standFor } from '../coroutines/directed.js';

/** @internal Hears of the ways to wait for an animation that are not a yield of its handle. */
export const ON_INTEREST: unique symbol = /* @__PURE__ */ Symbol('onInterest');

/** What `engine.animate` gives: a `Coroutine` that can also be awaited. */
export class AnimationHandle<Result = unknown>
  extends Coroutine<Result>
  implements PromiseLike<Result | undefined>
{
  /** @internal */
  [ON_INTEREST]: ((isPolling: boolean) => void) | undefined = undefined;

  /** It has returned, failed or been stopped. */
  override get finished(): boolean {
    this[ON_INTEREST]?.(true);
    return super.finished;
  }

  /** Gives its result, or `undefined` if it is stopped. Yielding this is the same as yielding the handle. */
  override get done(): Promise<Result | undefined> {
    this[ON_INTEREST]?.(false);
    const done = super.done;
    standFor(done, this);
    return done;
  }

  /** As any coroutine's. */
  override get events(): EventEmitter {
    this[ON_INTEREST]?.(false);
    return super.events;
  }

  /** Waits as `done` does. */
  then<Fulfilled = Result | undefined, Rejected = never>(
    onFulfilled?: ((result: Result | undefined) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((error: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    return this.done.then(onFulfilled, onRejected);
  }
}
