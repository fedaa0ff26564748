import { hashText, mix } from '../learn/hash.ts';
import { noScores, OUT, pairCount, pairIndex, type Scores, START } from '../solvers/problem.ts';
import { dependentsOf } from '../syntax/sentence.ts';
import { isLeaf } from '../syntax/tree.ts';
import type { Analysis } from './analysis.ts';

/** Something that a compression either has or lacks, with the features that then fire. */
export type Part = { features: number[] } & (
  { kind: 'kept' | 'dropped'; token: number } | { kind: 'pair'; a: number; b: number } | { kind: 'cut'; node: number }
);

export const FEATURE_SETS = ['subtree', 'mcdonald'] as const;
export type FeatureSet = (typeof FEATURE_SETS)[number];

/** What `secateur train subtree` writes. */
export interface LinearModel {
  featureSet: FeatureSet;
  features: Int32Array;
  weights: Float32Array;
  /** The second paper's bounds on the share of tokens kept, used when no budget is given. */
  rateBounds: [number, number];
}

/** A 30-bit number for a named feature of some values. */
function feature(name: string, ...values: (string | number | boolean)[]): number {
  let hash = hashText(name);
  for (const value of values) hash = mix(hash, typeof value === 'string' ? hashText(value) : Number(value));
  return hash >>> 2;
}

function positionsOf({ constraints, joiner }: Analysis): number[] {
  return [...constraints.fixed].flatMap((state, token) => (state === OUT && joiner.isAutomatic(token) ? [] : token));
}

/** The features of each word, from Wang et al., section 3.3. */
function wordParts(analysis: Analysis): Part[] {
  const { parse, words, language } = analysis;
  const { tags, heads, relations, nodes } = parse;
  const dependents = dependentsOf(heads);
  return positionsOf(analysis).flatMap((token): Part[] => {
    const [tag, relation] = [tags[token].xpos, relations[token]];
    const isStopWord = language.definition.stopWords.has(words[token].form);
    const dropped = [
      feature('stop word', isStopWord),
      feature('head word', nodes[0].head === token || (heads[token] === nodes[0].head && tag)),
      feature('dependency type', relation),
      feature('dependency link', tag, relation, tags[heads[token]]?.xpos ?? ''),
      feature('root deleted', heads[token] < 0),
      feature('leaf deleted', dependents[token].length === 0),
    ];
    return [
      { kind: 'kept', token, features: [feature('words kept'), feature('tag kept', tag)] },
      { kind: 'dropped', token, features: dropped },
    ];
  });
}

function subtreeParts(analysis: Analysis): Part[] {
  const { tags, nodes } = analysis.parse;
  const positions = positionsOf(analysis);
  const bigrams = positions.slice(1).map((b, place): Part => {
    const a = positions[place];
    return { kind: 'pair', a, b, features: [feature('POS bigram', tags[a].xpos, tags[b].xpos)] };
  });
  const cuts = nodes.slice(1).flatMap((node): Part[] => {
    if (isLeaf(node) && analysis.joiner.isAutomatic(node.start)) return [];
    const edge = [nodes[node.parent].category, node.category];
    return [
      {
        kind: 'cut',
        node: node.id,
        features: [feature('edges cut'), feature('cut edge', ...edge), feature('cut role', ...edge, node.role)],
      },
    ];
  });
  return [...wordParts(analysis), ...bigrams, ...cuts];
}

/** McDonald (2006) scores words that are adjacent in the output, and what was dropped between them. */
function mcdonaldParts(analysis: Analysis): Part[] {
  const { tags, heads, relations } = analysis.parse;
  const positions = [START, ...positionsOf(analysis), tags.length];
  const hashes = positions.map((token) => hashText(tags[token]?.xpos ?? 'edge'));
  const roles = positions.map((token) => hashText(relations[token] ?? 'edge'));
  const [BIGRAM, CONTEXT, ROLES, ORPHAN] = ['output bigram', 'gap context', 'output roles', 'head dropped'].map(
    (name) => hashText(name),
  );
  const triple = (name: number, x: number, y: number, z: number) => mix(mix(mix(name, x), y), z) >>> 2;
  const pairs: Part[] = [];
  positions.forEach((a, i) => {
    for (let j = i + 1; j < positions.length; j++) {
      const b = positions[j];
      const adjacent = Number(j === i + 1);
      const features = [triple(BIGRAM, hashes[i], hashes[j], adjacent), triple(ROLES, roles[i], roles[j], adjacent)];
      if (!adjacent)
        features.push(triple(CONTEXT, hashes[i], hashes[i + 1], 0), triple(CONTEXT, hashes[j - 1], hashes[j], 1));
      if (heads[a] > a && heads[a] < b) features.push(triple(ORPHAN, roles[i], 0, 0));
      if (heads[b] > a && heads[b] < b) features.push(triple(ORPHAN, roles[j], 1, 0));
      pairs.push({ kind: 'pair', a, b, features });
    }
  });
  return [...wordParts(analysis), ...pairs];
}

export const partsOf = (featureSet: FeatureSet, analysis: Analysis): Part[] =>
  featureSet === 'subtree' ? subtreeParts(analysis) : mcdonaldParts(analysis);

/** The scores of a problem whose parts are worth `scoreOf(index)` each. */
export function scoresOfParts(
  parts: Part[],
  { parse }: Pick<Analysis, 'parse'>,
  scoreOf: (index: number) => number,
): Scores {
  const { tokens, nodes } = parse;
  const pair = new Float64Array(pairCount(tokens.length));
  const scores = { ...noScores(tokens.length), pair };
  parts.forEach((part, index) => {
    const score = scoreOf(index);
    if (part.kind === 'pair') pair[pairIndex(tokens.length, part.a, part.b)] += score;
    else if (part.kind === 'cut') {
      const [child, parent] = [nodes[part.node], nodes[nodes[part.node].parent]];
      scores.cuts.push({
        parent: { start: parent.start, end: parent.end },
        child: { start: child.start, end: child.end },
        score,
      });
    } else if (part.kind === 'kept') scores.token[part.token] += score;
    else {
      // A feature of a dropped word is 1 - w, as in the paper's section 3.4.
      scores.token[part.token] -= score;
      scores.offset += score;
    }
  });
  return scores;
}

export function linearScorer({ featureSet, features, weights }: LinearModel): (analysis: Analysis) => Scores {
  const weightOf = new Map(Array.from(features, (key, index) => [key, weights[index]]));
  return (analysis) => {
    const parts = partsOf(featureSet, analysis);
    return scoresOfParts(parts, analysis, (index) =>
      parts[index].features.reduce((total, key) => total + (weightOf.get(key) ?? 0), 0),
    );
  };
}
