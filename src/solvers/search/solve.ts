import { checkLimit, LIMITS } from '../../base/limits.ts';
import type { Program } from '../program/program.ts';
import { type Crew, Interruption, ownThread } from './crew.ts';
import type { MipProgress } from './mip.ts';
import { type ProgramSolver, type SearchSettings, searchSettings } from './options.ts';
import { pdcabb, type Watch } from './pdcabb.ts';
import { now, type SearchResult } from './trace.ts';

export interface SolveOptions extends Partial<SearchSettings>, Watch {
  solver?: ProgramSolver;
  /** Ends the search at once, with the best solution so far. */
  signal?: AbortSignal;
  /** Makes the threads of one search. Default: the calling thread. */
  crew?: () => Crew;
}

async function branchAndCut(
  program: Program,
  settings: SearchSettings,
  crew: Crew,
  interruption: Interruption,
  watch: Watch,
) {
  const started = now();
  let latest: MipProgress = { objective: null, bound: null, nodes: 0, milliseconds: 0 };
  let hasEnded = false;
  const note = (progress: MipProgress) => {
    if (hasEnded) return;
    const { objective: incumbent, bound, nodes: solved, milliseconds: at } = progress;
    const source = incumbent !== latest.objective ? 'HiGHS' : undefined;
    latest = { ...progress, x: progress.x ?? latest.x };
    watch.trace?.steps.push({ at, nodes: 0, runs: 0, solved, bound, incumbent, source });
    watch.onProgress?.();
  };
  const isWatched = watch.trace !== undefined || crew.isRemote;
  const result: SearchResult = (await interruption.race(
    crew.solveMip({ ...program, names: undefined, rowNames: undefined }, settings, isWatched ? note : undefined),
  )) ?? {
    ...latest,
    status: latest.x ? 'feasible' : 'stopped',
    reason: interruption.reason,
    milliseconds: now() - started,
  };
  note(result);
  hasEnded = true;
  return result;
}

export async function solveProgram(program: Program, options: SolveOptions = {}): Promise<SearchResult> {
  const { solver = 'pdcabb', signal } = options;
  const settings = { ...searchSettings(options), ...(solver === 'dca' && { dca: true }) };
  if (solver !== 'highs' && settings.dca && settings.penalty === 'p3') {
    checkLimit(
      program.cost.length,
      LIMITS.quadraticVariables,
      'For penalty p3, which solves a QP at each step, the program',
      'variables',
      'Use p1 or p2.',
    );
  }
  const crew = (options.crew ?? ownThread)();
  const interruption = new Interruption(settings.timeLimit, signal);
  let result: SearchResult;
  try {
    result = await (solver === 'highs'
      ? branchAndCut(program, settings, crew, interruption, options)
      : pdcabb(program, settings, crew, interruption, options, solver === 'pdcabb'));
  } finally {
    interruption.dispose();
    crew.dismiss();
  }
  if (result.status !== 'unbounded') return result;
  // An unbounded relaxation means an unbounded program only if the program has any solution at all.
  const feasibility = { ...program, cost: program.cost.map(() => 0) };
  const { status, reason } = await solveProgram(feasibility, {
    ...options,
    solver: solver === 'dca' ? 'pdcabb' : solver,
    trace: undefined,
  });
  return status === 'optimal' || status === 'feasible' ? result : { ...result, status, reason };
}
