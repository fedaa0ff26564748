import { LIMITS } from '../base/limits.ts';
import { hardwareThreads } from '../base/platform.ts';
import { readProgram } from '../formats/program/index.ts';
import { traceToCsv, traceToJson } from '../formats/trace-file.ts';
import { type ProgramSolver, type SearchSettings, searchSettings } from '../solvers/search/options.ts';
import { emptyTrace, explainResult } from '../solvers/search/trace.ts';
import { solveOnWorkers, warmWorkers } from '../solvers/search/workers.ts';
import { searchOf } from './flags.ts';
import { readText } from './input.ts';
import { asUsage, print, report, reportFailure } from './output.ts';
import { saver } from './save.ts';
import { checkCall, type CommonFlags } from './settings.ts';

type Flags = CommonFlags & Partial<SearchSettings> & { solver?: ProgramSolver; json?: boolean; trace?: string };

export async function solveCommand(file: string | undefined, flags: Flags): Promise<void> {
  await checkCall(flags);
  const settings = await asUsage(() => searchSettings(searchOf(flags)));
  const saveTrace = flags.trace === undefined ? undefined : saver(flags.trace);
  const workers = flags.solver === 'highs' ? 1 : (flags.workers ?? hardwareThreads());
  // The first worker loads HiGHS while the file is read.
  void warmWorkers(1);
  const program = await readText(file, flags.encoding, LIMITS.programBytes)
    .then(readProgram)
    .catch(async (error: Error) => {
      if (flags.json)
        await print(
          `${JSON.stringify({ status: 'error', objective: null, bound: null, nodes: 0, message: error.message })}\n`,
        );
      throw error;
    });

  // Ctrl-C ends the search, and the best solution so far is printed.
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const trace = saveTrace && emptyTrace(program.maximize, workers);
  const result = await solveOnWorkers(program, workers, {
    ...settings,
    solver: flags.solver,
    signal: stop.signal,
    trace,
  });
  const names = Array.from(program.binaries, (column) => program.names?.[column] ?? '');
  if (trace)
    await saveTrace(
      flags.trace?.toLowerCase().endsWith('.csv') ? traceToCsv(trace, names) : traceToJson(trace, names, settings),
    );

  const { x, status, objective, bound, nodes, milliseconds } = result;
  const values = [...(x ?? [])].flatMap((value, column) =>
    Math.abs(value) > 1e-9 ? [[program.names?.[column], Number(value.toPrecision(9))]] : [],
  );
  const gap = objective === null || bound === null ? null : Math.abs(objective - bound);
  const summary = { status, objective, bound, gap, nodes, milliseconds: Math.round(milliseconds) };
  const message = explainResult(result);
  const lines = [
    ...Object.entries(summary).filter(([, value]) => value !== null),
    ...(values.length ? [[], ...values] : []),
  ];
  await print(
    flags.json
      ? `${JSON.stringify({ ...summary, message, solution: Object.fromEntries(values) })}\n`
      : lines.map((line) => `${line.join(' ')}\n`).join(''),
  );
  if (message) (x ? report : reportFailure)(message);
}
