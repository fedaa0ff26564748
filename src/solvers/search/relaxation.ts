import type { Basis, Highs, Model } from 'highs';
import { modelDataOf } from '../program/highs.ts';
import type { Program } from '../program/program.ts';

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
  private readonly model: Model;
  private fixed = new Map<number, number>();
  private hasOwnCosts = true;

  /** With `curvature`, half that times the square of each binary is added, which makes it a convex QP. */
  constructor(highs: Highs, program: Program, timeLimit: number, curvature = 0) {
    this.highs = highs;
    this.program = program;
    this.model = highs.createModel();
    // Presolve would discard the basis, and costs more than these small programs take to solve.
    this.model.options.set({
      output_flag: false,
      presolve: 'off',
      ...(timeLimit < Infinity && { time_limit: timeLimit }),
    });
    this.model.passModel(modelDataOf(highs, program, false));
    if (curvature === 0) return;
    const { binaries, cost } = program;
    const starts = new Int32Array(cost.length + 1);
    for (const column of binaries) starts[column + 1] = 1;
    for (let column = 0; column < cost.length; column++) starts[column + 1] += starts[column];
    const values = new Float64Array(binaries.length).fill(curvature);
    this.model.passHessian({ format: 'triangular', dimension: cost.length, starts, indices: binaries, values });
    // The active-set solver can cycle on degenerate programs.
    this.model.options.set({ qp_iteration_limit: 2_000 + 2 * cost.length });
  }

  /** Fixes exactly these variables, and frees any others. */
  fix(fixings: readonly Fixing[]): void {
    const { binaries, lower, upper } = this.program;
    const wanted = new Map(fixings.map((code) => [binaries[code >> 1], code & 1]));
    const changed = [...new Set([...this.fixed.keys(), ...wanted.keys()])].filter(
      (column) => this.fixed.get(column) !== wanted.get(column),
    );
    this.fixed = wanted;
    if (changed.length === 0) return;
    const indices = changed.toSorted((a, b) => a - b);
    const bounds = (own: Float64Array) => indices.map((column) => wanted.get(column) ?? own[column]);
    this.model.changeColsBounds({ kind: 'set', indices }, bounds(lower), bounds(upper));
  }

  /** Gives the binaries other costs, until `solve` is next called without any. */
  solve(binaryCosts?: Float64Array): Relaxed {
    const { binaries, cost } = this.program;
    if (binaries.length > 0 && (binaryCosts || !this.hasOwnCosts)) {
      this.model.changeColsCost(
        { kind: 'set', indices: binaries },
        binaryCosts ?? Float64Array.from(binaries, (column) => cost[column]),
      );
    }
    this.hasOwnCosts = !binaryCosts;
    const result = this.run();
    if (result.status !== 'failed') return result;
    this.model.clearSolver();
    return this.run();
  }

  /** Scales the costs of the continuous variables; `solve` sets those of the binaries. */
  scaleCosts(factor: number): void {
    const { cost } = this.program;
    this.model.changeColsCost(
      { kind: 'range', from: 0, to: cost.length - 1 },
      cost.map((value) => value * factor),
    );
  }

  private run(): Relaxed {
    const { modelStatus, status: callStatus } = this.highs.constants;
    if (this.model.raw.run().status === callStatus.error) return { status: 'failed' };
    const status = this.model.getModelStatus();
    if (status === modelStatus.infeasible) return { status: 'infeasible' };
    if (status === modelStatus.unbounded || status === modelStatus.unboundedOrInfeasible)
      return { status: 'unbounded' };
    if (status !== modelStatus.optimal) return { status: 'failed' };
    const x = this.model.getSolution().colValue;
    const { cost, offset } = this.program;
    let objective = offset;
    for (let column = 0; column < x.length; column++) objective += cost[column] * x[column];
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
