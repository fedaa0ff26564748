import type { Basis, Highs, Model } from 'highs';
import { range } from '../../base/collections.ts';
import { modelDataOf } from '../program/highs.ts';
import type { Program } from '../program/program.ts';
import { presolve } from './presolve.ts';

/** A binary variable set to a value, as `2 * place + value`, where `place` indexes the program's `binaries`. */
export type Fixing = number;
export const fixing = (place: number, value: number): Fixing => 2 * place + value;

export interface Point {
  x: Float64Array;
  /** The program's own objective, as a minimum. */
  objective: number;
}

export type Relaxed = ({ status: 'optimal' } & Point) | { status: 'infeasible' | 'unbounded' | 'failed' };

export const INTEGRALITY = 1e-6;
export const isFractional = (value: number): boolean => value > INTEGRALITY && value < 1 - INTEGRALITY;

/** Everything below the coordinator minimises. */
export function asMinimization(program: Program): Program {
  return program.maximize
    ? { ...program, maximize: false, offset: -program.offset, cost: program.cost.map((cost) => -cost) }
    : program;
}

/** The linear relaxation as one HiGHS model whose bounds and costs change in place, so each solve starts from the last basis. */
export class Relaxation {
  readonly program: Program;
  private readonly highs: Highs;
  /** What HiGHS is given, and the column there of each of the program's. */
  private readonly small: Program;
  private readonly columnOf: Int32Array;
  private readonly model: Model;
  private fixed = new Map<number, number>();
  private hasOwnCosts = true;

  /** With `curvature`, half that times the square of each binary is added, which makes it a convex QP. */
  constructor(highs: Highs, program: Program, timeLimit: number, curvature = 0) {
    this.highs = highs;
    this.program = program;
    ({ program: this.small, columnOf: this.columnOf } = presolve(program));
    this.model = highs.createModel();
    // Its presolve would discard the basis.
    this.model.options.set({
      output_flag: false,
      presolve: 'off',
      ...(timeLimit < Infinity && { time_limit: timeLimit }),
    });
    this.model.passModel(modelDataOf(highs, this.small, false));
    if (curvature === 0) return;
    const dimension = this.small.cost.length;
    const diagonal = new Float64Array(dimension);
    for (const column of program.binaries) diagonal[this.columnOf[column]] += curvature;
    const starts = new Int32Array(dimension + 1);
    diagonal.forEach((value, column) => (starts[column + 1] = starts[column] + Number(value > 0)));
    const indices = range(dimension).filter((column) => diagonal[column] > 0);
    this.model.passHessian({ format: 'triangular', dimension, starts, indices, values: diagonal.filter(Boolean) });
    // The active-set solver can cycle on degenerate programs.
    this.model.options.set({ qp_iteration_limit: 2_000 + 2 * dimension });
  }

  /** Fixes exactly these variables, and frees any others. */
  fix(fixings: readonly Fixing[]): void {
    const { lower, upper } = this.small;
    // For each column, bit 0 says that it is at most 0, and bit 1 at least 1. Merged binaries can ask for both.
    const wanted = new Map<number, number>();
    for (const code of fixings) {
      const column = this.columnOf[this.program.binaries[code >> 1]];
      wanted.set(column, (wanted.get(column) ?? 0) | (1 << (code & 1)));
    }
    const indices = [...new Set([...this.fixed.keys(), ...wanted.keys()])]
      .filter((column) => this.fixed.get(column) !== wanted.get(column))
      .toSorted((a, b) => a - b);
    this.fixed = wanted;
    if (indices.length === 0) return;
    this.model.changeColsBounds(
      { kind: 'set', indices },
      indices.map((column) => ((wanted.get(column) ?? 0) & 2 ? 1 : lower[column])),
      indices.map((column) => ((wanted.get(column) ?? 0) & 1 ? 0 : upper[column])),
    );
  }

  /** With `extraCosts`, one for each binary, minimises them plus `scale` times the program's own costs. */
  solve(extraCosts?: Float64Array, scale = 1): Relaxed {
    if (extraCosts || !this.hasOwnCosts) {
      const costs = this.small.cost.map((cost) => cost * scale);
      extraCosts?.forEach((cost, place) => (costs[this.columnOf[this.program.binaries[place]]] += cost));
      this.model.changeColsCost({ kind: 'range', from: 0, to: costs.length - 1 }, costs);
    }
    this.hasOwnCosts = !extraCosts;
    const result = this.run();
    if (result.status !== 'failed') return result;
    this.model.clearSolver();
    return this.run();
  }

  private run(): Relaxed {
    const { modelStatus, status: callStatus } = this.highs.constants;
    if (this.model.raw.run().status === callStatus.error) return { status: 'failed' };
    const status = this.model.getModelStatus();
    if (status === modelStatus.infeasible) return { status: 'infeasible' };
    if (status === modelStatus.unbounded || status === modelStatus.unboundedOrInfeasible)
      return { status: 'unbounded' };
    if (status !== modelStatus.optimal) return { status: 'failed' };
    const values = this.model.getSolution().colValue;
    const x = new Float64Array(this.columnOf.length);
    const { cost, offset } = this.program;
    let objective = offset;
    for (let column = 0; column < x.length; column++)
      objective += cost[column] * (x[column] = values[this.columnOf[column]]);
    return Number.isFinite(objective) ? { status: 'optimal', x, objective } : { status: 'failed' };
  }

  get basis(): Basis {
    return this.model.getBasis();
  }

  set basis(basis: Basis) {
    this.model.setBasis(basis);
  }

  dispose(): void {
    this.model.dispose();
  }
}
