import { FOR_PROMISE, FOR_TIME, WOKEN } from '../coroutines/describe-waits.js';
import { type AnimationQueue, MOST_STEPS } from './animation-queue.js';

/** A frame counts once for every so many coroutines in it, or a loop that keeps adding them would hang. */
const CROWD = 32;

/** Other animations get so many frames to end an event or predicate wait. After that, they wait for it too. */
const MOST_FRAMES_AHEAD = 10_000;

/** Plays frames with no time between them. */
export class Skipper {
  totalSteps = 0;

  private outside = 0;
  private framesAhead = 0;

  /** Goes on until nothing is left, or until it must wait for something outside. Returns whether any moved. */
  skip(queue: AnimationQueue, seconds: number, isFrame: boolean): boolean {
    let hasMoved = false;
    for (; queue.size > 0 && queue.steps < MOST_STEPS; isFrame = false) {
      const { progress } = queue;
      const { flags, outside, count } = queue.waits;
      this.framesAhead = outside > 0 && outside === this.outside ? this.framesAhead + 1 : 0;
      this.outside = outside;
      // No promise settles during this call, so others that raced on would overtake its animation.
      const mustWait = flags & FOR_PROMISE || this.framesAhead >= MOST_FRAMES_AHEAD;
      const isHeld = Boolean(mustWait) && !isFrame && !(flags & WOKEN);
      queue.play(seconds, queue.isPlaying && !isHeld);
      const isStill = queue.progress === progress;
      if (isStill && (isHeld || !(flags & FOR_TIME || queue.waits.flags & FOR_TIME))) break;
      const steps = isFrame ? 0 : Math.ceil(count / CROWD);
      queue.steps += steps;
      this.totalSteps += steps;
      hasMoved = true;
    }
    return hasMoved;
  }
}
