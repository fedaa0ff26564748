import { mean } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { embed, featureRows } from '../learn/embeddings.ts';
import { addTo, type Network, Runner } from '../learn/network.ts';
import { lineScans, type Scan, treeScans } from '../learn/scans.ts';
import type { Sentence } from '../syntax/sentence.ts';
import type { Word } from '../syntax/words.ts';
import { wordFeatures } from './word-features.ts';

/** A cut of a word's whole phrase, one that starts after the word, and one that ends before it. */
export const CUT_KINDS = ['phrase', 'after', 'before'] as const;
export type CutKind = (typeof CUT_KINDS)[number];

/** A scorer's view of each token, as chances. */
export interface Chances {
  kept: number[];
  /** Given that it is kept: that the next word goes, and that the word before it has gone. */
  stops: number[];
  resumes: number[];
  /** Given that as well: that a mark or the end comes next, and that a mark or the start comes before. */
  closes: number[];
  opens: number[];
  /** Given that its head is kept: that it goes. */
  goes: number[];
  /** Given that something below it is kept: that it goes. */
  leaves: number[];
  /** That the sentence is still sound after such a cut, whether or not anyone would make it. */
  survives?: Record<CutKind, number[]>;
}

/** All that the `learned` model asks of a scorer. */
export type Scorer = (sentence: Sentence, words: Word[]) => Chances;

/** What `secateur train learned` writes. */
export interface LearnedModel {
  /** Trained apart, on the same features. Their logits are averaged. */
  networks: Network[];
  /** How many styles of compression the network has an output for. */
  styles: number;
  /** Whether it has learned which cuts a sentence survives. */
  judgesCuts: boolean;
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
export const [STOPS, RESUMES, CLOSES, OPENS, GOES, LEAVES] = [4, 5, 6, 7, 8, 9];
export const SURVIVES: Record<CutKind, number> = { phrase: 10, after: 11, before: 12 };
/** A multiple of four, for the network's loops. */
export const OUTPUTS = 16;

export const scansOf = (trees: number[][]): Scan[] => [
  ...lineScans(trees.map(({ length }) => length)),
  ...treeScans(trees),
];

/** With chances as scores, the best compression of a given length has the highest expected F1. */
export function networkScorer(model: LearnedModel): Scorer {
  const { networks } = model;
  if (networks[0].layers.at(-1)?.outputs !== OUTPUTS)
    throw new InputError('This learned model has outputs of another kind than Secateur needs. Train it again.');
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
    const [first, stops, resumes, closes, opens, goes, leaves] = [0, STOPS, RESUMES, CLOSES, OPENS, GOES, LEAVES].map(
      chances,
    );
    const survives = model.judgesCuts
      ? { phrase: chances(SURVIVES.phrase), after: chances(SURVIVES.after), before: chances(SURVIVES.before) }
      : undefined;
    const unlike = sigmoid(mean(words.map((_, word) => logit(word, UNLIKE_FIRST))));
    const [least, most] = model.blend;
    const share = least + (most - least) * unlike;
    const kept =
      model.styles === 1 ? first : chances(1).map((second, word) => (1 - share) * first[word] + share * second);
    return { kept, stops, resumes, closes, opens, goes, leaves, survives };
  };
  // A tree is asked about several times in a row, and again whenever its labels change.
  let last: { sentence: Sentence; chances: Chances } | undefined;
  return (sentence, words) => {
    if (last?.sentence !== sentence) last = { sentence, chances: score(sentence, words) };
    return last.chances;
  };
}
