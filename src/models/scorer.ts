import { mean } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { embed, featureRows } from '../learn/embeddings.ts';
import { type Network, Runner } from '../learn/network.ts';
import { lineScans, type Scan, treeScans } from '../learn/scans.ts';
import type { Sentence } from '../syntax/sentence.ts';
import type { Word } from '../syntax/words.ts';
import { isPunctuation } from '../text/token.ts';
import {
  type CutKind,
  GOES,
  junctionOf,
  LEAVES,
  NO_WORD,
  OUTPUTS,
  survivesOutput,
  UNLIKE_FIRST,
  worthOutput,
} from './outputs.ts';
import { wordFeatures } from './word-features.ts';

/** A scorer's view of each token. */
export interface Chances {
  /** Its chance of being kept. */
  kept: number[];
  /** What keeping it adds to the log odds of a whole compression. */
  worth: number[];
  /** What a cut between two kept positions adds to them. */
  junction: (before: number, after: number) => number;
  /** Given that its head is kept: that it goes. */
  goes: number[];
  /** Given that something below it is kept: that it goes. */
  leaves: number[];
  /** That the sentence is still sound after such a cut, whether or not anyone would make it. */
  survives: Partial<Record<CutKind, number[]>>;
}

/** All that the `learned` model asks of a scorer. */
export type Scorer = (sentence: Sentence, words: Word[]) => Chances;

/** What `secateur train learned` writes. */
export interface LearnedModel {
  /** Trained apart, on the same features. Their logits are averaged. */
  networks: Network[];
  /** How many styles of compression the network has an output for. */
  styles: number;
  /** The kinds of cut for which it has learned whether a sentence survives them. */
  judges: CutKind[];
  /** The second style's say, in a sentence just like those of the first, and in one quite unlike them. */
  blend: number[];
  /** With no budget, a word earns its room if its chance is above this. */
  threshold: number;
}

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

export const scansOf = (trees: number[][]): Scan[] => [
  ...lineScans(trees.map(({ length }) => length)),
  ...treeScans(trees),
];

/** Marks take no part in a compression's odds, so a junction is between the nearest words. */
function junctionsOf(members: Float32Array[], isWord: boolean[]): Chances['junction'] {
  const earlier = isWord.map((_, token) => isWord.lastIndexOf(true, token));
  const later = isWord.map((_, token) => isWord.indexOf(true, token));
  return (before, after) => {
    let total = 0;
    for (const logits of members) total += junctionOf(logits, earlier[before] ?? NO_WORD, later[after] ?? NO_WORD);
    return total / members.length;
  };
}

export function networkScorer(model: LearnedModel): Scorer {
  const { networks } = model;
  if (networks[0].layers.at(-1)?.outputs !== OUTPUTS)
    throw new InputError('This learned model has outputs of another kind than Secateur needs. Train it again.');
  const toRows = featureRows(networks[0].embeddings.features);
  const runners = networks.map(({ layers }) => new Runner(layers));
  const score: Scorer = (sentence, words) => {
    const [rows, scans] = [toRows(wordFeatures(sentence, words)), scansOf([sentence.heads])];
    const members = runners.map((runner, member) =>
      runner.run(embed(networks[member].embeddings, rows, words.length), scans).values.slice(),
    );
    const logits = (output: number) =>
      words.map((_, word) => members.reduce((total, own) => total + own[word * OUTPUTS + output], 0) / members.length);
    const chances = (output: number) => logits(output).map(sigmoid);
    const [least, most] = model.blend;
    const share = model.styles === 1 ? 0 : least + (most - least) * sigmoid(mean(logits(UNLIKE_FIRST)));
    const blended = (first: number[], second: number[]) =>
      first.map((value, word) => (1 - share) * value + share * second[word]);
    const isWord = sentence.tokens.map(({ text }) => !isPunctuation(text));
    return {
      kept: blended(chances(0), chances(1)),
      worth: blended(logits(worthOutput(0)), logits(worthOutput(1))).map((worth, word) => (isWord[word] ? worth : 0)),
      junction: junctionsOf(members, isWord),
      goes: chances(GOES),
      leaves: chances(LEAVES),
      survives: Object.fromEntries(model.judges.map((kind) => [kind, chances(survivesOutput(kind))])),
    };
  };
  // A tree is asked about several times in a row, and again whenever its labels change.
  let last: { sentence: Sentence; chances: Chances } | undefined;
  return (sentence, words) => {
    if (last?.sentence !== sentence) last = { sentence, chances: score(sentence, words) };
    return last.chances;
  };
}
