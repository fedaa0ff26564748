import { range } from '../../base/collections.ts';
import type { Problem } from '../problem.ts';
import { paperForm } from './paper-form.ts';
import type { Program } from './program.ts';
import { tightForm } from './tight-form.ts';

export const FORMS = ['tight', 'paper'] as const;
export type Form = (typeof FORMS)[number];

/** Writes a problem as a binary program whose first columns are the tokens' δ. `words` makes the names readable. */
export const encode = (problem: Problem, form: Form = 'tight', words?: string[]): Program =>
  form === 'paper' ? paperForm(problem, words) : tightForm(problem, words);

export const keptTokens = (size: number, x: ArrayLike<number>): number[] =>
  range(size).filter((token) => x[token] > 0.5);
