import { isLeaf, type Node, nodeKey, type Parse } from '../syntax/tree.ts';
import type { Matcher } from './match.ts';
import type { Label, Rule } from './rule.ts';

/** What the user has set by hand. It beats every rule and guard. */
export interface Edits {
  /** By `nodeKey`. */
  labels: Record<string, Label>;
  /** Tokens that must be kept, and tokens that must go. */
  pinned: number[];
  struck: number[];
  /** Whether the final stop stays, unless it is struck. */
  keepsStop?: boolean;
}

export const NO_EDITS: Edits = { labels: {}, pinned: [], struck: [] };

export interface NodeLabel {
  label: Label;
  byUser: boolean;
  /** What it would be without the user's label. */
  ruleLabel: Label;
  /** The rule that gives the label, or would but for the user. Without one, a head gets 1 and the rest 2. */
  rule?: Rule;
}

export function labelNodes({ nodes }: Parse, matcher: Matcher, edits: Edits): NodeLabel[] {
  const labels: NodeLabel[] = [{ label: 1, byUser: false, ruleLabel: 1 }];
  for (const parent of nodes) {
    if (isLeaf(parent)) continue;
    const production = matcher.productionOf(parent);
    parent.children.forEach((id, place) => {
      const rule = matcher.labelling(nodes[id], production);
      const fallback = nodes[id].role === 'head' ? 1 : 2;
      const label = !rule ? fallback : rule.kind === 'production' ? (rule.labels as Label[])[place] : rule.label;
      labels[id] = { label, byUser: false, ruleLabel: label, rule };
    });
  }
  if (Object.keys(edits.labels).length === 0) return labels;
  return labels.map((own, id) => {
    const label = edits.labels[nodeKey(nodes[id])];
    return label === undefined ? own : { ...own, label, byUser: true };
  });
}

export const guardOf = ({ rule, byUser }: NodeLabel): string | undefined =>
  rule?.kind === 'guard' && !byUser ? rule.name : undefined;

/** The clauses that may stand in for the whole sentence, such as the "X happened" of "police said X happened". */
export function promotableClauses({ nodes, heads }: Parse, matcher: Matcher, labels: NodeLabel[]): Node[] {
  const found: Node[] = [];
  const childrenOf = (node: Node) => node.children.map((id) => nodes[id]);
  const spineOf = (node: Node): Node[] => {
    const head = childrenOf(node).find((child) => child.role === 'head');
    return head ? [node, ...spineOf(head)] : [node];
  };
  const search = (clause: Node) => {
    const branches = spineOf(clause)
      .flatMap(childrenOf)
      .filter((child) => child.role !== 'head');
    for (const branch of branches) {
      const rule = isLeaf(branch) ? undefined : matcher.find(branch, ({ kind }) => kind === 'promote');
      if (!rule) continue;
      // "Nobody said" and "he did not say" must keep their clause under them.
      const isBlocking = (node: Node) => rule.unless.includes(guardOf(labels[node.id]) ?? '');
      const frame = branches.filter((other) => other !== branch);
      const inSubject = frame
        .filter((other) => other.role.startsWith('nsubj'))
        .flatMap(spineOf)
        .flatMap(childrenOf);
      if ([...frame, ...inSubject].some(isBlocking)) continue;
      // The clause stands without its "that" or "and".
      const opensWithLink = (node: Node) =>
        /^(?:mark|cc)$/.test(nodes[node.children[0]]?.role) && heads[node.start] === node.head;
      let inner = branch;
      while (opensWithLink(inner) && childrenOf(inner).filter(({ role }) => role !== 'punct').length === 2)
        inner = spineOf(inner)[1];
      found.push(inner);
      search(inner);
    }
  };
  search(nodes[0]);
  return found;
}
