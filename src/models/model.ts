import { type ModelKind, readModel } from '../formats/model-file.ts';
import { type Language, loadFile } from '../languages/language.ts';
import { type Smoothing, Trigram, type TrigramModel } from '../ngram/trigram.ts';
import { noScores, type Scores } from '../solvers/problem.ts';
import type { Analysis } from './analysis.ts';
import type { Reading } from './constraints.ts';
import { verdictOn } from './cut-risk.ts';
import { type Objective, trigramScores } from './language-model.ts';
import { learnedScores, mayStandAlone } from './learned.ts';
import { type LinearModel, linearScorer } from './parts.ts';
import { type LearnedModel, networkScorer } from './scorer.ts';

export const MODEL_NAMES = ['learned', 'hybrid', 'probabilistic', 'trunk', 'subtree', 'mcdonald'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

/** The kind of model file that each model takes its weights from. */
export const WEIGHT_KINDS: Partial<Record<ModelName, ModelKind>> = {
  learned: 'learned',
  hybrid: 'trigram',
  probabilistic: 'trigram',
  subtree: 'subtree',
  mcdonald: 'subtree',
};

export const LABEL_READINGS = ['nested', 'paper'] as const;

export interface ModelOptions {
  /** What to maximise. Default: `learned`. */
  model?: ModelName;
  /** `paper` frees every word under a 2, as Niu et al. do. Default: `nested`, where a 1 is kept whenever its parent is. */
  labels?: (typeof LABEL_READINGS)[number];
  /** For the trigram models: sum log-probabilities (default), or probabilities as the paper prints it. */
  objective?: Objective;
  smoothing?: Smoothing;
  /** The bytes of a file from `secateur train`, to use in place of the shipped weights of this model. */
  weights?: Uint8Array<ArrayBuffer>;
}

export interface Model {
  name: ModelName;
  reading: Reading;
  /** With `fill`, every word is worth its room, so that the best compression is as long as the budget allows. */
  scores: (analysis: Analysis, fill: boolean) => Scores;
  /** Whether `fill` is obeyed. Other models get a lower bound close under an upper limit. */
  fills: boolean;
  /** Whether its scores can tell a length that forces a poor cut, so that a rate may step aside from it. */
  bendsRate?: boolean;
  /** The length when there is no budget: a target share of the tokens, bounds on that share, or the model's own choice. */
  ownRate?: number | [number, number];
}

const shipped = new WeakMap<Language, Map<string, Promise<unknown>>>();
const supplied = new WeakMap<Uint8Array, Map<string, Promise<unknown>>>();

/** Reads a model file once. A failure is forgotten, so that asking again tries again. */
function weightsFor<Stored, Ready>(
  language: Language,
  file: 'trigram' | 'subtree' | 'mcdonald' | 'learned',
  bytes: Uint8Array<ArrayBuffer> | undefined,
  prepare: (stored: Stored) => Ready,
): Promise<Ready> {
  const cache = (bytes ? supplied.get(bytes) : shipped.get(language)) ?? new Map<string, Promise<unknown>>();
  if (bytes) supplied.set(bytes, cache);
  else shipped.set(language, cache);
  if (!cache.has(file)) {
    const read = async (source: Uint8Array<ArrayBuffer>) =>
      prepare(await readModel<Stored>(file === 'mcdonald' ? 'subtree' : file, source));
    const loading = bytes ? read(bytes) : loadFile(language.definition, file, read);
    cache.set(file, loading);
    loading.catch(() => cache.delete(file));
  }
  return cache.get(file) as Promise<Ready>;
}

/** Log-probabilities favour the shortest text allowed, so the trigram models need a length. */
const TRIGRAM_RATE = 0.7;

export const LINEAR_READING: Reading = { labels: 'none', introducers: false };

export async function loadModel(language: Language, options: ModelOptions = {}): Promise<Model> {
  const { model: name = 'learned', labels = 'nested', objective = 'log', smoothing = 'kneser-ney', weights } = options;
  switch (name) {
    case 'trunk':
      return {
        name,
        reading: { labels: 'trunk', introducers: false },
        fills: false,
        scores: ({ words }) => noScores(words.length),
      };
    case 'probabilistic':
    case 'hybrid': {
      const trigram = await weightsFor(language, 'trigram', weights, (stored: TrigramModel) => new Trigram(stored));
      const reading: Reading = { labels: name === 'hybrid' ? labels : 'none', introducers: true };
      return {
        name,
        reading,
        fills: false,
        ownRate: TRIGRAM_RATE,
        scores: (analysis) => trigramScores(analysis, trigram, smoothing, objective),
      };
    }
    case 'subtree':
    case 'mcdonald': {
      const linear = await weightsFor(language, name, weights, (stored: LinearModel) => ({
        scores: linearScorer(stored),
        ownRate: stored.rateBounds,
      }));
      return { name, reading: LINEAR_READING, fills: false, ...linear };
    }
    case 'learned': {
      const { scorer, threshold } = await weightsFor(language, name, weights, (stored: LearnedModel) => ({
        scorer: networkScorer(stored),
        threshold: stored.threshold,
      }));
      const scores = (analysis: Analysis, fill: boolean) =>
        learnedScores(analysis, scorer(analysis.parse, analysis.words), fill ? undefined : threshold);
      const promotes: Reading['promotes'] = (clause, parse, words) =>
        mayStandAlone(clause, parse, scorer(parse, words));
      const judge: Reading['judge'] = (node, parse, words) => verdictOn(node, parse, scorer(parse, words));
      return {
        name,
        reading: {
          labels,
          introducers: false,
          ...(!language.definition.dropsHeads && { judge }),
          ...(labels === 'nested' && { promotes }),
        },
        fills: true,
        bendsRate: true,
        scores,
      };
    }
  }
}
