import { getOrCreate, sum } from '../../base/collections.ts';
import { arcScores, liveArcs } from '../arcs.ts';
import { pairIndex, type Problem, START, tripleIndex } from '../problem.ts';
import type { Program } from './program.ts';
import { checkSize, indexed, Skeleton } from './skeleton.ts';

/** For each position, those that may precede it under some root, each with the roots that allow it. */
function arcsByRoot(problem: Problem): Map<number, number[]>[] {
  const arcs = Array.from({ length: problem.size + 1 }, () => new Map<number, number[]>());
  (problem.roots.length ? problem.roots : [undefined]).forEach((root, index) => {
    liveArcs(problem, root).forEach((before, b) =>
      before.forEach((a) => getOrCreate(arcs[b], a, () => []).push(index)),
    );
  });
  return arcs;
}

/** A unit of flow over the arcs that break no rule. With triples, flow is conserved at each pair of tokens. */
export function tightForm(problem: Problem, words?: string[]): Program {
  const { size, triple } = problem;
  const arcs = arcsByRoot(problem);
  checkSize(
    size + sum(arcs.map((before) => sum([...before.keys()].map((a) => (triple && a !== START ? arcs[a].size : 1))))),
  );
  const scores = arcScores(problem);
  const skeleton = new Skeleton(problem, words);
  const { builder } = skeleton;

  const opening = builder.row(() => 'start', 1);
  /** The row that conserves the flow of each token or, with triples, each pair. */
  const flowRows = new Map<number, number>();
  arcs.forEach((before, b) => {
    const entering = b < size ? builder.row(() => indexed('kept', b), 0) : -1;
    if (b < size) builder.set(entering, b, -1);
    if (b < size && !triple && before.size > 0)
      flowRows.set(
        b,
        builder.row(() => indexed('flow', b), 0),
      );
    const rootRows = new Map<string, number>();
    for (const [a, roots] of before) {
      if (b < size && triple)
        flowRows.set(
          pairIndex(size, a, b),
          builder.row(() => indexed('flow', a, b), 0),
        );
      // Arcs that only some roots allow need one of those roots.
      const rootRow =
        roots.length >= problem.roots.length
          ? -1
          : getOrCreate(rootRows, roots.join(), () => {
              const row = builder.row(() => `${indexed('rooted', b)}_under_${roots.join('_')}`, -Infinity, 0);
              for (const root of roots) builder.set(row, skeleton.roots[root], -1);
              return row;
            });
      const score = scores?.[pairIndex(size, a, b)] ?? 0;
      const step = (name: () => string, extra: number, from: number, sign: number) => {
        const column = builder.column(name, score + extra);
        builder.set(from, column, sign);
        if (b < size) builder.set(entering, column);
        if (b < size) builder.set(flowRows.get(triple ? pairIndex(size, a, b) : b) as number, column);
        if (rootRow >= 0) builder.set(rootRow, column);
        skeleton.charge(column, a, b);
      };
      if (a === START) step(() => indexed('alpha', b), 0, opening, 1);
      else if (!triple) step(() => indexed('next', a, b), 0, flowRows.get(a) as number, -1);
      else {
        for (const first of arcs[a].keys()) {
          const name = () => (b < size ? indexed('gamma', first, a, b) : indexed('beta', first, a));
          step(name, triple[tripleIndex(first, a, b)], flowRows.get(pairIndex(size, first, a)) as number, -1);
        }
      }
    }
  });
  return skeleton.build();
}
