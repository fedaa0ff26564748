import { range } from '../base/collections.ts';
import type { Random } from '../base/random.ts';
import type { Span } from '../base/span.ts';
import type { MarkedSpan } from '../formats/span-file.ts';
import type { Language } from '../languages/language.ts';
import { wordFeatures } from '../models/word-features.ts';
import type { Advice } from '../syntax/annotator.ts';
import { isPunctuation, type Token } from '../text/token.ts';
import { sharesWithin } from './align.ts';
import { type Verdicts, verdictsOf } from './deletable.ts';
import { addJudged } from './judged.ts';

export interface ScoredExample {
  heads: number[];
  /** From `wordFeatures`. Training overwrites them. */
  features: Int32Array;
  /** The share of each token that is kept. Without it, the sentence still shows what its style is for. */
  keep?: ArrayLike<number>;
  /** The same for a further compression, in the second style. */
  restyled?: number[];
  verdicts: Verdicts;
  isMark: boolean[];
}

interface Labelled {
  text: string;
  tokens: Token[];
  keep?: number[];
  /** Every stretch that the text could lose and stay sound. */
  deletable?: Span[];
  /** The cuts of some compressions, each with a reader's verdict. */
  judged?: MarkedSpan[];
  /** What the second style keeps. */
  restyled?: Span[];
}

const MISPARSES = 3;
/** The scale of the Gumbel noise on each arc, in log odds. It moves about one head in six. */
const NOISE = 3;

/**
 * Most broken cuts come from a wrong tree, and real ones are too rare to learn from. Deletable spans hold under any tree,
 * so a sentence that has them is also learned under trees that the parser nearly chose.
 */
export function scoredExamples(
  language: Language,
  { text, tokens, keep, deletable, judged, restyled }: Labelled,
  random: Random,
): ScoredExample[] {
  const words = tokens.map((token) => language.analyser.readWord(token.text));
  const isMark = tokens.map((token) => isPunctuation(token.text));
  const parsed = (advise?: Advice): ScoredExample => {
    const sentence = language.dependencies(text, tokens, undefined, advise);
    const verdicts = deletable ? verdictsOf(sentence, deletable) : {};
    if (judged) addJudged(verdicts, sentence, judged);
    return { heads: sentence.heads, features: wordFeatures(sentence, words), verdicts, isMark };
  };
  const mislead: Advice = (arcs) => {
    for (let i = 0; i < arcs.length; i++) arcs[i] -= NOISE * Math.log(-Math.log(random() + 1e-12));
  };
  // Where heads can go, whole phrases are not judged, and wrong trees would only blur the rest.
  const misparses = deletable && !language.definition.dropsHeads ? MISPARSES : 0;
  return [
    { ...parsed(), keep, restyled: restyled && sharesWithin(restyled, text, tokens) },
    ...range(misparses).map(() => parsed(mislead)),
  ];
}
