// Frees what belongs to owners that a game drops without calling destroy(), such as their wasm memory.

/** The only one, and never dropped: in Node 20, collecting a registry that has work left stops every other for good. */
let registry: FinalizationRegistry<[free: (resource: never) => void, resource: unknown]> | undefined;

/** Neither `resource` nor `free` may refer to `owner`, or it is never collected: pass an export or a top-level function. */
export function freeWhenDropped<Resource>(
  owner: object,
  resource: Resource,
  free: (resource: Resource) => void,
): void {
  registry ??= new FinalizationRegistry(([release, held]) => {
    release(held as never);
  });
  registry.register(owner, [free, resource], owner);
}

/** For `destroy()`, which frees the memory itself. */
export function cancelFreeWhenDropped(owner: object): void {
  registry?.unregister(owner);
}
