import { SENTENCE_END, SENTENCE_START, type Smoothing, type Trigram } from '../ngram/trigram.ts';
import {
  noScores,
  OUT,
  pairCount,
  pairIndex,
  type Scores,
  START,
  tripleCount,
  tripleIndex,
} from '../solvers/problem.ts';
import type { Analysis } from './analysis.ts';

/** The paper prints a sum of probabilities; its authors' own program sums their logarithms. */
export const OBJECTIVES = ['log', 'printed'] as const;
export type Objective = (typeof OBJECTIVES)[number];

/**
 * Clarke and Lapata's objective: the trigram score of the output. The separators between two kept tokens follow from the
 * pair, so they are scored with it, and the objective is that of the text as written.
 */
export function trigramScores(
  analysis: Analysis,
  trigram: Trigram,
  smoothing: Smoothing,
  objective: Objective,
): Scores {
  const { parse, joiner, constraints, language } = analysis;
  const size = parse.tokens.length;
  const numbers = parse.tokens.map((token) => trigram.numberOf(language.lexicalForm(token.text)));
  const numberAt = (position: number) =>
    position === START ? SENTENCE_START : position === size ? SENTENCE_END : numbers[position];
  const worth = objective === 'log' ? Math.log : (probability: number) => probability;
  const live = [START, ...numbers.flatMap((_, token) => (constraints.fixed[token] === OUT ? [] : token)), size];

  const pair = new Float64Array(pairCount(size));
  const triple = new Float64Array(tripleCount(size));
  /** For each pair, the history that it leaves for the next word. */
  const contexts = new Int32Array(pairCount(size));
  live.forEach((b, place) => {
    for (const c of live.slice(place + 1)) {
      // Only the first word written after b looks back past b.
      const written = [b, ...joiner.separators(b, c), c].map(numberAt);
      const at = pairIndex(size, b, c);
      contexts[at] = trigram.context(written[written.length - 2], written[written.length - 1]);
      for (let i = 2; i < written.length; i++)
        pair[at] += worth(trigram.probability(written[i - 2], written[i - 1], written[i], smoothing));
      if (b === START) {
        pair[at] += worth(trigram.probability(SENTENCE_START, SENTENCE_START, written[1], smoothing));
        continue;
      }
      const backoff = trigram.backoff(written[0], written[1]);
      const unseen = worth(trigram.inContext(-1, written[1], backoff, smoothing));
      for (let before = 0; before < place; before++) {
        const context = contexts[pairIndex(size, live[before], b)];
        triple[tripleIndex(live[before], b, c)] =
          context < 0 ? unseen : worth(trigram.inContext(context, written[1], backoff, smoothing));
      }
    }
  });
  return { ...noScores(size), pair, triple };
}
