import { counted, maxBy } from '../../base/collections.ts';
import { BOUND_OPTIONS, type BudgetOptions, nearest } from '../../compress/budget.ts';
import { LEAST_SHARE } from '../../compress/plan.ts';
import type { Workspace } from '../../formats/workspace.ts';
import type { Solution } from '../../solvers/problem.ts';
import { Joiner, type Rendering } from '../../text/joiner.ts';
import { type Lengths, UNIT_NOUNS } from '../../text/length.ts';
import type { CurvePoint, Optimized } from '../engine/view.ts';

export type Budget = Workspace['budget'];

/** The compression that the page shows. */
export interface Shown extends Rendering {
  /** `fits`: the sentence is within an upper limit as it is. `crossed`: the minimum is above the maximum. */
  status: 'optimal' | 'fits' | 'infeasible' | 'crossed';
  objective: number;
  /** The curve that it was chosen from. */
  curve: CurvePoint[];
  message?: string;
}

export function budgetOptionsOf({ unit, min, max }: Budget): BudgetOptions {
  const [least, most] = BOUND_OPTIONS[unit];
  return { [least]: min, [most]: max };
}

const joiners = new WeakMap<Optimized, Joiner>();

export function renderSolution(
  optimized: Optimized,
  { kept }: Solution,
  fits?: (lengths: Lengths) => boolean,
): Rendering {
  if (!joiners.has(optimized)) joiners.set(optimized, new Joiner(optimized.layout));
  return (joiners.get(optimized) as Joiner).render(kept, fits);
}

export const roomIn =
  ({ unit, max = Infinity }: Budget) =>
  (lengths: Lengths): boolean =>
    lengths[unit] <= max;

/** Reads the answer off the curves, as `planBudget` would settle it, without waiting for a worker. */
export function shownFor(optimized: Optimized, budget: Budget): Shown {
  const { unit, whole, own, fillCurve, layout } = optimized;
  const { min = 0, max = Infinity } = budget.unit === unit ? budget : {};
  const fill = min === 0 && max < Infinity;
  const curve = (fill && fillCurve) || optimized.curve;
  const show = (
    solution: Solution,
    status: Shown['status'],
    message?: string,
    fits = roomIn({ unit, max }),
  ): Shown => ({
    ...renderSolution(optimized, solution, fits),
    status,
    objective: solution.objective,
    curve,
    message,
  });
  if (min === 0 && max === Infinity) return show(own, 'optimal', undefined, ({ tokens }) => tokens <= own.room);
  if (fill && whole[unit] <= max && !optimized.hasDeletions) {
    const all = layout.tokens.map((_, token) => token);
    return {
      ...show({ kept: all, objective: curve[curve.length - 1].objective }, 'fits'),
      text: layout.text.trim(),
      kept: all.map(() => true),
      lengths: whole,
    };
  }
  const within = curve.filter(({ length }) => length >= min && length <= max);
  const least = fill && !fillCurve ? LEAST_SHARE * (within.at(-1)?.length ?? 0) : 0;
  const best = maxBy(
    within.filter(({ length }) => length >= least),
    ({ objective }) => objective,
  );
  if (best) return show(best, 'optimal');
  const closest = nearest(
    curve.map(({ length }) => length),
    Math.min(min, max),
    max,
  );
  const point = optimized.curve.find(({ length }) => length === closest) as CurvePoint;
  if (min > max)
    return show(
      point,
      'crossed',
      `The minimum of ${counted(min, UNIT_NOUNS[unit])} is above the maximum of ${max}. Lower the one or raise the other.`,
    );
  return show(
    point,
    'infeasible',
    `No compression fits. This is the nearest, with ${counted(closest, UNIT_NOUNS[unit])}.`,
  );
}
