import type { CutVerdict } from '../rules/rule.ts';
import type { Node, Parse } from '../syntax/tree.ts';
import type { Chances } from './scorer.ts';

const MOST_SOUND = 0.5;
/** Headlines make many a risky cut, and a tight limit may need one. It is ruled out only if people hardly ever make it. */
const BROKEN = { leastRisk: 0.7, mostChance: 0.1 };
/** The steep part levels off, so that a risky cut is still made where the only other way loses the point of the sentence. */
const COST = { slope: 0.3, step: 0.8 };
/** For each unit of risk that the output misleads. A word that is surely kept is worth about 1. */
const MEANING_COST = { phrase: 5, frame: 3 };
const UNANCHORED_COST = 1;

export const riskOfChance = (survives: number): number => -Math.log(Math.max(survives, 1e-9));

/**
 * The surprise if the sentence survived the loss of this phrase, in nats. Its edges are judged apart from the tree, so
 * they often give away a phrase that the parser got wrong. Undefined where the scorer has no opinion.
 */
export function riskOf(node: Node, { tags }: Parse, { survives }: Chances): number | undefined {
  const isMark = (token: number) => tags[token]?.upos === 'PUNCT';
  const { phrase, after: starts, before: ends } = survives;
  if (!phrase || node.role === 'head' || isMark(node.head)) return undefined;
  let [before, after] = [node.start - 1, node.end];
  while (isMark(before)) before--;
  while (isMark(after)) after++;
  const edges = (starts?.[before] ?? 1) * (ends?.[after] ?? 1);
  return riskOfChance(phrase[node.head] * Math.sqrt(edges));
}

export function verdictOn(node: Node, parse: Parse, chances: Chances): CutVerdict | undefined {
  const risk = riskOf(node, parse, chances);
  if (risk === undefined) return undefined;
  if (risk <= MOST_SOUND) return 'sound';
  return risk > BROKEN.leastRisk && chances.goes[node.head] < BROKEN.mostChance ? 'broken' : 'doubtful';
}

export const costOfRisk = (risk = 0): number =>
  COST.slope * risk + COST.step * Math.min(1, Math.max(0, risk - MOST_SOUND));

/** What the loss of this phrase costs, for the chance that the rest then misleads. */
export const costToMeaning = (node: Node, { survives }: Chances): number =>
  node.role === 'head' ? 0 : MEANING_COST.phrase * riskOfChance(survives.phraseMeaning?.[node.head] ?? 1);

/** A clause alone may open with a pronoun whose noun is gone, or, if it does stand, state an opinion as a fact. */
export function costOfPromotion({ head }: Node, { survives }: Chances): number {
  const [stands, holds] = [survives.frame?.[head] ?? 1, survives.frameMeaning?.[head] ?? 1];
  return UNANCHORED_COST * (1 - stands) + MEANING_COST.frame * riskOfChance(1 - stands * (1 - holds));
}
