import { FREE, IN, OUT, pairCount, pairIndex, type Problem, type Root, START } from './problem.ts';

/**
 * An arc a → b says that a and b are kept and nothing between them is. A span rule is broken exactly by an arc that jumps
 * over its `keep` and has an end in its `when`, so rules and fixed tokens only ever remove arcs.
 * Returns, for each position up to the end, the positions that may come just before it on some complete path.
 */
export function liveArcs({ size, fixed, rules }: Problem, root?: Root): number[][] {
  // furthest[a + 1] is the last position that may follow a; earliest[b] is the first that may precede b.
  const furthest: number[] = [];
  const earliest: number[] = [];
  const isOut = (token: number) => fixed[token] === OUT || root?.fixed[token] === OUT;
  for (let b = 0, required = START; b <= size; b++) {
    earliest.push(required);
    furthest.push(size);
    if (b < size && (fixed[b] === IN || (root?.fixed[b] ?? FREE) === IN)) required = b;
  }
  const lifted = new Set(root?.lifted);
  rules.forEach(({ when, keep }, index) => {
    if (lifted.has(index)) return;
    for (let a = when.start; a < keep.start; a++) furthest[a + 1] = Math.min(furthest[a + 1], keep.end - 1);
    for (let b = keep.end; b < when.end; b++) earliest[b] = Math.max(earliest[b], keep.start);
  });

  const before: number[][] = [];
  for (let b = 0; b <= size; b++) {
    const own: number[] = [];
    if (b === size || !isOut(b)) {
      for (let a = b === size ? Math.max(0, earliest[b]) : earliest[b]; a < b; a++) {
        if (b <= furthest[a + 1] && (a === START || before[a].length > 0)) own.push(a);
      }
    }
    before.push(own);
  }
  const leadsToEnd = before.map((_, position) => position === size);
  for (let b = size; b >= 0; b--) {
    if (!leadsToEnd[b]) before[b].length = 0;
    for (const a of before[b]) if (a !== START) leadsToEnd[a] = true;
  }
  return before;
}

/** What each arc scores for its own pair and for the subtrees that it cuts, or undefined if no arc scores. */
export function arcScores({ size, pair, cuts }: Problem): Float64Array | undefined {
  if (cuts.length === 0) return pair;
  const scores = pair ? pair.slice() : new Float64Array(pairCount(size));
  for (const { parent, child, score } of cuts) {
    for (let a = START; a < child.start; a++) {
      const last = a >= parent.start ? size : parent.end - 1;
      for (let b = child.end; b <= last; b++) scores[pairIndex(size, a, b)] += score;
    }
  }
  return scores;
}
