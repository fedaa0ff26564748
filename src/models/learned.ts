import { noScores, OUT, pairCount, pairIndex, type Scores, START } from '../solvers/problem.ts';
import type { Analysis } from './analysis.ts';
import type { Chances } from './scorer.ts';

/** What a cut costs for each unit of log-improbability that text stops, or resumes, just there. */
const CUT_WEIGHT = 0.05;
const LEAST_CHANCE = 0.002;
const CHARS_PER_WORD = 2;

/**
 * Each token scores its chance of being kept, less the price of its room. A pair of kept tokens scores the separators
 * that it writes, and pays for a cut between them at a place where people seldom cut.
 */
export function learnedScores(
  { joiner, layout, constraints }: Analysis,
  { kept, stops, resumes }: Chances,
  price: number,
): Scores {
  const { kinds, tokens, spaced } = layout;
  const size = kept.length;
  const scores = noScores(size);
  // Without spaces, length is counted in characters, and a word is worth as many as it has.
  kept.forEach((chance, token) => (scores.token[token] = (chance - price) * (spaced ? 1 : tokens[token].text.length)));
  const [stopCosts, resumeCosts] = [stops, resumes].map((chances) =>
    chances.map((chance, token) =>
      kinds[token] === 'word'
        ? -CUT_WEIGHT * (spaced ? 1 : CHARS_PER_WORD) * Math.log(Math.max(chance, LEAST_CHANCE))
        : 0,
    ),
  );
  const pair = new Float64Array(pairCount(size));
  const isLive = (position: number) => position === START || position === size || constraints.fixed[position] !== OUT;
  for (let a = START; a < size; a++) {
    if (!isLive(a)) continue;
    for (let b = a + 2, isCut = false; b <= size; b++) {
      isCut ||= kinds[b - 1] === 'word';
      if (!isLive(b)) continue;
      let score = isCut ? -(a === START ? 0 : stopCosts[a]) - (b === size ? 0 : resumeCosts[b]) : 0;
      for (const separator of joiner.separators(a, b)) score += scores.token[separator];
      pair[pairIndex(size, a, b)] = score;
    }
  }
  return { ...scores, pair };
}
