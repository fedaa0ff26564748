import { counted } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { single, someIn } from '../base/span.ts';
import { guardOf } from '../rules/labels.ts';
import { Optima } from '../solvers/exact.ts';
import type { Solution } from '../solvers/problem.ts';
import { textOf } from '../syntax/tree.ts';
import { UNIT_NOUNS } from '../text/length.ts';
import { type Bound, describeBound, nearest } from './budget.ts';
import type { Job } from './job.ts';

export const CONTRADICTION =
  'The labels and pins contradict each other, so no compression obeys them all. Clear the last one set.';

const listed = (items: string[]) =>
  new Intl.ListFormat('en-GB').format(items.length > 5 ? [...items.slice(0, 4), `${items.length - 4} more`] : items);

/** What holds the words of the shortest compression in place. */
function whatHolds({ analysis, model }: Job, { kept }: Solution): string {
  const { parse, labels, edits } = analysis;
  const isKept = new Set(kept);
  const reasons = edits.pinned.length
    ? [`the words to keep (${listed(edits.pinned.map((token) => `“${textOf(parse, single(token))}”`))})`]
    : [];
  const keptNodes = parse.nodes.filter((node) => someIn(node, (token) => isKept.has(token)));
  const own = keptNodes.filter(({ id }) => labels[id].byUser && labels[id].label === 1);
  if (own.length) reasons.push(`your label 1 on ${listed(own.map((node) => `“${textOf(parse, node)}”`))}`);
  if (model.reading.labels !== 'none') {
    const guards = new Set(keptNodes.flatMap(({ id }) => guardOf(labels[id]) ?? []));
    reasons.push('the nodes that the rules label 1');
    if (guards.size) reasons.push(`the ${listed([...guards])} ${guards.size > 1 ? 'guards' : 'guard'}`);
  }
  return reasons.length
    ? `It is held by ${listed(reasons)}. Raise the limit, or free some of them.`
    : 'Raise the limit.';
}

export function explainMiss(job: Job, bound: Bound, lengths: number[], solution: Solution): string {
  const noun = UNIT_NOUNS[bound.unit];
  const [shortest, longest] = [lengths[0], lengths[lengths.length - 1]];
  const opening = `No compression has ${describeBound(bound)}`;
  if (shortest > bound.max)
    return `${opening}: the shortest has ${counted(shortest, noun)}. ${whatHolds(job, solution)}`;
  if (longest < bound.min)
    return `${opening}: the longest has ${counted(longest, noun)}. Lower the minimum, or restore what is struck out or labelled 0.`;
  return `${opening}: phrases go whole, and the nearest has ${counted(nearest(lengths, bound.min, bound.max), noun)}. Widen the range.`;
}

/** For bounds that cannot be met: the nearest compression that is possible, and what stands in the way. */
export function nearestPossible(job: Job, bounds: Bound[]): { solution: Solution; message: string } {
  for (const bound of bounds) {
    const curve = job.curve(bound.unit);
    const lengths = curve.lengths();
    if (lengths.length === 0) break;
    const length = nearest(lengths, bound.min, bound.max);
    if (length >= bound.min && length <= bound.max) continue;
    const solution = curve.best(length, length) as Solution;
    return { solution, message: explainMiss(job, bound, lengths, solution) };
  }
  const solution = new Optima(job.problem(bounds.filter(({ max }) => max < Infinity).slice(0, 1))).best();
  if (!solution) throw new InputError(CONTRADICTION);
  return { solution, message: `No compression has ${listed(bounds.map(describeBound))} at once. Loosen one of them.` };
}
