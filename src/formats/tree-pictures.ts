import { encodeXML } from 'entities/escape';
import { someIn } from '../base/span.ts';
import { isLeaf, type Node, type Parse } from '../syntax/tree.ts';
import {
  branchPath,
  CATEGORY_SIZE,
  CHIP_WIDTH,
  layOutTree,
  PILL_HEIGHT,
  type PlacedNode,
  WORD_SIZE,
} from './tree-layout.ts';

/** A tree with the label of each node and, if it has been compressed, the fate of each token. */
export interface CroppedTree {
  parse: Parse;
  labels: number[];
  kept?: boolean[];
}

const isCropped = ({ kept }: CroppedTree, node: Node) => kept !== undefined && !someIn(node, (token) => kept[token]);

const LABEL_COLOURS = ['#b3362b', '#1d6f47', '#66706a'];

/** XML has no way to write control characters or lone surrogates. */
const xmlText = (text: string) => encodeXML(text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' '));

export function treeToSvg(tree: CroppedTree): string {
  const { placed, width, height, baseline } = layOutTree(tree.parse);
  const round = (value: number) => value.toFixed(1);
  const groups = (placed as PlacedNode[]).map((own) => {
    const { node, x, y, words } = own;
    const [left, label, cropped] = [x - own.width / 2, tree.labels[node.id], isCropped(tree, node)];
    const parent = placed[node.parent];
    const parts = [
      parent &&
        `<path d="${branchPath(parent, own)}" fill="none" stroke="#7d8880"${cropped ? ' stroke-dasharray="3 3"' : ''}/>`,
      `<rect x="${round(left)}" y="${round(y - PILL_HEIGHT / 2)}" width="${own.width}" height="${PILL_HEIGHT}" rx="5" fill="#fff" stroke="#b9c1ba"/>`,
      `<text x="${round(x - CHIP_WIDTH / 2)}" y="${round(y + 3.5)}" font-size="${CATEGORY_SIZE}" font-weight="600">${xmlText(node.category)}</text>`,
      `<rect x="${round(left + own.width - CHIP_WIDTH - 1)}" y="${round(y - 7)}" width="${CHIP_WIDTH - 1}" height="14" rx="3.5" fill="${LABEL_COLOURS[label]}"/>`,
      `<text x="${round(left + own.width - CHIP_WIDTH / 2 - 1.5)}" y="${round(y + 3.5)}" font-size="${CATEGORY_SIZE}" font-weight="700" fill="#fff">${label}</text>`,
      words &&
        `<text x="${round(x)}" y="${round(baseline)}" font-size="${WORD_SIZE}"${cropped ? ' text-decoration="line-through"' : ''}>${xmlText(words.text)}</text>`,
    ];
    return `<g${cropped ? ' opacity="0.45"' : ''}>${parts.filter(Boolean).join('')}</g>`;
  });
  const [w, h] = [Math.ceil(width), Math.ceil(height)];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}" viewBox="0 0 ${w} ${h}" font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" fill="#1c231e">`,
    `<title>${xmlText(tree.parse.text)}</title>`,
    `<rect width="${w}" height="${h}" fill="#fff"/>`,
    ...groups,
    '</svg>\n',
  ].join('\n');
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': '\\textquotedbl{}',
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
};
const latexText = (text: string) =>
  text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\\~^<>|"{}#$%&_]/g, (character) => LATEX[character] ?? `\\${character}`);

/** For the `forest` package. Each text stands in braces, where forest does not look for brackets, commas or options. */
export function treeToForest(tree: CroppedTree): string {
  const { nodes, tokens } = tree.parse;
  const write = (node: Node, depth: number): string => {
    const style = isCropped(tree, node) ? ', cropped' : '';
    const opening = `${'  '.repeat(depth)}[{${latexText(node.category)}\\textsuperscript{${tree.labels[node.id]}}}${style}`;
    if (isLeaf(node)) return `${opening} [{${latexText(tokens[node.start].text)}}, tier=word${style}]]`;
    return `${opening}\n${node.children.map((child) => write(nodes[child], depth + 1)).join('\n')}]`;
  };
  return [
    '% Needs \\usepackage[T1]{fontenc} and \\usepackage{forest}.',
    '\\begin{forest}',
    '  cropped/.style={text=gray, edge={gray, dashed}},',
    '  for tree={parent anchor=south, child anchor=north, s sep=2pt}',
    write(nodes[0], 1),
    '\\end{forest}\n',
  ].join('\n');
}
