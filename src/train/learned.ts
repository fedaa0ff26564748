import { commonest, mean, tally } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { seeded, shuffled } from '../base/random.ts';
import { padded } from '../learn/matrix.ts';
import { OUTPUTS } from '../learn/network.ts';
import {
  featureRows,
  type LearnedModel,
  MOST_STYLES,
  RESUMES,
  sigmoid,
  STOPS,
  UNLIKE_FIRST,
} from '../models/scorer.ts';
import { FEATURES_PER_WORD, IS_LEXICAL } from '../models/word-features.ts';
import { type NetworkShape, NetworkTrainer, randomNetwork } from './backpropagation.ts';
import type { Progress } from './progress.ts';

export interface ScoredExample {
  heads: number[];
  /** From `wordFeatures`. Training overwrites them. */
  features: Int32Array;
  /** The share of each token that is kept. */
  keep: ArrayLike<number>;
  isPunctuation: boolean[];
}

export interface LearnedOptions extends NetworkShape {
  epochs: number;
  seed: number;
  threshold: number;
  /** The share of word features hidden in training. The higher, the more the model leans on syntax. */
  wordDropout: number;
  /** The same for the other features. A small corpus needs more. */
  dropout: number;
}

export const LEARNED_DEFAULTS: LearnedOptions = {
  width: 32,
  blocks: 2,
  epochs: 5,
  seed: 1,
  threshold: 0.45,
  wordDropout: 0.3,
  dropout: 0.08,
};

const MOST_FEATURES = 50_000;
const BATCH = 16;
const PEAK_RATE = 0.003;
const RARE_STYLE_WEIGHT = 8;
/** The weight of learning where cuts fall, against that of learning what is kept. */
const CUT_LOSS = 0.5;

/**
 * Each style is a set of pairs that were shortened in one manner. The first two are blended in use: headlines and light
 * trims, say. A third only helps to train what they share.
 */
export function trainLearned(styles: ScoredExample[][], options: LearnedOptions, progress: Progress): LearnedModel {
  if (styles.length > MOST_STYLES) throw new InputError(`A learned model has at most ${MOST_STYLES} styles.`);
  const random = seeded(options.seed);
  const counts = new Map<number, number>();
  for (const examples of styles)
    for (const example of examples) for (const feature of example.features) tally(counts, feature);
  const features = Int32Array.from(commonest(counts, 8).slice(0, MOST_FEATURES));
  const toRows = featureRows(features);
  const items = styles.flatMap((examples, style) =>
    examples.map((example) => ({ ...example, features: toRows(example.features), style })),
  );

  const dropoutAt = (place: number) => (IS_LEXICAL[place % FEATURES_PER_WORD] ? options.wordDropout : options.dropout);
  const network = randomNetwork(options, features.length, random);
  const trainer = new NetworkTrainer(network);
  const gradient = new Float64Array(padded(LIMITS.sentenceTokens) * OUTPUTS);
  const total = options.epochs * items.length;
  let [seen, loss] = [0, Math.LN2];
  for (let epoch = 0; epoch < options.epochs; epoch++) {
    for (const { heads, features: rows, keep, isPunctuation, style } of shuffled(items, random)) {
      const rate = PEAK_RATE * Math.min(++seen / (total * 0.02), 1 - seen / total);
      const input = { heads, rows: rows.map((row, i) => (random() < dropoutAt(i) ? -1 : row)) };
      const logits = trainer.activations.run(input);
      gradient.fill(0, 0, padded(heads.length) * OUTPUTS);
      const unlike = sigmoid(mean(heads.map((_, word) => logits[word * OUTPUTS + UNLIKE_FIRST])));
      // The few sentences of the later styles count for more, so that the guess does not just follow the majority.
      const unlikeError = ((style > 0 ? RARE_STYLE_WEIGHT : 1) * (unlike - Number(style > 0))) / heads.length;
      for (let word = 0; word < heads.length; word++) {
        gradient[word * OUTPUTS + UNLIKE_FIRST] = styles.length > 1 ? unlikeError : 0;
        const error = (gradient[word * OUTPUTS + style] = sigmoid(logits[word * OUTPUTS + style]) - keep[word]);
        loss += (-Math.log(1 - Math.abs(error) + 1e-9) - loss) / 100_000;
      }
      const learnCut = (word: number, output: number, neighbour: number) => {
        if (keep[word] > 0.5)
          gradient[word * OUTPUTS + output] =
            CUT_LOSS * (sigmoid(logits[word * OUTPUTS + output]) - Number(keep[neighbour] <= 0.5));
      };
      for (let word = 0, before = -1; word < heads.length; word++) {
        if (isPunctuation[word]) continue;
        if (before >= 0) learnCut(before, STOPS, word);
        if (before >= 0) learnCut(word, RESUMES, before);
        before = word;
      }
      trainer.updateEmbeddings(input, trainer.backward(heads.length, gradient), rate);
      if (seen % BATCH === 0) trainer.updateLayers(rate);
      if (seen % 500 === 0) progress('Network', seen / total, `loss ${loss.toFixed(4)}`);
    }
  }

  // In use nothing is hidden, so each feature is scaled down to what it added on average in training.
  const shown = new Float32Array(features.length);
  for (const item of items) item.features.forEach((row, i) => row >= 0 && (shown[row] = 1 - dropoutAt(i)));
  const embeddingScale = 1 / 64;
  const toByte = (value: number, at: number) =>
    Math.max(-127, Math.min(127, Math.round((value * shown[Math.floor(at / options.width)]) / embeddingScale)));
  return {
    features,
    network: { ...network, embeddings: Int8Array.from(network.embeddings, toByte), embeddingScale },
    styles: styles.length,
    threshold: options.threshold,
  };
}
