import { mean } from '../base/collections.ts';
import { embed, featureRows } from '../learn/embeddings.ts';
import { addTo, type Network, Runner } from '../learn/network.ts';
import { lineScans, type Scan, treeScans } from '../learn/scans.ts';
import type { Sentence } from '../syntax/sentence.ts';
import type { Word } from '../syntax/words.ts';
import { wordFeatures } from './word-features.ts';

/** A scorer's view of each token, as chances. */
export interface Chances {
  kept: number[];
  /** Given that it is kept: that the next word goes, and that the word before it has gone. */
  stops: number[];
  resumes: number[];
  /** Given that its head is kept: that it goes. */
  goes: number[];
  /** Given that something below it is kept: that it goes. */
  leaves: number[];
}

/** All that the `learned` model asks of a scorer. */
export type Scorer = (sentence: Sentence, words: Word[]) => Chances;

/** What `secateur train learned` writes. */
export interface LearnedModel {
  /** Trained apart, on the same features. Their logits are averaged. */
  networks: Network[];
  /** How many styles of compression the network has an output for. */
  styles: number;
  /** The second style's say, in a sentence just like those of the first, and in one quite unlike them. */
  blend: number[];
  /** With no budget, a word earns its room if its chance is above this. */
  threshold: number;
}

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** The first outputs are the chances of being kept in each style. */
export const MOST_STYLES = 3;
/** How unlike the first style's sentences, such as news leads, this sentence is. */
export const UNLIKE_FIRST = 3;
export const [STOPS, RESUMES, GOES, LEAVES] = [4, 5, 6, 7];
export const OUTPUTS = 8;

export const scansOf = (trees: number[][]): Scan[] => [
  ...lineScans(trees.map(({ length }) => length)),
  ...treeScans(trees),
];

/** With chances as scores, the best compression of a given length has the highest expected F1. */
export function networkScorer(model: LearnedModel): Scorer {
  const { networks } = model;
  const toRows = featureRows(networks[0].embeddings.features);
  const runners = networks.map(({ layers }) => new Runner(layers));
  const score: Scorer = (sentence, words) => {
    const [rows, scans] = [toRows(wordFeatures(sentence, words)), scansOf([sentence.heads])];
    const [logits, ...others] = runners.map(
      (runner, member) => runner.run(embed(networks[member].embeddings, rows, words.length), scans).values,
    );
    for (const other of others) addTo(logits, other);
    const logit = (word: number, output: number) => logits[word * OUTPUTS + output] / networks.length;
    const chances = (output: number) => words.map((_, word) => sigmoid(logit(word, output)));
    const [first, stops, resumes, goes, leaves] = [0, STOPS, RESUMES, GOES, LEAVES].map(chances);
    if (model.styles === 1) return { kept: first, stops, resumes, goes, leaves };
    const unlike = sigmoid(mean(words.map((_, word) => logit(word, UNLIKE_FIRST))));
    const [least, most] = model.blend;
    const share = least + (most - least) * unlike;
    return {
      kept: chances(1).map((second, word) => (1 - share) * first[word] + share * second),
      stops,
      resumes,
      goes,
      leaves,
    };
  };
  // A tree is asked about several times in a row, and again whenever its labels change.
  let last: { sentence: Sentence; chances: Chances } | undefined;
  return (sentence, words) => {
    if (last?.sentence !== sentence) last = { sentence, chances: score(sentence, words) };
    return last.chances;
  };
}
