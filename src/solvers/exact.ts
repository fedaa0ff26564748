import { maxBy } from '../base/collections.ts';
import { arcScores, liveArcs } from './arcs.ts';
import { PathTable, type Row } from './path-table.ts';
import { type Problem, type Solution, START } from './problem.ts';

/** The tail of a path, with the best total that any path ending in it reaches. */
interface Tail {
  table: PathTable;
  row: Row;
  length: number;
  kept: number[];
  total: number;
}

/**
 * The exact solver: one dynamic program that holds the optimum for every length up to the first budget's maximum.
 * Lengths are in that budget's unit; any other budgets are simply obeyed.
 */
export class Optima {
  private readonly problem: Problem;
  private readonly ends: { table: PathTable; row: Row }[] = [];

  constructor(problem: Problem) {
    this.problem = problem;
    const arcs = arcScores(problem);
    for (const root of problem.roots.length ? problem.roots : [undefined]) {
      const table = new PathTable(problem, liveArcs(problem, root), arcs);
      for (const row of table.rows[problem.size]) {
        if (row.spent.every((spent, i) => spent >= problem.budgets[i + 1].min)) this.ends.push({ table, row });
      }
    }
  }

  /** The lengths that some compression has, ascending. */
  lengths(): number[] {
    const possible: boolean[] = [];
    for (const { table, row } of this.ends) {
      for (let length = row.low; length <= row.high; length++)
        if (table.scoreAt(row, length) > -Infinity) possible[length] = true;
    }
    return possible.flatMap((_, length) => length);
  }

  /** The best objective at one of `lengths()`. */
  objectiveAt(length: number): number {
    return (
      this.ends.reduce((best, { table, row }) => Math.max(best, table.scoreAt(row, length)), -Infinity) +
      this.problem.offset
    );
  }

  /** The best compression with a length in [min, max]. Ties always break the same way. */
  best(min = this.problem.budgets[0]?.min ?? 0, max = Infinity): Solution | undefined {
    const tail = maxBy(this.tails(min, max), ({ total }) => total);
    return tail && this.complete(tail);
  }

  /** The `count` best compressions, best first. */
  ranked(count: number, min = this.problem.budgets[0]?.min ?? 0, max = Infinity): Solution[] {
    const open = this.tails(min, max);
    const found = new Map<string, Solution>();
    while (found.size < count && open.length > 0) {
      const tail = maxBy(open, ({ total }) => total) as Tail;
      open.splice(open.indexOf(tail), 1);
      const solution = this.complete(tail, open);
      // Two roots can allow the same compression.
      found.set(solution.kept.join(), solution);
    }
    return [...found.values()];
  }

  private tails(min: number, max: number): Tail[] {
    const tails: Tail[] = [];
    for (const { table, row } of this.ends) {
      for (let length = Math.max(min, row.low); length <= Math.min(max, row.high); length++) {
        const total = table.scoreAt(row, length);
        if (total > -Infinity) tails.push({ table, row, length, kept: [], total });
      }
    }
    return tails;
  }

  /** Walks back along the best steps. The steps not taken go to `others`, from which the next best paths grow. */
  private complete({ table, row, length, kept: tail, total }: Tail, others?: Tail[]): Solution {
    const kept = [...tail];
    while (row.last !== START) {
      if (row.last < this.problem.size) kept.push(row.last);
      const here = table.scoreAt(row, length);
      let taken: Row | undefined;
      for (const source of table.sourcesOf(row)) {
        const earlier = length - table.stepCost(source.last, row.last);
        const loss = here - (table.scoreAt(source, earlier) + table.stepScore(source, row.last));
        if (loss === 0 && !taken) taken = source;
        else if (loss < Infinity)
          others?.push({ table, row: source, length: earlier, kept: [...kept], total: total - loss });
      }
      if (!taken) throw new Error('The table of optima contradicts itself');
      length -= table.stepCost(taken.last, row.last);
      row = taken;
    }
    return { kept: kept.toReversed(), objective: total + this.problem.offset };
  }
}

export const solveExact = (problem: Problem): Solution | undefined => new Optima(problem).best();
