import type { Span } from '../base/span.ts';

/** If any token of `when` is kept, some token of `keep` is kept. `keep` lies inside `when`. */
export interface SpanRule {
  when: Span;
  keep: Span;
}

/** Scored when no token of `child` is kept and some token of `parent`, which holds it, is. */
export interface Cut {
  parent: Span;
  child: Span;
  score: number;
}

/** The sum of `cost` over consecutive kept tokens, `START` and the end included, lies in [min, max]. */
export interface Budget {
  /** Whole numbers, laid out by `pairIndex`. */
  cost: Int32Array;
  min: number;
  max: number;
}

/** One place where the compression may be rooted: more tokens fixed, and the rules (by index) that then lapse. */
export interface Root {
  fixed: Int8Array;
  lifted: number[];
}

export const FREE = 0;
export const IN = 1;
export const OUT = -1;

/** The position before the first token. The position after the last is the problem's `size`. */
export const START = -1;

/** Choose at least one of `size` tokens, so as to maximise the sum of the scores. Plain data, with no linguistics. */
export interface Problem {
  size: number;
  /** Added to every objective. */
  offset: number;
  token: Float64Array;
  /** For two consecutive kept positions, laid out by `pairIndex`. */
  pair?: Float64Array;
  /** For three consecutive kept positions, laid out by `tripleIndex`. */
  triple?: Float64Array;
  cuts: Cut[];
  /** `FREE`, `IN` or `OUT` for each token. */
  fixed: Int8Array;
  rules: SpanRule[];
  /** If there are any, exactly one of them holds. */
  roots: Root[];
  budgets: Budget[];
}

export type Scores = Pick<Problem, 'offset' | 'token' | 'pair' | 'triple' | 'cuts'>;

export const pairCount = (size: number): number => (size + 1) * (size + 1);
export const pairIndex = (size: number, a: number, b: number): number => (a + 1) * (size + 1) + b;

export const tripleCount = (size: number): number => ((size + 2) * (size + 1) * size) / 6;
/** For `START` ≤ a < b < c ≤ size. */
export const tripleIndex = (a: number, b: number, c: number): number =>
  ((c + 1) * c * (c - 1)) / 6 + ((b + 1) * b) / 2 + a + 1;

export const noScores = (size: number): Scores => ({ offset: 0, token: new Float64Array(size), cuts: [] });

export interface Solution {
  /** The kept tokens, ascending. */
  kept: number[];
  objective: number;
}

/** Calls `visit` on each two consecutive positions of a compression, from `START` to the end. */
export function forEachPair(size: number, kept: readonly number[], visit: (a: number, b: number) => void): void {
  for (let i = 0; i <= kept.length; i++) visit(i === 0 ? START : kept[i - 1], i === kept.length ? size : kept[i]);
}
