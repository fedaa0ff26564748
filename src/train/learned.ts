import { mean, range } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { type Random, seeded } from '../base/random.ts';
import { featureRows } from '../learn/embeddings.ts';
import type { Network } from '../learn/network.ts';
import {
  CLOSES,
  CUT_KINDS,
  GOES,
  LEAVES,
  type LearnedModel,
  MOST_STYLES,
  OPENS,
  OUTPUTS,
  RESUMES,
  scansOf,
  sigmoid,
  STOPS,
  SURVIVES,
  UNLIKE_FIRST,
} from '../models/scorer.ts';
import { FEATURES_PER_WORD, IS_LEXICAL } from '../models/word-features.ts';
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
import type { ScoredExample } from './scored-example.ts';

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
/** The later styles count as much as the first in learning which is which, but one sentence for at most so many. */
const MOST_STYLE_WEIGHT = 8;
/** The weight of learning where cuts fall, against that of learning what is kept. */
const CUT_LOSS = 0.5;

interface Item {
  example: ScoredExample;
  style: number;
  styleWeight: number;
}

/** Writes the gradient for one sentence, whose logits these are. Returns the loss on what is kept. */
function sentenceLoss({ example, style, styleWeight }: Item, logits: Float32Array, gradient: Float32Array) {
  const { heads, keep, isMark, verdicts } = example;
  const unlike = sigmoid(mean(heads.map((_, word) => logits[word * OUTPUTS + UNLIKE_FIRST])));
  const unlikeError = (styleWeight * (unlike - Number(style > 0))) / heads.length;
  for (let word = 0; word < heads.length; word++) gradient[word * OUTPUTS + UNLIKE_FIRST] = unlikeError;
  for (const kind of CUT_KINDS) {
    verdicts?.[kind].forEach((survives, word) => {
      const at = word * OUTPUTS + SURVIVES[kind];
      gradient[at] = sigmoid(logits[at]) - Number(survives);
    });
  }
  if (!keep) return 0;
  const learn = (word: number, output: number, isSo: boolean) => {
    const at = word * OUTPUTS + output;
    gradient[at] = CUT_LOSS * (sigmoid(logits[at]) - Number(isSo));
  };
  /** Whether `other` goes, given that `given` is kept. */
  const learnCut = (word: number, output: number, given: number, other: number) => {
    if (keep[given] > 0.5) learn(word, output, keep[other] <= 0.5);
  };
  const kept = range(keep.length).filter((word) => keep[word] > 0.5);
  kept.forEach((word, place) => {
    if (isMark[word]) return;
    if (keep[word + 1] <= 0.5) learn(word, CLOSES, isMark[kept[place + 1]] ?? true);
    if (keep[word - 1] <= 0.5) learn(word, OPENS, isMark[kept[place - 1]] ?? true);
  });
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
  items: Item[],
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
      for (const item of batch) {
        total += sentenceLoss(item, logits.values.subarray(start), gradient.subarray(start));
        start += item.example.heads.length * OUTPUTS;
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
  const laterWeight = Math.min(MOST_STYLE_WEIGHT, styles[0].length / styles.slice(1).flat().length);
  const items = styles.flatMap((examples, style) =>
    examples.map((example) => ({ example, style, styleWeight: style > 0 ? laterWeight : 1 })),
  );
  const found = items.map(({ example }) => example.features);
  const features = commonFeatures(found, 8, Math.min(MOST_FEATURES, Math.floor(MOST_IN_ALL / options.members)));
  found.forEach(featureRows(features));

  const networks = range(options.members).map((member) =>
    trainNetwork(items, features, options, seeded(options.seed + member), (stage, done, note) =>
      progress(stage, (member + done) / options.members, note),
    ),
  );
  return {
    networks,
    styles: styles.length,
    judgesCuts: items.some(({ example }) => example.verdicts),
    blend: options.blend,
    threshold: options.threshold,
  };
}
