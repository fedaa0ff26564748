import { maxBy } from '../base/collections.ts';
import { Optima } from '../solvers/exact.ts';
import { noScores, type Problem, type Scores } from '../solvers/problem.ts';
import type { Lengths } from '../text/length.ts';
import { type Bound, boundsOf, type BudgetOptions, isWithin, nearest, targetOf } from './budget.ts';
import type { Job } from './job.ts';

/** A budget made definite: the problem to solve, with rates and targets turned into lengths that are possible. */
export interface Plan {
  problem: Problem;
  /** The hard bounds, as the user gave them. */
  bounds: Bound[];
  /** Whether an upper limit stands alone, so that the text should use the room that it has. */
  fill: boolean;
  /** Whether quotation marks still have room. */
  fits: (lengths: Lengths) => boolean;
  /** For the exact solver: the table that showed which lengths are possible already holds the answer. */
  optima?: Optima;
}

/** How close under an upper limit the models that favour short text must stay. */
export const LEAST_SHARE = 0.9;

/** As a share of the tokens: how far a rate may be missed, for a better compression. */
const RATE_LEEWAY = 0.15;
/** What missing it costs, times the square of the miss over the sentence's length. */
const MISS_COST = 5;

/** Just one length often forces a poor cut, where a word more or less would not. */
function bestLengthNear(target: number, possible: number[], optima: Optima, { token }: Scores): number {
  const near = possible.filter((length) => Math.abs(length - target) <= RATE_LEEWAY * token.length);
  // Room is priced at the score of the last token that would fit, so that neither side of the target is favoured.
  const price = token.toSorted().at(-Math.max(1, Math.round(target))) ?? 0;
  const worth = (length: number) =>
    optima.objectiveAt(length) - price * length - (MISS_COST * (length - target) ** 2) / token.length;
  return maxBy(near, worth) ?? nearest(possible, target);
}

export const isUpperLimitOnly = (options: BudgetOptions): boolean => {
  const bounds = boundsOf(options);
  return bounds.length > 0 && bounds.every(({ min }) => min === 0) && !targetOf(options, 1);
};

/**
 * Which lengths are possible depends only on the constraints. A solver other than the exact one is told the length to
 * meet, and never an answer.
 */
export function planBudget(job: Job, options: BudgetOptions, forExact: boolean, quoteRoom = 0): Plan {
  const { model, size } = job;
  const bounds = boundsOf(options);
  const fill = isUpperLimitOnly(options);
  const scores = job.scores(fill);
  const ownRate = bounds.length === 0 ? model.ownRate : undefined;
  const target =
    targetOf(options, size) ?? (typeof ownRate === 'number' ? targetOf({ rate: ownRate }, size) : undefined);
  const hasRoom = (lengths: Lengths) =>
    isWithin(
      lengths,
      bounds.map((bound) => ({ ...bound, min: 0, max: bound.max + quoteRoom })),
    );
  if (!target && !ownRate && (!fill || model.fills))
    return { problem: job.problem(bounds, scores), bounds, fill, fits: hasRoom };

  // The limit that bites hardest is the one to stay close under.
  const whole =
    fill && bounds.length > 1
      ? job.analysis.joiner.render(job.analysis.words.map((_, token) => token)).lengths
      : undefined;
  const tightest = whole ? bounds.toSorted((a, b) => a.max / whole[a.unit] - b.max / whole[b.unit])[0] : bounds[0];
  const unit = target?.unit ?? tightest?.unit ?? 'tokens';
  const first = bounds.find((bound) => bound.unit === unit) ?? { unit, min: 0, max: Infinity };
  const others = bounds.filter((bound) => bound !== first);
  const bends = options.rate !== undefined && model.bendsRate;
  const optima = new Optima(job.problem([first, ...others], forExact || bends ? scores : noScores(size)));
  const possible = optima.lengths().filter((length) => length >= first.min);
  if (possible.length === 0) return { problem: job.problem([first, ...others], scores), bounds, fill, fits: hasRoom };

  let [min, max] = [Math.max(first.min, Math.ceil(LEAST_SHARE * possible[possible.length - 1])), first.max];
  if (target)
    min = max = bends ? bestLengthNear(target.length, possible, optima, scores) : nearest(possible, target.length);
  else if (Array.isArray(ownRate)) {
    [min, max] = [Math.ceil(ownRate[0] * size), Math.floor(ownRate[1] * size)];
    const closest = nearest(possible, min, max);
    [min, max] = [Math.min(min, closest), Math.max(max, closest)];
  }
  const fits = (lengths: Lengths) =>
    hasRoom(lengths) && (!target || lengths[unit] <= Math.max(max, Math.round(target.length)));
  return {
    problem: job.problem([{ unit, min, max }, ...others], scores),
    bounds,
    fill,
    fits,
    optima: forExact ? optima : undefined,
  };
}
