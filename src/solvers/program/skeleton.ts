import { checkLimit, LIMITS } from '../../base/limits.ts';
import { IN, OUT, pairIndex, type Problem } from '../problem.ts';
import { type Program, ProgramBuilder } from './program.ts';

export const checkSize = (variables: number): void =>
  checkLimit(
    variables,
    LIMITS.programVariables,
    'The binary program',
    'variables',
    'The exact solver has no such limit.',
  );

/** What both forms share: δ for each token in the first columns, a variable for each root, and the budget rows. */
export class Skeleton {
  readonly builder: ProgramBuilder;
  readonly roots: number[];
  private readonly problem: Problem;
  private readonly budgetRows: number[];

  /** With `words`, columns and rows get names. Positions in names count from 1, as in the paper, with 0 for the start. */
  constructor(problem: Problem, words?: string[]) {
    this.problem = problem;
    const builder = (this.builder = new ProgramBuilder(words !== undefined));
    problem.fixed.forEach((state, token) => {
      // Only ASCII letters and digits are safe in every reader of LP and MPS files.
      const name = () =>
        `delta_${token + 1}_${words?.[token]
          .normalize('NFD')
          .replace(/[^A-Za-z\d]/g, '')
          .slice(0, 24)}`.replace(/_$/, '');
      builder.binary(name, problem.token[token], Number(state === IN), Number(state !== OUT));
    });
    this.roots = problem.roots.map((_, root) => builder.binary(() => `root_${root}`, 0));
    if (this.roots.length > 0) {
      const oneRoot = builder.row(() => 'one_root', 1);
      for (const root of this.roots) builder.set(oneRoot, root);
    }
    this.budgetRows = problem.budgets.map(({ min, max }, index) => builder.row(() => `length_${index + 1}`, min, max));
  }

  /** Charges a column that puts b next after a to the budgets. `paid` is what δ of b already pays of each. */
  charge(column: number, a: number, b: number, paid?: (budget: number) => number): void {
    const { budgets, size } = this.problem;
    for (let i = 0; i < budgets.length; i++)
      this.builder.set(this.budgetRows[i], column, budgets[i].cost[pairIndex(size, a, b)] - (paid?.(i) ?? 0));
  }

  chargeToken(token: number, budget: number, cost: number): void {
    this.builder.set(this.budgetRows[budget], token, cost);
  }

  build(): Program {
    return this.builder.build(true, this.problem.offset);
  }
}

/** `gamma_0_2_5`, from positions that count from `START`. */
export const indexed = (name: string, ...positions: number[]): string =>
  [name, ...positions.map((position) => position + 1)].join('_');
