import type { SearchSettings } from '../solvers/search/options.ts';
import type { Trace } from '../solvers/search/trace.ts';
import { writeCsv } from './csv.ts';

/** `names` are those of the program's binaries. */
export function traceToJson(trace: Trace, names: string[], settings: Partial<SearchSettings>): string {
  return `${JSON.stringify({ format: 'secateur-trace', version: 1, settings, binaries: names, ...trace })}\n`;
}

/** One row for each event: a node, a DCA run, or a report from HiGHS. */
export function traceToCsv({ nodes, runs, steps }: Trace, names: string[]): string {
  return writeCsv(
    steps.map((step, index) => {
      const node = step.nodes > (steps[index - 1]?.nodes ?? 0) ? nodes[step.nodes - 1] : undefined;
      const run = step.runs > (steps[index - 1]?.runs ?? 0) ? runs[step.runs - 1] : undefined;
      return {
        milliseconds: step.at,
        event: node ? 'node' : run ? 'dca' : 'bounds',
        node: node?.id ?? run?.node,
        parent: node?.parent,
        depth: node?.depth,
        worker: (node ?? run)?.worker,
        outcome: (node ?? run)?.outcome,
        nodeBound: Number.isFinite(node?.bound) ? node?.bound : undefined,
        branchesOn: node && names[node.variable],
        dcaIterations: run?.iterates.length,
        bound: step.bound,
        incumbent: step.incumbent,
        newIncumbentFrom: step.source,
      };
    }),
  );
}
