import { range } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import { below, seeded, shuffled } from '../../base/random.ts';
import { type Scored, summarize } from '../../evaluate/experiment.ts';
import { type Pair, sampleText } from '../../evaluate/pair.ts';
import { pairedBootstrap } from '../../evaluate/statistics.ts';
import type { Columns } from '../../formats/corpus/record.ts';
import { writeCsv } from '../../formats/csv.ts';
import { readFileText } from '../../formats/decode.ts';
import { languageFor } from '../../languages/detect.ts';

export interface CorpusInfo {
  size: number;
  lang: string;
  references: number;
  /** The first of the broken rows, and how many there are. */
  broken: string[];
  brokenCount: number;
  columns?: string[];
}

export interface SentenceRow extends Scored {
  sentence: string;
  references: string[];
  line: number;
}

const MOST_BROKEN_SHOWN = 500;

// The corpus and the scores stay in this worker, so that the page never holds more of them than it shows.
let pairs: Pair[] = [];
let scores: Scored[][] = [];

export const corpus = {
  /** A table whose columns must be chosen gives their names, with the message. */
  async open(
    files: File[],
    columns: Columns,
    encoding: string,
    lang: string,
  ): Promise<CorpusInfo | { message: string; columns: string[] }> {
    const [{ readCorpus }, { ColumnError }] = await Promise.all([
      import('../../formats/corpus/index.ts'),
      import('../../formats/corpus/table.ts'),
    ]);
    const texts = await Promise.all(
      files.map(async (file) => ({ name: file.name, text: await readFileText(file, encoding) })),
    );
    try {
      // Of parallel files, the longest holds the sentences.
      const read = readCorpus(
        texts.toSorted((a, b) => b.text.length - a.text.length),
        columns,
      );
      const language = await languageFor(sampleText(read.pairs), lang);
      [pairs, scores] = [read.pairs, []];
      const references = pairs.reduce((most, pair) => Math.max(most, pair.references.length), 0);
      return {
        size: pairs.length,
        lang: language.definition.code,
        references,
        broken: read.broken.slice(0, MOST_BROKEN_SHOWN),
        brokenCount: read.broken.length,
        columns: read.columns,
      };
    } catch (error) {
      if (error instanceof ColumnError) return { message: error.message, columns: error.names };
      throw error;
    }
  },

  slice(start: number, end: number): Pair[] {
    if (pairs.length === 0) throw new InputError('The corpus was lost when its worker stopped. Open it again.');
    return pairs.slice(start, end);
  },

  /** Batches come in order, and the first starts afresh. */
  record(start: number, batch: Scored[][]): void {
    if (start === 0) scores = batch.map(() => []);
    batch.forEach((own, run) => scores[run].push(...own));
  },

  summaries: () => scores.map(summarize),

  compare: (a: number, b: number, measure: 'f1' | 'bleu') =>
    pairedBootstrap(...([a, b].map((run) => scores[run].map((score) => score[measure])) as [number[], number[]])),

  sentences(run: number, worstFirst: boolean, start: number, count: number): SentenceRow[] {
    const own = scores[run] ?? [];
    const order = range(own.length).toSorted((a, b) => (worstFirst ? 1 : -1) * (own[a].f1 - own[b].f1));
    return order.slice(start, start + count).map((index) => ({
      ...own[index],
      sentence: pairs[index].text,
      references: pairs[index].references,
      line: pairs[index].line,
    }));
  },

  sentencesCsv(names: string[]): string {
    return writeCsv(
      scores.flatMap((own, run) =>
        own.map(({ text, lengths: _, ...score }, index) => ({
          system: names[run],
          line: pairs[index].line,
          sentence: pairs[index].text,
          reference: pairs[index].references[0],
          output: text,
          ...score,
        })),
      ),
    );
  },

  /** The same sentences for every rater, each with the outputs of `runs` and its reference in an order of the rater's own. */
  ratingSheet(runs: number[], count: number, seed: number) {
    const random = seeded(seed);
    const chosen = shuffled(range(scores[0]?.length ?? 0), seeded(1)).slice(0, count);
    return chosen.map((index) => ({
      sentence: pairs[index].text,
      outputs: shuffled(
        [
          { run: -1, output: pairs[index].references[below(random, pairs[index].references.length)] },
          ...runs.map((run) => ({ run, output: scores[run][index].text })),
        ],
        random,
      ),
    }));
  },
};
