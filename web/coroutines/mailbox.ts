// Keeps the emissions that a coroutine has yet to hear, from one of its waits to the next.
import { Channel, type Subscriber } from './channel.js';
import { WaitGroup } from './groups.js';
import { EMITTER, EVENT_NAME, WaitForEvent } from './wait-for-event.js';

interface Emission {
  readonly value: unknown;
  readonly serial: number;
  next: Emission | undefined;
}

export interface Waiter {
  wake(): void;
}

const NOBODY: readonly Waiter[] = [];

let lastSerial = 0;

/** One coroutine's unheard emissions of one event, oldest first. */
export class Backlog implements Subscriber {
  serial = 0;
  missedEvent: unknown = undefined;
  oldest: Emission | undefined = undefined;
  /** The oldest has been handed to a wait. It stays until the coroutine resumes, for other arms of the same `all`. */
  isOldestTaken = false;
  /** The oldest is left from an earlier wait, and so is due at once. */
  wasKept = false;
  /** What the coroutine emits itself is not kept, or a relay would never stop. */
  isOpen = false;
  /** Woken by the first emission. There are several only where a group names one event twice. */
  waiters = NOBODY;
  readonly channel: Channel;
  /** In its mailbox. */
  next: Backlog | undefined;
  private newest: Emission | undefined = undefined;

  constructor(channel: Channel, next: Backlog | undefined) {
    this.channel = channel;
    this.next = next;
  }

  hear(value: unknown): void {
    if (!this.isOpen) return;
    const emission = { value, serial: ++lastSerial, next: undefined };
    if (this.newest) this.newest.next = emission;
    this.newest = emission;
    if (this.oldest) return;
    this.oldest = emission;
    for (const waiter of this.waiters) waiter.wake();
  }

  close(): void {
    if (this.isOldestTaken) this.oldest = this.oldest?.next;
    if (!this.oldest) this.newest = undefined;
    this.wasKept = this.oldest !== undefined;
    this.isOpen = this.isOldestTaken = false;
    this.waiters = NOBODY;
  }
}

function channelOf(wait: WaitForEvent): Channel {
  return Channel.of(wait[EMITTER], wait[EVENT_NAME]);
}

/** A coroutine's backlogs. The stand-ins for the arms of its groups share them. */
export class Mailbox {
  private first: Backlog | undefined = undefined;

  /** Begins to hear an event, or goes on. */
  open(wait: WaitForEvent): Backlog {
    const backlog = this.find(wait) ?? (this.first = new Backlog(channelOf(wait), this.first));
    backlog.isOpen = true;
    backlog.channel.join(this, backlog);
    return backlog;
  }

  find(wait: unknown): Backlog | undefined {
    const { first } = this;
    if (!first || !(wait instanceof WaitForEvent)) return undefined;
    // Most hear one event, and need not search among all of its subscribers.
    if (first.channel.emitter === wait[EMITTER] && first.channel.name === wait[EVENT_NAME]) return first;
    return channelOf(wait).subscriberOf(this) as Backlog | undefined;
  }

  /** Whether another of these waits has an emission from before the backlog's oldest. */
  hasEarlier(waits: readonly unknown[], { oldest }: Backlog): boolean {
    return waits.some((wait) => (this.find(wait)?.oldest?.serial ?? Infinity) < (oldest?.serial ?? 0));
  }

  /** The coroutine is about to run. */
  close(): void {
    for (let backlog = this.first; backlog; backlog = backlog.next) backlog.close();
  }

  /** Drops the events that the coroutine's next wait does not name. Gives whether any is left. */
  keepFor(wait: unknown, onError: (error: unknown) => void): boolean {
    this.close();
    const waits = [wait];
    for (const each of waits) {
      const backlog = this.find(each);
      if (backlog) backlog.isOpen = true;
      else if (each instanceof WaitGroup) for (const arm of each.arms) waits.push(arm);
    }
    let kept: Backlog | undefined;
    for (let backlog; (backlog = this.first);) {
      this.first = backlog.next;
      backlog.next = kept;
      try {
        if (backlog.isOpen) kept = backlog;
        else backlog.channel.leave(this);
      } catch (error) {
        onError(error);
      }
    }
    this.first = kept;
    return kept !== undefined;
  }
}
