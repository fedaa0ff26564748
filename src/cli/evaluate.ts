import { basename } from 'node:path';
import { counted, range } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { hardwareThreads } from '../base/platform.ts';
import type { CompressOptions, Solver } from '../compress/options.ts';
import {
  baselines,
  flatRow,
  lengthName,
  type LengthSetting,
  type Run,
  type Scored,
  summarize,
  type Summary,
} from '../evaluate/experiment.ts';
import { runsOf } from '../evaluate/grid.ts';
import { sampleText } from '../evaluate/pair.ts';
import type { Estimate } from '../evaluate/statistics.ts';
import { type Corpus, itemLines } from '../formats/corpus/index.ts';
import { writeCsv } from '../formats/csv.ts';
import { linesOf } from '../formats/lines.ts';
import { languageFor } from '../languages/detect.ts';
import type { ModelName } from '../models/model.ts';
import { type CorpusFlags, loadCorpus } from './corpus.ts';
import { pick } from './flags.ts';
import { languageOption, readText } from './input.ts';
import { endProgress, print, progressBar, UsageError } from './output.ts';
import { checkCall, type CommonFlags, readWeights } from './settings.ts';
import { onTeam } from './team.ts';

interface Flags extends CommonFlags, CorpusFlags, Pick<CompressOptions, 'labels' | 'objective' | 'smoothing' | 'form'> {
  outputs?: string;
  model?: ModelName[];
  solver?: Solver[];
  rate?: LengthSetting[];
  weights?: string;
  trigram?: string[];
  mu: number;
  json?: boolean;
  csv?: boolean;
}

const PAIRS_PER_BATCH = 50;

async function runsFor(flags: Flags, rules: string | undefined): Promise<Run[]> {
  if (flags.outputs !== undefined)
    return [{ name: basename(flags.outputs), detail: '', length: 'free', system: 'outputs' }, ...baselines(['gold'])];
  const { model: models = ['learned'], trigram = [] } = flags;
  if (flags.weights && models.length > 1) throw new UsageError('--weights goes with one --model.');
  const weights = await readWeights(flags.weights, models[0]);
  const trigrams = trigram.map(async (file) => ({
    name: basename(file).replace(/\.bin$/, ''),
    options: file === 'shipped' ? {} : { weights: await readWeights(file, 'hybrid') },
  }));
  return runsOf({
    models: models.map((model) => ({ name: model, options: { model, weights } })),
    trigrams: await Promise.all(trigrams),
    rules: [],
    solvers: flags.solver ?? ['exact'],
    lengths: flags.rate ?? ['free'],
    common: { ...pick(flags, ['labels', 'objective', 'smoothing', 'form']), rules },
  });
}

async function readOutputs(file: string, { pairs, broken }: Corpus, encoding?: string): Promise<string[]> {
  const text = await readText(file, encoding);
  const lines = itemLines(text);
  // The last outputs may be empty, which is not the same as missing.
  if (lines.length <= pairs.length && linesOf(text).length > pairs.length)
    return pairs.map((_, index) => lines[index] ?? '');
  if (lines.length === pairs.length) return lines;
  const skipped = broken.length ? ` and ${counted(broken.length, 'broken row')}` : '';
  throw new InputError(
    `${file} has ${counted(lines.length, 'line')}, but the corpus has ${counted(pairs.length, 'pair')}${skipped}.`,
  );
}

function table(runs: Run[], summaries: Summary[], mu: number, countsChars: boolean): string {
  const interval = ({ mean, low, high }: Estimate, digits: number) =>
    `${mean.toFixed(digits)} [${low.toFixed(digits)}, ${high.toFixed(digits)}]`;
  const header = [
    'system',
    'length',
    `F${mu}`,
    'precision',
    'recall',
    'BLEU',
    ...(countsChars ? ['word BLEU'] : []),
    'rate',
    'infeasible',
    'refused',
    'ms',
  ];
  const rows = summaries.map((own, index) => [
    [runs[index].name, runs[index].detail].filter(Boolean).join(', '),
    lengthName(runs[index].length),
    ...[own.f1, own.precision, own.recall].map((estimate) => interval(estimate, 1)),
    ...[own.bleu, ...(countsChars ? [own.wordBleu] : []), own.rate].map((estimate) => interval(estimate, 3)),
    String(own.infeasible),
    String(own.refused),
    own.milliseconds.toFixed(2),
  ]);
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const lines = [header, ...rows].map((row) =>
    row.map((cell, column) => (column < 2 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]))).join('  '),
  );
  return `${lines.join('\n')}\n${counted(summaries[0].sentences, 'sentence')}; 95% bootstrap intervals; ms for each sentence, parsing included.\n`;
}

export async function evalCommand(files: string[], flags: Flags): Promise<void> {
  const runs = await runsFor(flags, await checkCall(flags));
  const corpus = await loadCorpus(files, flags);
  const { pairs } = corpus;
  const outputs = flags.outputs === undefined ? undefined : await readOutputs(flags.outputs, corpus, flags.encoding);
  const language = await languageFor(sampleText(pairs), languageOption(flags.lang));
  const batches = range(Math.ceil(pairs.length / PAIRS_PER_BATCH)).map((batch) => [
    batch * PAIRS_PER_BATCH,
    (batch + 1) * PAIRS_PER_BATCH,
  ]);
  const scores = runs.map((): Scored[] => []);
  const progress = progressBar();
  for await (const batch of onTeam(
    batches,
    { size: flags.workers ?? hardwareThreads(), isLarge: false },
    (jobs) => jobs.setExperiment({ lang: language.definition.code, runs, mu: flags.mu }),
    (jobs, [start, end]) => jobs.scorePairs(pairs.slice(start, end), outputs?.slice(start, end)),
  )) {
    batch.forEach((own, run) => scores[run].push(...own));
    progress('Scoring', scores[0].length / pairs.length);
  }
  endProgress();
  const summaries = scores.map(summarize);
  const rows = summaries.map((summary, index) => flatRow(runs[index], summary));
  if (flags.json) await print(`${JSON.stringify({ ...rows[0], mu: flags.mu, broken: corpus.broken.length, rows })}\n`);
  else await print(flags.csv ? writeCsv(rows) : table(runs, summaries, flags.mu, !language.spaced));
}
