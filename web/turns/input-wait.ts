// One call of nextInput(). It only claims a key, and takes it once it is clear that somebody gets it.
import { DROP, WATCH, type Watch, type Watchable } from '../coroutines/watch.js';

/** A key on its way to the waits that have claimed it. */
export interface Offer<Input> {
  readonly key: Input;
  claims: number;
  isTaken: boolean;
}

export interface WaitHost<Input> {
  /** The wait wants a key, or no longer does. */
  enlist(wait: InputWait<Input>): void;
  withdraw(wait: InputWait<Input>): void;
  /** All that claimed the key have been given up. */
  giveBack(key: Input): void;
  /** The animation whose code is running. */
  currentAnimation(): object | undefined;
  /** A coroutine that waits may go on. */
  wake(): void;
}

const WAIT = /* @__PURE__ */ Symbol('wait');

type WaitPromise = Promise<unknown> & { [WAIT]: InputWait<unknown> };

/**
 * `await`, `then` and `Promise.race` all read a promise's `constructor`, which is how a wait learns that plain
 * JavaScript listens to it. A subclass would learn the same, but would take more microtasks than a promise does.
 */
const WAIT_PROMISE: object = /* @__PURE__ */ (() =>
  Object.create(Promise.prototype, {
    constructor: {
      get(this: Partial<WaitPromise>) {
        this[WAIT]?.noteAwaited();
        return Promise;
      },
    },
    [WATCH]: {
      value(this: WaitPromise, ...settlers: Parameters<Watchable[typeof WATCH]>) {
        return this[WAIT].watch(...settlers);
      },
    },
    [DROP]: {
      value(this: WaitPromise) {
        this[WAIT].noteLost();
      },
    },
  }) as object)();

export class InputWait<Input> {
  readonly promise: Promise<Input | undefined>;
  /** The animation that called `nextInput()`. */
  asker: object | undefined = undefined;
  /** Slides do not hold it back, since an animation waits for it. */
  isForAnimation = false;
  isTimeUp = false;
  /** Called once it needs its timer and its signal no more. */
  onOver: (() => void) | undefined = undefined;

  private readonly host: WaitHost<Input>;
  private resolve!: (key: Input | undefined) => void;
  private reject!: (reason: unknown) => void;
  private offer: Offer<Input> | undefined = undefined;
  /** How it has ended, once nothing can change that. */
  private outcome: { value: unknown; isFailed: boolean } | undefined = undefined;
  private isAwaited = false;
  private watchers = 0;

  constructor(host: WaitHost<Input>) {
    this.host = host;
    this.promise = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    void Object.defineProperty(this.promise, WAIT, { value: this });
    Object.setPrototypeOf(this.promise, WAIT_PROMISE);
  }

  claim(offer: Offer<Input>): void {
    this.offer = offer;
    offer.claims++;
    if (this.isAwaited) this.take();
    else if (this.watchers > 0) this.host.wake();
  }

  /** Ends it with no key. One that it had claimed goes back. */
  end(value: unknown, isFailed: boolean): void {
    if (this.outcome) return;
    this.giveUp();
    this.conclude(value, isFailed);
    if (this.watchers > 0) this.host.wake();
  }

  /** It takes no key, unless it is awaited or yielded again. */
  giveUp(): void {
    const { offer } = this;
    this.offer = undefined;
    this.host.withdraw(this);
    if (offer && --offer.claims === 0 && !offer.isTaken) this.host.giveBack(offer.key);
  }

  noteAwaited(): void {
    this.isAwaited = true;
    if (this.outcome) this.settlePromise();
    else if (this.offer) this.take();
    else this.host.enlist(this);
  }

  noteLost(): void {
    if (this.watchers === 0 && !this.isAwaited) this.giveUp();
  }

  /** A coroutine takes the key in the Update in which it resumes, and so not if it is stopped first. */
  watch(resolve: (value: unknown) => void, reject: (reason: unknown) => void): Watch {
    this.watchers++;
    this.isForAnimation ||= this.host.currentAnimation() !== undefined;
    if (!this.outcome && !this.offer) this.host.enlist(this);
    return {
      isDue: () => Boolean(this.outcome ?? this.offer),
      poll: () => {
        this.take();
        if (this.outcome) (this.outcome.isFailed ? reject : resolve)(this.outcome.value);
      },
      cancel: () => {
        this.watchers--;
        this.noteLost();
      },
    };
  }

  private take(): void {
    const { offer } = this;
    if (!offer) return;
    this.offer = undefined;
    offer.isTaken = true;
    this.conclude(offer.key, false);
  }

  private conclude(value: unknown, isFailed: boolean): void {
    this.outcome = { value, isFailed };
    this.onOver?.();
    if (this.isAwaited || !isFailed) this.settlePromise();
  }

  /** A rejection waits for a listener, or one that a coroutine has handled would be reported as unhandled. */
  private settlePromise(): void {
    if (this.outcome?.isFailed) this.reject(this.outcome.value);
    else this.resolve(this.outcome?.value as Input);
  }
}
