import { mean, tally } from '../base/collections.ts';

export interface Overlap {
  precision: number;
  recall: number;
  f: number;
}

function ngrams(tokens: string[], order: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let i = 0; i + order <= tokens.length; i++)
    tally(counts, order === 1 ? tokens[i] : tokens.slice(i, i + order).join(' '));
  return counts;
}

/** How many of the output's n-grams a reference has, each at most as often as in the one that has it most. */
function clippedMatches(output: string[], references: string[][], order: number): number {
  const available = references.map((reference) => ngrams(reference, order));
  let matches = 0;
  for (const [gram, count] of ngrams(output, order))
    matches += Math.min(count, Math.max(...available.map((counts) => counts.get(gram) ?? 0)));
  return matches;
}

/** Niu et al., section 4.2, from 0 to 1, averaged over the references. A μ above 1 favours recall. */
export function overlap(output: string[], references: string[][], mu = 1): Overlap {
  const each = references.map((reference) => {
    const shared = clippedMatches(output, [reference], 1);
    if (shared === 0) return { precision: 0, recall: 0, f: 0 };
    const [precision, recall] = [shared / output.length, shared / reference.length];
    return { precision, recall, f: ((mu * mu + 1) * precision * recall) / (mu * mu * precision + recall) };
  });
  return {
    precision: mean(each.map((own) => own.precision)),
    recall: mean(each.map((own) => own.recall)),
    f: mean(each.map((own) => own.f)),
  };
}

const BLEU_ORDER = 4;

/** Sentence BLEU without smoothing. The brevity penalty is against the reference nearest in length, the shorter on a tie. */
export function bleu(output: string[], references: string[][]): number {
  let logPrecision = 0;
  for (let order = 1; order <= BLEU_ORDER; order++) {
    const matches = clippedMatches(output, references, order);
    if (matches === 0) return 0;
    logPrecision += Math.log(matches / (output.length - order + 1)) / BLEU_ORDER;
  }
  const [nearest] = references
    .map(({ length }) => length)
    .toSorted((a, b) => Math.abs(a - output.length) - Math.abs(b - output.length) || a - b);
  return Math.exp(logPrecision + Math.min(0, 1 - nearest / output.length));
}
