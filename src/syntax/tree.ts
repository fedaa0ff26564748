import { holds, type Span } from '../base/span.ts';
import type { Sentence } from './sentence.ts';

/** A phrase tree as a file or a grammar gives it. A node without children is one token. */
export interface Bracket extends Span {
  category: string;
  /** Penn function tags, such as SBJ. */
  functions?: string[];
  children: Bracket[];
}

/** A node of a phrase tree that knows its head word. Spans count tokens. */
export interface Node extends Span {
  /** The node's place in the list of nodes, which is in preorder. */
  id: number;
  parent: number;
  children: number[];
  category: string;
  head: number;
  /** `head` if it shares its parent's head word, else that word's dependency relation. */
  role: string;
}

/** A sentence with its phrase tree, whose root is `nodes[0]`. */
export interface Parse extends Sentence {
  nodes: Node[];
}

export const isLeaf = (node: Node): boolean => node.children.length === 0;

/** Names a node in a way that outlives edits elsewhere in the tree. */
export const nodeKey = ({ start, end, category }: Node): string => `${start}-${end}-${category}`;

/** Joins a bare tree to the dependencies that it agrees with. */
export function withTree(sentence: Sentence, root: Bracket): Parse {
  const { text, tokens, tags, heads, relations } = sentence;
  const nodes: Node[] = [];
  const add = ({ category, start, end, children }: Bracket, parent: number): Node => {
    const node: Node = { id: nodes.length, parent, children: [], category, start, end, head: start, role: 'root' };
    nodes.push(node);
    if (children.length === 0) return node;
    const added = children.map((child) => add(child, node.id));
    const exits = added.filter((child) => !holds(node, heads[child.head]));
    node.head = (exits.find((child) => relations[child.head] !== 'punct') ?? exits[0] ?? added[0]).head;
    for (const child of added) {
      child.role = child.head === node.head ? 'head' : relations[child.head];
      node.children.push(child.id);
    }
    return node;
  };
  add(root, -1);
  return { text, tokens, tags, heads, relations, nodes };
}

export function bracketOf(nodes: Node[], id = 0): Bracket {
  const { category, start, end, children } = nodes[id];
  return { category, start, end, children: children.map((child) => bracketOf(nodes, child)) };
}

/** A node and those above it, upwards. */
export function pathToRoot(nodes: Node[], id: number): Node[] {
  const path: Node[] = [];
  for (let at = id; at >= 0; at = nodes[at].parent) path.push(nodes[at]);
  return path;
}

export const textOf = ({ text, tokens }: Pick<Sentence, 'text' | 'tokens'>, { start, end }: Span): string =>
  text.slice(tokens[start].start, tokens[end - 1].end);
