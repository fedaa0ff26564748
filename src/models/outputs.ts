/**
 * What a sentence may survive. Its grammar: a cut of a word's whole phrase, one that starts after the word, one that ends
 * before it, and one of the frame that leaves the word's clause alone. Its meaning: the first and the last of those.
 */
export const CUT_KINDS = ['phrase', 'after', 'before', 'frame', 'phraseMeaning', 'frameMeaning'] as const;
export type CutKind = (typeof CUT_KINDS)[number];

/** The network's first outputs for a word are its chances of being kept in each style, as logits. */
export const MOST_STYLES = 3;
/** How unlike the first style's sentences, such as news leads, this sentence is. */
export const UNLIKE_FIRST = 3;
export const [GOES, LEAVES] = [4, 5];
export const survivesOutput = (kind: CutKind): number => 6 + CUT_KINDS.indexOf(kind);

/**
 * The rest score whole compressions, as a conditional random field. A compression's log odds are its words' worth in
 * the style, plus a junction for each cut.
 */
export const worthOutput = (style: number): number => 12 + style;
/** The word as the first kept, as the last, and on either side of a cut within. */
export const [OPENS, CLOSES, STOPS, RESUMES] = [15, 16, 17, 18];
/** A vector for what the word needs after a cut, and one for what it offers. */
export const [NEEDS, OFFERS, VECTOR_SIZE] = [20, 32, 12];
export const VECTOR_SCALE = 0.5;
/** A multiple of four, for the network's loops. */
export const OUTPUTS = 44;

/** In place of a word: the start or the end of the sentence. */
export const NO_WORD = -1;
/** Cuts are rare, and training is quicker for knowing it from the start. */
const PRIOR = { outer: -2, inner: -3 };

/** The log odds of the cut between two kept words. */
export function junctionOf(logits: Float32Array, before: number, after: number): number {
  const [a, b] = [before * OUTPUTS, after * OUTPUTS];
  if (before === NO_WORD) return after === NO_WORD ? 0 : logits[b + OPENS] + PRIOR.outer;
  if (after === NO_WORD) return logits[a + CLOSES] + PRIOR.outer;
  let fit = 0;
  for (let i = 0; i < VECTOR_SIZE; i++) fit += logits[a + NEEDS + i] * logits[b + OFFERS + i];
  return logits[a + STOPS] + logits[b + RESUMES] + VECTOR_SCALE * fit + PRIOR.inner;
}
