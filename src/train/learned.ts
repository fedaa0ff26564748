import { mean, range } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { type Random, seeded } from '../base/random.ts';
import { featureRows } from '../learn/embeddings.ts';
import type { Network } from '../learn/network.ts';
import { CUT_KINDS, GOES, LEAVES, MOST_STYLES, OUTPUTS, survivesOutput, UNLIKE_FIRST } from '../models/outputs.ts';
import { type LearnedModel, scansOf, sigmoid } from '../models/scorer.ts';
import { FEATURES_PER_WORD, IS_LEXICAL } from '../models/word-features.ts';
import { addChainGradient } from './chain.ts';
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
const MOST_IN_ALL = 80_000;
const PEAK_RATE = 0.005;
/** The later styles count as much as the first in learning which is which, but one sentence for at most so many. */
const MOST_STYLE_WEIGHT = 8;
/** The weight of learning which branches go, against that of learning what is kept. */
const CUT_LOSS = 0.5;
/** Verdicts on meaning and on frames are few, so each counts for more. */
const VERDICT_LOSS = { phrase: 1, after: 1, before: 1, frame: 2, phraseMeaning: 3, frameMeaning: 3 };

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
    verdicts[kind]?.forEach((survives, word) => {
      const at = word * OUTPUTS + survivesOutput(kind);
      gradient[at] = VERDICT_LOSS[kind] * (sigmoid(logits[at]) - Number(survives));
    });
  }
  if (!keep) return 0;
  const isKept = (word: number) => keep[word] > 0.5;
  addChainGradient(
    logits,
    gradient,
    range(keep.length).filter((word) => !isMark[word]),
    isKept,
    style,
  );
  /** Whether a word goes, given that another is kept. */
  const learnCut = (word: number, output: number, given: number) => {
    const at = word * OUTPUTS + output;
    if (given >= 0 && isKept(given)) gradient[at] = CUT_LOSS * (sigmoid(logits[at]) - Number(!isKept(word)));
  };
  /** For each word, some kept word below it, or -1. */
  const below = heads.map(() => -1);
  heads.forEach((head, word) => {
    if (!isKept(word) || isMark[word]) return;
    for (let above = head; above >= 0 && below[above] < 0; above = heads[above]) below[above] = word;
  });
  let loss = 0;
  for (let word = 0; word < keep.length; word++) {
    const error = (gradient[word * OUTPUTS + style] = sigmoid(logits[word * OUTPUTS + style]) - keep[word]);
    loss -= Math.log(1 - Math.abs(error) + 1e-6);
    if (isMark[word]) continue;
    learnCut(word, GOES, heads[word]);
    learnCut(word, LEAVES, below[word]);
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
  // These teach the second style on the first one's sentences, and so nothing of which is which.
  for (const example of styles.flat()) {
    if (example.restyled)
      items.push({ example: { ...example, keep: example.restyled, verdicts: {} }, style: 1, styleWeight: 0 });
  }

  const networks = range(options.members).map((member) =>
    trainNetwork(items, features, options, seeded(options.seed + member), (stage, done, note) =>
      progress(stage, (member + done) / options.members, note),
    ),
  );
  return {
    networks,
    styles: styles.length,
    judges: CUT_KINDS.filter((kind) => items.some(({ example }) => example.verdicts[kind]?.length)),
    blend: options.blend,
    threshold: options.threshold,
  };
}
