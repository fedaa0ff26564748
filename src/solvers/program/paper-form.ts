import { getOrCreate, range } from '../../base/collections.ts';
import { holds, type Span } from '../../base/span.ts';
import { IN, OUT, pairIndex, type Problem, START, tripleIndex } from '../problem.ts';
import type { Program } from './program.ts';
import { checkSize, indexed, Skeleton } from './skeleton.ts';

export const paperVariables = (n: number): number => (n ** 3 + 3 * n ** 2 + 14 * n) / 6;

/** Adds a column that puts b next after a. */
type Step = (name: () => string, a: number, b: number, extra?: number) => number;

/** Niu et al., constraints 1 to 5, with the indices mended. */
function addTrigrams({ size, triple }: Problem, { builder }: Skeleton, step: Step): void {
  const scores = triple as Float64Array;
  const oneStart = builder.row(() => 'c1_one_start', 1);
  const [preceded, between, followed] = ['c2_preceded', 'c3_between', 'c4_followed'].map((name) =>
    range(size).map((token) => {
      const row = builder.row(() => indexed(name, token), 0);
      builder.set(row, token, -1);
      return row;
    }),
  );
  const oneEnd = builder.row(() => 'c5_one_end', 1);
  for (let k = 0; k < size; k++) {
    const alpha = step(() => indexed('alpha', k), START, k);
    builder.set(oneStart, alpha);
    builder.set(preceded[k], alpha);
  }
  for (let i = START; i < size; i++) {
    for (let j = i + 1; j < size; j++) {
      for (let k = j + 1; k <= size; k++) {
        const name = () => (k < size ? indexed('gamma', i, j, k) : indexed('beta', i, j));
        const column = step(name, j, k, scores[tripleIndex(i, j, k)]);
        if (i !== START) builder.set(followed[i], column);
        builder.set(between[j], column);
        if (k < size) builder.set(preceded[k], column);
        else for (const row of [followed[j], oneEnd]) builder.set(row, column);
      }
    }
  }
}

/** A feature variable for each two words that can be adjacent in the output. */
function addBigrams({ size }: Problem, { builder }: Skeleton, step: Step): void {
  const oneStart = builder.row(() => 'one_start', 1);
  const [preceded, followed] = ['preceded', 'followed'].map((name) =>
    range(size).map((token) => {
      const row = builder.row(() => indexed(name, token), 0);
      builder.set(row, token, -1);
      return row;
    }),
  );
  for (let a = START; a < size; a++) {
    for (let b = a + 1; b < (a === START ? size : size + 1); b++) {
      const column = step(() => indexed('bigram', a, b), a, b);
      builder.set(a === START ? oneStart : followed[a], column);
      if (b < size) builder.set(preceded[b], column);
    }
  }
}

/** Wang et al., sections 3.2 and 3.4: a variable for each node, and one for each cut edge. */
function addTree({ cuts }: Problem, { builder }: Skeleton): void {
  const spans = cuts.flatMap(({ parent, child }) => [parent, child]);
  const nodes = new Map<string, number>();
  const nodeOf = ({ start, end }: Span): number => {
    if (end - start === 1) return start;
    const name = `node_${start + 1}_${end}`;
    return getOrCreate(nodes, name, () => {
      const node = builder.column(() => name, 0);
      const someChild = builder.row(() => `${name}_has_child`, -Infinity, 0);
      builder.set(someChild, node);
      for (let at = start; at < end;) {
        const from = at;
        at = Math.max(
          from + 1,
          ...spans
            .filter((span) => span.start === from && span.end <= end && span.end - from < end - start)
            .map((span) => span.end),
        );
        const child = nodeOf({ start: from, end: at });
        const keepsParent = builder.row(() => `${name}_over_${from + 1}`, 0, Infinity);
        builder.set(keepsParent, node);
        builder.set(keepsParent, child, -1);
        builder.set(someChild, child, -1);
      }
      return node;
    });
  };
  cuts.forEach(({ parent, child, score }, index) => {
    const [above, below] = [nodeOf(parent), nodeOf(child)];
    if (above === below) return;
    const name = `cut_${index + 1}_of_${child.start + 1}_${child.end}`;
    const row = builder.row(() => `${name}_is`, 0);
    builder.set(
      row,
      builder.column(() => name, score),
    );
    builder.set(row, above, -1);
    builder.set(row, below);
  });
}

/** Constraint 7 and its kin: each token of a rule's outer span implies one of its inner span, unless the root lifts it. */
function addRules(problem: Problem, { builder, roots }: Skeleton): void {
  problem.rules.forEach(({ when, keep }, index) => {
    for (let token = when.start; token < when.end; token++) {
      if (holds(keep, token) || problem.fixed[token] === OUT) continue;
      const row = builder.row(() => `c7_rule_${index + 1}_for_${token + 1}`, 0, Infinity);
      builder.set(row, token, -1);
      for (let needed = keep.start; needed < keep.end; needed++) builder.set(row, needed);
      problem.roots.forEach(({ lifted }, root) => lifted.includes(index) && builder.set(row, roots[root]));
    }
  });
  problem.roots.forEach(({ fixed }, root) => {
    fixed.forEach((state, token) => {
      if (state !== IN && state !== OUT) return;
      const row = builder.row(() => indexed(`root_${root}_fixes`, token), -Infinity, state === IN ? 0 : 1);
      builder.set(row, roots[root]);
      builder.set(row, token, state === IN ? -1 : 1);
    });
  });
}

/** The variables and rows as the papers print them. */
export function paperForm(problem: Problem, words?: string[]): Program {
  const { size, pair, triple, budgets, fixed } = problem;
  checkSize(triple ? paperVariables(size) : (size * size) / 2);
  const skeleton = new Skeleton(problem, words);
  // Constraint 6 is on δ. Only what a pair costs beyond that, such as a comma between its words, is on the pair.
  const ownCosts = budgets.map(({ cost }, budget) =>
    range(size).map((b) => {
      const own = Math.min(
        cost[pairIndex(size, START, b)],
        ...range(b).flatMap((a) => (fixed[a] === OUT ? [] : cost[pairIndex(size, a, b)])),
      );
      skeleton.chargeToken(b, budget, own);
      return own;
    }),
  );
  const step: Step = (name, a, b, extra = 0) => {
    const column = skeleton.builder.column(name, (pair?.[pairIndex(size, a, b)] ?? 0) + extra);
    if (fixed[a] !== OUT && fixed[b] !== OUT) skeleton.charge(column, a, b, (budget) => ownCosts[budget][b] ?? 0);
    return column;
  };
  (triple ? addTrigrams : addBigrams)(problem, skeleton, step);
  addTree(problem, skeleton);
  addRules(problem, skeleton);
  return skeleton.build();
}
