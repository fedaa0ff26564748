import { counted } from '../base/collections.ts';
import { LIMITS } from '../base/limits.ts';
import { seeded } from '../base/random.ts';
import { sampleText } from '../evaluate/pair.ts';
import { readConllu } from '../formats/conllu.ts';
import { linesOf, valuesOf } from '../formats/lines.ts';
import { type ModelKind, readModel, writeModel } from '../formats/model-file.ts';
import { readPenn } from '../formats/penn.ts';
import { languageFor } from '../languages/detect.ts';
import { DEFINITIONS } from '../languages/registry.ts';
import { leavesOf, textOfPenn } from '../languages/trees.ts';
import type { FeatureSet } from '../models/parts.ts';
import type { SyntaxModel } from '../syntax/analyser.ts';
import { dependenciesOf } from '../syntax/head-rules.ts';
import type { Sentence } from '../syntax/sentence.ts';
import { PLAIN_TOKEN } from '../text/patterns.ts';
import { type Token, tokensMatching } from '../text/token.ts';
import { examplesOf } from '../train/examples.ts';
import { LEARNED_DEFAULTS, type LearnedOptions, trainLearned } from '../train/learned.ts';
import type { Progress } from '../train/progress.ts';
import { restoreLossyPairs } from '../train/restore.ts';
import { scoredExamples } from '../train/scored-example.ts';
import { SUBTREE_DEFAULTS, type SubtreeOptions, trainSubtree } from '../train/subtree.ts';
import { PARSER_DEFAULTS, type ParserOptions, trainSyntax } from '../train/syntax.ts';
import { hintedSentence } from '../train/teacher.ts';
import { isConllu, sentencesOfText } from '../train/text.ts';
import { trainTrigram, TRIGRAM_DEFAULTS, type TrigramOptions } from '../train/trigram.ts';
import { type CorpusFlags, loadCorpus, usable } from './corpus.ts';
import { pick } from './flags.ts';
import { languageOption, readBytes, readText } from './input.ts';
import { progressBar, report, UsageError } from './output.ts';
import { saver } from './save.ts';
import { readSpanLabels } from './span-labels.ts';

type Flags = CorpusFlags & { out: string; lang?: string };

const trainer =
  <Own>(kind: ModelKind, train: (files: string[], flags: Flags & Own, progress: Progress) => Promise<object>) =>
  async (files: string[], flags: Flags & Own): Promise<void> => {
    const save = saver(flags.out);
    const bytes = await writeModel(kind, await train(files, flags, progressBar(true)));
    await save(bytes);
    report(`Wrote ${flags.out} (${counted(bytes.length, 'byte')}).`);
  };

const readAll = (files: string[] = [], { encoding }: Flags) =>
  Promise.all(files.map((file) => readText(file, encoding)));

async function readPairs(files: string[] = [], flags: Flags) {
  const corpora = [];
  for (const file of files) corpora.push(await loadCorpus([file], flags));
  return corpora.flatMap(({ pairs }) => pairs);
}

/** Lines of fields with space between them. */
const fieldsOf = (text = '') => linesOf(text).map((line) => line.trim().split(/\s+/));

interface ParserFlags extends Partial<ParserOptions> {
  text?: string[];
  tagged?: string[];
  dictionary?: string;
  spelling?: string;
  lexicon?: string;
}

const parser = trainer<ParserFlags>('syntax', async (files, flags, progress) => {
  // A new language has no pack yet, so any other --lang just means the plain tokeniser.
  const definition = DEFINITIONS[flags.lang ?? 'en'];
  const tokenize = definition?.tokenize ?? ((line: string) => tokensMatching(PLAIN_TOKEN, line));
  const [treebank, converted]: Sentence[][] = [[], []];
  (await readAll(files, flags)).forEach((text, index) => {
    if (isConllu(text)) return usable(files[index], readConllu(text)).forEach((sentence) => treebank.push(sentence));
    for (const tree of usable(files[index], readPenn(text))) {
      const tags = leavesOf(tree.root).map(({ category }) => ({
        xpos: category,
        upos: definition?.universalTags.get(category) ?? 'X',
      }));
      converted.push({ ...textOfPenn(tree, true), tags, ...dependenciesOf(tree.words, tags, tree.root) });
    }
  });
  const texts = await readAll(flags.text, flags);
  const pairs = await readPairs(flags.tagged, flags);
  const news = pairs.map(({ tokens = [], pos = [] }) => ({
    words: tokens.map((word) => (word === '##' ? '0' : word)),
    pos,
  }));
  const [dictionary, spelling] = await Promise.all(
    [flags.dictionary, flags.spelling].map(async (file) => fieldsOf(file && (await readText(file)))),
  );
  const respelled = spelling.filter(
    (pair) => pair.length > 1 && pair[0] !== pair[1] && [...pair[0], ...pair[1]].length === 2,
  );
  const lexicon =
    flags.lexicon === undefined
      ? undefined
      : (await readModel<SyntaxModel>('syntax', await readBytes(flags.lexicon))).lexicon;
  function* runningText() {
    for (const own of texts) for (const line of linesOf(own)) yield tokenize(line).map((token) => token.text);
    for (const { words } of news) yield words;
  }
  function* tagged(): Iterable<[string, string, number]> {
    for (const { words, pos } of news) for (const [index, tag] of pos.entries()) yield [words[index], tag, 1];
    for (const [word, count, tag = ''] of dictionary) if (Number(count) > 0) yield [word, tag, Number(count)];
  }
  const [from, to] = [0, 1].map((side) => respelled.map((pair) => pair[side]).join(''));
  return trainSyntax(
    {
      treebank,
      converted,
      lexicon,
      hinted: (segmenter = tokenize) => restoreLossyPairs(pairs).map((pair) => hintedSentence(pair, segmenter)),
      text: runningText,
      tagged: tagged(),
      spelling: [from, to],
      ...PARSER_DEFAULTS,
      ...pick(flags, ['epochs', 'rounds', 'dropout', 'seed']),
    },
    progress,
  );
});

const ngram = trainer<Partial<TrigramOptions>>('trigram', async (files, flags, progress) => {
  const texts = await readAll(files, flags);
  const sample = isConllu(texts[0])
    ? valuesOf(readConllu(texts[0].slice(0, 20_000)))
        .map(({ text }) => text)
        .join(' ')
    : texts[0];
  const language = await languageFor(sample, languageOption(flags.lang));
  function* sentences() {
    for (const [index, text] of texts.entries())
      yield* sentencesOfText(language, text, (done) =>
        progress('Counting words', (0.6 * (index + done)) / texts.length),
      );
  }
  return trainTrigram(sentences(), { ...TRIGRAM_DEFAULTS, ...pick(flags, ['vocabulary', 'trigrams']) }, progress);
});

type SubtreeFlags = Partial<SubtreeOptions> & { features?: FeatureSet; pairs?: number; maxPasses?: number };

const subtree = trainer<SubtreeFlags>('subtree', async (files, flags, progress) => {
  const { features: featureSet = 'subtree', maxPasses: mostPasses = SUBTREE_DEFAULTS.mostPasses, rateBounds } = flags;
  if (rateBounds && (rateBounds.length !== 2 || rateBounds[0] > rateBounds[1]))
    throw new UsageError('--rate-bounds takes a lower and an upper share, such as 0.3,0.7.');
  const pairs = (await readPairs(files, flags)).slice(0, flags.pairs);
  const options = {
    ...SUBTREE_DEFAULTS,
    ...pick(flags, ['loss', 'lambda', 'tolerance', 'rateBounds', 'seed']),
    featureSet,
    mostPasses,
  };
  const { model, notes } = trainSubtree(
    await languageFor(sampleText(pairs), languageOption(flags.lang)),
    pairs,
    options,
    progress,
  );
  notes.forEach(report);
  return model;
});

interface LearnedFlags extends Partial<LearnedOptions> {
  light?: string[];
  extra?: string[];
  unlike?: string[];
  deletable?: string;
  judged?: string;
  restyled?: string;
}

const learned = trainer<LearnedFlags>('learned', async (files, flags, progress) => {
  if (flags.extra && !flags.light) throw new UsageError('--extra is a third style, and goes with --light.');
  if (flags.unlike && !flags.light)
    throw new UsageError('--unlike is text for the second style, and goes with --light.');
  if (flags.restyled && !flags.light)
    throw new UsageError('--restyled is compressions in the second style, and goes with --light.');
  if (flags.blend && flags.blend.length !== 2) throw new UsageError('--blend takes two shares, such as 0.1,0.9.');
  const styles = [
    await readPairs(files, flags),
    await readPairs(flags.light, flags),
    await readPairs(flags.extra, flags),
  ].slice(0, flags.extra ? 3 : flags.light ? 2 : 1);
  const language = await languageFor(sampleText(styles[0]), languageOption(flags.lang));
  const deletable = await readSpanLabels(flags.deletable, flags);
  const judged = await readSpanLabels(flags.judged, flags, true);
  const restyled = await readSpanLabels(flags.restyled, flags);
  const random = seeded(flags.seed ?? LEARNED_DEFAULTS.seed);
  const examplesFor = (text: string, tokens: Token[], keep?: number[]) =>
    scoredExamples(
      language,
      { text, tokens, keep, deletable: deletable.of(text), judged: judged.of(text), restyled: restyled.of(text) },
      random,
    );
  const examples = styles.map((pairs) => {
    const found = examplesOf(language, pairs, examplesFor, progress);
    found.notes.forEach(report);
    return found.examples.flat();
  });
  for (const file of await readAll(flags.unlike, flags)) {
    for (const text of isConllu(file) ? valuesOf(readConllu(file)).map((tree) => tree.text) : linesOf(file)) {
      const tokens = text.length <= LIMITS.sentenceChars ? language.tokenize(text) : [];
      if (tokens.length > 0 && tokens.length <= LIMITS.sentenceTokens) examples[1].push(...examplesFor(text, tokens));
    }
  }
  for (const labels of [deletable, judged, restyled]) labels.finish();
  return trainLearned(
    examples,
    {
      ...LEARNED_DEFAULTS,
      ...pick(flags, ['epochs', 'members', 'blocks', 'blend', 'threshold', 'wordDropout', 'dropout', 'seed']),
      width: Number(flags.width ?? LEARNED_DEFAULTS.width),
    },
    progress,
  );
});

export const TRAINERS = { parser, ngram, subtree, learned };
