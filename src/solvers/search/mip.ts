import type { Highs } from 'highs';
import { modelDataOf } from '../program/highs.ts';
import type { Program } from '../program/program.ts';
import type { SearchSettings } from './options.ts';
import { now, type SearchResult } from './trace.ts';

/** On sentences these are 10 to 30 times as fast as HiGHS's defaults, which spend their time before the search. */
export const TUNED = {
  output_flag: false,
  presolve: 'off',
  mip_detect_symmetry: false,
  mip_heuristic_effort: 0,
  mip_heuristic_run_feasibility_jump: false,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_root_reduced_cost: false,
  mip_rel_gap: 0,
};

/** Where HiGHS stands, with the solution if it has just found a better one. */
export type MipProgress = Pick<SearchResult, 'objective' | 'bound' | 'nodes' | 'milliseconds' | 'x'>;

const REPORT_EVERY_MS = 20;
const finite = (value: unknown) => (Number.isFinite(value) ? (value as number) : null);

/** The `highs` solver: HiGHS's own branch and cut. */
export function solveMip(
  highs: Highs,
  program: Program,
  settings: SearchSettings,
  report?: (progress: MipProgress) => void,
): SearchResult {
  const started = now();
  const { modelStatus, callbackType, solutionStatus } = highs.constants;
  return highs.withModel((model): SearchResult => {
    model.options.set({ ...TUNED, mip_abs_gap: settings.epsilon4, random_seed: Math.floor(settings.seed) % 2 ** 31 });
    if (settings.timeLimit < Infinity) model.options.set({ time_limit: settings.timeLimit });
    if (settings.nodeLimit < 2 ** 31) model.options.set({ mip_max_nodes: Math.floor(settings.nodeLimit) });
    model.passModel(modelDataOf(highs, program, true));
    let reported = 0;
    const tell = ({ data }: { data: Record<string, unknown> }, x?: Float64Array): undefined => {
      if (!x && now() - reported < REPORT_EVERY_MS) return;
      reported = now();
      const objective = finite(x ? data.objective_function_value : data.mip_primal_bound);
      report?.({
        objective,
        bound: finite(data.mip_dual_bound),
        nodes: Number(data.mip_node_count ?? 0),
        milliseconds: reported - started,
        x,
      });
    };
    const status = model.run(
      report && {
        [callbackType.mipImprovingSolution]: (event) => tell(event, event.data.mip_solution),
        [callbackType.mipInterrupt]: (event) => tell(event),
      },
    ).modelStatus;

    const isMip = program.binaries.length > 0;
    const nothing = {
      objective: null,
      bound: null,
      nodes: isMip ? Math.max(0, Number(model.info.get('mip_node_count'))) : 1,
      milliseconds: now() - started,
    };
    if (status === modelStatus.infeasible) return { ...nothing, status: 'infeasible' };
    if (status === modelStatus.unbounded || status === modelStatus.unboundedOrInfeasible)
      return { ...nothing, status: 'unbounded' };
    const hasSolution = model.info.get('primal_solution_status') === solutionStatus.feasible;
    const objective = hasSolution ? model.getObjectiveValue() : null;
    const bound = isMip ? finite(model.info.get('mip_dual_bound')) : status === modelStatus.optimal ? objective : null;
    const found = { ...nothing, objective, bound, x: hasSolution ? model.getSolution().colValue : undefined };
    if (status === modelStatus.optimal) return { ...found, status: 'optimal' };
    const reason =
      status === modelStatus.timeLimit
        ? 'time limit'
        : status === modelStatus.solutionLimit
          ? 'node limit'
          : 'failed relaxation';
    return { ...found, status: hasSolution ? 'feasible' : 'stopped', reason };
  });
}
