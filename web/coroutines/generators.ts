import { isObject, refuseType } from '../runtime/checks.js';
import { NativeCall } from '../runtime/native.js';

/** What a generator function returns. What a `yield` gives depends on what it waited for, so it is not typed. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in TypeScript's own Generator
export type CoroutineGenerator<Result = unknown> = Iterator<unknown, Result, any>;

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
