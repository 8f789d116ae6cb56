import { isGenerator } from '../coroutines/generators.js';
import { hasMethods, refuseType } from '../runtime/checks.js';
import { NativeCall } from '../runtime/native.js';
import { type Adapter, GeneratorAdapter, NativeAdapter } from './adapters.js';
import { Job } from './job.js';

/** @internal A plain task needs no adapter. */
export function adapt(task: unknown, queue: number, call: string): Adapter | undefined {
  if (hasMethods(task, 'doNextItem') && 'complete' in (task as object)) return undefined;
  if (isGenerator(task)) return new GeneratorAdapter(task);
  if (task instanceof Job) return task.adapt(queue);
  if (task instanceof NativeCall) return new NativeAdapter(task, task, queue);
  const hint = typeof task === 'function' ? ' (call the generator function first)' : '';
  refuseType(call, 'task', `a generator${hint}, a job or an object with complete and doNextItem()`, task);
}
