import { Activations, type Network, OUTPUTS } from '../learn/network.ts';
import type { Sentence } from '../syntax/sentence.ts';
import type { Word } from '../syntax/words.ts';
import { wordFeatures } from './word-features.ts';

/** All that the `learned` model asks of a scorer: each token's chance of being kept. */
export type Scorer = (sentence: Sentence, words: Word[]) => number[];

/** What `secateur train learned` writes. */
export interface LearnedModel {
  /** The feature behind each row of the network's embeddings. */
  features: Int32Array;
  network: Network;
  /** The network has an output for each style of compression that it was shown. A chance is their weighted mean. */
  styleWeights: number[];
  /** With no budget, a word earns its room if its chance is above this. */
  threshold: number;
}

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

export function featureRows(features: Int32Array): (found: Int32Array) => Int32Array {
  const rows = new Map<number, number>();
  features.forEach((feature, row) => rows.set(feature, row));
  return (found) => {
    for (let i = 0; i < found.length; i++) found[i] = rows.get(found[i]) ?? -1;
    return found;
  };
}

/** With chances as scores, the best compression of a given length has the highest expected F1. */
export function networkScorer(model: LearnedModel): Scorer {
  const toRows = featureRows(model.features);
  const activations = new Activations(model.network);
  return (sentence, words) => {
    const logits = activations.run({ heads: sentence.heads, rows: toRows(wordFeatures(sentence, words)) });
    return words.map((_, word) =>
      model.styleWeights.reduce((score, weight, style) => score + weight * sigmoid(logits[word * OUTPUTS + style]), 0),
    );
  };
}
