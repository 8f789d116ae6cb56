// The host's side of script.h: src/fiber/host.h describes each function.
import {
  type Exports,
  TL_INTERNAL_BOOL,
  TL_INTERNAL_KIND_BITS,
  TL_INTERNAL_NUMBER,
  TL_INTERNAL_STRING,
} from '../bindings/generated.js';
import { describe, isPromiseLike, refuseType } from './checks.js';
import { encodeText, readString, u8 } from './heap.js';
import type { Refs } from './refs.js';
import { allocated } from './status.js';

/** A game's own functions, for `tl_call`, `tl_await` and `TL_IMPORT`. */
export type GameImports = Record<string, (...args: never[]) => unknown>;

/** @internal A manager of coroutines, or a job: what C's calls lead to while it runs. */
export interface Caller {
  readonly refs: Refs;
}

/** @internal A caller whose C can wait. */
export interface Awaiter extends Caller {
  await(slot: number, handle: number, hasWaitedBetween: boolean, name: string, wait: unknown): void;
  /** Throws the error of a wait that failed. With `isForNumber`, a race gives its index. */
  takeResult(slot: number, isForNumber: boolean): unknown;
  abandon(slot: number): boolean;
}

let caller: Caller | undefined;

/** @internal Call it before a call into C that may run a script, and again afterwards with what it gives. */
export function swapCaller(next: Caller | undefined): Caller | undefined {
  const previous = caller;
  caller = next;
  return previous;
}

function refsFor(call: string): Refs {
  if (!caller) throw new Error(`${call} is allowed only in a coroutine or job`);
  return caller.refs;
}

const KIND_MASK = (1 << TL_INTERNAL_KIND_BITS) - 1;
const REMEMBERED_NAMES = 1024;

/** By address, since most names are literals. Decoding one takes longer than all the rest of a call. */
const names: (string | undefined)[] = [];

function nameAt(pointer: number): string {
  const known = names[pointer % REMEMBERED_NAMES];
  if (known !== undefined && u8[pointer + known.length] === 0) {
    let index = 0;
    while (index < known.length && u8[pointer + index] === known.charCodeAt(index)) index++;
    if (index === known.length) return known;
  }
  return (names[pointer % REMEMBERED_NAMES] = readString(pointer));
}

function argumentOf(kind: number, value: number, call: string): unknown {
  if (kind === TL_INTERNAL_NUMBER) return value;
  if (kind === TL_INTERNAL_BOOL) return value !== 0;
  if (kind === TL_INTERNAL_STRING) return value === 0 ? null : readString(value);
  return refsFor(call).valueOf(value, call);
}

function callGame(
  imports: GameImports,
  call: string,
  namePointer: number,
  kinds: number,
  values: number[],
): unknown {
  const name = nameAt(namePointer);
  const fn: unknown = imports[name];
  if (typeof fn !== 'function') refuseType(call, `imports.${name}`, 'a function', fn);
  const args: unknown[] = [];
  for (let rest = kinds; rest !== 0; rest >>>= TL_INTERNAL_KIND_BITS)
    args.push(argumentOf(rest & KIND_MASK, values[args.length], call));
  return fn.apply(imports, args);
}

function numberFrom(call: string, namePointer: number, result: unknown): number {
  if (typeof result === 'number') return result;
  if (result === undefined || result === null || typeof result === 'boolean') return result ? 1 : 0;
  const advice = isPromiseLike(result)
    ? 'Use tl_await to wait for it.'
    : `Use ${call}_ref to keep it${call === 'tl_call' ? ', or tl_await to wait for it' : ''}.`;
  throw new TypeError(`${call}: ${nameAt(namePointer)} gave ${describe(result)}, not a number. ${advice}`);
}

/**
 * @internal The game's code may call back into the module, so it runs on the main stack, where nothing can suspend.
 * After a throw, the guard around the caller sets the stack right.
 */
export function scriptFunctions(wasm: () => Exports, imports: GameImports): GameImports {
  function resultFor(call: string, namePointer: number, owner: number, result: unknown): number {
    if (!owner) return numberFrom(call, namePointer, result);
    return refsFor(call).add(result, owner, wasm().marks_hold(owner) !== 0);
  }

  function copyText(text: string, owner: number): number {
    const bytes = encodeText('tl_ref_string', 'the string', text);
    const state = wasm().step_out();
    const pointer = allocated(wasm().allocate_for(owner, bytes.length), 'tl_ref_string');
    wasm().reenter(state);
    u8.set(bytes, pointer);
    return pointer;
  }

  return {
    call(owner: number, name: number, kinds: number, ...values: number[]) {
      const state = wasm().step_out();
      const result = resultFor('tl_call', name, owner, callGame(imports, 'tl_call', name, kinds, values));
      wasm().reenter(state);
      return result;
    },
    await(slot: number, handle: number, hasWaited: number, name: number, kinds: number, ...values: number[]) {
      const state = wasm().step_out();
      const wait = callGame(imports, 'tl_await', name, kinds, values);
      (caller as Awaiter).await(slot, handle, hasWaited !== 0, nameAt(name), wait);
      wasm().reenter(state);
    },
    take_result: (slot: number, owner: number, name: number) =>
      resultFor('tl_await', name, owner, (caller as Awaiter).takeResult(slot, !owner)),
    abandon: (slot: number) => (caller as Awaiter).abandon(slot),
    ref_string: (id: number) => refsFor('tl_ref_string').textOf(id, 'tl_ref_string', copyText),
    release: (id: number) => refsFor('tl_release').release(id, 'tl_release'),
    // A manager that has been collected has no caller, and no refs left.
    release_all: (owner: number) => caller?.refs.dropAllOf(owner),
  };
}

/** Converts as its object would, but fails where that gives NaN. An import that is declared void converts nothing. */
function checkedNumber(name: string, result: object): object {
  return {
    valueOf(): number {
      const number = Number(result);
      if (!Number.isNaN(number)) return number;
      throw new TypeError(
        `TL_IMPORT: ${name} gave ${describe(result)}, not a number. Use tl_call_ref to keep it, or tl_await to wait for it.`,
      );
    },
  };
}

/** @internal The body of a `TL_IMPORT`, which runs on the main stack too. */
export function importedFunction(
  wasm: () => Exports,
  imports: GameImports,
  name: string,
): GameImports[string] {
  const fn: unknown = imports[name];
  if (typeof fn !== 'function') refuseType('init', `imports.${name}`, 'a function', fn);
  return (...args) => {
    const state = wasm().step_out();
    const result: unknown = fn.apply(imports, args);
    if (typeof result === 'object' && result !== null && isPromiseLike(result))
      throw new TypeError(`TL_IMPORT: ${name} gave a promise. Use tl_await("${name}") to wait for it.`);
    wasm().reenter(state);
    return typeof result === 'object' && result !== null ? checkedNumber(name, result) : result;
  };
}
