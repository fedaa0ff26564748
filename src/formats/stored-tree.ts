import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { type Bracket, type Parse, withTree } from '../syntax/tree.ts';

/** A tree as workspaces keep it. */
export interface StoredTree {
  text: string;
  /** Whether a person mended or imported it. Otherwise it is kept only so that their labels keep their nodes. */
  byHand: boolean;
  words: [start: number, end: number, upos: string, xpos: string, head: number, relation: string][];
  /** In preorder. */
  nodes: [category: string, children: number][];
}

export function storeTree({ text, tokens, tags, heads, relations, nodes }: Parse, byHand: boolean): StoredTree {
  return {
    text,
    byHand,
    words: tokens.map(({ start, end }, i) => [start, end, tags[i].upos, tags[i].xpos, heads[i], relations[i]]),
    nodes: nodes.map(({ category, children }) => [category, children.length]),
  };
}

function check(isSound: boolean): void {
  if (!isSound) throw new InputError('A stored tree is damaged.');
}

export function restoreTree({ text, words, nodes }: StoredTree): Parse {
  const heads = words.map((word) => word[4]);
  check(words.length <= LIMITS.sentenceTokens && heads.filter((head) => head === -1).length === 1);
  words.forEach(([start, end], index) => {
    check(start >= (words[index - 1]?.[1] ?? 0) && start < end && end <= text.length);
    let above = index;
    for (let steps = 0; above >= 0 && above < words.length && steps <= words.length; steps++) above = heads[above];
    check(above === -1);
  });
  let [place, token] = [0, 0];
  const build = (depth: number): Bracket => {
    check(place < nodes.length && depth <= LIMITS.treeDepth && nodes[place][1] >= 0 && nodes[place][1] < nodes.length);
    const [category, count] = nodes[place++];
    const start = token;
    const children = Array.from({ length: count }, () => build(depth + 1));
    return { category, start, end: count ? token : ++token, children };
  };
  const root = build(0);
  check(place === nodes.length && token === words.length && root.children.length > 0);
  const tokens = words.map(([start, end]) => ({ text: text.slice(start, end), start, end }));
  return withTree(
    {
      text,
      tokens,
      tags: words.map(([, , upos, xpos]) => ({ upos, xpos })),
      heads,
      relations: words.map((word) => word[5]),
    },
    root,
  );
}
