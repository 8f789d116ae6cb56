// Passes on what a runner's C coroutines have to tell: messages, steps, errors, turns and endings.
import { takeError } from '../runtime/caught.js';
import { DUE, FAILED, LONE_ERROR, MESSAGE, STEP, STOPPED } from '../bindings/schedule.js';
import { actFor, agenda, emit, report, rootOf } from './agenda.js';
import { finish } from './ending.js';
import { type Home, type LiveRoutine, MESSAGE_EVENT, STEP_EVENT } from './routine.js';
import { isWaitOver } from './waiting.js';

/**
 * A stack of notices. Each call into C delivers only those that it caused, so a listener that starts or stops a C
 * coroutine neither runs the other listeners inside itself nor is handed their errors.
 */
export class Inbox {
  private readonly home: Home;
  /** Looked up on arrival, since a slot may be reused before its notices are delivered. */
  private readonly senders: (LiveRoutine | undefined)[] = [];
  /** Three for each sender: the kind, `number` and `value`. */
  private readonly numbers: number[] = [];
  private height = 0;

  constructor(home: Home) {
    this.home = home;
  }

  get isEmpty(): boolean {
    return this.height === 0;
  }

  /** Takes in what C has posted, and gives the height to which `deliver` comes back after the next call into C. */
  collect(): number {
    this.home.schedule.takeNotices(this.keep);
    return this.height;
  }

  deliver(first: number): void {
    for (let index = first, end = this.collect(); index < end; index++) this.deliverOne(index);
    this.height = first;
  }

  deliverOne(index: number): void {
    const routine = this.senders[index];
    if (!routine) return;
    this.senders[index] = undefined;
    const kind = this.numbers[3 * index];
    const number = this.numbers[3 * index + 1];
    const value = this.numbers[3 * index + 2];
    if (kind === MESSAGE) actFor(rootOf(routine), (root) => emit(root, MESSAGE_EVENT, number, value));
    else if (kind === STEP) emit(routine, STEP_EVENT, routine.handle, null, value);
    else if (kind === LONE_ERROR) report(routine, takeError(number));
    else if (kind === DUE) {
      if (!routine.isStopping && actFor(routine, isWaitOver)) agenda.push(routine);
    } else {
      routine.isStopping ||= kind === STOPPED;
      finish(routine, kind === FAILED ? takeError(number) : value, kind === FAILED);
    }
  }

  private readonly keep = (
    kind: number,
    slot: number,
    number: number,
    steps: number,
    value: number,
  ): void => {
    const routine = this.home.routines[slot] as LiveRoutine;
    const index = this.height++;
    this.senders[index] = routine;
    this.numbers[3 * index] = kind;
    this.numbers[3 * index + 1] = number;
    this.numbers[3 * index + 2] = value;
    if (kind <= DUE) return;
    routine.finalSteps = steps;
    routine.endNotice = index;
  };
}
