import { range } from '../base/collections.ts';
import { pairCount, pairIndex, tripleCount, tripleIndex } from '../solvers/problem.ts';
import { ProgramBuilder } from '../solvers/program/program.ts';
import { between, oneOf } from './random.ts';

export function randomProblem(random, size = between(random, 1, 7)) {
  const scores = (count) => Float64Array.from({ length: count }, () => Math.round(40 * random() - 20) / 4);
  const spanIn = ({ start, end }) => {
    const first = between(random, start, end - 1);
    return { start: first, end: between(random, first + 1, end) };
  };
  const nested = () => {
    const outer = spanIn({ start: 0, end: size });
    return [outer, spanIn(outer)];
  };
  const fixings = () => Int8Array.from({ length: size }, () => (random() < 0.15 ? oneOf(random, [1, -1]) : 0));
  const some = (most, make) => range(between(random, 0, most)).map(make);
  const rules = some(4, nested).map(([when, keep]) => ({ when, keep }));
  const budget = () => {
    const min = between(random, 0, size);
    return {
      cost: Int32Array.from({ length: pairCount(size) }, () => between(random, 0, 3)),
      min,
      max: oneOf(random, [Infinity, min + between(random, 0, 4)]),
    };
  };
  return {
    size,
    offset: between(random, -2, 2),
    token: scores(size),
    pair: random() < 0.7 ? scores(pairCount(size)) : undefined,
    triple: random() < 0.5 ? scores(tripleCount(size)) : undefined,
    cuts: some(3, nested).map(([parent, child]) => ({ parent, child, score: scores(1)[0] })),
    fixed: fixings(),
    rules,
    roots: some(3, () => ({ fixed: fixings(), lifted: range(rules.length).filter(() => random() < 0.4) })),
    budgets: some(2, budget),
  };
}

/** The objective of a compression, or undefined if it is not allowed. It works from the definitions, and shares nothing with a solver. */
export function checkSolution(problem, kept) {
  const { size, token, pair, triple } = problem;
  const touches = ({ start, end }) => kept.some((own) => own >= start && own < end);
  const obeys = (fixed) => fixed.every((state, own) => state === 0 || state > 0 === kept.includes(own));
  const isRooted = ({ fixed, lifted }) =>
    obeys(fixed) &&
    problem.rules.every(({ when, keep }, index) => lifted.includes(index) || !touches(when) || touches(keep));
  const path = [-1, ...kept, size];
  const overPairs = (table) =>
    range(path.length - 1).reduce((total, i) => total + table[pairIndex(size, path[i], path[i + 1])], 0);
  if (
    kept.length === 0 ||
    !obeys(problem.fixed) ||
    !(problem.roots.length ? problem.roots : [{ fixed: [], lifted: [] }]).some(isRooted)
  )
    return undefined;
  if (problem.budgets.some(({ cost, min, max }) => overPairs(cost) < min || overPairs(cost) > max)) return undefined;
  let objective = problem.offset + (pair ? overPairs(pair) : 0);
  kept.forEach((own, i) => (objective += token[own] + (triple?.[tripleIndex(path[i], own, path[i + 2])] ?? 0)));
  for (const { parent, child, score } of problem.cuts) if (touches(parent) && !touches(child)) objective += score;
  return objective;
}

const subsets = (size) => range(2 ** size).map((mask) => range(size).filter((bit) => mask & (1 << bit)));

/** Every allowed objective, best first. */
export const bruteForce = (problem) =>
  subsets(problem.size)
    .flatMap((kept) => checkSolution(problem, kept) ?? [])
    .toSorted((a, b) => b - a);

/** Binaries under random ranged rows, and one continuous variable that is held above a sum of them. */
export function randomProgram(random, size = between(random, 3, 9)) {
  const numbers = (least, most) => range(size).map(() => between(random, least, most));
  const maximize = random() < 0.5;
  const [costs, excess] = [numbers(-9, 9), numbers(-2, 3)];
  const rows = range(between(random, 1, 3)).map(() => {
    const upper = between(random, 2, 2 * size);
    return { weights: numbers(-2, 7), lower: oneOf(random, [-Infinity, upper - between(random, 0, 6)]), upper };
  });
  // Rows that make two binaries equal, which presolve merges.
  for (let tie = between(random, -1, 2); tie > 0; tie--) {
    const [a, b] = [between(random, 0, size - 1), between(random, 0, size - 1)];
    rows.push({ weights: range(size).map((index) => Number(index === a) - Number(index === b)), lower: 0, upper: 0 });
  }
  const builder = new ProgramBuilder(true);
  const price = maximize ? -0.7 : 0.7;
  const slack = builder.column(() => 'slack', price, 0, Infinity);
  costs.forEach((cost, index) => builder.binary(() => `x${index}`, cost));
  [...rows, { weights: excess, lower: -Infinity, upper: 1.5 }].forEach(({ weights, lower, upper }, index) => {
    const row = builder.row(() => `r${index}`, lower, upper);
    weights.forEach((weight, column) => builder.set(row, column + 1, weight));
    if (weights === excess) builder.set(row, slack, -1);
  });
  const objectives = subsets(size).flatMap((ones) => {
    const total = (weights) => ones.reduce((sum, one) => sum + weights[one], 0);
    return rows.every(({ weights, lower, upper }) => total(weights) >= lower && total(weights) <= upper)
      ? 3 + total(costs) + price * Math.max(0, total(excess) - 1.5)
      : [];
  });
  return {
    program: builder.build(maximize, 3),
    optimum: objectives.length ? Math[maximize ? 'max' : 'min'](...objectives) : null,
  };
}
