import { range } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { Language } from '../languages/language.ts';
import { analyse } from '../models/analysis.ts';
import { loadModel, type Model } from '../models/model.ts';
import { type Edits, NO_EDITS } from '../rules/labels.ts';
import type { RuleSet } from '../rules/rule.ts';
import { Optima, solveExact } from '../solvers/exact.ts';
import { IN, noScores, OUT, type Problem, type Solution } from '../solvers/problem.ts';
import { encode, keptTokens } from '../solvers/program/encode.ts';
import type { Parse } from '../syntax/tree.ts';
import { boundsOf, isWithin } from './budget.ts';
import { Job } from './job.ts';
import { nearestPossible } from './obstacles.ts';
import type { CompressOptions } from './options.ts';
import { tokensOfPhrases } from './phrases.ts';
import { isUpperLimitOnly, planBudget } from './plan.ts';
import { type Compression, outcomeOf, unchanged } from './result.ts';

/** A language, a model and rules, loaded and ready for any number of sentences. */
export interface Tools {
  language: Language;
  model: Model;
  rules: RuleSet;
}

export async function loadTools(language: Language, options: CompressOptions): Promise<Tools> {
  return { language, rules: language.rules(options.rules), model: await loadModel(language, options) };
}

export function jobFor(
  { language, model, rules }: Tools,
  parse: Parse,
  { keep, drop }: CompressOptions = {},
  own: Edits = NO_EDITS,
): Job {
  let edits = own;
  if (keep?.length || drop?.length) {
    // What the user set in this very sentence beats what they asked for throughout.
    const found = (phrases: readonly string[] = [], overruled: number[]) =>
      tokensOfPhrases(language, parse.tokens, phrases).filter((token) => !overruled.includes(token));
    edits = {
      ...own,
      pinned: [...own.pinned, ...found(keep, own.struck)],
      struck: [...own.struck, ...found(drop, own.pinned)],
    };
  }
  return new Job(analyse(language, parse, model.reading, rules, edits), model);
}

/** Whether the user has asked for some of this sentence to go, however much room there is. */
export function hasDeletions({ analysis }: Job): boolean {
  return (
    analysis.edits.struck.length > 0 ||
    analysis.labels.some(({ label, byUser }) => label === 0 && (byUser || analysis.reading.labels !== 'none'))
  );
}

/** The sentence as it is, with the score of keeping all of it. */
function keepAll(job: Job): Compression {
  const { parse, joiner } = job.analysis;
  const fixed = Int8Array.from(range(job.size), (token) => (joiner.isAutomatic(token) ? OUT : IN));
  const { objective } = solveExact({ ...job.problem([], job.scores(true)), fixed, rules: [], roots: [] }) as Solution;
  return { status: 'optimal', objective, ...unchanged(parse.text.trim(), parse.tokens) };
}

type Answer = { solution?: Solution; proven: boolean; message?: string };

async function solveAsProgram(problem: Problem, options: CompressOptions): Promise<Answer> {
  const { solver, form, search, workers, signal } = options;
  const [{ solveProgram }, { solveOnWorkers }, { explainResult }] = await Promise.all([
    import('../solvers/search/solve.ts'),
    import('../solvers/search/workers.ts'),
    import('../solvers/search/trace.ts'),
  ]);
  const program = encode(problem, form);
  const settings = { ...search, signal, solver: solver === 'exact' ? undefined : solver };
  const result = await (workers ? solveOnWorkers(program, workers, settings) : solveProgram(program, settings));
  signal?.throwIfAborted();
  if (result.x)
    return {
      solution: { kept: keptTokens(problem.size, result.x), objective: result.objective as number },
      proven: result.status === 'optimal',
      message: explainResult(result),
    };
  // A solver that gave up has not shown that there is no compression.
  if (
    result.status !== 'infeasible' &&
    solveExact({ ...problem, ...noScores(problem.size), pair: undefined, triple: undefined })
  )
    throw new InputError(explainResult(result));
  return { proven: true };
}

export interface SentenceOptions extends CompressOptions {
  /** Room beyond the maximum, which only quotation marks may take. */
  quoteRoom?: number;
}

export async function compressJob(job: Job, options: SentenceOptions): Promise<Compression> {
  const { parse, joiner } = job.analysis;
  const bounds = boundsOf(options);
  if (
    isUpperLimitOnly(options) &&
    !hasDeletions(job) &&
    isWithin(unchanged(parse.text.trim(), parse.tokens).lengths, bounds)
  )
    return keepAll(job);

  const isExact = (options.solver ?? 'exact') === 'exact';
  const { problem, fits, optima } = planBudget(job, options, isExact, options.quoteRoom);
  const [first] = problem.budgets;
  const { solution, proven, message }: Answer = isExact
    ? { solution: (optima ?? new Optima(problem)).best(first?.min, first?.max), proven: true }
    : await solveAsProgram(problem, options);
  if (solution) {
    const outcome = outcomeOf(parse.tokens, joiner.render(solution.kept, fits));
    return {
      status: proven ? 'optimal' : 'feasible',
      objective: solution.objective,
      ...outcome,
      ...(message && { message }),
    };
  }
  const nearest = nearestPossible(job, bounds);
  const outcome = {
    objective: nearest.solution.objective,
    ...outcomeOf(parse.tokens, joiner.render(nearest.solution.kept, fits)),
  };
  // Quotation marks are outside the solver's count, and can make up a minimum.
  return isWithin(outcome.lengths, bounds)
    ? { status: 'feasible', ...outcome }
    : { status: 'infeasible', ...outcome, message: nearest.message };
}
