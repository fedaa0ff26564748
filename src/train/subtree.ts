import { getOrCreate, sum } from '../base/collections.ts';
import { seeded } from '../base/random.ts';
import { someIn } from '../base/span.ts';
import type { Pair } from '../evaluate/pair.ts';
import type { Language } from '../languages/language.ts';
import { type Analysis, analyse } from '../models/analysis.ts';
import { LINEAR_READING } from '../models/model.ts';
import { type FeatureSet, type LinearModel, type Part, partsOf, scoresOfParts } from '../models/parts.ts';
import { solveExact } from '../solvers/exact.ts';
import { forEachPair, noScores, pairIndex, type Scores, type Solution } from '../solvers/problem.ts';
import { examplesOf } from './examples.ts';
import type { Progress } from './progress.ts';
import { type SvmExample, type SvmOptions, trainSvm } from './svm.ts';

export const LOSSES = ['word', 'bigram'] as const;

export interface SubtreeOptions extends SvmOptions {
  featureSet: FeatureSet;
  loss: (typeof LOSSES)[number];
  rateBounds: [number, number];
  seed: number;
}

export const SUBTREE_DEFAULTS: SubtreeOptions = {
  featureSet: 'subtree',
  loss: 'word',
  lambda: 0.003,
  tolerance: 0.01,
  mostPasses: 200,
  rateBounds: [0.42, 0.7],
  seed: 1,
};

/** Whether a compression has each part. */
function partsIn({ parse }: Analysis, parts: Part[], kept: number[]): boolean[] {
  const { nodes, tokens } = parse;
  const next = new Map<number, number>();
  forEachPair(tokens.length, kept, (a, b) => next.set(a, b));
  const isKept = (token: number) => next.has(token);
  return parts.map((part) => {
    if (part.kind === 'pair') return next.get(part.a) === part.b;
    if (part.kind === 'cut') return !someIn(nodes[part.node], isKept) && someIn(nodes[nodes[part.node].parent], isKept);
    return isKept(part.token) === (part.kind === 'kept');
  });
}

function svmExample(
  analysis: Analysis,
  shares: number[],
  options: SubtreeOptions,
  numberOf: (feature: number) => number,
): SvmExample {
  const size = shares.length;
  const { fixed, rules } = analysis.constraints;
  const decode = (scores: Scores) =>
    (solveExact({ size, ...scores, fixed, rules, roots: [], budgets: [] }) as Solution).kept;
  // The reference may split a word or a pair of brackets; the nearest possible compression stands in for it.
  const gold = decode({ ...noScores(size), token: Float64Array.from(shares, (share) => share - 0.49) });
  const isGold = shares.map((_, token) => gold.includes(token));
  const goldPairs = new Set<number>();
  forEachPair(size, gold, (a, b) => goldPairs.add(pairIndex(size, a, b)));
  // The share of bigrams lost is scaled by the sentence's length, so that one λ serves both losses.
  const perBigram = size / 2 / goldPairs.size;

  const places = new Map<number, number>();
  const parts = partsOf(options.featureSet, analysis);
  for (const part of parts)
    part.features = part.features.map((feature) => getOrCreate(places, numberOf(feature), () => places.size));
  const features = Int32Array.from(places.keys());
  const addFeatures = (into: Float64Array, kept: number[], sign: number) => {
    partsIn(analysis, parts, kept).forEach(
      (has, index) => has && parts[index].features.forEach((place) => (into[place] += sign)),
    );
    return into;
  };
  const goldFeatures = addFeatures(new Float64Array(features.length), gold, 1);

  return {
    features,
    mostViolating(weights) {
      const scores = scoresOfParts(parts, analysis, (index) => {
        let score = 0;
        for (const place of parts[index].features) score += weights[features[place]];
        return score;
      });
      if (options.loss === 'word') isGold.forEach((kept, token) => (scores.token[token] += kept ? -1 : 1));
      else for (const pair of goldPairs) (scores.pair as Float64Array)[pair] -= perBigram;
      const kept = decode(scores);
      let loss = gold.length + sum(kept.map((token) => (isGold[token] ? -1 : 1)));
      if (options.loss === 'bigram') {
        let lost = goldPairs.size;
        forEachPair(size, kept, (a, b) => (lost -= Number(goldPairs.has(pairIndex(size, a, b)))));
        loss = lost * perBigram;
      }
      return { loss, difference: addFeatures(goldFeatures.slice(), kept, -1) };
    },
  };
}

/** Wang et al.'s training, for their model or McDonald's. `notes` tell what was skipped and how training ended. */
export function trainSubtree(
  language: Language,
  pairs: Pair[],
  options: SubtreeOptions,
  progress: Progress,
): { model: LinearModel; notes: string[] } {
  const numbers = new Map<number, number>();
  const numberOf = (feature: number) => getOrCreate(numbers, feature, () => numbers.size);
  const { examples, notes } = examplesOf(
    language,
    pairs,
    (text, tokens, keep) =>
      svmExample(analyse(language, language.parse(text, tokens), LINEAR_READING), keep, options, numberOf),
    progress,
  );
  const { weights, gap, passes } = trainSvm(examples, numbers.size, options, seeded(options.seed), progress);
  const ending = gap <= options.tolerance ? 'within' : 'still above';
  return {
    model: {
      featureSet: options.featureSet,
      features: Int32Array.from(numbers.keys()),
      weights: Float32Array.from(weights),
      rateBounds: options.rateBounds,
    },
    notes: [
      ...notes,
      `Trained on ${examples.length.toLocaleString('en')} pairs in ${passes} passes. The duality gap is ${gap.toPrecision(2)} of the objective, ${ending} the tolerance of ${options.tolerance}.`,
    ],
  };
}
