// Copies one of Phaser's trees of bodies. Its shape comes from its history, and decides the order of callbacks.
import { currentOf } from '../../../runtime/rewinder.js';
import type { TreeNode } from '../phaser.js';

export function copyTree(node: TreeNode): TreeNode {
  const children = node.leaf ? node.children.map(currentOf) : (node.children as TreeNode[]).map(copyTree);
  return { ...node, children };
}
