import type { Coroutine } from '../coroutines/coroutine.js';
import { whenEnded } from '../coroutines/directed.js';
import { listen } from '../coroutines/emitters.js';
import { refuseNumber, refuseType, requireObject } from '../runtime/checks.js';
import { type Animator, TOLERANCE_MS } from './animator.js';
import { InputWait, type WaitHost } from './input-wait.js';

/** Timers take a longer delay for 0. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** What `engine.nextInput` takes. */
export interface InputOptions {
  /** An abort rejects the wait with the signal's reason, and it takes no input. */
  signal?: AbortSignal;
  /** Gives `undefined` if no input has come after so many milliseconds. Even 0 lets the page run first. */
  timeoutMs?: number;
}

function requireInputOptions(call: string, options: InputOptions): void {
  requireObject(call, 'options', options);
  const { signal, timeoutMs = Infinity } = options;
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    refuseType(call, 'signal', 'an AbortSignal', signal);
  if (!(
    typeof timeoutMs === 'number' &&
    timeoutMs >= 0 &&
    (timeoutMs <= LONGEST_TIMER_MS || timeoutMs === Infinity)
  )) {
    refuseNumber(call, 'timeoutMs', `a number from 0 to ${LONGEST_TIMER_MS}`, timeoutMs);
  }
}

/** @internal Carries a game's input to those that wait for it. */
export class InputBuffer<Input> implements WaitHost<Input> {
  private readonly capacity: number;
  private readonly animator: Animator;
  private readonly usesTimers: boolean;
  private readonly kept: Input[] = [];
  /** Those that want a key. */
  private readonly waits = new Set<InputWait<Input>>();
  /** Those with a timeout: each one's timer, or with the manual clock the milliseconds that it has left. */
  private readonly timers = new Map<InputWait<Input>, ReturnType<typeof setTimeout>>();
  private readonly countdowns = new Map<InputWait<Input>, number>();
  private readonly askers = new WeakSet<Coroutine>();

  constructor(capacity: number, animator: Animator, usesTimers: boolean) {
    this.capacity = capacity;
    this.animator = animator;
    this.usesTimers = usesTimers;
  }

  get isAwaited(): boolean {
    return this.waits.size > 0;
  }

  next(call: string, options: InputOptions): Promise<Input | undefined> {
    requireInputOptions(call, options);
    const { signal, timeoutMs = Infinity } = options;
    const wait = new InputWait(this);
    const abort = (): void => wait.end(signal?.reason, true);
    if (signal?.aborted) {
      abort();
      return wait.promise;
    }

    const unlisten = signal && listen(signal, 'abort', abort);
    wait.onOver = () => {
      unlisten?.();
      this.stopClock(wait);
    };
    if (timeoutMs < Infinity) this.startClock(wait, timeoutMs);
    const asker = (wait.asker = this.animator.current);
    wait.isForAnimation = asker !== undefined;
    if (asker) this.tie(asker);
    this.enlist(wait);
    return wait.promise;
  }

  /** Every wait that may have a key gets this one, so one that was left in a `Promise.race` swallows nothing. */
  send(key: Input): boolean {
    this.serve();
    const takers = this.takers();
    const hasRoom = takers.length > 0 || this.kept.length < this.capacity;
    if (takers.length > 0) this.offer(key, takers);
    else if (hasRoom) this.kept.push(key);
    return hasRoom;
  }

  clear(): void {
    this.kept.length = 0;
  }

  /** Hands out a kept key, and ends the waits whose time is up, as far as slides allow. */
  serve(): void {
    if (this.waits.size === 0) return;
    const takers = this.takers();
    if (takers.length > 0 && this.kept.length > 0) this.offer(this.kept.shift() as Input, takers);
    else for (const wait of takers) if (wait.isTimeUp) wait.end(undefined, false);
  }

  /** For the manual clock. */
  advance(deltaMs: number): void {
    if (this.countdowns.size === 0) return;
    for (const [wait, leftMs] of this.countdowns) {
      this.countdowns.set(wait, leftMs - deltaMs);
      wait.isTimeUp = leftMs - deltaMs < TOLERANCE_MS;
      if (wait.isTimeUp) this.countdowns.delete(wait);
    }
    this.serve();
  }

  /** Leaves the waits that no animation has asked for unanswered for good. */
  abandon(): void {
    for (const wait of this.waits) if (!wait.isForAnimation) this.drop(wait);
  }

  destroy(): void {
    for (const wait of [...this.waits, ...this.timers.keys()]) this.drop(wait);
    this.clear();
  }

  enlist(wait: InputWait<Input>): void {
    this.waits.add(wait);
    this.serve();
  }

  withdraw(wait: InputWait<Input>): void {
    this.waits.delete(wait);
  }

  giveBack(key: Input): void {
    this.kept.unshift(key);
    this.serve();
  }

  currentAnimation(): object | undefined {
    return this.animator.current;
  }

  wake(): void {
    this.animator.wake(false);
  }

  private takers(): InputWait<Input>[] {
    const { holdsInput } = this.animator;
    return [...this.waits].filter((wait) => wait.isForAnimation || !holdsInput);
  }

  private offer(key: Input, takers: InputWait<Input>[]): void {
    const offer = { key, claims: 0, isTaken: false };
    for (const wait of takers) {
      this.waits.delete(wait);
      wait.claim(offer);
    }
  }

  private drop(wait: InputWait<Input>): void {
    wait.giveUp();
    wait.onOver?.();
  }

  private startClock(wait: InputWait<Input>, timeoutMs: number): void {
    const expire = (): void => {
      this.timers.delete(wait);
      wait.isTimeUp = true;
      this.serve();
    };
    if (this.usesTimers) this.timers.set(wait, setTimeout(expire, timeoutMs));
    else this.countdowns.set(wait, timeoutMs);
  }

  private stopClock(wait: InputWait<Input>): void {
    clearTimeout(this.timers.get(wait));
    this.timers.delete(wait);
    this.countdowns.delete(wait);
  }

  /** The waits that an animation has asked for take no key once it has been stopped, or has failed. */
  private tie(animation: Coroutine): void {
    if (this.askers.has(animation)) return;
    this.askers.add(animation);
    whenEnded(animation, (hasReturned) => {
      for (const wait of this.waits) if (wait.asker === animation && !hasReturned) this.drop(wait);
    });
  }
}
