import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';

export const PROGRAM_SOLVERS = ['pdcabb', 'dca', 'highs'] as const;
export type ProgramSolver = (typeof PROGRAM_SOLVERS)[number];

export const PENALTIES = ['p1', 'p2', 'p3'] as const;
export const SELECTIONS = ['best-bound', 'depth-first'] as const;
/** The paper's rules 1 and 2 are both `most-fractional`; its rule 3 is `largest-cost`. `pseudocost` is an addition. */
export const BRANCHINGS = ['pseudocost', 'most-fractional', 'largest-cost'] as const;

export interface SearchSettings {
  penalty: (typeof PENALTIES)[number];
  /** The penalty's first weight. 0 takes it from the size of the costs. */
  t: number;
  /** What t is multiplied by after each step. 1 keeps it fixed. */
  growth: number;
  /** DCA stops when the point moves by no more than ε₁, or its objective by no more than ε₂. */
  epsilon1: number;
  epsilon2: number;
  /** Whether DCA, stuck at a fractional point, fixes a variable and goes on. */
  repair: boolean;
  /** Whether the search uses DCA at all. */
  dca: boolean;
  /** DCA runs at the root: the first from the relaxation's optimum, the others from random points, in parallel. */
  starts: number;
  /** DCA restarts at a node whose gap is above ε₃. A negative value restarts it at ever longer intervals instead. */
  epsilon3: number;
  /** A node whose gap is at most ε₄ is closed. */
  epsilon4: number;
  selection: (typeof SELECTIONS)[number];
  branching: (typeof BRANCHINGS)[number];
  /** The first worker keeps this many nodes to itself, since a small search ends before another could help. */
  shareAfter: number;
  /** In seconds. */
  timeLimit: number;
  nodeLimit: number;
  seed: number;
}

export const SEARCH_DEFAULTS: SearchSettings = {
  penalty: 'p2',
  t: 0,
  growth: 1.5,
  epsilon1: 1e-6,
  epsilon2: 1e-8,
  repair: true,
  dca: true,
  starts: 1,
  epsilon3: -1,
  epsilon4: 1e-6,
  selection: 'best-bound',
  branching: 'pseudocost',
  shareAfter: 16,
  timeLimit: Infinity,
  nodeLimit: Infinity,
  seed: 1,
};

const CHOICES: Partial<Record<keyof SearchSettings, readonly string[]>> = {
  penalty: PENALTIES,
  selection: SELECTIONS,
  branching: BRANCHINGS,
};
const RANGES: Partial<Record<keyof SearchSettings, [number, number]>> = {
  t: [0, 1e9],
  growth: [1, 1e3],
  starts: [1, 16 * LIMITS.workers],
  epsilon3: [-Infinity, Infinity],
  nodeLimit: [1, Infinity],
};

export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value !== undefined && !choices.includes(value))
    throw new InputError(`${name} is one of ${choices.join(', ')}, not ${JSON.stringify(value)}.`);
}

export function searchSettings(options: Partial<SearchSettings> = {}): SearchSettings {
  const names = Object.keys(SEARCH_DEFAULTS) as (keyof SearchSettings)[];
  const entries = names.map((name) => {
    const value = options[name] ?? SEARCH_DEFAULTS[name];
    const [least, most] = RANGES[name] ?? [0, Infinity];
    if (typeof SEARCH_DEFAULTS[name] !== 'number') checkChoice(name, value, CHOICES[name] ?? [true, false]);
    else if (typeof value !== 'number' || !(value >= least && value <= most)) {
      throw new InputError(
        `${name} is a number of at least ${least}${most < Infinity ? ` and at most ${most}` : ''}, not ${String(value)}.`,
      );
    }
    return [name, value];
  });
  return Object.fromEntries(entries) as SearchSettings;
}
