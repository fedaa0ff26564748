import { below, type Random } from '../base/random.ts';
import type { Pair } from '../evaluate/pair.ts';
import type { Advice } from '../syntax/annotator.ts';
import { FEATURE, givenFeature } from '../syntax/parser.ts';
import type { Sentence } from '../syntax/sentence.ts';
import { isPunctuation, type Tokenizer } from '../text/token.ts';
import { keptShares } from './align.ts';
import { hintOfStanford, hintsOfTree, NO_HINT } from './hints.ts';

/**
 * Treebanks hold little news, and the news has labels but no heads. So the parser also learns to parse when it is shown
 * each word's tag and label. Shown them, it is a teacher: it makes whole trees of the news, and then learns them unshown.
 */
export interface HintedSentence extends Pick<Sentence, 'tokens'> {
  xpos: (string | undefined)[];
  /** Labels of the Stanford scheme. */
  hints: string[];
  /** The share of each token that a compression keeps. */
  keep?: number[];
  /** Heads that are mostly right, such as those converted from Penn brackets. */
  heads?: number[];
}

/** What another parser said of a pair's own tokens, moved onto ours. */
export function hintedSentence(pair: Pair, tokenize: Tokenizer): HintedSentence {
  const { text, tokens: theirs = [], pos = [], deprel = [] } = pair;
  const tokens = tokenize(text);
  const endingAt = new Map<number, number>();
  let end = 0;
  theirs.forEach((word, index) => {
    const start = text.indexOf(word, end);
    if (start >= 0 && start - end < 4) endingAt.set((end = start + word.length), index);
  });
  const places = tokens.map((token) => endingAt.get(token.end) ?? -1);
  // The last part of a hyphenated word has the label of the whole, but not its tag. The old tag set has TO for every "to".
  const xpos = places.map((place, index) =>
    theirs[place] !== tokens[index].text
      ? undefined
      : pos[place] === 'TO' && deprel[place] === 'prep'
        ? 'IN'
        : pos[place],
  );
  const hints = places.map((place) => (deprel[place] ? hintOfStanford(deprel[place]) : NO_HINT));
  return { tokens, xpos, hints, keep: keptShares(pair, tokens, tokenize) };
}

export const hintedTree = (sentence: Sentence): HintedSentence => ({
  tokens: sentence.tokens,
  xpos: sentence.tags.map(({ xpos }) => xpos),
  hints: hintsOfTree(sentence),
  heads: sentence.heads,
});

export function showHints(features: Int32Array, { xpos, hints }: HintedSentence): Int32Array {
  hints.forEach((hint, word) => {
    features[word * FEATURE.count + FEATURE.givenTag] = givenFeature(FEATURE.givenTag, xpos[word]);
    features[word * FEATURE.count + FEATURE.hint] = givenFeature(FEATURE.hint, hint === NO_HINT ? undefined : hint);
  });
  return features;
}

/** The teacher learns from this share of wrong hints, and of missing ones, since the real ones are a parser's. */
const NOISE = 0.05;
/** How often a user's edit gives a word's tag. */
const GIVEN_TAGS = 0.02;

/** Hides the hints in a copy of a sentence's rows, or for the teacher spoils a few. */
export function withHints(rows: Int32Array, forTeacher: boolean, random: Random): Int32Array {
  const result = rows.slice();
  for (let at = 0; at < rows.length; at += FEATURE.count) {
    if (random() > (forTeacher ? 1 - NOISE : GIVEN_TAGS)) result[at + FEATURE.givenTag] = -1;
    const draw = forTeacher ? random() : 0;
    if (draw < NOISE) result[at + FEATURE.hint] = -1;
    else if (draw < 2 * NOISE)
      result[at + FEATURE.hint] = rows[below(random, rows.length / FEATURE.count) * FEATURE.count + FEATURE.hint];
  }
  return result;
}

/** In log odds: for an arc of a converted tree, and against one from a deleted head to a kept word. */
const CONVERTED_ARC = 2;
const ORPHAN = 3;

export function adviceOf({ tokens, keep, heads }: HintedSentence): Advice {
  const n = tokens.length;
  const isMark = tokens.map(({ text }) => isPunctuation(text));
  return (arcs) => {
    heads?.forEach((head, word) => (arcs[word * n + (head < 0 ? word : head)] += CONVERTED_ARC));
    keep?.forEach((share, word) => {
      if (isMark[word]) return;
      for (let head = 0; head < n; head++) arcs[word * n + head] -= ORPHAN * Math.max(0, share - keep[head]);
    });
  };
}
