import { getOrCreate, mean } from '../base/collections.ts';
import { deviation } from './statistics.ts';

export const CRITERIA = ['importance', 'grammaticality'] as const;
export type Criterion = (typeof CRITERIA)[number];

/** One person's judgement, from 1 to 5 on each criterion, of one system's output. */
export interface Rating extends Record<Criterion, number> {
  rater: string;
  system: string;
  sentence: string;
  output: string;
  /** Milliseconds since 1970. */
  at: number;
}

export const ratingKey = ({ rater, system, sentence, output }: Omit<Rating, Criterion | 'at'>): string =>
  JSON.stringify([rater, system, sentence, output]);

/** Each rater counts once for each output: their latest word stands. */
export function mergeRatings(...lists: Rating[][]): Rating[] {
  const latest = new Map<string, Rating>();
  for (const rating of lists.flat().toSorted((a, b) => a.at - b.at)) latest.set(ratingKey(rating), rating);
  return [...latest.values()];
}

export interface RatingSummary extends Record<Criterion, { mean: number; deviation: number }> {
  system: string;
  count: number;
  raters: number;
}

export function summarizeRatings(ratings: Rating[]): RatingSummary[] {
  const bySystem = new Map<string, Rating[]>();
  for (const rating of ratings) getOrCreate(bySystem, rating.system, () => []).push(rating);
  return [...bySystem].map(([system, own]) => {
    const [importance, grammaticality] = CRITERIA.map((criterion) => own.map((rating) => rating[criterion])).map(
      (values) => ({ mean: mean(values), deviation: deviation(values) }),
    );
    return {
      system,
      count: own.length,
      raters: new Set(own.map(({ rater }) => rater)).size,
      importance,
      grammaticality,
    };
  });
}
