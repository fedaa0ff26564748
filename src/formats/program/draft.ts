import { getOrCreate, tally } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import { checkLimit, LIMITS } from '../../base/limits.ts';
import { type Program, ProgramBuilder } from '../../solvers/program/program.ts';

export interface Variable {
  cost: number;
  lower: number;
  upper: number;
  isInteger: boolean;
}

export interface Constraint {
  name: string;
  lower: number;
  upper: number;
  terms: Map<Variable, number>;
}

/** HiGHS takes a bound of this size for none, and refuses a coefficient above `LARGEST`. */
const NO_BOUND = 1e20;
const LARGEST = 1e15;
const asBound = (value: number) => (Math.abs(value) >= NO_BOUND ? value * Infinity : value + 0);

function checkRange(name: string, lower: number, upper: number): void {
  if (!(lower < Infinity && upper > -Infinity)) throw new InputError(`${name} has a bound that no number can meet.`);
}

function checkCoefficient(name: string, value: number): void {
  if (!(Math.abs(value) < LARGEST))
    throw new InputError(`${name} has a coefficient of ${value}; the limit is ${LARGEST.toExponential()}.`);
}

/** A program as a file spells it out, by names. */
export class Draft {
  maximize = false;
  offset = 0;
  readonly variables = new Map<string, Variable>();
  private readonly constraints: Constraint[] = [];

  variable(name: string): Variable {
    return getOrCreate(this.variables, name, () => {
      checkLimit(this.variables.size + 1, LIMITS.programVariables, 'The program', 'or more variables');
      return { cost: 0, lower: 0, upper: Infinity, isInteger: false };
    });
  }

  constraint(name = `row_${this.constraints.length + 1}`): Constraint {
    const constraint = { name, lower: -Infinity, upper: Infinity, terms: new Map() };
    this.constraints.push(constraint);
    return constraint;
  }

  addTerm({ terms }: Constraint, name: string, value: number): void {
    tally(terms, this.variable(name), value);
  }

  /** Refuses what is not mixed-binary. */
  finish(): Program {
    if (this.variables.size === 0) throw new InputError('The program has no variables.');
    const builder = new ProgramBuilder(true);
    const columns = new Map<Variable, number>();
    for (const [name, variable] of this.variables) {
      const { cost, isInteger } = variable;
      const lower = asBound(isInteger ? Math.ceil(variable.lower) : variable.lower);
      const upper = asBound(isInteger ? Math.floor(variable.upper) : variable.upper);
      checkRange(name, lower, upper);
      checkCoefficient(name, cost);
      if (isInteger && (lower < 0 || upper > 1))
        throw new InputError(
          `${name} is a general integer, from ${lower} to ${upper}. Integer variables must be binary.`,
        );
      columns.set(
        variable,
        builder[isInteger ? 'binary' : 'column'](() => name, cost, lower, upper),
      );
    }
    for (const { name, lower, upper, terms } of this.constraints) {
      checkRange(name, asBound(lower), asBound(upper));
      const row = builder.row(() => name, asBound(lower), asBound(upper));
      for (const [variable, value] of terms) {
        checkCoefficient(name, value);
        builder.set(row, columns.get(variable) as number, value);
      }
    }
    checkCoefficient('The objective', this.offset);
    return builder.build(this.maximize, this.offset + 0);
  }
}

export const QUADRATIC_OBJECTIVE = 'the objective is quadratic. Only linear objectives can be solved.';
export const unsupported = (what: string): string =>
  `${what} cannot be solved. A program has linear rows, and binary or continuous variables.`;
