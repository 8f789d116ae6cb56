import { hasMethods, refuseType } from '../runtime/checks.js';

/** Phaser's, Node's or eventemitter3's emitter, or a DOM event target. */
export type Emitter =
  | { on(name: never, listener: never): unknown; off(name: never, listener: never): unknown }
  | {
      addEventListener(name: never, listener: never): unknown;
      removeEventListener(name: never, listener: never): unknown;
    };

type Listener = (value?: unknown) => void;
type Methods = Record<string, (name: string | symbol, listener: Listener) => void>;

const METHOD_PAIRS = [
  ['on', 'off'],
  ['addEventListener', 'removeEventListener'],
];

function methodsOf(emitter: unknown): string[] | undefined {
  return METHOD_PAIRS.find((pair) => hasMethods(emitter, ...pair));
}

/** @internal */
export function requireEmitter(call: string, name: string, emitter: unknown): void {
  if (!methodsOf(emitter)) refuseType(call, name, 'an event emitter', emitter);
}

/** @internal Adds a listener, and returns what removes it. */
export function listen(emitter: Emitter, name: string | symbol, listener: Listener): () => void {
  const [add, remove] = methodsOf(emitter) ?? METHOD_PAIRS[0];
  const methods = emitter as unknown as Methods;
  methods[add](name, listener);
  return () => methods[remove](name, listener);
}
