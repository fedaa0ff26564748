/** The same clock in every thread, in milliseconds. */
export const now = (): number => performance.timeOrigin + performance.now();

/**
 * `integer`: its relaxation was binary. `pruned`: its bound cannot beat the incumbent. `dominated`: nor could its
 * parent's, so it was never solved. `failed`: its relaxation could not be solved, so nothing is concluded from it.
 */
export type Outcome = 'branched' | 'integer' | 'infeasible' | 'pruned' | 'dominated' | 'failed';

export interface NodeRecord {
  id: number;
  /** -1 for the root. */
  parent: number;
  depth: number;
  /** What its parent's branching variable is fixed to here. */
  value: number;
  /** -1 if no worker saw it. */
  worker: number;
  start: number;
  end: number;
  bound: number;
  outcome: Outcome;
  /** The place in the program's `binaries` of the variable that it branches on, or -1. */
  variable: number;
  /** The binaries' values in its relaxation, if the program has few enough to keep. */
  point?: number[];
}

export interface DcaIterate {
  /** The program's own objective, the penalty p(x), and the penalised objective at this t. */
  objective: number;
  penalty: number;
  t: number;
  penalized: number;
  /** How many variables the repair step has fixed so far. */
  repairs: number;
}

export interface DcaRun {
  node: number;
  worker: number;
  from: 'relaxation' | 'random';
  start: number;
  end: number;
  iterates: DcaIterate[];
  outcome: 'binary' | 'fractional' | 'failed';
}

export type Source = 'relaxation' | 'DCA' | 'HiGHS';

/** The state of a search after one event. */
export interface Step {
  at: number;
  /** How many of the trace's nodes and DCA runs have happened. */
  nodes: number;
  runs: number;
  /** Nodes solved so far, which goes on counting where the trace has none of its own. */
  solved: number;
  /** No solution is better than `bound`. Both are null while there is none. */
  bound: number | null;
  incumbent: number | null;
  /** Set when this event found a new incumbent. */
  source?: Source;
}

/** What a search did. Objectives are in the program's own sense, and times in milliseconds from the start. */
export interface Trace {
  maximize: boolean;
  workers: number;
  nodes: NodeRecord[];
  runs: DcaRun[];
  steps: Step[];
}

export const emptyTrace = (maximize: boolean, workers: number): Trace => ({
  maximize,
  workers,
  nodes: [],
  runs: [],
  steps: [],
});

export interface SearchResult {
  /** `feasible`: a solution without proof. `fractional`: DCA found none. `stopped`: none was found before the search ended. */
  status: 'optimal' | 'feasible' | 'infeasible' | 'unbounded' | 'fractional' | 'stopped';
  /** Why the search ended without a proof. */
  reason?: 'time limit' | 'node limit' | 'stop' | 'failed relaxation' | 'local search';
  objective: number | null;
  bound: number | null;
  /** The nodes whose relaxation was solved. */
  nodes: number;
  milliseconds: number;
  x?: Float64Array;
}

const ENDINGS = {
  'time limit': 'The time limit was reached',
  'node limit': 'The node limit was reached',
  stop: 'The search was stopped',
  'failed relaxation': 'A relaxation could not be solved',
  'local search': 'DCA ended',
};

/** A sentence on any result that is not a proven optimum. */
export function explainResult({ status, reason = 'stop' }: SearchResult): string | undefined {
  if (status === 'infeasible') return 'The program is infeasible: no binary point meets all its constraints.';
  if (status === 'unbounded') return 'The program is unbounded: its objective can be made as good as one likes.';
  if (status === 'fractional')
    return 'DCA stopped at a fractional point, which is no solution. Try more starts, a growing t or the repair step.';
  if (status === 'stopped') return `${ENDINGS[reason]} before any solution was found.`;
  return status === 'feasible' ? `${ENDINGS[reason]} with a solution that is not proven optimal.` : undefined;
}
