// The state of one coroutine. The public `Coroutine` is a handle to it; flow.ts moves it along.
import type { EventEmitter } from 'eventemitter3';
import type { Held } from '../runtime/arguments.js';
import type { Interval, Schedule } from '../bindings/schedule.js';
import type { RunningGenerator } from './generators.js';
import type { WaitGroup } from './groups.js';
import type { Inbox } from './inbox.js';
import type { Mailbox } from './mailbox.js';
import type { StartOptions } from './options.js';
import type { ErrorSource, Watch } from './watch.js';

export const STEP_EVENT = 'yieldStep';
export const FINISHED_EVENT = 'finished';
export const MESSAGE_EVENT = 'message';

/** The key under which a handle shows its routine. */
export const ROUTINE: unique symbol = /* @__PURE__ */ Symbol('routine');

export interface Handle {
  readonly id: number;
  readonly [ROUTINE]: Routine;
}

/** Decides when a runner's routines begin, which a start then leaves to it, and hears what it needs for that. */
export interface Director {
  /** The innermost routine that is being advanced, polled or listened to, other than by the short path. */
  readonly focus: { routine: Routine | undefined };
  /** One of the runner's routines has begun to wait for `target`. */
  noteJoin(waiter: Routine, target: Routine): void;
  /** A routine may go on in the next Update, because of something other than time. */
  noteWake(): void;
}

/** What routines need of the runner that they belong to. */
export interface Home {
  readonly schedule: Schedule;
  /** By slot. */
  readonly routines: (Routine | undefined)[];
  /**
   * By slot, the generators that wait on a bare yield and whose steps nobody listens to. The tick's short path resumes
   * them from here and counts in `steps`, so that it loads no routine.
   */
  readonly plain: (RunningGenerator | undefined)[];
  /** By slot, how many times each generator has yielded. */
  readonly steps: number[];
  /** The slot whose code the short path is running, or 0. */
  readonly plainSlot: number;
  readonly inbox: Inbox;
  /** Serves one `new Coroutine()`, which ticks all its phases as one. */
  readonly isSolitary: boolean;
  readonly onError: ((error: unknown, handle: Handle) => void) | undefined;
  readonly director: Director | undefined;
  /** How many times routines have gone on, the short paths of a tick apart. */
  resumeCount: number;
  /** While set, what ends elsewhere resumes nobody here before the next Update. */
  isResting: boolean;
  /** The same, for a runner whose scene decides it. */
  readonly isHostResting: (() => boolean) | undefined;
  /** C has waited through a routine here, and so may stop routines unannounced. */
  hasAwaited: boolean;
  /** While a timeline's `check` runs, gathers the routines that start. */
  started: Set<Routine> | undefined;
  /** How many were paused by their own handles. */
  pausedCount: number;
  /** How many only stand for an arm of a group. */
  standInCount: number;
  /** Catches up with the game's frame number, before anything is scheduled. */
  syncFrame(): void;
  tick(delta: number, phase: number, timeScale: number, call: string): void;
  noteEnded(): void;
}

export interface GroupProgress {
  readonly group: WaitGroup;
  readonly results: unknown[];
  started: number;
  ended: number;
}

let lastSerial = 0;

export class Routine implements ErrorSource {
  /** Absent for a C coroutine. */
  generator: RunningGenerator | undefined = undefined;
  isNative = false;
  /** Its own code is on the stack, other than by the short path. */
  isExecuting = false;
  /** How many times it had yielded when it ended. */
  finalSteps = 0;
  yielded: unknown = null;

  home: Home | undefined = undefined;
  slot = 0;
  serial = 0;
  name = '';
  handle: Handle | undefined = undefined;
  events: EventEmitter | undefined = undefined;
  /** Its owner and abort signal. */
  lifetime: StartOptions | undefined = undefined;
  /** What its handle's `done` gave. */
  done: Promise<unknown> | undefined = undefined;
  loans: Held[] | undefined = undefined;

  parent: Routine | undefined = undefined;
  /** How many ancestors it has. */
  depth = 0;
  children: Set<Routine> | undefined = undefined;
  /** Which arm of its parent's group it is. */
  arm = 0;
  isStandIn = false;
  /** Waits on behalf of a child that C started: see awaits.ts. */
  isMirror = false;
  joiners: Set<Routine> | undefined = undefined;

  // What it waits for, beside its children and the schedule.
  polled: { readonly keepWaiting: boolean } | undefined = undefined;
  watch: Watch | undefined = undefined;
  joined: Routine | undefined = undefined;
  progress: GroupProgress | undefined = undefined;
  /** The `tl_await` that it is in: each has an object of its own. */
  awaited: { readonly name: string } | undefined = undefined;

  // What it carries from one wait to the next. A stand-in works on its principal's.
  mailbox: Mailbox | undefined = undefined;
  interval: Interval | undefined = undefined;

  /** Its wait is over. */
  isReady = false;
  /** What its wait gave, to pass in or with `isFailed` to throw in. Once it has ended, its own outcome. */
  value: unknown = undefined;
  isFailed = false;

  /** The coroutine or task whose error is to be thrown in. */
  errorSource: ErrorSource | undefined = undefined;
  hearerCount = 0;
  /** Where in the inbox the end of a C coroutine waits to be delivered. */
  endNotice = -1;

  /** By its own handle, and not an ancestor's. */
  isSelfPaused = false;
  isStopping = false;
  hasEnded = false;
  /** It has ended, and was neither stopped nor failed. */
  hasReturned = false;
  /** Called once it has ended, before those who wait for it resume. */
  onEnd: ((routine: Routine) => void)[] | undefined = undefined;

  /** Called when a rewind brings it back from its end. */
  declare onRevive?: () => void;

  /** Vue and its like put no proxy around an object with a tag, and this one is known by its identity. */
  get [Symbol.toStringTag](): string {
    return 'Routine';
  }

  /** Takes a slot in a runner. */
  enter(home: Home, slot: number): void {
    this.home = home;
    this.slot = slot;
    this.serial = ++lastSerial;
    home.routines[slot] = this;
    home.plain[slot] = undefined;
    home.steps[slot] = 0;
    home.started?.add(this);
  }

  get owner(): object | undefined {
    return this.lifetime?.owner;
  }

  /** How many times it has yielded. */
  get steps(): number {
    const { home, slot } = this;
    if (!home || this.hasEnded) return this.finalSteps;
    return this.generator ? home.steps[slot] : (home.schedule.describe(slot)?.steps ?? 0);
  }

  /** Its own code is on the stack. */
  get isOnStack(): boolean {
    return this.isExecuting || this.home?.plainSlot === this.slot;
  }

  leaveShortPath(): void {
    if (this.home && !this.hasEnded) this.home.plain[this.slot] = undefined;
  }

  /** Nothing passed to it is lost: a routine that has ended calls back at once. */
  whenEnded(callback: (routine: Routine) => void): void {
    if (this.hasEnded) callback(this);
    // A push would leave room for sixteen more.
    else this.onEnd = this.onEnd?.concat(callback) ?? [callback];
  }
}

/** A routine that has entered a runner. */
export type LiveRoutine = Routine & { home: Home };

export function byStart(a: Routine, b: Routine): number {
  return a.serial - b.serial;
}

/** The routine whose code yielded the wait, where a stand-in waits for one arm of it. */
export function principalOf(routine: Routine): Routine {
  while (routine.isStandIn && routine.parent) routine = routine.parent;
  return routine;
}

/** The children whose ends a slot's coroutine is waiting for, whether a generator or C started them. */
export function awaitedSlots({ routines, schedule }: Home, slot: number): number[] {
  const routine = routines[slot];
  if (routine?.children?.size) return Array.from(routine.children, (child) => child.slot);
  return routine?.generator ? [] : schedule.joinedBy(slot);
}
