import { WaitForSeconds } from 'tickloom';

export const FRAME = 1 / 60;
export const isBadArgument = (error) => error instanceof TypeError || error instanceof RangeError;

/** Waits for each of its arguments in turn, and returns what the last one gave. */
export function* waitFor(...waits) {
  let result;
  for (const wait of waits) result = yield wait;
  return result;
}

export function* after(seconds, action) {
  yield new WaitForSeconds(seconds);
  return action();
}

export function* everyTick(action) {
  for (;;) {
    yield;
    action();
  }
}

export function* onStop(action, wait = new WaitForSeconds(1000)) {
  try {
    yield wait;
  } finally {
    action();
  }
}

export function fail(message) {
  throw new Error(message);
}

export function tickTimes(manager, count, delta = FRAME) {
  for (let i = 0; i < count; i++) manager.tick(delta);
}

export function ticksToFinish(manager, coroutine, delta = FRAME) {
  let ticks = 0;
  for (; !coroutine.finished && ticks < 1000; ticks++) manager.tick(delta);
  return ticks;
}
