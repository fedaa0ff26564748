import { mean } from '../base/collections.ts';
import { Activations, type Network, OUTPUTS } from '../learn/network.ts';
import type { Sentence } from '../syntax/sentence.ts';
import type { Word } from '../syntax/words.ts';
import { wordFeatures } from './word-features.ts';

/** A scorer's view of each token, as chances. */
export interface Chances {
  kept: number[];
  /** Given that it is kept: that the next word goes, and that the word before it has gone. */
  stops: number[];
  resumes: number[];
}

/** All that the `learned` model asks of a scorer. */
export type Scorer = (sentence: Sentence, words: Word[]) => Chances;

/** What `secateur train learned` writes. */
export interface LearnedModel {
  /** The feature behind each row of the network's embeddings. */
  features: Int32Array;
  network: Network;
  /** How many styles of compression the network has an output for. */
  styles: number;
  /** With no budget, a word earns its room if its chance is above this. */
  threshold: number;
}

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** The first outputs are the chances of being kept in each style. */
export const MOST_STYLES = 3;
/** How unlike the first style's sentences, such as news leads, this sentence is. */
export const UNLIKE_FIRST = 3;
export const [STOPS, RESUMES] = [4, 5];

/** The second style, a light trim, always has this much say: it ranks the words that no headline would keep. */
const LEAST_SECOND = 0.12;
const MOST_SECOND = 0.8;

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
    const chances = (output: number) => words.map((_, word) => sigmoid(logits[word * OUTPUTS + output]));
    const [first, stops, resumes] = [0, STOPS, RESUMES].map(chances);
    if (model.styles === 1) return { kept: first, stops, resumes };
    const unlike = sigmoid(mean(words.map((_, word) => logits[word * OUTPUTS + UNLIKE_FIRST])));
    const share = LEAST_SECOND + (MOST_SECOND - LEAST_SECOND) * unlike;
    return { kept: chances(1).map((second, word) => (1 - share) * first[word] + share * second), stops, resumes };
  };
}
