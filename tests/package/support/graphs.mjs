/** A path that leads back to its start, in a map of each node to those that it points at. Nothing if there is none. */
export function findCycle(graph) {
  const cleared = new Set();
  function visit(node, path) {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    for (const next of graph.get(node) ?? []) {
      const cycle = visit(next, [...path, node]);
      if (cycle) return cycle;
    }
    cleared.add(node);
    return undefined;
  }
  return [...graph.keys()].map((node) => visit(node, [])).find(Boolean);
}
