// The manager as the manual describes it, written as plainly as possible: lists, countdowns and recursion.
import { CoroutineExecutionAt, WaitForFrames, Yielder } from 'tickloom';

const { Update } = CoroutineExecutionAt;

/** What `tl_race` does with children that have just been started, and that all wait. */
export class ModelRace {
  constructor(arms) {
    this.arms = arms;
  }
}

/** Marks a generator that stands for C. */
export const asNative = (generator) => Object.assign(generator, { isNative: true });

class ModelCoroutine {
  children = [];
  finished = false;
  ended = false;
  paused = false;
  executing = false;
  overshoot = 0;
  joiners = [];

  constructor(manager, generator, parent) {
    Object.assign(this, { manager, generator, parent });
    this.finished = parent?.finished ?? false;
    manager.live.push(this);
  }

  get frozen() {
    return this.paused || Boolean(this.parent?.frozen);
  }

  get root() {
    return this.parent?.root ?? this;
  }

  get family() {
    return [...this.children.flatMap(({ family }) => family), this];
  }

  pause() {
    if (this.finished) return;
    this.paused = true;
    for (const member of this.family) member.overshoot = 0;
  }

  resume() {
    if (!this.finished) this.paused = false;
  }

  stop() {
    if (this.finished) return;
    const { family } = this;
    for (const member of family) member.mark();
    for (const member of family) member.close();
  }

  mark() {
    this.finished = true;
    this.lostError =
      this.gift?.failed && this.gift.hearers?.delete(this) && !this.gift.hearers.size && this.gift;
    this.wait = this.gift = undefined;
  }

  close() {
    if (this.executing || this.ended || this.children.length > 0) return;
    this.executing = true;
    while (!this.generator.return().done);
    this.end(undefined, false);
  }

  sleep(phase, left, frames = false) {
    this.wait = { phase, left, frames };
  }

  /** Resumes with the gift, unless a pause puts that off until an Update. */
  wake() {
    if (this.finished) return this.close();
    if (!this.gift) return;
    if (this.frozen) return this.sleep(Update, 0);
    const { value, failed } = this.gift;
    const phase = this.wait?.phase;
    this.wait = this.gift = undefined;
    this.executing = true;
    let step;
    try {
      step = failed ? this.generator.throw(value) : this.generator.next(value);
    } catch (error) {
      return this.end(error, true);
    }
    if (step.done) return this.end(step.value, false);
    this.executing = false;
    if (this.finished) this.close();
    else this.begin(step.value, phase);
  }

  begin(wait, phase) {
    const { overshoot } = this;
    this.overshoot = 0;
    if (wait === undefined) this.sleep(Update, 1, true);
    else if (wait instanceof WaitForFrames) this.sleep(Update, wait.delay, true);
    else if (wait instanceof Yielder) {
      const isMadeUpFor = phase === wait.executeAt && wait.delay > overshoot;
      this.sleep(wait.executeAt, wait.delay - (isMadeUpFor ? overshoot : 0));
    } else if (!(wait instanceof ModelCoroutine)) {
      for (const generator of wait instanceof ModelRace ? wait.arms : [wait]) {
        const child = new ModelCoroutine(this.manager, generator, this);
        this.children.push(child);
        child.gift = {};
        child.wake();
      }
    } else if (wait.ended) {
      this.gift = wait.outcome;
      this.wake();
    } else wait.joiners.push(this);
  }

  end(value, failed) {
    const { manager, parent } = this;
    this.outcome = { value: failed || !this.finished ? value : undefined, failed };
    this.finished = this.ended = true;
    this.executing = false;
    const waiters = manager.live.filter((other) => other === parent || this.joiners.includes(other));
    const listeners = waiters.filter(({ finished }) => !finished);
    manager.live.splice(manager.live.indexOf(this), 1);
    if (parent) parent.children.splice(parent.children.indexOf(this), 1);
    if (parent && !parent.finished) {
      // It has won any race that it was in.
      const losers = parent.children.splice(0);
      for (const loser of losers) loser.parent = undefined;
      for (const loser of losers) loser.stop();
    }
    this.outcome.hearers = new Set(listeners);
    for (const waiter of listeners) waiter.gift = this.outcome;
    if (this.lostError) manager.onError(this.lostError.value, this.root);
    if (failed && listeners.length === 0) manager.onError(value, this.root);
    for (const waiter of waiters) if (waiter === parent || listeners.includes(waiter)) waiter.wake();
  }
}

export class ModelManager {
  live = [];

  constructor(_game, { onError }) {
    this.onError = onError;
  }

  get size() {
    return this.live.length;
  }

  start(generator, delay = 0, paused = false) {
    const coroutine = new ModelCoroutine(this, generator);
    coroutine.paused = paused;
    if (paused || delay > 0) {
      coroutine.sleep(Update, delay);
    } else {
      coroutine.gift = {};
      coroutine.wake();
    }
    return coroutine;
  }

  tick(delta, phase) {
    const due = [];
    for (const coroutine of this.live) {
      const { wait } = coroutine;
      if (wait?.phase !== phase || coroutine.frozen) continue;
      const wasAsleep = wait.left > 0;
      wait.left -= wait.frames ? 1 : delta;
      if (wait.left > 0) continue;
      coroutine.overshoot = wasAsleep && !wait.frames ? -wait.left : 0;
      due.push([coroutine, wait]);
    }
    const rank = ([{ generator }]) => (generator.isNative ? 0 : 1);
    for (const [coroutine, wait] of due.sort((a, b) => rank(a) - rank(b))) {
      if (coroutine.wait !== wait || coroutine.frozen) continue;
      coroutine.gift ??= {};
      coroutine.wake();
    }
  }
}
