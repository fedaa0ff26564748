import { dependentsOf, projectivize, type Sentence, type Tag } from './sentence.ts';
import { type Bracket, type Parse, withTree } from './tree.ts';

/** A word with its dependents, as a phrase scheme sees it. */
export interface Head {
  sentence: Sentence;
  index: number;
  dependents: number[];
  /** The dependents of every word. */
  all: number[][];
}

/** The phrases that a word projects, innermost first, and which of them each dependent joins. */
export interface Projection {
  /** A layer without dependents is left out unless it is `always` there. */
  layers: { category: string; always?: boolean }[];
  layerOf: (dependent: number) => number;
}

/** How one language's dependencies become phrases. */
export interface PhraseScheme {
  categories: Record<string, string>;
  wordCategory: (tag: Tag, word: string) => string;
  project: (head: Head) => Projection;
}

/** Puts a token into the lowest phrase that has words on both sides of it. */
export function insertLeaf(root: Bracket, leaf: Bracket): void {
  let parent = root;
  for (;;) {
    const inner = parent.children.find((child) => child.start < leaf.start && leaf.start < child.end);
    if (!inner) break;
    parent = inner;
  }
  const after = parent.children.findIndex((child) => child.start > leaf.start);
  parent.children.splice(after < 0 ? parent.children.length : after, 0, leaf);
  root.start = Math.min(root.start, leaf.start);
  root.end = Math.max(root.end, leaf.end);
}

/** Derives the phrase tree. Crossing arcs are lifted first; `projective` says that there are none. */
export function derivePhrases(original: Sentence, scheme: PhraseScheme, projective = false): Parse {
  const sentence = projective ? original : { ...original, heads: projectivize(original.heads) };
  const { tokens, tags, heads, relations } = sentence;
  const everyDependent = dependentsOf(heads);
  // Parsers are careless with punctuation, so it joins the lowest phrase that has words on both sides of it.
  const isLoose = (index: number) => relations[index] === 'punct' && everyDependent[index].length === 0;
  const all = everyDependent.map((dependents) => dependents.filter((dependent) => !isLoose(dependent)));
  const leafOf = (index: number): Bracket => ({
    category: scheme.wordCategory(tags[index], tokens[index].text),
    start: index,
    end: index + 1,
    children: [],
  });

  const build = (index: number): Bracket => {
    const dependents = all[index];
    const { layers, layerOf } = scheme.project({ sentence, index, dependents, all });
    const wanted = dependents.map(layerOf);
    const split = dependents.findLastIndex((dependent) => dependent < index) + 1;
    // A dependent cannot join a wider phrase than one further out does, or the brackets would cross.
    for (let i = split - 2; i >= 0; i--) wanted[i] = Math.max(wanted[i], wanted[i + 1]);
    for (let i = split + 1; i < wanted.length; i++) wanted[i] = Math.max(wanted[i], wanted[i - 1]);
    let phrase = leafOf(index);
    layers.forEach(({ category, always }, layer) => {
      if (!always && !wanted.includes(layer)) return;
      const children: Bracket[] = [];
      for (let i = 0; i <= dependents.length; i++) {
        if (i === split) children.push(phrase);
        if (wanted[i] === layer) children.push(build(dependents[i]));
      }
      phrase = { category, start: children[0].start, end: children[children.length - 1].end, children };
    });
    return phrase;
  };
  let root = build(heads.indexOf(-1));
  if (root.children.length === 0) root = { ...root, category: 'S', children: [root] };
  tokens.forEach((_, index) => isLoose(index) && insertLeaf(root, leafOf(index)));
  return withTree(sentence, root);
}
