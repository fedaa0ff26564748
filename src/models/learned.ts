import { noScores, OUT, pairCount, pairIndex, type Scores, START } from '../solvers/problem.ts';
import type { Analysis } from './analysis.ts';

/** Each token scores its chance of being kept, less the price of its room. Separators score with the pair that writes them. */
export function learnedScores({ joiner, layout, constraints }: Analysis, chances: number[], price: number): Scores {
  const size = chances.length;
  const scores = noScores(size);
  chances.forEach((chance, token) => (scores.token[token] = chance - price));
  if (!layout.kinds.includes('separator')) return scores;
  const pair = new Float64Array(pairCount(size));
  const isLive = (position: number) => position === START || position === size || constraints.fixed[position] !== OUT;
  for (let a = START; a < size; a++) {
    if (!isLive(a)) continue;
    for (let b = a + 2; b <= size; b++) {
      if (isLive(b))
        for (const separator of joiner.separators(a, b)) pair[pairIndex(size, a, b)] += scores.token[separator];
    }
  }
  return { ...scores, pair };
}
