import { spanOf } from '../base/span.ts';
import { type Cut, noScores, OUT, pairCount, pairIndex, type Scores, START } from '../solvers/problem.ts';
import type { Node, Parse } from '../syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import type { Chances } from './scorer.ts';

/** What each unit of surprise costs: that text stops or resumes just there, that a branch goes, and that a head does. */
const WEIGHT = { edge: 0.05, branch: 0.02, head: 0.1 };
/** A cut more surprising than this is most likely ungrammatical, and its cost rises by so much more. */
const STEEP = { from: 2.5, weight: 0.1 };
const LEAST_CHANCE = 0.002;
const CHARS_PER_WORD = 2;

/**
 * Each token scores its chance of being kept, less the price of its room. A pair of kept tokens scores the separators
 * that it writes. A cut costs more the more seldom people make it.
 */
export function learnedScores(
  { parse: { nodes }, labels, joiner, layout, constraints }: Analysis,
  { kept, stops, resumes, goes, leaves }: Chances,
  price: number,
): Scores {
  const { kinds, tokens, spaced } = layout;
  const size = kept.length;
  const scores = noScores(size);
  // Without spaces, length is counted in characters, and a word is worth as many as it has.
  kept.forEach((chance, token) => (scores.token[token] = (chance - price) * (spaced ? 1 : tokens[token].text.length)));
  const costOf = (chance: number, weight: number) => {
    const surprise = -Math.log(Math.max(chance, LEAST_CHANCE));
    return (spaced ? 1 : CHARS_PER_WORD) * (weight * surprise + STEEP.weight * Math.max(0, surprise - STEEP.from));
  };
  const [stopCosts, resumeCosts] = [stops, resumes].map((chances) =>
    chances.map((chance, token) => (kinds[token] === 'word' ? costOf(chance, WEIGHT.edge) : 0)),
  );
  const cuts: Cut[] = [];
  for (const node of nodes) {
    if (labels[node.id].label !== 2 || kinds[node.head] !== 'word') continue;
    const cost = node.role === 'head' ? costOf(leaves[node.head], WEIGHT.head) : costOf(goes[node.head], WEIGHT.branch);
    cuts.push({ parent: spanOf(nodes[node.parent]), child: spanOf(node), score: -cost });
  }
  const pair = new Float64Array(pairCount(size));
  const isLive = (position: number) => position === START || position === size || constraints.fixed[position] !== OUT;
  for (let a = START; a < size; a++) {
    if (!isLive(a)) continue;
    for (let b = a + 2, isCut = false; b <= size; b++) {
      isCut ||= kinds[b - 1] === 'word';
      if (!isLive(b)) continue;
      let score = isCut ? -(a === START ? 0 : stopCosts[a]) - (b === size ? 0 : resumeCosts[b]) : 0;
      for (const separator of joiner.separators(a, b)) score += scores.token[separator];
      pair[pairIndex(size, a, b)] = score;
    }
  }
  return { ...scores, pair, cuts };
}

/** Of the main verb's chance of being kept. */
const LEAST_TO_STAND = 0.3;

/** A minor clause is no summary of its sentence, however well it fits the length. */
export const mayStandAlone = (clause: Node, { nodes }: Parse, { kept }: Chances): boolean =>
  kept[clause.head] >= LEAST_TO_STAND * kept[nodes[0].head];
