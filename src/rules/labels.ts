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

/** The fewest tokens in which a phrase can report a clause. */
const SHORTEST_FRAME = 5;

/** The clauses that may stand in for the whole sentence, such as the "X happened" of "police said X happened". */
export function promotableClauses({ nodes, heads }: Parse, matcher: Matcher, labels: NodeLabel[]): Node[] {
  const found: Node[] = [];
  const childrenOf = (node: Node) => node.children.map((id) => nodes[id]);
  const spineOf = (node: Node): Node[] => {
    const head = childrenOf(node).find((child) => child.role === 'head');
    return head ? [node, ...spineOf(head)] : [node];
  };
  const guardsOn = (some: Node[]) => some.flatMap(({ id }) => guardOf(labels[id]) ?? []);
  /** `outer` names the guards on and beside the phrases that the search has passed through. */
  const search = (clause: Node, outer: string[]) => {
    const branches = spineOf(clause)
      .flatMap(childrenOf)
      .filter((child) => child.role !== 'head');
    // "Nobody said" and "he did not say" must keep their clause under them.
    const guardsBeside = (branch: Node) => {
      const frame = branches.filter((other) => other !== branch);
      const inSubject = frame
        .filter((other) => other.role.startsWith('nsubj'))
        .flatMap(spineOf)
        .flatMap(childrenOf);
      return [...outer, ...guardsOn([...frame, ...inSubject])];
    };
    for (const branch of branches) {
      if (branch.end - branch.start < 2) continue;
      const rule = matcher.find(branch, ({ kind }) => kind === 'promote');
      if (!rule) {
        // What someone wants, or is thought to do, is not asserted, and nor is anything inside it.
        const mayHoldClause = branch.end - branch.start >= SHORTEST_FRAME && !/^[cx]comp|^csubj/.test(branch.role);
        if (mayHoldClause) search(branch, [...guardsBeside(branch), ...guardsOn([branch])]);
        continue;
      }
      if (guardsBeside(branch).some((guard) => rule.unless.includes(guard))) continue;
      // The clause stands without its "that", "when" or "and".
      const opensWithLink = (node: Node) =>
        (branch.role === 'advcl' ? /^(?:mark|advmod)$/ : /^(?:mark|cc)$/).test(nodes[node.children[0]]?.role) &&
        heads[node.start] === node.head;
      let inner = branch;
      while (opensWithLink(inner) && childrenOf(inner).filter(({ role }) => role !== 'punct').length === 2)
        inner = spineOf(inner)[1];
      found.push(inner);
      search(inner, []);
    }
  };
  search(nodes[0], []);
  return found;
}
