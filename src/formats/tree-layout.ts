import { isLeaf, type Node, type Parse, textOf } from '../syntax/tree.ts';

export interface PlacedNode {
  node: Node;
  /** The centre of its pill. */
  x: number;
  y: number;
  width: number;
  /** For a leaf or a collapsed phrase: the text on the baseline, and its width. */
  words?: { text: string; width: number };
}

export interface TreeLayout {
  /** By node id; undefined inside a collapsed phrase. */
  placed: (PlacedNode | undefined)[];
  width: number;
  height: number;
  baseline: number;
}

export const PILL_HEIGHT = 18;
export const CHIP_WIDTH = 15;
export const WORD_SIZE = 15;
export const CATEGORY_SIZE = 10;
const GAP = 6;
const MARGIN = 14;
const LONGEST_COLLAPSED = 22;

/** An estimate, so that the page and the command lay a tree out alike without measuring text. */
function widthOf(text: string, size: number): number {
  let ems = 0;
  for (const character of text) {
    ems += /[ijlI.,;:'!|’]/.test(character)
      ? 0.3
      : /[ftr ()-]/.test(character)
        ? 0.4
        : /[mwMW%]/.test(character)
          ? 0.9
          : /[A-Z]/.test(character)
            ? 0.7
            : character < '\u2000'
              ? 0.56
              : 1.02;
  }
  return ems * size;
}

function shortened(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return characters.length > LONGEST_COLLAPSED
    ? `${characters
        .slice(0, LONGEST_COLLAPSED - 1)
        .join('')
        .trimEnd()}…`
    : characters.join('');
}

/** Words stand on one baseline, and each phrase one row above its tallest child. `rowHeight` is told how many rows there are. */
export function layOutTree(
  parse: Parse,
  collapsed: ReadonlySet<number> = new Set(),
  rowHeight: (rows: number) => number = () => 38,
): TreeLayout {
  const { nodes } = parse;
  const placed: (PlacedNode | undefined)[] = nodes.map(() => undefined);
  let right = MARGIN;
  const place = (node: Node): PlacedNode => {
    const width = Math.ceil(widthOf(node.category, CATEGORY_SIZE)) + 8 + CHIP_WIDTH;
    if (isLeaf(node) || collapsed.has(node.id)) {
      const text = isLeaf(node) ? textOf(parse, node) : shortened(textOf(parse, node));
      const words = { text, width: widthOf(text, WORD_SIZE) };
      const column = Math.max(width, words.width) + GAP;
      right += column;
      return (placed[node.id] = { node, x: right - column / 2, y: 0, width, words });
    }
    const children = node.children.map((child) => place(nodes[child]));
    const spread = children.filter((child) => child.node.role !== 'punct');
    const [first, last] = [spread[0] ?? children[0], spread.at(-1) ?? children[0]];
    return (placed[node.id] = {
      node,
      x: (first.x + last.x) / 2,
      y: 1 + Math.max(...children.map(({ y }) => y)),
      width,
    });
  };
  const rows = place(nodes[0]).y;
  const step = rowHeight(rows);
  for (const own of placed) if (own) own.y = MARGIN + PILL_HEIGHT / 2 + (rows - own.y) * step;
  const baseline = MARGIN + PILL_HEIGHT + rows * step + WORD_SIZE + 6;
  return { placed, width: right + MARGIN, height: baseline + MARGIN, baseline };
}

/** The branch from a parent's pill down to a child's: across just under the parent, then straight down, so none crosses a pill. */
export function branchPath(parent: PlacedNode, child: PlacedNode): string {
  const [top, bottom] = [parent.y + PILL_HEIGHT / 2, child.y - PILL_HEIGHT / 2];
  const level = top + Math.min(7, (bottom - top) / 2);
  const radius = Math.min(6, Math.abs(child.x - parent.x), bottom - level);
  const turn = child.x - Math.sign(child.x - parent.x) * radius;
  const at = (...values: number[]) => values.map((value) => value.toFixed(1)).join(' ');
  return `M${at(parent.x, top)}V${at(level)}H${at(turn)}Q${at(child.x, level, child.x, level + radius)}V${at(bottom)}`;
}
