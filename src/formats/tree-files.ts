import { someIn } from '../base/span.ts';
import { isLeaf } from '../syntax/tree.ts';
import { writeConllu } from './conllu.ts';
import { writePenn } from './penn.ts';
import { type CroppedTree, treeToForest, treeToSvg } from './tree-pictures.ts';

export const TREE_OUTPUTS = ['conllu', 'penn', 'svg', 'latex'] as const;
export type TreeOutput = (typeof TREE_OUTPUTS)[number];

/** Pictures always show labels. The text formats carry labels and crops, where other tools read past them, once there is a compression. */
export function writeTree(tree: CroppedTree, format: TreeOutput): string {
  const { parse, labels, kept } = tree;
  if (format === 'svg') return treeToSvg(tree);
  if (format === 'latex') return treeToForest(tree);
  if (format === 'penn') {
    return `${writePenn(parse, (node) => (kept && !isLeaf(node) ? [`L${labels[node.id]}`, ...(someIn(node, (token) => kept[token]) ? [] : ['CUT'])] : []))}\n`;
  }
  const widest = (token: number) => parse.nodes.find((node) => node.head === token)?.id ?? 0;
  return `${writeConllu(parse, kept && ((token) => [`Kept=${kept[token] ? 'Yes' : 'No'}`, `Label=${labels[widest(token)]}`]))}\n`;
}
