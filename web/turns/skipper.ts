import { type AnimationQueue, MOST_STEPS } from './animation-queue.js';
import { FOR_PROMISE, FOR_TIME, WOKEN, waitsOf } from './waits.js';

/** A frame counts once for every so many coroutines in it, or a loop that keeps adding them would hang. */
const CROWD = 32;

/** Other animations get so many frames to end an event or predicate wait. After that, they wait for it too. */
const MOST_FRAMES_AHEAD = 10_000;

/** Plays frames with no time between them. */
export class Skipper {
  #outside = 0;
  #framesAhead = 0;

  /** Goes on until nothing is left, or until it must wait for something outside. Returns whether any moved. */
  skip(queue: AnimationQueue, seconds: number, isFrame: boolean): boolean {
    let hasMoved = false;
    for (; queue.size > 0 && queue.steps < MOST_STEPS; isFrame = false) {
      const { progress, family } = queue;
      const { flags, outside } = waitsOf(family);
      this.#framesAhead = outside > 0 && outside === this.#outside ? this.#framesAhead + 1 : 0;
      this.#outside = outside;
      // No promise settles during this call, so others that raced on would overtake its animation.
      const mustWait = flags & FOR_PROMISE || this.#framesAhead >= MOST_FRAMES_AHEAD;
      const isHeld = Boolean(mustWait) && !isFrame && !(flags & WOKEN);
      queue.play(seconds, queue.isPlaying && !isHeld);
      const isStill = queue.progress === progress;
      if (isStill && (isHeld || !(flags & FOR_TIME || waitsOf(queue.family).flags & FOR_TIME))) break;
      if (!isFrame) queue.steps += Math.ceil(family.length / CROWD);
      hasMoved = true;
    }
    return hasMoved;
  }
}
