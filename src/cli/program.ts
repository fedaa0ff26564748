import { createRequire } from 'node:module';
import { Command } from 'commander';
import { SOLVERS } from '../compress/options.ts';
import { MODEL_NAMES } from '../models/model.ts';
import { FEATURE_SETS } from '../models/parts.ts';
import { PROGRAM_SOLVERS } from '../solvers/search/options.ts';
import {
  choice,
  commaList,
  number,
  oneOf,
  repeated,
  withColumns,
  within,
  withInput,
  withModelSettings,
  withSearch,
  withWorkers,
} from './flags.ts';

// Each command's code is loaded only when it runs, which keeps the start quick.
const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
export const program = new Command('secateur')
  .description('Shortens sentences by deleting words.')
  .version(version)
  .exitOverride();

const PARSERS = ['statistical', 'grammar'];

const compress = program
  .command('compress')
  .description('shorten text, trees or subtitles')
  .argument('[file]', 'default: standard input')
  .option('--lines', 'each line is one sentence, and gives one line of output')
  .option('--json', 'print one JSON object for each sentence, line or cue')
  .addOption(
    choice('--from <format>', "the input's format (default: by the file's ending, else text)", [
      'text',
      'penn',
      'conllu',
      'jsonl',
      'srt',
      'vtt',
    ]),
  )
  .addOption(choice('--model <name>', 'what to maximise (default: learned)', MODEL_NAMES))
  .option('--weights <file>', 'a file from `secateur train`, for that model')
  .addOption(choice('--solver <name>', 'default: exact', SOLVERS))
  .addOption(choice('--parser <name>', 'default: statistical', PARSERS))
  .option('--keep <text>', 'a word or phrase to keep; repeat it for several', repeated)
  .option('--drop <text>', 'a word or phrase to drop; repeat it for several', repeated)
  .addOption(
    choice('--to <format>', 'print each cropped tree, or its binary program, in place of the text', [
      'conllu',
      'penn',
      'svg',
      'latex',
      'lp',
      'mps',
    ]),
  );
withWorkers(withModelSettings(withInput(compress))).optionsGroup('Budget, for each sentence:');
for (const unit of ['words', 'tokens', 'chars'])
  compress
    .option(`--min-${unit} <n>`, `at least this many ${unit}`, within(0))
    .option(`--max-${unit} <n>`, `at most this many ${unit}`, within(1));
compress
  .option('--rate <share>', 'aim at this share of the tokens, such as 0.7', number)
  .option('--whole', 'the budget is for the whole text, and is shared out')
  .optionsGroup('Subtitles:')
  .option('--line-chars <n>', 'characters on a line (default: 42, or --max-chars)', within(1, 1000))
  .option('--max-lines <n>', 'lines in a cue (default: 2)', within(1, 1000))
  .option('--cps <n>', 'characters a second (default: 21)', within(1, 1000, false));
withSearch(compress).action(async (file, flags) => (await import('./compress.ts')).compressCommand(file, flags));

withWorkers(withInput(program.command('parse')))
  .description("print each sentence's tree")
  .argument('[file]', 'default: standard input')
  .option('--lines', 'each line is one sentence')
  .addOption(
    choice('--from <format>', "the input's format (default: by the file's ending, else text)", [
      'text',
      'penn',
      'conllu',
    ]),
  )
  .addOption(choice('--to <format>', 'the format to print', ['conllu', 'penn', 'svg', 'latex']).default('penn'))
  .addOption(choice('--parser <name>', 'default: statistical', PARSERS))
  .option('--all', 'with the grammar parser, print every tree')
  .option('--max-trees <n>', 'the most trees that --all prints for a sentence', within(1, 100_000), 1000)
  .option('--rules <file>', 'a rule file, for its productions and labels')
  .action(async (file, flags) => (await import('./compress.ts')).parseCommand(file, flags));

withSearch(
  withWorkers(program.command('solve'))
    .description('solve a mixed-binary program')
    .argument('[file]', 'LP or MPS (default: standard input)')
    .addOption(choice('--solver <name>', 'default: pdcabb', PROGRAM_SOLVERS))
    .option('--json', 'print one JSON object')
    .option('--trace <file>', 'write the trace of the search, as CSV if the name ends in .csv, else as JSON')
    .option('--encoding <name>', 'the encoding of the input (default: utf-8)'),
).action(async (file, flags) => (await import('./solve.ts')).solveCommand(file, flags));

const length = (text: string) => (text === 'gold' || text === 'free' ? text : within(0.01, 1, false)(text));
withWorkers(withColumns(withModelSettings(withInput(program.command('eval')))))
  .description('score models, or a file of outputs, against a corpus')
  .argument('<corpus...>', 'JSON Lines, CSV, TSV, JSON or XML; or a file of sentences, then one for each reference')
  .option('--outputs <file>', 'score this file, of one output a line, in place of a model')
  .option(
    '--model <names>',
    `any of ${MODEL_NAMES.join(', ')}, with commas between (default: learned)`,
    commaList(oneOf(MODEL_NAMES)),
  )
  .option('--solver <names>', `any of ${SOLVERS.join(', ')} (default: exact)`, commaList(oneOf(SOLVERS)))
  .option('--rate <lengths>', 'any of: a share such as 0.7, gold, free (default: free)', commaList(length))
  .option('--weights <file>', 'a file from `secateur train`, for the one model named')
  .option('--trigram <file>', 'a trigram model to try, or "shipped"; repeat it for several', repeated)
  .option('--mu <number>', "the F-score's preference for recall", within(0, 100, false), 1)
  .option('--json', 'print one JSON object')
  .option('--csv', 'print the table as CSV')
  .action(async (files, flags) => (await import('./evaluate.ts')).evalCommand(files, flags));

const train = program.command('train').description('train a model');
const trainer = (name: 'parser' | 'ngram' | 'subtree' | 'learned', description: string) =>
  withInput(train.command(name))
    .description(description)
    .requiredOption('-o, --out <file>', 'the model file to write')
    .action(async (files, flags) => (await import('./train.ts')).TRAINERS[name](files, flags));

trainer('parser', 'train a tagger, a dependency parser and, for a language without spaces, a segmenter')
  .argument('<treebanks...>', 'CoNLL-U or Penn brackets')
  .option('--text <file>', 'running text, for word clusters; repeat it for several', repeated)
  .option('--tagged <file>', 'JSON Lines with "tokens", "pos" and perhaps Stanford "deprel"; repeatable', repeated)
  .option('--dictionary <file>', 'lines of word, count and tag, as in jieba')
  .option('--lexicon <file>', 'a syntax model whose word clusters to keep, so that models trained on it stay valid')
  .option('--spelling <file>', 'lines of a character and the one to read it as')
  .option('--epochs <n>', 'passes over the treebanks (default: 12)', within(1, 1000))
  .option(
    '--rounds <n,n>',
    'for each round of teaching, its passes over the tagged pairs (default: 1,4)',
    commaList(within(1, 100)),
  )
  .option('--dropout <share>', 'the share of values hidden in training (default: 0.15)', within(0, 0.9, false))
  .option('--seed <n>', 'the same seed gives the same model', within(0));

trainer('ngram', 'train a trigram model')
  .argument('<texts...>', 'running text, CoNLL-U or Penn brackets')
  .option('--vocabulary <n>', 'the most words to keep (default: 30000)', within(1, 65_000))
  .option('--trigrams <n>', 'the most trigrams to keep (default: 400000)', within(1));

withColumns(trainer('subtree', "train the second paper's model, or McDonald's, as a structured SVM"))
  .argument('<corpora...>', 'pairs of sentence and compression')
  .addOption(choice('--features <set>', 'default: subtree', FEATURE_SETS))
  .addOption(choice('--loss <name>', 'default: word', ['word', 'bigram']))
  .option('--pairs <n>', 'use only the first n pairs', within(1))
  .option('--lambda <number>', 'the strength of regularisation', within(1e-9, 1e9, false))
  .option(
    '--tolerance <share>',
    'stop when the duality gap is this share of the objective (default: 0.01)',
    within(1e-9, 1, false),
  )
  .option('--max-passes <n>', 'stop then in any case (default: 200)', within(1))
  .option(
    '--rate-bounds <low,high>',
    'the share of tokens to keep when there is no budget',
    commaList(within(0, 1, false)),
  )
  .option('--seed <n>', 'the same seed gives the same weights', within(0));

withColumns(trainer('learned', "train the default model's network"))
  .argument('<corpora...>', 'pairs in the main style of compression')
  .option(
    '--light <file>',
    'pairs in a second style, such as light trims, for text unlike the main pairs; repeatable',
    repeated,
  )
  .option(
    '--unlike <file>',
    'lines or CoNLL-U without compressions, which should get the second style; repeatable',
    repeated,
  )
  .option('--extra <file>', 'pairs of some other style, which only help in training; repeatable', repeated)
  .option('--deletable <file>', 'for some of those sentences, every stretch that can go without breaking them')
  .option('--restyled <file>', 'for some of those sentences, the stretches that the second style keeps')
  .option('--judged <file>', 'for some of those sentences, cuts that a reader found sound, broken or misleading')
  .option('--epochs <n>', 'passes over the pairs (default: 4)', within(1, 1000))
  .addOption(choice('--width <n>', 'the size of each word vector (default: 48)', ['32', '48', '64', '96']))
  .option('--members <n>', 'how many networks to train and average (default: 1)', within(1, 16))
  .option('--blocks <n>', 'rounds of scans (default: 3)', within(1, 8))
  .option(
    '--blend <least,most>',
    "the second style's say, as a sentence is like the first or not (default: 0.12,0.95)",
    commaList(within(0, 1, false)),
  )
  .option('--threshold <chance>', 'with no budget, words above this chance earn their room', within(0, 1, false))
  .option('--word-dropout <share>', 'the share of word features hidden in training', within(0, 1, false))
  .option('--dropout <share>', 'the same for the other features, and for the network’s values', within(0, 0.9, false))
  .option('--seed <n>', 'the same seed gives the same weights', within(0));
