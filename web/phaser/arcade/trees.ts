// Phaser's search trees stay its own, for the game to search. The engine learns from them where static bodies are put.
import type { Body, Tree, TreeNode } from './phaser.js';

/** The rank of a body that is not where the tree has it. */
const LAST_RANK = 1 - 2 ** -30;

export interface TreeFollower {
  inserted(body: Body): void;
  removed(body: Body): void;
  cleared(): void;
}

/** Every way of moving a static body takes it out of the tree and puts it back. */
export function followTree(tree: Tree, follower: TreeFollower): void {
  const inherited = Object.getPrototypeOf(tree) as Tree;
  tree.insert = (body) => {
    if (body) follower.inserted(body);
    return inherited.insert.call(tree, body);
  };
  tree.remove = (body, equals) => {
    if (body) follower.removed(body);
    return inherited.remove.call(tree, body, equals);
  };
  tree.load = (bodies) => {
    for (const body of bodies ?? []) follower.inserted(body);
    return inherited.load.call(tree, bodies);
  };
  tree.clear = () => {
    follower.cleared();
    return inherited.clear.call(tree);
  };
}

function rankIn(node: TreeNode, body: Body): number {
  const { children } = node;
  if (node.leaf) {
    const index = children.indexOf(body);
    return index < 0 ? -1 : index / children.length;
  }
  const { x, y } = body.position;
  for (let place = 0; place < children.length; place++) {
    // A search goes into the last branch first.
    const child = children[children.length - 1 - place] as TreeNode;
    if (child.minX > x + body.width || child.maxX < x || child.minY > y + body.height || child.maxY < y)
      continue;
    const rank = rankIn(child, body);
    if (rank >= 0) return (place + rank) / children.length;
  }
  return -1;
}

/** A number below 1 by which bodies come in the order in which a search of the tree gives them. */
export function treeRank(tree: Tree, body: Body): number {
  const rank = rankIn(tree.data, body);
  return rank < 0 ? LAST_RANK : rank;
}
