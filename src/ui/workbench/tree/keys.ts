import { isLeaf, type Node } from '../../../syntax/tree.ts';

export const KEYS = [
  ['↑ ↓ ← →', 'parent, head child, neighbours'],
  ['0 1 2', 'set the label'],
  ['Delete', 'give the label back to the rules'],
  ['P X', 'pin or strike a word; again to free it'],
  ['Enter', 'collapse or open a phrase'],
  ['M', 'move the phrase under another parent'],
  ['+ − F', 'zoom, and fit'],
];

/** Where an arrow key leads. Sideways it goes to the next sister, or else to that of the nearest ancestor that has one. */
export function neighbourOf(nodes: Node[], node: Node, key: string, isOpen: boolean): number | undefined {
  if (key === 'ArrowUp') return Math.max(0, node.parent);
  if (key === 'ArrowDown')
    return isLeaf(node) || !isOpen
      ? node.id
      : (node.children.find((child) => nodes[child].role === 'head') ?? node.children[0]);
  if (key !== 'ArrowLeft' && key !== 'ArrowRight') return key === 'Home' ? 0 : undefined;
  for (let at = node; at.parent >= 0; at = nodes[at.parent]) {
    const sisters = nodes[at.parent].children;
    const next = sisters[sisters.indexOf(at.id) + (key === 'ArrowLeft' ? -1 : 1)];
    if (next !== undefined) return next;
  }
  return node.id;
}
