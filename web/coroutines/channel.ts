// One event of one emitter. It has a single listener however many wait, since an emitter takes linear time to remove one.
import { hasMethods } from '../runtime/checks.js';
import { type Emitter, listen } from './emitters.js';

export type EventName = string | symbol;

export interface Subscriber {
  /** The channel sets these two as it joins. */
  serial: number;
  missedEvent: unknown;
  hear(value: unknown): void;
}

const channels = /* @__PURE__ */ new WeakMap<Emitter, Map<EventName, Channel>>();

/** The DOM event that a target is dispatching at this moment. */
function eventUnderWay(target: Emitter): unknown {
  const event = (globalThis as { event?: Event }).event;
  return event?.currentTarget === target ? event : undefined;
}

/** A subscriber does not hear the emission that was under way when it joined, as a listener of its own would not. */
export class Channel {
  readonly emitter: Emitter;
  readonly name: EventName;
  /** By whom they serve, in the order of joining. */
  private readonly subscribers = new Map<object, Subscriber>();
  private lastSerial = 0;
  /** Those before this serial are deaf for now: an emitter may replay its last value to a new listener. */
  private firstHearer = 0;
  private unlisten: (() => void) | undefined;

  constructor(emitter: Emitter, name: EventName) {
    this.emitter = emitter;
    this.name = name;
  }

  static of(emitter: Emitter, name: EventName): Channel {
    return channels.get(emitter)?.get(name) ?? new Channel(emitter, name);
  }

  subscriberOf(owner: object): Subscriber | undefined {
    return this.subscribers.get(owner);
  }

  /** Call it for each wait, since the game may have removed the listener. If it throws, the caller still leaves. */
  join(owner: object, subscriber: Subscriber): void {
    const { emitter, subscribers } = this;
    if (subscribers.size === 0) {
      channels.set(emitter, (channels.get(emitter) ?? new Map<EventName, Channel>()).set(this.name, this));
    }
    const isTarget = !hasMethods(emitter, 'on', 'off');
    const serial = ++this.lastSerial;
    if (!subscribers.has(owner)) {
      subscribers.set(owner, subscriber);
      subscriber.serial = serial;
      subscriber.missedEvent = isTarget ? eventUnderWay(emitter) : undefined;
    }

    // An emission under way goes on to call the listener that it found, but a DOM target skips one that was removed.
    if (isTarget && this.unlisten) return;
    this.stopListening();
    this.firstHearer = serial;
    try {
      this.unlisten = listen(emitter, this.name, (value) =>
        this.deliver(value, isTarget ? Infinity : serial),
      );
    } finally {
      this.firstHearer = 0;
    }
  }

  leave(owner: object): void {
    if (!this.subscribers.delete(owner) || this.subscribers.size > 0) return;
    channels.get(this.emitter)?.delete(this.name);
    this.stopListening();
  }

  private stopListening(): void {
    const { unlisten } = this;
    this.unlisten = undefined;
    unlisten?.();
  }

  private deliver(value: unknown, lastHearer: number): void {
    for (const subscriber of this.subscribers.values()) {
      const { serial, missedEvent } = subscriber;
      if (serial > lastHearer) return;
      if (serial >= this.firstHearer && !(missedEvent && missedEvent === value)) subscriber.hear(value);
    }
  }
}
