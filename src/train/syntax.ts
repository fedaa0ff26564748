import { sum, tally } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { type Random, seeded } from '../base/random.ts';
import { normalizer, type SyntaxModel } from '../syntax/analyser.ts';
import type { Lexicon } from '../syntax/lexicon.ts';
import { ParserInput } from '../syntax/parser-features.ts';
import { projectivize, type Sentence, type Tag } from '../syntax/sentence.ts';
import { tagWords } from '../syntax/tagger.ts';
import { lexicalForm, wordReader } from '../syntax/words.ts';
import { buildLexicon } from './lexicon.ts';
import { type ParserOptions, trainLabeller, trainParser } from './parser.ts';
import type { Progress } from './progress.ts';
import { trainSegmenter } from './segmenter.ts';
import { type TaggedWords, tagSetOf, trainTagger } from './tagger.ts';
import { type HintedSentence, teach } from './teacher.ts';

export interface SyntaxSources extends ParserOptions {
  treebank: Sentence[];
  /** Trees converted from Penn brackets. */
  converted?: Sentence[];
  /** Text with another parser's tags and labels, which a teacher turns into more trees. */
  hinted?: HintedSentence[];
  /** Tokenised running text. */
  text?: () => Iterable<string[]>;
  tagged?: Iterable<[word: string, tag: string, count: number]>;
  /** A lexicon to use again, in place of learning one from `text` and `tagged`. */
  lexicon?: Lexicon;
  spelling?: SyntaxModel['spelling'];
  seed: number;
}

const FOLDS = 4;

/** Tags each sentence with a tagger that never saw it, so that the parser learns from tags as faulty as real ones. */
function jackknife(
  all: TaggedWords[],
  tagSet: Tag[],
  lexicon: Lexicon,
  bits: number,
  random: Random,
  progress: Progress,
) {
  // Runs of sentences stay together, since a document repeats its own words.
  const run = Math.ceil(all.length / 200);
  const foldOf = (index: number) => Math.floor(index / run) % FOLDS;
  const predicted: Tag[][] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    progress('Tagger', (fold + 1) / (FOLDS + 1));
    const others = all.filter((_, index) => foldOf(index) !== fold);
    const tagger = trainTagger(others.length ? others : all, tagSet, lexicon, bits, random);
    all.forEach(({ words }, index) => {
      if (foldOf(index) === fold) predicted[index] = tagWords(tagger, words).map((tag) => tagSet[tag]);
    });
  }
  return predicted;
}

function isUnspaced(treebank: Sentence[]): boolean {
  const spaces = sum(treebank.map(({ text }) => text.split(' ').length - 1));
  return spaces * 4 < sum(treebank.map(({ tokens }) => tokens.length));
}

export function trainSyntax(sources: SyntaxSources, progress: Progress): SyntaxModel {
  const { treebank, converted = [], spelling = ['', ''] } = sources;
  const sentences = [...treebank, ...converted];
  if (!sentences.some(({ tokens }) => tokens.length > 1))
    throw new InputError('The treebank has no tree to learn from.');
  const random = seeded(sources.seed);
  const normalize = normalizer(spelling);
  const formOf = (word: string) => lexicalForm(normalize(word));

  const treebankCounts = new Map<string, number>();
  for (const { tokens } of sentences) for (const token of tokens) tally(treebankCounts, formOf(token.text));
  function* text() {
    for (const line of sources.text?.() ?? []) yield line.map(formOf);
  }
  function* tagged(): Iterable<[string, string, number]> {
    for (const [word, tag, count] of sources.tagged ?? []) yield [formOf(word), tag, count];
  }
  const lexicon = sources.lexicon ?? buildLexicon({ text, tagged: tagged(), treebankCounts }, progress);

  // Tables grow with the treebank: about one place for each token, and more for the parser.
  const bits = Math.max(14, Math.min(20, Math.ceil(Math.log2(sum(treebankCounts.values())) + 2)));
  const readWord = wordReader(lexicon, normalize);
  const taggedOf = (some: Sentence[], isConverted: boolean) =>
    some.map(({ tokens, tags }) => ({
      words: tokens.map((token) => readWord(token.text)),
      tags,
      converted: isConverted,
    }));
  const annotated = [...taggedOf(treebank, false), ...taggedOf(converted, true)];
  const segmenter = isUnspaced(sentences) ? trainSegmenter(sentences, lexicon, formOf, bits + 1, random) : undefined;
  progress('Tagger', 0);
  const tagSet = tagSetOf(annotated);
  let tagger = trainTagger(annotated, tagSet, lexicon, bits, random);
  // Trees converted from Penn brackets help the tagger, but lower the parser's accuracy unless they are all it has.
  const trees = treebank.length > 0 ? treebank : converted;
  const taught = sources.hinted?.length ? teach(trees, sources.hinted, tagger, readWord, bits, random, progress) : [];
  const all = [...annotated, ...taggedOf(taught, true)];
  if (taught.length > 0) tagger = trainTagger(all, tagSet, lexicon, bits, random);

  const predicted = jackknife(all, tagSet, lexicon, bits, random, progress);
  const examplesFrom = (some: Sentence[], first: number, isTaught: boolean) =>
    some.map(({ heads, relations }, index) => {
      const tags = predicted[first + index];
      return {
        input: new ParserInput(all[first + index].words, tags),
        tags,
        heads: projectivize(heads),
        relations,
        taught: isTaught,
      };
    });
  const examples = [...examplesFrom(trees, 0, false), ...examplesFrom(taught, annotated.length, true)];
  progress('Labeller', 0);
  const labeller = trainLabeller(examples, bits, random);
  const parser = trainParser(examples, bits + 2, sources, random, progress);
  return { lexicon, spelling, segmenter, tagger, parser, labeller };
}
