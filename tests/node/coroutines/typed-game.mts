// Compiled by types.test.mjs, and never run.
import {
  Coroutine,
  type CoroutineGenerator,
  CoroutinesManager,
  WaitForSeconds,
  type YieldCallback,
  type Yielder,
  native,
} from 'tickloom';

const manager = new CoroutinesManager();

function* inTheTutorialsStyle(): Generator<Yielder | null> {
  yield new WaitForSeconds(1);
}

function onStep(_coroutine: Coroutine, yielder: Yielder | null): void {
  yielder?.delay.toFixed();
}

const noCallback: YieldCallback = null;
export const phase: number | undefined = manager.start(inTheTutorialsStyle(), 0, false, onStep).yielder
  ?.executeAt;
new Coroutine().start(inTheTutorialsStyle(), 0, false, noCallback, null).startFrame = 7;

function* count(): CoroutineGenerator<number> {
  const score: number = yield native('count');
  return score;
}

function* describe(): CoroutineGenerator<string> {
  return (yield* count()).toFixed();
}

function* loosely(): IterableIterator<Yielder> {
  yield new WaitForSeconds(1);
}

manager.start(loosely());
export const text: string | undefined = manager.start(describe()).result;
// @ts-expect-error A result keeps its type.
export const wrong: number | undefined = manager.start(describe()).result;
// @ts-expect-error The generator function must be called.
manager.start(describe);
