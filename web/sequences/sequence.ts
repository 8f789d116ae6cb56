import { refuseType } from '../runtime/checks.js';
import {
  ADVANCE,
  APPEND,
  CLEAR,
  type Link,
  SAVE,
  type SavedSteps,
  type SequenceStep,
  Sequencer,
  stepLink,
} from './sequencer.js';

// Symbols, so that a game's subclass may use any name.
const FIRST = /* @__PURE__ */ Symbol('first');
const LAST = /* @__PURE__ */ Symbol('last');
const LENGTH = /* @__PURE__ */ Symbol('length');
const ADDED = /* @__PURE__ */ Symbol('added');
const REMOVE = /* @__PURE__ */ Symbol('remove');

/** How many steps one update may run beyond those that were queued when it began. */
const MOST_NEW_STEPS = 1_000_000;

/** Steps that run one after another, as the game calls `update(dt)`. */
export class SequenceCode extends Sequencer {
  private [FIRST]: Link | undefined;
  private [LAST]: Link | undefined;
  private [LENGTH] = 0;
  private [ADDED] = 0;

  /** True until the last step is done. */
  active(): boolean {
    return this[LENGTH] > 0;
  }

  /** Interrupts: `step` runs next, and then the current step goes on, in the update that ends `step` if `instant`. */
  pushInstantFunction(step: SequenceStep, instant = false): void {
    const link = stepLink('pushInstantFunction', 'step', step, instant);
    const current = this[FIRST];
    if (current) current.instant = instant;
    // Should the step that pushes it finish, the interruption still waits for the next update.
    link.instant = false;
    link.next = current;
    link.serial = ++this[ADDED];
    this[FIRST] = link;
    this[LAST] ??= link;
    this[LENGTH]++;
  }

  /** @internal */
  [APPEND](_call: string, link: Link): void {
    link.serial = ++this[ADDED];
    if (this[LAST]) this[LAST].next = link;
    else this[FIRST] = link;
    this[LAST] = link;
    this[LENGTH]++;
  }

  /** @internal */
  [CLEAR](): void {
    this[FIRST] = this[LAST] = undefined;
    this[LENGTH] = 0;
  }

  /** @internal */
  [ADVANCE](dt: number): void {
    let allowance = this[LENGTH] + MOST_NEW_STEPS;
    let hasStepped = false;
    for (let link; (link = this[FIRST]) && (!hasStepped || link.instant || link.choose);) {
      if (--allowance < 0) {
        // Any other step would have ended the update, so what is queued belongs to the loop.
        this[CLEAR]();
        throw new Error('update: an endless loop of instant steps');
      }
      let isOver = true;
      try {
        if (link.choose) {
          isOver = !choose(link, link.choose, dt);
        } else {
          hasStepped = true;
          isOver = callStep(link.step as SequenceStep, dt);
          if (!isOver) return;
        }
      } finally {
        if (isOver) this[REMOVE](link);
      }
    }
  }

  /** @internal */
  [SAVE](): SavedSteps {
    const links: Link[] = [];
    for (let link = this[FIRST]; link; link = link.next) links.push(link);
    const copies = links.map((link) => ({ ...link }));
    const added = this[ADDED];
    return {
      load: () => {
        links.forEach((link, index) => Object.assign(link, copies[index]));
        this[FIRST] = links.at(0);
        this[LAST] = links.at(-1);
        this[LENGTH] = links.length;
        this[ADDED] = added;
      },
      describe: () => ({
        steps: copies.map(({ serial, left, instant, choose }) => ({
          serial,
          left,
          instant,
          isChoice: !!choose,
        })),
      }),
    };
  }

  /** The step may have pushed others ahead of itself, or flushed the sequence. */
  private [REMOVE](link: Link): void {
    let before;
    for (let at = this[FIRST]; at !== link; at = at.next) {
      if (!at) return;
      before = at;
    }
    if (before) before.next = link.next;
    else this[FIRST] = link.next;
    if (this[LAST] === link) this[LAST] = before;
    this[LENGTH]--;
  }
}

/** Turns a choice into the step that it chooses. False if there is none. */
function choose(link: Link, choice: NonNullable<Link['choose']>, dt: number): boolean {
  const chosen = choice(dt);
  link.choose = undefined;
  link.step = chosen?.step;
  link.serial += chosen?.serial ?? 0;
  link.instant ||= Boolean(chosen?.instant);
  return chosen !== undefined;
}

function callStep(step: SequenceStep, dt: number): boolean {
  const isDone: unknown = step(dt);
  if (typeof isDone === 'boolean') return isDone;
  refuseType('update', `the result of step ${step.name || '(anonymous)'}`, 'true or false', isDone);
}
