// Waits for events, through the coroutine's mailbox.
import { agenda, report } from './agenda.js';
import { type Backlog, Mailbox, type Waiter } from './mailbox.js';
import { type LiveRoutine, type Routine, principalOf } from './routine.js';
import type { WaitForEvent } from './wait-for-event.js';
import { endWait, resumeInUpdate } from './waking.js';
import type { Watch } from './watch.js';

class EventWatch implements Watch, Waiter {
  declare cancel: undefined;
  private readonly routine: LiveRoutine;
  private readonly backlog: Backlog;

  constructor(routine: LiveRoutine, backlog: Backlog) {
    this.routine = routine;
    this.backlog = backlog;
  }

  /** Ends the wait with the oldest emission, if it can. */
  settle(): boolean {
    const { routine, backlog } = this;
    if (routine.watch !== this || !backlog.oldest) return false;
    // The events of a race are heard in the order in which they came.
    const group = routine.isStandIn ? routine.parent?.progress?.group : undefined;
    if (group?.isRace && routine.mailbox?.hasEarlier(group.arms, backlog)) return false;
    endWait(routine, backlog.oldest.value, false);
    return true;
  }

  wake(): void {
    if (this.settle()) resumeInUpdate(this.routine);
  }
}

export function beginEvent(routine: LiveRoutine, wait: WaitForEvent): void {
  const mailbox = (routine.mailbox = principalOf(routine).mailbox ??= new Mailbox());
  const backlog = mailbox.open(wait);
  if (routine.isStopping) return;
  const watch = (routine.watch = new EventWatch(routine, backlog));
  if (!watch.settle()) backlog.waiters = backlog.waiters.length > 0 ? [...backlog.waiters, watch] : [watch];
  else if (backlog.wasKept) agenda.push(routine);
  else resumeInUpdate(routine);
}

/** For a routine that is about to resume. An arm that is stopped first leaves its emission for the next wait. */
export function takeEvent(routine: Routine, mailbox: Mailbox): void {
  const backlog = routine.isFailed ? undefined : mailbox.find(routine.yielded);
  if (backlog) backlog.isOldestTaken = true;
  if (!routine.isStandIn) mailbox.close();
}

/** Stops hearing the events that `nextWait` does not name. */
export function dropEvents(routine: Routine, nextWait: unknown): void {
  const isKept = !routine.isStandIn && routine.mailbox?.keepFor(nextWait, (error) => report(routine, error));
  if (!isKept) routine.mailbox = undefined;
}
