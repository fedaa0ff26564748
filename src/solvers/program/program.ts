/** A mixed-binary linear program as plain data. The matrix is stored by columns, and rows have ranges. */
export interface Program {
  maximize: boolean;
  offset: number;
  cost: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  rowLower: Float64Array;
  rowUpper: Float64Array;
  starts: Int32Array;
  indices: Int32Array;
  values: Float64Array;
  /** The columns that must be 0 or 1. The rest are continuous. */
  binaries: Int32Array;
  names?: string[];
  rowNames?: string[];
}

/** A name is only made if the program is to be read by a person. */
type Name = () => string;

export class ProgramBuilder {
  private readonly cost: number[] = [];
  private readonly lower: number[] = [];
  private readonly upper: number[] = [];
  private readonly rowLower: number[] = [];
  private readonly rowUpper: number[] = [];
  private readonly entries = { rows: [] as number[], columns: [] as number[], values: [] as number[] };
  private readonly binaries: number[] = [];
  private readonly names?: string[];
  private readonly rowNames?: string[];

  constructor(named: boolean) {
    if (named) [this.names, this.rowNames] = [[], []];
  }

  column(name: Name, cost: number, lower = 0, upper = 1): number {
    this.names?.push(name());
    this.lower.push(lower);
    this.upper.push(upper);
    return this.cost.push(cost) - 1;
  }

  binary(name: Name, cost: number, lower = 0, upper = 1): number {
    this.binaries.push(this.cost.length);
    return this.column(name, cost, lower, upper);
  }

  row(name: Name, lower: number, upper = lower): number {
    this.rowNames?.push(name());
    this.rowUpper.push(upper);
    return this.rowLower.push(lower) - 1;
  }

  /** Each place in the matrix is set at most once. */
  set(row: number, column: number, value = 1): void {
    if (value === 0) return;
    this.entries.rows.push(row);
    this.entries.columns.push(column);
    this.entries.values.push(value);
  }

  build(maximize: boolean, offset = 0): Program {
    const { rows, columns, values: unsorted } = this.entries;
    const starts = new Int32Array(this.cost.length + 1);
    for (const column of columns) starts[column + 1]++;
    for (let column = 0; column < this.cost.length; column++) starts[column + 1] += starts[column];
    const next = starts.slice();
    const [indices, values] = [new Int32Array(rows.length), new Float64Array(rows.length)];
    for (let entry = 0; entry < rows.length; entry++) {
      const place = next[columns[entry]]++;
      indices[place] = rows[entry];
      values[place] = unsorted[entry];
    }
    const [cost, lower, upper, rowLower, rowUpper] = [
      this.cost,
      this.lower,
      this.upper,
      this.rowLower,
      this.rowUpper,
    ].map((list) => new Float64Array(list));
    const { names, rowNames } = this;
    return {
      maximize,
      offset,
      cost,
      lower,
      upper,
      rowLower,
      rowUpper,
      starts,
      indices,
      values,
      binaries: new Int32Array(this.binaries),
      names,
      rowNames,
    };
  }
}
