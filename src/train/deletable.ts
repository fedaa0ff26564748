import { range } from '../base/collections.ts';
import { overlaps, type Span } from '../base/span.ts';
import type { CutKind } from '../models/outputs.ts';
import { extentsOf, type Sentence } from '../syntax/sentence.ts';
import { isPunctuation } from '../text/token.ts';

/** Whether the sentence survives each kind of cut at each word. Punctuation has no entry. */
export type Verdicts = Partial<Record<CutKind, boolean[]>>;

/** The spans of characters that can each be deleted alone are all listed, so any cut that is no run of them breaks the sentence. */
export function verdictsOf({ tokens, heads }: Sentence, deletable: Span[]): Verdicts {
  const words = range(tokens.length).filter((token) => !isPunctuation(tokens[token].text));
  /** From each word, the words at which a cut can end, counted among the words alone. */
  const ends = range(words.length + 1).map(() => new Set<number>());
  for (const span of deletable) {
    const isInside = (token: number) => overlaps(span, tokens[token]);
    ends[words.findIndex(isInside)]?.add(words.findLastIndex(isInside) + 1);
  }
  for (const own of ends.toReversed()) for (const end of own) for (const further of ends[end]) own.add(further);

  const wordsBefore = (token: number) => words.filter((word) => word < token).length;
  const extents = extentsOf(heads);
  const verdicts: Record<'phrase' | 'after' | 'before', boolean[]> = { phrase: [], after: [], before: [] };
  words.forEach((token, word) => {
    const { start, end } = extents[token];
    if (heads[token] >= 0) verdicts.phrase[token] = ends[wordsBefore(start)].has(wordsBefore(end));
    if (word < words.length - 1) verdicts.after[token] = ends[word + 1].size > 0;
    if (word > 0) verdicts.before[token] = ends.some((own) => own.has(word));
  });
  return verdicts;
}
