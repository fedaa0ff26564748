import type { Program } from '../program/program.ts';
import type { SearchSettings } from './options.ts';
import { type Fixing, isFractional } from './relaxation.ts';

/** How much the bound rose, for each unit that a fixing moved its variable. */
export type Lesson = [fixed: Fixing, gainPerUnit: number];

/** Chooses the variable to branch on. */
export class Brancher {
  private readonly program: Program;
  private readonly rule: SearchSettings['branching'];
  /** For each fixing, and in the last place for all together: how much the bound rose per unit moved, and how often it was tried. */
  private readonly gains: Float64Array;
  private readonly tries: Float64Array;

  constructor(program: Program, rule: SearchSettings['branching']) {
    this.program = program;
    this.rule = rule;
    this.gains = new Float64Array(2 * program.binaries.length + 1);
    this.tries = new Float64Array(this.gains.length);
  }

  observe([fixed, gainPerUnit]: Lesson): void {
    if (!Number.isFinite(gainPerUnit)) return;
    for (const place of [fixed, this.gains.length - 1]) {
      this.gains[place] += gainPerUnit;
      this.tries[place]++;
    }
  }

  /** The place of a fractional variable in `values`, or -1 if all are binary. */
  choose(values: readonly number[]): number {
    let [best, bestScore] = [-1, -Infinity];
    values.forEach((value, place) => {
      const score = isFractional(value) ? this.score(value, place) : -Infinity;
      if (score > bestScore) [best, bestScore] = [place, score];
    });
    return best;
  }

  private score(value: number, place: number): number {
    const nearHalf = Math.min(value, 1 - value);
    if (this.rule === 'most-fractional') return nearHalf;
    if (this.rule === 'largest-cost')
      return Math.abs(this.program.cost[this.program.binaries[place]]) + 1e-9 * nearHalf;
    return this.pseudocost(2 * place) * value * this.pseudocost(2 * place + 1) * (1 - value);
  }

  private pseudocost(fixed: Fixing): number {
    const known = this.tries[fixed] > 0 ? fixed : this.gains.length - 1;
    return 1e-6 + (this.tries[known] > 0 ? this.gains[known] / this.tries[known] : 1);
  }
}
