import type { Span } from '../base/span.ts';
import type { Claim } from '../text/joiner.ts';
import { isDerived, type Kind } from '../text/marks.ts';
import { baseRelation } from './sentence.ts';
import { isLeaf, type Node, type Parse, pathToRoot } from './tree.ts';

/** A comma never sets these off from their head; one beside them belongs to a neighbour. */
const CORE = new Set([
  'head',
  'nsubj',
  'csubj',
  'obj',
  'iobj',
  'expl',
  'aux',
  'cop',
  'mark',
  'case',
  'cc',
  'det',
  'xcomp',
]);
const PREMODIFIER = new Set(['amod', 'compound', 'nummod']);
const isLoose = (node: Node) => !CORE.has(baseRelation(node.role));

/** Works out which phrases each comma, dash or colon sets off, so that it stays exactly while it is needed. */
export function separatorClaims({ nodes, tokens, tags }: Parse, kinds: Kind[]): Claim[] {
  const n = tokens.length;
  const leaves = nodes.filter(isLeaf);
  const neighbour = (from: number, step: number) => {
    let token = from + step;
    while (token >= 0 && token < n && isDerived(kinds[token])) token += step;
    return token;
  };
  const separatorBeside = (token: number, step: number) => {
    for (let at = token + step; at !== neighbour(token, step); at += step) if (kinds[at] === 'separator') return at;
    return -1;
  };
  const firstOf = (node: Node) => neighbour(node.start - 1, 1);
  const lastOf = (node: Node) => neighbour(node.end, -1);
  const isDash = (token: number) => /^[-–—]/.test(tokens[token].text);

  const claims: Claim[] = [];
  kinds.forEach((kind, separator) => {
    const [left, right] = [neighbour(separator, -1), neighbour(separator, 1)];
    if (kind !== 'separator' || left < 0 || right >= n) return;
    const claim = (before: Span, after: Span) => {
      const own = {
        before: { start: before.start, end: Math.min(before.end, separator) },
        after: { start: Math.max(after.start, separator + 1), end: after.end },
      };
      // A semicolon or a colon says more than a comma that competes for the same gap.
      claims[/^[;:；：]/.test(tokens[separator].text) ? 'unshift' : 'push']({ separator, ...own });
    };
    const ending = pathToRoot(nodes, leaves[left].id).filter((node) => node.end <= right);
    const starting = pathToRoot(nodes, leaves[right].id).findLast((node) => node.start > left) as Node;
    const ended = ending[ending.length - 1];
    const parent = nodes[starting.parent];
    const everything = { start: 0, end: n };

    // The closing half of a pair: "Smith, who left, said".
    const opener = (node: Node) => separatorBeside(firstOf(node), -1);
    const closed = ending.filter(
      (node) =>
        node.parent >= 0 &&
        isLoose(node) &&
        node.role !== 'conj' &&
        opener(node) >= 0 &&
        isDash(opener(node)) === isDash(separator),
    );
    for (const node of closed) if (!PREMODIFIER.has(node.role)) claim(node, everything);

    if (starting.role === 'conj' || starting.role === 'cc') {
      const hasConjunction = tags[right].upos === 'CCONJ';
      const isClause = tags[starting.head].upos === 'VERB' || /^(?:S|IP|VP)$/.test(starting.category);
      // "A, B, and C" without B is "A and C".
      claim(
        hasConjunction && !isClause && ended.role === 'conj' ? ended : parent,
        starting.role === 'cc' ? parent : starting,
      );
    } else if (starting.start > parent.head) {
      if (
        isLoose(starting)
          ? !(
              closed.length > 0 &&
              closed.at(-1) !== ended &&
              separatorBeside(lastOf(starting), 1) < 0 &&
              starting.role !== 'parataxis'
            )
          : closed.length === 0
      )
        claim(parent, starting);
    } else if (PREMODIFIER.has(ended.role)) claim(ended, starting.role === 'head' ? ended : starting);
    else {
      if (isLoose(ended)) claim(ended, everything);
      if (isLoose(starting) && separatorBeside(lastOf(starting), 1) >= 0) claim(parent, starting);
    }
  });
  return claims;
}
