import { type Program, ProgramBuilder } from '../program/program.ts';

/** A smaller program with the same relaxation, and for each column of the original the one that has its value. */
export interface Presolved {
  program: Program;
  columnOf: Int32Array;
}

const unnamed = () => '';

/** Columns whose values are equal, as a forest: each points towards the first of its set. */
function equalColumns({ lower, upper, rowLower, rowUpper, starts, indices, values }: Program): Int32Array {
  const first = Int32Array.from(lower, (_, column) => column);
  const find = (column: number): number => (first[column] === column ? column : (first[column] = find(first[column])));
  const join = (a: number, b: number) => (first[Math.max(find(a), find(b))] = Math.min(find(a), find(b)));
  /** For each row: how many columns it has that are not fixed at zero, and the last of them with each sign. */
  const [counts, plus, minus] = [0, -1, -1].map((value) => new Int32Array(rowLower.length).fill(value));
  let zero = -1;
  for (let column = 0; column < first.length; column++) {
    if (lower[column] === 0 && upper[column] === 0) {
      first[column] = zero < 0 ? (zero = column) : zero;
      continue;
    }
    for (let entry = starts[column]; entry < starts[column + 1]; entry++) {
      counts[indices[entry]]++;
      if (values[entry] === 1) plus[indices[entry]] = column;
      else if (values[entry] === -1) minus[indices[entry]] = column;
    }
  }
  counts.forEach((count, row) => {
    if (count === 2 && plus[row] >= 0 && minus[row] >= 0 && rowLower[row] === 0 && rowUpper[row] === 0)
      join(plus[row], minus[row]);
  });
  return first.map((_, column) => find(column));
}

/**
 * Merges the columns that a row `x - y = 0` makes equal, and those fixed at zero, then drops the rows left empty. That
 * halves a sentence's program, where most words have one way in or out. HiGHS's own presolve costs more than it saves.
 */
export function presolve(original: Program): Presolved {
  const { cost, lower, upper, rowLower, rowUpper, starts, indices, values } = original;
  const first = equalColumns(original);
  const members: number[][] = [];
  const columnOf = new Int32Array(first.length);
  first.forEach((leader, column) => {
    if (leader === column) members[(columnOf[column] = members.length)] = [column];
    else members[(columnOf[column] = columnOf[leader])].push(column);
  });

  const builder = new ProgramBuilder(false);
  const rowOf = new Int32Array(rowLower.length).fill(-1);
  const keptRow = (row: number) =>
    rowOf[row] < 0 ? (rowOf[row] = builder.row(unnamed, rowLower[row], rowUpper[row])) : rowOf[row];
  const sums = new Float64Array(rowLower.length);
  for (const columns of members) {
    let [total, low, high] = [0, -Infinity, Infinity];
    for (const column of columns) {
      total += cost[column];
      low = Math.max(low, lower[column]);
      high = Math.min(high, upper[column]);
      for (let entry = starts[column]; entry < starts[column + 1]; entry++) sums[indices[entry]] += values[entry];
    }
    const merged = builder.column(unnamed, total, low, high);
    for (const column of columns) {
      for (let entry = starts[column]; entry < starts[column + 1]; entry++) {
        const row = indices[entry];
        if (sums[row] !== 0 && (low !== 0 || high !== 0)) builder.set(keptRow(row), merged, sums[row]);
        sums[row] = 0;
      }
    }
  }
  // An empty row that zero does not satisfy must stay, to make the program infeasible.
  rowLower.forEach((low, row) => (low > 0 || rowUpper[row] < 0) && keptRow(row));
  return { program: builder.build(original.maximize, original.offset), columnOf };
}
