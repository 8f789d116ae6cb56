// Frees the wasm memory of owners that a game drops without calling destroy().

type Free = (pointer: number) => void;

let registry: FinalizationRegistry<[Free, number]> | undefined;

/** `free` must not refer to `owner`, or it is never collected: pass an export or a top-level function. */
export function freeWhenDropped(owner: object, pointer: number, free: Free): void {
  registry ??= new FinalizationRegistry(([release, address]) => {
    release(address);
  });
  registry.register(owner, [free, pointer], owner);
}

/** For `destroy()`, which frees the memory itself. */
export function cancelFreeWhenDropped(owner: object): void {
  registry?.unregister(owner);
}
