import { getOrCreate } from '../base/collections.ts';
import type { Analysis } from '../models/analysis.ts';
import type { Model } from '../models/model.ts';
import { Optima } from '../solvers/exact.ts';
import { type Budget, OUT, pairCount, pairIndex, type Problem, type Scores, START } from '../solvers/problem.ts';
import type { Unit } from '../text/length.ts';
import type { Bound } from './budget.ts';

/** One sentence under one model. It makes the problem for any bounds, and scores and costs each thing once. */
export class Job {
  readonly analysis: Analysis;
  readonly model: Model;
  readonly size: number;
  private readonly costs = new Map<Unit, Int32Array>();
  private readonly scored = new Map<boolean, Scores>();

  constructor(analysis: Analysis, model: Model) {
    this.analysis = analysis;
    this.model = model;
    this.size = analysis.words.length;
  }

  scores(fill = false): Scores {
    const fills = fill && this.model.fills;
    return getOrCreate(this.scored, fills, () => this.model.scores(this.analysis, fills));
  }

  problem(bounds: Bound[], scores = this.scores()): Problem {
    const { fixed, rules, roots } = this.analysis.constraints;
    const budgets = bounds.map(({ unit, min, max }): Budget => ({ cost: this.cost(unit), min, max }));
    return { size: this.size, ...scores, fixed, rules, roots, budgets };
  }

  /** The optimum for every length in one unit. */
  curve(unit: Unit, fill = false): Optima {
    return new Optima(this.problem([{ unit, min: 0, max: Infinity }], this.scores(fill)));
  }

  private cost(unit: Unit): Int32Array {
    return getOrCreate(this.costs, unit, () => {
      const { size } = this;
      const { joiner, constraints } = this.analysis;
      const cost = new Int32Array(pairCount(size));
      for (let a = START; a < size; a++) {
        if (a !== START && constraints.fixed[a] === OUT) continue;
        for (let b = a + 1; b <= size; b++)
          if (b === size || constraints.fixed[b] !== OUT) cost[pairIndex(size, a, b)] = joiner.cost(unit, a, b);
      }
      return cost;
    });
  }
}
