// Only `overlapRect` and the game itself search Phaser's tree of static bodies, so it is filled on first use.

export interface StaticTree {
  data: unknown;
  insert(body: object): unknown;
}

/** Every method of the tree but `clear` begins by reading `data`, and that one assigns it. */
export function deferFilling(tree: StaticTree): void {
  const waiting = new Set<object>();
  let { data } = tree;

  function fill(): unknown {
    for (const name of ['insert', 'remove', 'data']) Reflect.deleteProperty(tree, name);
    tree.data = data;
    for (const body of waiting) tree.insert(body);
    return tree.data;
  }

  function empty(root: unknown): void {
    data = root;
    waiting.clear();
  }

  Object.defineProperty(tree, 'data', { get: fill, set: empty });
  Object.assign(tree, {
    insert(body?: object) {
      if (body) waiting.add(body);
      return tree;
    },
    remove(body: object) {
      waiting.delete(body);
      return tree;
    },
  });
}
