import { mean, range } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { type Random, seeded } from '../base/random.ts';
import type { Language } from '../languages/language.ts';
import { featureRows } from '../learn/embeddings.ts';
import type { Network } from '../learn/network.ts';
import {
  GOES,
  LEAVES,
  type LearnedModel,
  MOST_STYLES,
  OUTPUTS,
  RESUMES,
  scansOf,
  sigmoid,
  STOPS,
  UNLIKE_FIRST,
} from '../models/scorer.ts';
import { FEATURES_PER_WORD, IS_LEXICAL, wordFeatures } from '../models/word-features.ts';
import { isPunctuation, type Token } from '../text/token.ts';
import {
  batchesOf,
  commonFeatures,
  joined,
  type NetworkShape,
  NetworkTrainer,
  randomNetwork,
  rateAt,
} from './network.ts';
import type { Progress } from './progress.ts';

export interface ScoredExample {
  heads: number[];
  /** From `wordFeatures`. Training overwrites them. */
  features: Int32Array;
  /** The share of each token that is kept. Without it, the sentence only shows what its style is for. */
  keep?: ArrayLike<number>;
  isMark: boolean[];
}

export function scoredExample(language: Language, text: string, tokens: Token[], keep?: number[]): ScoredExample {
  const sentence = language.dependencies(text, tokens);
  const words = tokens.map((token) => language.analyser.readWord(token.text));
  return {
    heads: sentence.heads,
    features: wordFeatures(sentence, words),
    keep,
    isMark: tokens.map((token) => isPunctuation(token.text)),
  };
}

export interface LearnedOptions extends NetworkShape {
  /** How many networks to train and average. More help most on a small corpus. */
  members: number;
  epochs: number;
  seed: number;
  threshold: number;
  blend: number[];
  /** The share of word features hidden in training. The higher, the more the model leans on syntax. */
  wordDropout: number;
  /** The same for the other features, and for the network's own values. A small corpus needs more. */
  dropout: number;
}

export const LEARNED_DEFAULTS: LearnedOptions = {
  width: 48,
  blocks: 3,
  members: 1,
  epochs: 4,
  seed: 1,
  threshold: 0.45,
  // A light trim always has some say, since it ranks the words that no headline would keep.
  blend: [0.12, 0.95],
  wordDropout: 0.3,
  dropout: 0.05,
};

/** These bound the size of the file: the features of one network, and of all together. */
const MOST_FEATURES = 40_000;
const MOST_IN_ALL = 100_000;
const PEAK_RATE = 0.005;
const RARE_STYLE_WEIGHT = 8;
/** The weight of learning where cuts fall, against that of learning what is kept. */
const CUT_LOSS = 0.5;

/** Writes the gradient for one sentence, whose logits these are. Returns the loss on what is kept. */
function sentenceLoss(
  { heads, keep, isMark }: ScoredExample,
  style: number,
  logits: Float32Array,
  gradient: Float32Array,
) {
  const unlike = sigmoid(mean(heads.map((_, word) => logits[word * OUTPUTS + UNLIKE_FIRST])));
  // The few sentences of the later styles count for more, so that the guess does not just follow the majority.
  const unlikeError = ((style > 0 ? RARE_STYLE_WEIGHT : 1) * (unlike - Number(style > 0))) / heads.length;
  for (let word = 0; word < heads.length; word++) gradient[word * OUTPUTS + UNLIKE_FIRST] = unlikeError;
  if (!keep) return 0;
  /** Whether `other` goes, given that `given` is kept. */
  const learnCut = (word: number, output: number, given: number, other: number) => {
    const at = word * OUTPUTS + output;
    if (keep[given] > 0.5) gradient[at] = CUT_LOSS * (sigmoid(logits[at]) - Number(keep[other] <= 0.5));
  };
  /** For each word, some kept word below it, or -1. */
  const below = heads.map(() => -1);
  heads.forEach((head, word) => {
    if (keep[word] <= 0.5 || isMark[word]) return;
    for (let above = head; above >= 0 && below[above] < 0; above = heads[above]) below[above] = word;
  });
  let loss = 0;
  for (let word = 0, before = -1; word < keep.length; word++) {
    const error = (gradient[word * OUTPUTS + style] = sigmoid(logits[word * OUTPUTS + style]) - keep[word]);
    loss -= Math.log(1 - Math.abs(error) + 1e-6);
    if (isMark[word]) continue;
    if (before >= 0) learnCut(before, STOPS, before, word);
    if (before >= 0) learnCut(word, RESUMES, word, before);
    if (heads[word] >= 0) learnCut(word, GOES, heads[word], word);
    if (below[word] >= 0) learnCut(word, LEAVES, below[word], word);
    before = word;
  }
  return loss;
}

function trainNetwork(
  items: { example: ScoredExample; style: number }[],
  features: Int32Array,
  options: LearnedOptions,
  random: Random,
  progress: Progress,
): Network {
  const hiddenShares = IS_LEXICAL.map((isLexical) => (isLexical ? options.wordDropout : options.dropout));
  const trainer = new NetworkTrainer(randomNetwork(options, features, OUTPUTS, random), options.dropout, random);
  let loss = Math.LN2;
  for (const [batch, done] of batchesOf(items, ({ example }) => example.heads.length, options.epochs, random)) {
    const rows = joined(batch.map(({ example }) => example.features));
    for (let i = 0; i < rows.length; i++) if (random() < hiddenShares[i % FEATURES_PER_WORD]) rows[i] = -1;
    const size = rows.length / FEATURES_PER_WORD;
    const scans = scansOf(batch.map(({ example }) => example.heads));
    trainer.learn({ rows, size, scans }, rateAt(done, PEAK_RATE), (logits, gradient) => {
      let [start, total] = [0, 0];
      for (const { example, style } of batch) {
        total += sentenceLoss(example, style, logits.values.subarray(start), gradient.subarray(start));
        start += example.heads.length * OUTPUTS;
      }
      loss += (total / size - loss) / 100;
    });
    progress('Network', done, `loss ${loss.toFixed(4)}`);
  }
  return trainer.result();
}

/**
 * Each style is a set of pairs that were shortened in one manner. The first two are blended in use: headlines and light
 * trims, say. A third only helps to train what they share.
 */
export function trainLearned(styles: ScoredExample[][], options: LearnedOptions, progress: Progress): LearnedModel {
  if (styles.length > MOST_STYLES) throw new InputError(`A learned model has at most ${MOST_STYLES} styles.`);
  const items = styles.flatMap((examples, style) => examples.map((example) => ({ example, style })));
  const found = items.map(({ example }) => example.features);
  const features = commonFeatures(found, 8, Math.min(MOST_FEATURES, Math.floor(MOST_IN_ALL / options.members)));
  found.forEach(featureRows(features));

  const networks = range(options.members).map((member) =>
    trainNetwork(items, features, options, seeded(options.seed + member), (stage, done, note) =>
      progress(stage, (member + done) / options.members, note),
    ),
  );
  return { networks, styles: styles.length, blend: options.blend, threshold: options.threshold };
}
