import type { CutVerdict } from '../rules/rule.ts';
import type { Node, Parse } from '../syntax/tree.ts';
import type { Chances } from './scorer.ts';

const MOST_SOUND = 0.5;
/** Headlines make many a risky cut, and a tight limit may need one. It is ruled out only if people hardly ever make it. */
const BROKEN = { leastRisk: 1, mostChance: 0.05 };
/** The steep part levels off, so that a risky cut is still made where the only other way loses the point of the sentence. */
const COST = { slope: 0.3, step: 0.8 };

export const riskOfChance = (survives: number): number => -Math.log(survives + 1e-9);

/**
 * The surprise if the sentence survived the loss of this phrase, in nats. Its edges are judged apart from the tree, so
 * they often give away a phrase that the parser got wrong. Undefined where the scorer has no opinion.
 */
export function riskOf(node: Node, { tags }: Parse, { survives }: Chances): number | undefined {
  const isMark = (token: number) => tags[token]?.upos === 'PUNCT';
  if (!survives || node.role === 'head' || isMark(node.head)) return undefined;
  let [before, after] = [node.start - 1, node.end];
  while (isMark(before)) before--;
  while (isMark(after)) after++;
  const edges = (survives.after[before] ?? 1) * (survives.before[after] ?? 1);
  return riskOfChance(survives.phrase[node.head] * Math.sqrt(edges));
}

export function verdictOn(node: Node, parse: Parse, chances: Chances): CutVerdict | undefined {
  const risk = riskOf(node, parse, chances);
  if (risk === undefined) return undefined;
  if (risk <= MOST_SOUND) return 'sound';
  return risk > BROKEN.leastRisk && chances.goes[node.head] < BROKEN.mostChance ? 'broken' : 'doubtful';
}

export const costOfRisk = (risk = 0): number =>
  COST.slope * risk + COST.step * Math.min(1, Math.max(0, risk - MOST_SOUND));
