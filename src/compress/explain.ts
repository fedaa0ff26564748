import { InputError } from '../base/errors.ts';
import { holds, someIn } from '../base/span.ts';
import { guardOf } from '../rules/labels.ts';
import { Optima } from '../solvers/exact.ts';
import { IN, OUT, type Problem, type Solution } from '../solvers/problem.ts';
import { isLeaf, type Node, pathToRoot, textOf } from '../syntax/tree.ts';
import type { BudgetOptions } from './budget.ts';
import type { Job } from './job.ts';
import { planBudget } from './plan.ts';
import { jobFor, type Tools } from './sentence.ts';

export interface Explanation {
  kept: boolean;
  cause: 'pin' | 'label' | 'guard' | 'rule' | 'budget' | 'score' | 'punctuation';
  reason: string;
  /** The node whose label decides it, if one does. */
  node?: number;
  /** The best compression that makes the opposite choice, and how much objective it gives up. */
  opposite?: { text: string; cost: number };
}

const solve = (problem: Problem) => new Optima(problem).best();

function reasonFor(
  job: Job,
  problem: Problem,
  best: Solution,
  token: number,
  kept: boolean,
): Omit<Explanation, 'kept'> {
  const { parse, labels, edits, reading, joiner } = job.analysis;
  if (edits.pinned.includes(token) || edits.struck.includes(token))
    return { cause: 'pin', reason: `You ${kept ? 'pinned' : 'struck'} it.` };
  if (joiner.isAutomatic(token))
    return {
      cause: 'punctuation',
      reason: `This mark follows the words around it, which ${kept ? 'still need' : 'no longer need'} it.`,
    };

  const path = pathToRoot(
    parse.nodes,
    parse.nodes.findIndex((node) => isLeaf(node) && holds(node, token)),
  ).slice(0, -1);
  const applies = ({ id }: Node) => labels[id].byUser || reading.labels !== 'none';
  const byLabel = (node: Node, effect: string): Omit<Explanation, 'kept'> => {
    const { byUser, rule, label } = labels[node.id];
    const guard = guardOf(labels[node.id]);
    const who = byUser
      ? 'You label'
      : guard
        ? `The ${guard} guard labels`
        : rule
          ? `The rule on line ${rule.line} labels`
          : 'Being a head labels';
    return {
      cause: byUser ? 'label' : guard ? 'guard' : 'rule',
      node: node.id,
      reason: `${who} “${textOf(parse, node)}” ${label}, so ${effect}.`,
    };
  };
  const zero = path.find((node) => applies(node) && labels[node.id].label === 0);
  if (zero && !kept) return byLabel(zero, 'it goes');
  // The widest phrase that the word heads decides for it.
  const own = path.find((node) => node.role !== 'head');
  if (kept && own && applies(own) && labels[own.id].label === 1)
    return byLabel(own, `it stays while “${parse.tokens[parse.nodes[own.parent].head].text}” does`);

  const flipped = { ...problem, fixed: problem.fixed.with(token, kept ? OUT : IN) };
  const unbounded =
    problem.fixed[token] === (kept ? IN : OUT) ? undefined : solve({ ...flipped, ...job.scores(), budgets: [] });
  if (!unbounded)
    return {
      cause: 'rule',
      reason: kept ? 'The trunk, or a word that must stay, depends on it.' : 'It belongs with a word that must go.',
    };
  const free = solve({ ...problem, ...job.scores(), budgets: [] }) as Solution;
  if (problem.budgets.length > 0 && free.kept.includes(token) !== kept) {
    return {
      cause: 'budget',
      reason: kept
        ? 'The length asks for more words than earn their room, and it is among the best of the rest.'
        : 'It would stay but for the length: other words are worth more.',
    };
  }
  const gone = path.findLast((node) => !someIn(node, (other) => best.kept.includes(other)));
  const phrase = !kept && gone && gone.end - gone.start > 1 ? `“${textOf(parse, gone)}”` : 'it';
  return {
    cause: 'score',
    reason: kept
      ? 'The model scores the sentence higher with it.'
      : `The model scores the sentence higher without ${phrase}.`,
  };
}

/** Why a word stayed or went, and what pinning or striking it would cost. Undefined if the budget cannot be met. */
export function explainToken(tools: Tools, job: Job, budget: BudgetOptions, token: number): Explanation | undefined {
  const { parse, edits, joiner } = job.analysis;
  const { problem, bounds, fits, fill } = planBudget(job, budget, false);
  const best = solve(problem);
  if (!best) return undefined;
  const kept = joiner.render(best.kept, fits).kept[token];
  const explanation = { kept, ...reasonFor(job, problem, best, token, kept) };
  const [pinned, struck] = [edits.pinned, edits.struck].map((tokens) => tokens.filter((other) => other !== token));
  try {
    (kept ? struck : pinned).push(token);
    const other = jobFor(tools, parse, {}, { ...edits, pinned, struck });
    const plan = planBudget(other, bounds.length ? budget : {}, false);
    const solution = solve({ ...plan.problem, ...other.scores(fill) });
    return {
      ...explanation,
      opposite: solution && {
        text: other.analysis.joiner.render(solution.kept, plan.fits).text,
        cost: best.objective - solution.objective,
      },
    };
  } catch (error) {
    if (error instanceof InputError) return explanation;
    throw error;
  }
}
