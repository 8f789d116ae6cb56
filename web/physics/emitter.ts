// A world's emitter. While a step reports to it, a listener that throws does not cost the later ones their turn.
import { EventEmitter } from 'eventemitter3';
import type { WorldEvents } from './events.js';

type Listener = (...values: unknown[]) => void;

/** What a step tells the emitter. */
export interface Reporter {
  fail(error: unknown): void;
  /** Whether a listener has destroyed what an event is about, or replaced the world. */
  isOvertaken(a: unknown, b: unknown): boolean;
}

/** Leaving `emit` is the one way to skip the remaining listeners without using up those that were added by `once`. */
const SKIP_THE_REST = new Error('an earlier listener has overtaken this event');

/** Holds a guard in place of each listener, which no caller sees. */
export class WorldEmitter extends EventEmitter {
  private readonly guards = new WeakMap<Listener, Listener>();
  private readonly guarded = new WeakMap<Listener, Listener>();
  /** Set between the listeners of a step's event, and not while one runs, since it may emit events of its own. */
  private reporter: Reporter | undefined = undefined;
  private listenersLeft = 0;

  override on(event: string | symbol, listener: Listener, context?: unknown): this {
    return super.on(event, this.guardOf(listener), context);
  }

  override addListener(event: string | symbol, listener: Listener, context?: unknown): this {
    return this.on(event, listener, context);
  }

  override once(event: string | symbol, listener: Listener, context?: unknown): this {
    return super.once(event, this.guardOf(listener), context);
  }

  override removeListener(
    event: string | symbol,
    listener?: Listener,
    context?: unknown,
    once?: boolean,
  ): this {
    return super.removeListener(event, listener && (this.guards.get(listener) ?? listener), context, once);
  }

  override off(event: string | symbol, listener?: Listener, context?: unknown, once?: boolean): this {
    return this.removeListener(event, listener, context, once);
  }

  override listeners(event: string | symbol): Listener[] {
    return super.listeners(event).map((guard) => this.guarded.get(guard) ?? guard);
  }

  /** Emits one of a step's events. Returns whether anyone listens for it. */
  report(reporter: Reporter, name: keyof WorldEvents, a: unknown, b: unknown): boolean {
    this.listenersLeft = this.listenerCount(name);
    if (this.listenersLeft === 0) return false;
    this.reporter = reporter;
    try {
      this.emit(name, a, b);
    } catch (error) {
      if (error !== SKIP_THE_REST) reporter.fail(error);
    }
    this.reporter = undefined;
    return true;
  }

  private guardOf(listener: Listener): Listener {
    // The base class refuses what is not a function.
    if (typeof listener !== 'function') return listener;
    const known = this.guards.get(listener);
    if (known) return known;

    const isReporting = (): boolean => this.reporter !== undefined;
    const deliver = (context: unknown, a: unknown, b: unknown): void => this.deliver(listener, context, a, b);
    function guard(this: unknown, ...values: unknown[]): void {
      if (isReporting()) deliver(this, values[0], values[1]);
      else listener.apply(this, values);
    }
    this.guards.set(listener, guard);
    this.guarded.set(guard, listener);
    return guard;
  }

  private deliver(listener: Listener, context: unknown, a: unknown, b: unknown): void {
    const reporter = this.reporter as Reporter;
    this.reporter = undefined;
    try {
      listener.call(context, a, b);
    } catch (error) {
      reporter.fail(error);
    }
    this.reporter = reporter;
    if (--this.listenersLeft > 0 && reporter.isOvertaken(a, b)) throw SKIP_THE_REST;
  }
}
