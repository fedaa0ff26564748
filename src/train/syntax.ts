import { commonest, range, sum, tally } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { type Random, seeded } from '../base/random.ts';
import { featureRows } from '../learn/embeddings.ts';
import { normalizer, type SyntaxModel } from '../syntax/analyser.ts';
import type { Lexicon } from '../syntax/lexicon.ts';
import { FEATURE, LABEL_WIDTH, OUTPUT, parserFeatures, type ParserModel } from '../syntax/parser.ts';
import { segment } from '../syntax/segmenter.ts';
import { projectivize, type Sentence, type Tag } from '../syntax/sentence.ts';
import { lexicalForm, type WordReader, wordReader } from '../syntax/words.ts';
import type { Tokenizer } from '../text/token.ts';
import { buildLexicon } from './lexicon.ts';
import { commonFeatures, type NetworkShape, randomLayer, randomNetwork } from './network.ts';
import { ParserTrainer, type TreeExample } from './parser.ts';
import type { Progress } from './progress.ts';
import { trainSegmenter } from './segmenter.ts';
import { adviceOf, type HintedSentence, hintedTree, showHints, withHints } from './teacher.ts';

export interface ParserOptions extends NetworkShape {
  /** Passes over the treebank alone. */
  epochs: number;
  /** For each round of teaching, its passes over the taught trees. */
  rounds: number[];
  dropout: number;
  seed: number;
}

export const PARSER_DEFAULTS: ParserOptions = {
  width: 64,
  blocks: 6,
  epochs: 12,
  rounds: [1, 4],
  dropout: 0.15,
  seed: 1,
};

export interface SyntaxSources extends ParserOptions {
  treebank: Sentence[];
  /** Trees converted from Penn brackets. */
  converted?: Sentence[];
  /** Text with hints of its trees. It is given the segmenter, in a language that has one. */
  hinted?: (segmenter?: Tokenizer) => HintedSentence[];
  /** Tokenised running text. */
  text?: () => Iterable<string[]>;
  tagged?: Iterable<[word: string, tag: string, count: number]>;
  /** A lexicon to use again, in place of learning one from `text` and `tagged`. */
  lexicon?: Lexicon;
  spelling?: SyntaxModel['spelling'];
}

function isUnspaced(treebank: Sentence[]): boolean {
  const spaces = sum(treebank.map(({ text }) => text.split(' ').length - 1));
  return spaces * 4 < sum(treebank.map(({ tokens }) => tokens.length));
}

const nameOf = ({ upos, xpos }: Tag) => `${upos} ${xpos}`;

/** Those of the names that are not vanishingly rare. */
function usual(names: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) tally(counts, name);
  return commonest(counts, names.length / 12_000);
}

const MOST_FEATURES = 40_000;
/** How often a word's own embedding is hidden, and how often each of its other features. */
const hiddenShares = (dropout: number) => ({
  word: 0.17 + 0.6 * dropout,
  other: Math.min(0.11, 0.074 + 0.12 * dropout),
});
/** Beside the taught trees, an epoch has the treebank so many times, and so many of its words for each of theirs. */
const LEAST_REPEATS = 2;
const TREEBANK_SHARE = 0.2;

function hideSome(rows: Int32Array, dropout: number, random: Random): Int32Array {
  const hidden = hiddenShares(dropout);
  for (let at = 0; at < rows.length; at += FEATURE.count) {
    if (random() < hidden.word) rows[at + FEATURE.word] = -1;
    // One draw picks at most one of the others.
    const other = 1 + Math.floor(random() / hidden.other);
    if (other < FEATURE.givenTag) rows[at + other] = -1;
  }
  return rows;
}

function trainParser(
  trees: Sentence[],
  hinted: HintedSentence[],
  readWord: WordReader,
  options: ParserOptions,
  progress: Progress,
): ParserModel {
  const random = seeded(options.seed);
  const featuresOf = (sentence: HintedSentence) =>
    showHints(parserFeatures(sentence.tokens.map((token) => readWord(token.text))), sentence);
  const [ofTrees, ofHinted] = [trees.map(hintedTree), hinted].map((sentences) => sentences.map(featuresOf));
  const features = commonFeatures([...ofTrees, ...ofTrees, ...ofHinted], 4, MOST_FEATURES);
  [...ofTrees, ...ofHinted].forEach(featureRows(features));
  const tagNames = usual(trees.flatMap(({ tags }) => tags.map(nameOf)));
  const relations = usual(trees.flatMap((tree) => tree.relations.filter((_, word) => tree.heads[word] >= 0)));
  const trainer = new ParserTrainer(
    {
      tags: tagNames.map((name) => name.split(' ')).map(([upos, xpos]) => ({ upos, xpos })),
      relations,
      network: randomNetwork(options, features, OUTPUT.tags + tagNames.length, random),
      labeller: randomLayer(LABEL_WIDTH, 2 * relations.length, 0.5, random),
    },
    options.dropout,
    random,
  );

  const hasHints = hinted.some(({ xpos }) => xpos.some(Boolean));
  let teacherShare = hasHints ? 0.7 : 0;
  const gold = trees.map((tree, index): TreeExample => ({
    rows: () => hideSome(withHints(ofTrees[index], random() < teacherShare, random), options.dropout, random),
    tags: tree.tags.map((tag) => tagNames.indexOf(nameOf(tag))),
    heads: projectivize(tree.heads),
    relations: tree.relations.map((relation, word) => (tree.heads[word] < 0 ? -1 : relations.indexOf(relation))),
  }));
  const stage = (name: string) => (done: number, loss: number) => progress(name, done, `loss ${loss.toFixed(3)}`);
  trainer.train(gold, options.epochs, stage('Treebank'));

  const wordsIn = (sentences: Pick<Sentence, 'tokens'>[]) => sum(sentences.map(({ tokens }) => tokens.length));
  const repeats = Math.max(LEAST_REPEATS, Math.ceil((TREEBANK_SHARE * wordsIn(hinted)) / wordsIn(trees)));
  for (const [round, epochs] of hinted.length > 0 ? options.rounds.entries() : []) {
    const taught = hinted.map((sentence, index): TreeExample => {
      progress(`Teaching, round ${round + 1}`, index / hinted.length);
      return {
        ...trainer.annotate(ofHinted[index], adviceOf(sentence)),
        rows: () => hideSome(withHints(ofHinted[index], false, random), options.dropout, random),
        keep: sentence.keep,
      };
    });
    teacherShare = hasHints && round < options.rounds.length - 1 ? 0.5 : 0;
    const examples = [...taught, ...range(repeats).flatMap(() => gold)];
    trainer.train(examples, epochs, stage(`Learning, round ${round + 1}`));
  }
  return trainer.result();
}

export function trainSyntax(sources: SyntaxSources, progress: Progress): SyntaxModel {
  const { spelling = ['', ''] } = sources;
  const isShort = ({ tokens }: Pick<Sentence, 'tokens'>) => tokens.length <= LIMITS.sentenceTokens;
  const [treebank, converted] = [sources.treebank, sources.converted ?? []].map((trees) => trees.filter(isShort));
  // Trees converted from Penn brackets follow other conventions, so they are only hints unless they are all there is.
  const [trees, hintTrees] = treebank.length > 0 ? [treebank, converted] : [converted, []];
  if (!trees.some(({ tokens }) => tokens.length > 1)) throw new InputError('The treebank has no tree to learn from.');
  const normalize = normalizer(spelling);
  const formOf = (word: string) => lexicalForm(normalize(word));

  const sentences = [...treebank, ...converted];
  const treebankCounts = new Map<string, number>();
  for (const { tokens } of sentences) for (const token of tokens) tally(treebankCounts, formOf(token.text));
  function* text() {
    for (const line of sources.text?.() ?? []) yield line.map(formOf);
  }
  function* tagged(): Iterable<[string, string, number]> {
    for (const [word, tag, count] of sources.tagged ?? []) yield [formOf(word), tag, count];
  }
  const lexicon = sources.lexicon ?? buildLexicon({ text, tagged: tagged(), treebankCounts }, progress);

  // The table grows with the treebank: about eight places for each token.
  const bits = Math.max(15, Math.min(21, Math.ceil(Math.log2(sum(treebankCounts.values())) + 3)));
  const segmenter = isUnspaced(sentences)
    ? trainSegmenter(sentences, lexicon, formOf, bits, seeded(sources.seed))
    : undefined;
  const hinted = sources.hinted?.(segmenter && ((line) => segment(segmenter, lexicon, formOf, line))) ?? [];
  const all = [...hintTrees.map(hintedTree), ...hinted.filter(isShort)];
  const parser = trainParser(trees, all, wordReader(lexicon, normalize), sources, progress);
  return { lexicon, spelling, segmenter, parser };
}
