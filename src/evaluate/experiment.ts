import { mean } from '../base/collections.ts';
import type { CompressOptions } from '../compress/options.ts';
import type { Status } from '../compress/result.ts';
import { loadTools } from '../compress/sentence.ts';
import { compressParse } from '../compress/text.ts';
import type { Language } from '../languages/language.ts';
import type { Parse } from '../syntax/tree.ts';
import type { Lengths } from '../text/length.ts';
import type { Pair } from './pair.ts';
import { PairScorer, type SentenceScore } from './score.ts';
import { bootstrap, type Box, boxOf, type Estimate } from './statistics.ts';

/** A share of the tokens, the reference's length, or whatever the model picks. */
export type LengthSetting = number | 'gold' | 'free';

/** One row of a table of results. */
export interface Run {
  /** The system, and what sets this row apart from the system's others. */
  name: string;
  detail: string;
  length: LengthSetting;
  system: 'keep-all' | 'first-k' | 'outputs' | CompressOptions;
}

export interface Scored extends SentenceScore {
  text: string;
  status: Status;
  lengths?: Lengths;
  /** Parsing included. */
  milliseconds: number;
}

export const lengthName = (length: LengthSetting): string =>
  typeof length === 'number' ? `${Math.round(100 * length)}%` : length;

/** Keep-all, and first-k at each length. With the length free, first-k is told the gold length. */
export function baselines(lengths: LengthSetting[]): Run[] {
  const told = new Set(lengths.map((length) => (length === 'free' ? 'gold' : length)));
  return [
    { name: 'keep-all', detail: '', length: 1, system: 'keep-all' },
    ...[...told].map((length): Run => ({ name: 'first-k', detail: '', length, system: 'first-k' })),
  ];
}

/** For each run, the score of each pair. A sentence is parsed once for all the runs. `outputs` are those of an `outputs` run. */
export async function scorePairs(
  language: Language,
  pairs: Pair[],
  runs: Run[],
  mu = 1,
  outputs: string[] = [],
): Promise<Scored[][]> {
  const tools = await Promise.all(
    runs.map(({ system }) => (typeof system === 'string' ? undefined : loadTools(language, system))),
  );
  const results = runs.map((): Scored[] => []);
  for (const [place, pair] of pairs.entries()) {
    const scorer = new PairScorer(language, pair);
    let parse: Parse | undefined;
    let parseTime = 0;
    const parseOnce = () => {
      const started = performance.now();
      parse ??= language.parse(pair.text);
      parseTime ||= performance.now() - started;
      return parse;
    };
    for (const [index, { system, length }] of runs.entries()) {
      const given = { status: 'optimal', milliseconds: 0 } as const;
      if (system === 'outputs')
        results[index].push({ ...given, text: outputs[place], ...scorer.scoreText(outputs[place], mu) });
      else if (typeof system === 'string') {
        const count =
          typeof length === 'number'
            ? length * scorer.source.length
            : mean(scorer.references.map((reference) => reference.length));
        const kept = scorer.source.slice(0, Math.round(count));
        results[index].push({ ...given, text: kept.join(language.spaced ? ' ' : ''), ...scorer.score(kept, mu) });
      } else {
        const budget =
          length === 'free'
            ? {}
            : length === 'gold'
              ? { [language.spaced ? 'targetTokens' : 'targetChars']: scorer.goldLength() }
              : { rate: length };
        const started = performance.now() - parseTime;
        const { text, status, lengths } = await compressParse(tools[index]!, pair.text, parseOnce, {
          ...system,
          ...budget,
        });
        results[index].push({
          text,
          status,
          lengths,
          milliseconds: performance.now() - started,
          ...scorer.scoreText(text, mu),
        });
      }
    }
  }
  return results;
}

export const MEASURES = ['f1', 'precision', 'recall', 'bleu', 'wordBleu', 'rate'] as const;

export type Summary = Record<(typeof MEASURES)[number], Estimate> & {
  sentences: number;
  goldRate: number;
  /** Scored by their nearest compression, and unchanged, in turn. */
  infeasible: number;
  refused: number;
  /** The mean for one sentence. */
  milliseconds: number;
  box: Box;
};

export function summarize(scores: Scored[]): Summary {
  const estimates = Object.fromEntries(
    MEASURES.map((measure) => [measure, bootstrap(scores.map((score) => score[measure]))]),
  );
  const count = (status: Status) => scores.filter((score) => score.status === status).length;
  return {
    ...(estimates as Record<(typeof MEASURES)[number], Estimate>),
    sentences: scores.length,
    goldRate: mean(scores.map(({ goldRate }) => goldRate)),
    infeasible: count('infeasible'),
    refused: count('error'),
    milliseconds: mean(scores.map(({ milliseconds }) => milliseconds)),
    box: boxOf(scores.map(({ f1 }) => f1)),
  };
}

/** A row as flat data, for JSON and CSV. */
export function flatRow(
  { name, detail, length }: Pick<Run, 'name' | 'detail' | 'length'>,
  summary: Summary,
): Record<string, string | number> {
  const measures = MEASURES.flatMap((measure) => {
    const { mean: value, low, high } = summary[measure];
    return [
      [measure, value],
      [`${measure}Low`, low],
      [`${measure}High`, high],
    ];
  });
  const { goldRate, sentences, infeasible, refused, milliseconds } = summary;
  return {
    name,
    detail,
    length: lengthName(length),
    ...Object.fromEntries(measures),
    goldRate,
    sentences,
    infeasible,
    refused,
    milliseconds,
  };
}
