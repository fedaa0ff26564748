import type { SearchSettings } from './options.ts';
import { type Fixing, fixing, isFractional, type Point, type Relaxation } from './relaxation.ts';
import type { DcaIterate, DcaRun } from './trace.ts';

/** Tables 1 and 2 of Niu et al.: each penalty p = g - h, and a subgradient of h. */
const PENALTY = {
  p1: { p: (x: number) => Math.min(x, 1 - x), subgradient: (x: number) => (x >= 0.5 ? 1 : -1) },
  p2: { p: (x: number) => x * (1 - x), subgradient: (x: number) => 2 * x - 1 },
  p3: {
    p: (x: number) => Math.sin(Math.PI * x) ** 2,
    subgradient: (x: number) => 2 * Math.PI ** 2 * x - Math.PI * Math.sin(2 * Math.PI * x),
  },
};

/** The second derivative of g₃ = π²‖x‖². The other two penalties have g = 0. */
export const P3_CURVATURE = 2 * Math.PI ** 2;

const MOST_STEPS = 60;
/** t stops growing here, before the costs vanish beside it in floating point. */
const MOST_GROWTH = 1e4;

export interface DcaOutcome extends Pick<DcaRun, 'iterates' | 'outcome'> {
  solution?: Point;
}

/** A penalty well under a typical cost bends the objective without drowning it, and ends nearer the optimum. */
const FIRST_SHARE = 0.05;

function typicalCost(cost: Float64Array): number {
  let [total, count] = [0, 0];
  for (const value of cost) {
    total += Math.abs(value);
    count += Number(value !== 0);
  }
  return count ? total / count : 1;
}

/**
 * Algorithm 2. `convex` is the subproblem: the relaxation itself for p1 and p2, and with `P3_CURVATURE` for p3.
 * `start` gives a value for each binary.
 */
export function runDca(
  convex: Relaxation,
  fixings: readonly Fixing[],
  start: ArrayLike<number>,
  settings: SearchSettings,
): DcaOutcome {
  const { binaries, cost } = convex.program;
  const { p, subgradient } = PENALTY[settings.penalty];
  const firstT = settings.t || FIRST_SHARE * typicalCost(cost);
  const iterates: DcaIterate[] = [];
  const repairs: Fixing[] = [];
  /** Whether each repair is already the second value tried for its variable. */
  const flipped: boolean[] = [];
  let [t, x] = [firstT, Float64Array.from(start)];
  let previous: { point: Point; penalty: number } | undefined;

  for (let step = 0; step < MOST_STEPS; step++) {
    // The QP keeps one Hessian, so for p3 the whole objective is divided by t.
    const scale = settings.penalty === 'p3' ? 1 / t : 1;
    convex.fix([...fixings, ...repairs]);
    const weight = t * scale;
    const next = convex.solve(
      x.map((value) => -weight * subgradient(value)),
      scale,
    );
    if (next.status === 'infeasible' && repairs.length > 0) {
      while (flipped.at(-1)) flipped.length = --repairs.length;
      if (repairs.length === 0) break;
      repairs[repairs.length - 1] ^= 1;
      flipped[repairs.length - 1] = true;
      continue;
    }
    if (next.status !== 'optimal') return { iterates, outcome: 'failed' };

    x = Float64Array.from(binaries, (column) => next.x[column]);
    const penalty = x.reduce((total, value) => total + Math.max(0, p(value)), 0);
    const penalized = next.objective + t * penalty;
    iterates.push({ objective: next.objective, penalty, t, penalized, repairs: repairs.length });
    if (!x.some(isFractional)) return { iterates, outcome: 'binary', solution: next };

    const before = previous;
    previous = { point: next, penalty };
    const moved = before
      ? Math.sqrt(next.x.reduce((total, value, column) => total + (value - before.point.x[column]) ** 2, 0))
      : Infinity;
    const gained = before ? Math.abs(before.point.objective + t * before.penalty - penalized) : Infinity;
    const isStuck = moved <= settings.epsilon1 || gained <= settings.epsilon2;
    const canGrow = settings.growth > 1 && t < firstT * MOST_GROWTH;
    if (isStuck && settings.repair) {
      const place = surest(x);
      repairs.push(fixing(place, Math.round(x[place])));
      flipped.push(false);
    } else if (isStuck && !canGrow) break;
    if (canGrow) t *= settings.growth;
  }
  return { iterates, outcome: 'fractional' };
}

/** The fractional variable that is nearest to 0 or 1. */
function surest(x: Float64Array): number {
  let best = -1;
  x.forEach((value, place) => {
    if (isFractional(value) && (best < 0 || Math.abs(value - 0.5) > Math.abs(x[best] - 0.5))) best = place;
  });
  return best;
}
