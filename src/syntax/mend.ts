import { InputError } from '../base/errors.ts';
import { insertLeaf } from './phrases.ts';
import type { Tag } from './sentence.ts';
import { type Bracket, bracketOf, isLeaf, type Node, type Parse, pathToRoot, withTree } from './tree.ts';

export function withCategory(parse: Parse, id: number, category: string): Parse {
  return { ...parse, nodes: parse.nodes.with(id, { ...parse.nodes[id], category }) };
}

export function withTag(parse: Parse, id: number, tag: Tag, category: string): Parse {
  return { ...withCategory(parse, id, category), tags: parse.tags.with(parse.nodes[id].start, tag) };
}

/** Changes the grammatical function of a node's head word. */
export function withRelation(parse: Parse, id: number, relation: string): Parse {
  return withTree(
    { ...parse, relations: parse.relations.with(parse.nodes[id].head, relation) },
    bracketOf(parse.nodes),
  );
}

/** What a modifier of a verb is called under a noun, and the other way round. */
const UNDER_NOUN: Record<string, string> = {
  obl: 'nmod',
  'obl:unmarked': 'nmod:unmarked',
  'obl:agent': 'nmod',
  advcl: 'acl',
};
const UNDER_VERB: Record<string, string> = {
  nmod: 'obl',
  'nmod:unmarked': 'obl:unmarked',
  acl: 'advcl',
  'acl:relcl': 'advcl',
  appos: 'obj',
};

/** The tree with one node under another parent, or why that cannot be. Punctuation finds its own place again. */
function moved(parse: Parse, id: number, target: number): Bracket | string {
  const { nodes } = parse;
  const isMark = (node: Node) => isLeaf(node) && node.role === 'punct' && nodes[node.parent].children.length > 1;
  if (id === 0 || nodes[id].role === 'head') return 'A phrase cannot lose its head. Move the whole phrase instead.';
  if (isMark(nodes[id])) return 'Punctuation follows the phrases around it.';
  if (isLeaf(nodes[target])) return 'Only a phrase can be a parent.';
  if (nodes[id].parent === target) return 'That is its parent already.';
  if (pathToRoot(nodes, target).includes(nodes[id])) return 'A phrase cannot go inside itself.';
  let isBroken = false;
  const build = (node: Node): Bracket => {
    if (isLeaf(node)) return bracketOf(nodes, node.id);
    const own = [
      ...node.children.filter((child) => child !== id && !isMark(nodes[child])),
      ...(node.id === target ? [id] : []),
    ];
    const children = own.map((child) => build(nodes[child])).toSorted((a, b) => a.start - b.start);
    for (let i = 1; i < children.length; i++) {
      const [from, to] = [children[i - 1].end, children[i].start];
      isBroken ||=
        to < from || nodes.some((other) => isLeaf(other) && !isMark(other) && other.start >= from && other.start < to);
    }
    return { category: node.category, start: children[0].start, end: children[children.length - 1].end, children };
  };
  const root = build(nodes[0]);
  if (isBroken) return 'A phrase can only join one that it stands next to, since words keep their order.';
  for (const node of nodes) if (isMark(node)) insertLeaf(root, bracketOf(nodes, node.id));
  return root;
}

export function movableTo(parse: Parse, id: number): number[] {
  const { nodes, relations } = parse;
  const { start, end } = nodes[id];
  const isGap = (from: number, to: number) =>
    from <= to && relations.slice(from, to).every((relation) => relation === 'punct');
  const isNear = (node: Node) =>
    (node.start <= start && node.end >= end) || isGap(node.end, start) || isGap(end, node.start);
  return nodes
    .filter((node) => !isLeaf(node) && isNear(node) && typeof moved(parse, id, node.id) !== 'string')
    .map((node) => node.id);
}

export function withMove(parse: Parse, id: number, target: number): Parse {
  const root = moved(parse, id, target);
  if (typeof root === 'string') throw new InputError(root);
  const [{ head }, parent] = [parse.nodes[id], parse.nodes[target]];
  const relation = (parent.category === 'NP' ? UNDER_NOUN : UNDER_VERB)[parse.relations[head]] ?? parse.relations[head];
  // In an imported tree a sister can hang from the phrase that moves; it stays behind with the old parent.
  const stays = (token: number) =>
    parse.heads[token] === head && (token < parse.nodes[id].start || token >= parse.nodes[id].end);
  const heads = parse.heads.map((own, token) =>
    token === head ? parent.head : stays(token) ? parse.heads[head] : own,
  );
  return withTree({ ...parse, heads, relations: parse.relations.with(head, relation) }, root);
}
