import { TL_MAX_ARGUMENTS, TL_STACK_DEFAULT, TL_STACK_MAX } from '../bindings/generated.js';
import { describe, isObject, refuseType, requireInteger } from './checks.js';
import { exportsOf } from './module.js';

/** A number, a boolean, a string, a typed array (copied), a `NativeArray` (shared), a `World`, a body or any other object. */
export type NativeArgument = number | boolean | string | object;

/** The names of a game's C coroutines and jobs. The `.d.ts` that a build can write fills it in. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- games add to it
export interface Natives {}

/** Any string, until `Natives` lists the names. */
export type NativeName = keyof Natives extends never ? string : keyof Natives;

/** A C function with its arguments, made by `native()`. Each start or yield of it is a run of its own. */
export class NativeCall {
  /** The name of the C function. */
  readonly name: string;
  /** @internal The address of its `tl_internal_native`. */
  readonly definition: number;
  /** @internal */
  readonly args: readonly NativeArgument[];
  /** @internal */
  readonly stackSize: number;

  /** @internal Use `native()`. */
  constructor(name: string, definition: number, args: readonly NativeArgument[], stackSize: number) {
    this.name = name;
    this.definition = definition;
    this.args = args;
    this.stackSize = stackSize;
  }

  /** The same call with a C stack of so many bytes, up to 16 MiB, in place of 8 KiB. */
  withStackSize(bytes: number): NativeCall {
    requireInteger('native', 'stackSize', bytes, 1, TL_STACK_MAX);
    return new NativeCall(this.name, this.definition, this.args, bytes);
  }
}

/** @internal The address that the export with a prefix and a name gives. `kind` is for the error. */
export function findDefinition(call: string, prefix: string, kind: string, name: string): number {
  if (typeof name !== 'string') refuseType(call, 'name', 'a string', name);
  const exports = exportsOf() as unknown as Record<string, (() => number) | undefined>;
  const definition = exports[prefix + name]?.();
  if (definition) return definition;

  const known = Object.keys(exports)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
  throw new RangeError(
    `${call}: there is no ${kind} ${describe(name)}. Known: ${known.sort().join(', ') || 'none'}. ` +
      "A game's own need init({ module }) first.",
  );
}

/** Names a C coroutine or job and its arguments, to start, yield, animate or add as a task. */
export function native(name: NativeName, ...args: NativeArgument[]): NativeCall {
  const definition = findDefinition('native', 'native__', 'C function', name);
  requireInteger('native', 'the number of arguments', args.length, 0, TL_MAX_ARGUMENTS);
  args.forEach((value, index) => {
    const isPlain = (typeof value === 'number' && !Number.isNaN(value)) || typeof value === 'boolean';
    if (isPlain || isObject(value) || typeof value === 'string' || typeof value === 'function') return;
    refuseType(
      'native',
      `argument ${index}`,
      'a number, a boolean, a string, an object or a function',
      value,
    );
  });
  return new NativeCall(name, definition, args, TL_STACK_DEFAULT);
}
