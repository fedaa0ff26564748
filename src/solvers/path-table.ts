import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { pairIndex, type Problem, START, tripleIndex } from './problem.ts';

/** The best scores of the paths that reach one state, for each length from `low` to `high` under the first budget. */
export interface Row {
  /** The last kept position and, when triples are scored, the one before it. */
  last: number;
  beforeLast: number;
  /** What these paths have spent of the other budgets. */
  spent: number[];
  low: number;
  high: number;
  /** Where the scores start in the table's `cells`. */
  start: number;
}

const NOTHING_SPENT: number[] = [];

/** Longest paths through a problem's arcs, for every length at once. */
export class PathTable {
  /** The rows whose last position is each token, then those of the end. */
  readonly rows: Row[][] = [];
  readonly origin: Row;
  cells: number[] | Float64Array = [0];
  private used = 1;
  private readonly problem: Problem;
  private readonly before: number[][];
  private readonly arcs: Float64Array | undefined;

  constructor(problem: Problem, before: number[][], arcs: Float64Array | undefined) {
    this.problem = problem;
    this.before = before;
    this.arcs = arcs;
    const spent = problem.budgets.length > 1 ? problem.budgets.slice(1).map(() => 0) : NOTHING_SPENT;
    this.origin = { last: START, beforeLast: START, spent, low: 0, high: 0, start: 0 };
    // The rows are sized first, so that the table is allocated once and one too large is refused before any work.
    const sources: Row[][][] = [];
    for (let b = 0; b <= problem.size; b++) sources.push(this.planRows(b));
    if (this.used > LIMITS.tableCells) {
      throw new InputError(
        'This sentence is too long to solve under several kinds of limit at once. Give one kind of limit.',
      );
    }
    // Small plain arrays are much cheaper to create than typed ones.
    // oxlint-disable-next-line unicorn/no-new-array
    this.cells = (this.used < 64 ? new Array<number>(this.used) : new Float64Array(this.used)).fill(-Infinity);
    this.cells[0] = 0;
    this.rows.forEach((rows, b) => rows.forEach((row, index) => this.fill(row, sources[b][index])));
  }

  /** What stepping from a row to position b scores. */
  stepScore({ last, beforeLast }: Row, b: number): number {
    const { size, token, triple } = this.problem;
    const arc = (b < size ? token[b] : 0) + (this.arcs ? this.arcs[pairIndex(size, last, b)] : 0);
    return triple && last !== START ? arc + triple[tripleIndex(beforeLast, last, b)] : arc;
  }

  stepCost(a: number, b: number, budget = 0): number {
    const { size, budgets } = this.problem;
    return budgets.length ? budgets[budget].cost[pairIndex(size, a, b)] : 0;
  }

  scoreAt(row: Row, length: number): number {
    return length < row.low || length > row.high ? -Infinity : this.cells[row.start + length - row.low];
  }

  /** The rows that step to this one. */
  sourcesOf(row: Row): Row[] {
    const sources: Row[] = [];
    for (const a of this.problem.triple ? [row.beforeLast] : this.before[row.last]) {
      for (const source of this.rowsAt(a)) {
        if (source.spent.every((spent, i) => spent + this.stepCost(a, row.last, i + 1) === row.spent[i]))
          sources.push(source);
      }
    }
    return sources;
  }

  private rowsAt(position: number): Row[] {
    return position === START ? [this.origin] : this.rows[position];
  }

  private planRows(b: number): Row[][] {
    const { triple, budgets } = this.problem;
    const most = budgets.length ? budgets[0].max : 0;
    const rows: Row[] = [];
    const sources: Row[][] = [];
    const places = budgets.length > 1 ? new Map<string, number>() : undefined;
    for (const a of this.before[b]) {
      const cost = this.stepCost(a, b);
      const beforeLast = triple ? a : START;
      for (const source of this.rowsAt(a)) {
        if (source.low + cost > most) continue;
        let spent = NOTHING_SPENT;
        let place = rows.length > 0 && rows[rows.length - 1].beforeLast === beforeLast ? rows.length - 1 : rows.length;
        if (places) {
          spent = source.spent.map((value, i) => value + this.stepCost(a, b, i + 1));
          if (spent.some((value, i) => value > budgets[i + 1].max)) continue;
          const key = `${beforeLast} ${spent.join(' ')}`;
          places.set(key, (place = places.get(key) ?? rows.length));
        }
        if (place === rows.length) {
          rows.push({ last: b, beforeLast, spent, low: source.low + cost, high: 0, start: 0 });
          sources.push([]);
        }
        rows[place].low = Math.min(rows[place].low, source.low + cost);
        rows[place].high = Math.max(rows[place].high, Math.min(most, source.high + cost));
        sources[place].push(source);
      }
      if (this.used > LIMITS.tableCells) break;
    }
    for (const row of rows) {
      row.start = this.used;
      this.used += row.high - row.low + 1;
    }
    this.rows.push(rows);
    return sources;
  }

  private fill(row: Row, sources: Row[]): void {
    const { cells } = this;
    for (const source of sources) {
      const score = this.stepScore(source, row.last);
      const cost = this.stepCost(source.last, row.last);
      const end = source.start + Math.min(source.high, row.high - cost) - source.low;
      for (let from = source.start, to = row.start + source.low + cost - row.low; from <= end; from++, to++) {
        const total = cells[from] + score;
        if (total > cells[to]) cells[to] = total;
      }
    }
  }
}
