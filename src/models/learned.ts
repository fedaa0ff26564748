import { spanOf } from '../base/span.ts';
import { type Cut, noScores, OUT, pairCount, pairIndex, type Scores, START } from '../solvers/problem.ts';
import type { Node, Parse } from '../syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import { costOfRisk, riskOf, riskOfChance } from './cut-risk.ts';
import type { Chances } from './scorer.ts';

/**
 * What each unit of surprise costs: that text stops or resumes just there, that a clause then ends or starts with that
 * word, that a branch goes, and that a head does.
 */
const WEIGHT = { edge: 0.075, border: 0.3, branch: 0.03, head: 0.15 };
/** A cut more surprising than this is most likely ungrammatical, and its cost rises by so much more. */
const STEEP = { from: 2.5, weight: 0.1 };
/** The share of a phrase's risk cost that each edge of a cut pays. */
const EDGE_RISK = 0.3;
/** In characters. At its own length, the final stop would come and go just to round a length off. */
const STOP_WORTH = 3;
const LEAST_CHANCE = 0.002;
/** Where scores count characters, and not words. */
const UNSPACED_SCALE = 1.3;

function costOf(chance: number, weight: number, spaced: boolean): number {
  const surprise = -Math.log(Math.max(chance, LEAST_CHANCE));
  return (spaced ? 1 : UNSPACED_SCALE) * (weight * surprise + STEEP.weight * Math.max(0, surprise - STEEP.from));
}

/** A cut costs more the more seldom people make it, and the likelier it is to break the sentence. */
function cutScores({ language, parse, labels, layout: { kinds, spaced } }: Analysis, chances: Chances): Cut[] {
  const cuts: Cut[] = [];
  for (const node of parse.nodes) {
    if (labels[node.id].label !== 2 || kinds[node.head] !== 'word') continue;
    const rarity =
      node.role === 'head'
        ? costOf(chances.leaves[node.head], WEIGHT.head, spaced)
        : costOf(chances.goes[node.head], WEIGHT.branch, spaced);
    const risk = language.definition.dropsHeads ? 0 : costOfRisk(riskOf(node, parse, chances));
    cuts.push({ parent: spanOf(parse.nodes[node.parent]), child: spanOf(node), score: -rarity - risk });
  }
  return cuts;
}

/** What each word costs as the last before a cut, or the first after one: always, and further if a clause breaks there. */
function edgeCosts({ language, layout: { kinds, spaced } }: Analysis, chances: Chances, side: 'after' | 'before') {
  const [cuts, borders, step] =
    side === 'after' ? [chances.stops, chances.closes, 1] : [chances.resumes, chances.opens, -1];
  // Where heads can go, a cut is seldom one phrase, and only its edges can be judged.
  const survives = language.definition.dropsHeads ? chances.survives?.[side] : undefined;
  const [always, atBorder] = [new Float64Array(kinds.length), new Float64Array(kinds.length)];
  kinds.forEach((kind, token) => {
    if (kind !== 'word') return;
    always[token] = costOf(cuts[token], WEIGHT.edge, spaced);
    if (survives) always[token] += EDGE_RISK * costOfRisk(riskOfChance(survives[token]));
    // A word that stood beside a mark is no worse off beside another.
    if (kinds[token + step] === 'word') atBorder[token] = costOf(borders[token], WEIGHT.border, spaced);
  });
  return { always, atBorder };
}

/** Two consecutive kept tokens score the separators that they write, less the edges of the cut between them. */
function pairScores(analysis: Analysis, chances: Chances, tokenScores: Scores['token']): Float64Array {
  const {
    joiner,
    layout: { kinds },
    constraints,
  } = analysis;
  const size = kinds.length;
  const [after, before] = [edgeCosts(analysis, chances, 'after'), edgeCosts(analysis, chances, 'before')];
  const pair = new Float64Array(pairCount(size));
  const isLive = (position: number) => position === START || position === size || constraints.fixed[position] !== OUT;
  for (let a = START; a < size; a++) {
    if (!isLive(a)) continue;
    for (let b = a + 2, isCut = false; b <= size; b++) {
      isCut ||= kinds[b - 1] === 'word';
      if (!isLive(b)) continue;
      const separators = joiner.separators(a, b);
      let score = 0;
      for (const separator of separators) score += tokenScores[separator];
      const isBorder = separators.length > 0 || a === START || b === size || kinds[a] !== 'word' || kinds[b] !== 'word';
      if (isCut && a !== START) score -= after.always[a] + (isBorder ? after.atBorder[a] : 0);
      if (isCut && b !== size) score -= before.always[b] + (isBorder ? before.atBorder[b] : 0);
      pair[pairIndex(size, a, b)] = score;
    }
  }
  return pair;
}

/** Each token scores its chance of being kept, less the price of its room. */
export function learnedScores(analysis: Analysis, chances: Chances, price: number): Scores {
  const { kinds, tokens, spaced } = analysis.layout;
  const scores = noScores(tokens.length);
  // Without spaces, length is counted in characters, and a word is worth as many as it has.
  const worthOf = (token: number) => (spaced ? 1 : kinds[token] === 'final' ? STOP_WORTH : tokens[token].text.length);
  chances.kept.forEach((chance, token) => (scores.token[token] = (chance - price) * worthOf(token)));
  return { ...scores, pair: pairScores(analysis, chances, scores.token), cuts: cutScores(analysis, chances) };
}

/** Of the main verb's chance of being kept. */
const LEAST_TO_STAND = 0.3;

/** A minor clause is no summary of its sentence, however well it fits the length. */
export const mayStandAlone = (clause: Node, { nodes }: Parse, { kept }: Chances): boolean =>
  kept[clause.head] >= LEAST_TO_STAND * kept[nodes[0].head];
