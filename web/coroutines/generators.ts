import { isObject, refuseType } from '../runtime/checks.js';
import { NativeCall } from '../runtime/native.js';

/** What a coroutine yielded: a `Yielder`, `null`, or any other wait. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- so that code typed for yielders alone compiles
export type Yielded = any;

/** What a generator function returns. With this return type, strict TypeScript lets it use what a `yield` gives. */
export type CoroutineGenerator<Result = unknown> = Iterator<unknown, Result> & {
  [Symbol.iterator](): Iterator<unknown, Result>;
};

/** @internal */
export type RunningGenerator = Generator<unknown, unknown, unknown>;

const MOST_YIELDS_IN_CLEAN_UP = 100_000;

/** @internal By shape, so that transpiled generators count. */
export function isGenerator(value: unknown): value is RunningGenerator {
  if (!isObject(value) || Symbol.asyncIterator in value) return false;
  const methods = value as Partial<RunningGenerator>;
  return (
    typeof methods.next === 'function' &&
    typeof methods.throw === 'function' &&
    typeof methods.return === 'function'
  );
}

/** @internal */
export function requireBody(call: string, body: unknown): asserts body is RunningGenerator | NativeCall {
  if (isGenerator(body) || body instanceof NativeCall) return;
  const hint = typeof body === 'function' ? ' (call the generator function first)' : '';
  refuseType(call, 'generator', `a generator or native(…)${hint}`, body);
}

/** @internal Runs a generator's `finally` blocks. A yield in one ends that block, and the outer ones still run. */
export function closeGenerator(generator: RunningGenerator): void {
  for (let yields = 0; !generator.return(undefined).done; yields++) {
    if (yields === MOST_YIELDS_IN_CLEAN_UP)
      throw new Error('a stopped generator goes on yielding from a finally block');
  }
}
