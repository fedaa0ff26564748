import { hull, single, spanOf } from '../base/span.ts';
import { type Cut, noScores, OUT, pairCount, pairIndex, type Scores, START } from '../solvers/problem.ts';
import type { Node, Parse } from '../syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import { costOfPromotion, costOfRisk, costToMeaning, riskOf, riskOfChance } from './cut-risk.ts';
import type { Chances } from './scorer.ts';

/** What a unit of a compression's log odds is worth, against a word, or a character, that is surely kept. */
const oddsWeight = (spaced: boolean) => (spaced ? 0.6 : 1.2);
/** What each unit of surprise costs, when a head goes and something below it stays. */
const HEAD_WEIGHT = 0.3;
/** The share of a phrase's risk cost that each edge of a cut pays. */
const EDGE_RISK = 0.15;
/** In characters. At its own length, the final stop would come and go just to round a length off. */
const STOP_WORTH = 8;

/** A cut costs more the likelier it is to break the sentence or to mislead. */
function cutScores({ language, parse, labels, promotable, layout: { kinds } }: Analysis, chances: Chances): Cut[] {
  const cuts: Cut[] = [];
  for (const node of parse.nodes) {
    if (labels[node.id].label !== 2 || kinds[node.head] !== 'word') continue;
    const rarity = node.role === 'head' ? HEAD_WEIGHT * riskOfChance(chances.leaves[node.head]) : 0;
    const risk = language.definition.dropsHeads ? 0 : costOfRisk(riskOf(node, parse, chances));
    cuts.push({
      parent: spanOf(parse.nodes[node.parent]),
      child: spanOf(node),
      score: -rarity - risk - costToMeaning(node, chances),
    });
  }
  for (const clause of promotable) {
    const governor = single(parse.heads[clause.head]);
    cuts.push({ parent: hull(governor, clause), child: governor, score: -costOfPromotion(clause, chances) });
  }
  return cuts;
}

/** Where heads can go, a cut is seldom one phrase, and only its edges can be judged. */
function edgeRisks({ language, layout: { kinds } }: Analysis, { survives }: Chances, side: 'after' | 'before') {
  const chances = language.definition.dropsHeads ? survives[side] : undefined;
  return kinds.map((kind, token) =>
    chances && kind === 'word' ? EDGE_RISK * costOfRisk(riskOfChance(chances[token])) : 0,
  );
}

/** Two consecutive kept tokens score the separators that they write, and the cut between them. */
function pairScores(
  analysis: Analysis,
  chances: Chances,
  tokenScores: Scores['token'],
  mostOdds: number,
): Float64Array {
  const {
    joiner,
    layout: { kinds, spaced },
    constraints,
  } = analysis;
  const size = kinds.length;
  const [after, before] = [edgeRisks(analysis, chances, 'after'), edgeRisks(analysis, chances, 'before')];
  const pair = new Float64Array(pairCount(size));
  const isLive = (position: number) => position === START || position === size || constraints.fixed[position] !== OUT;
  for (let a = START; a < size; a++) {
    if (!isLive(a)) continue;
    for (let b = a + 2, isCut = false; b <= size; b++) {
      isCut ||= kinds[b - 1] === 'word';
      if (!isLive(b)) continue;
      let score = isCut
        ? oddsWeight(spaced) * Math.min(mostOdds, chances.junction(a, b)) - (after[a] ?? 0) - (before[b] ?? 0)
        : 0;
      for (const separator of joiner.separators(a, b)) score += tokenScores[separator];
      pair[pairIndex(size, a, b)] = score;
    }
  }
  return pair;
}

/** Under an upper limit, room is better used than left, even on a word that the odds are against. */
const FILL_PRICE = -0.5;

/**
 * Each token scores its chance of being kept and its part in the odds, less the price of its room. With no price, every
 * word gains and no cut does, so whatever fits is kept.
 */
export function learnedScores(analysis: Analysis, chances: Chances, price: number | undefined): Scores {
  const { kinds, tokens, spaced } = analysis.layout;
  const scores = noScores(tokens.length);
  const fills = price === undefined;
  // Without spaces, length is counted in characters, and a word is worth as many as it has.
  const sizeOf = (token: number) => (spaced ? 1 : kinds[token] === 'final' ? STOP_WORTH : tokens[token].text.length);
  chances.kept.forEach((chance, token) => {
    const score = (chance - (price ?? FILL_PRICE)) * sizeOf(token) + oddsWeight(spaced) * chances.worth[token];
    scores.token[token] = fills ? Math.max(score, chance) : score;
  });
  const pair = pairScores(analysis, chances, scores.token, fills ? 0 : Infinity);
  return { ...scores, pair, cuts: cutScores(analysis, chances) };
}

/** Of the main verb's chance of being kept. */
const LEAST_TO_STAND = 0.3;

/** A minor clause is no summary of its sentence, however well it fits the length. */
export const mayStandAlone = (clause: Node, { nodes }: Parse, { kept }: Chances): boolean =>
  kept[clause.head] >= LEAST_TO_STAND * kept[nodes[0].head];
