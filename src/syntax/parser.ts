import { LIMITS } from '../base/limits.ts';
import { hashText, mix } from '../learn/hash.ts';
import { type Arena, Matrix } from '../learn/matrix.ts';
import { type Layer, type Network, positivePart } from '../learn/network.ts';
import type { Tag } from './sentence.ts';
import type { Word } from './words.ts';

/** One network tags the words and scores every arc between them. One more layer names the arcs that are chosen. */
export interface ParserModel {
  tags: Tag[];
  relations: string[];
  network: Network;
  /** Has the outputs of every relation twice: for a dependent before its head, then for one after it. */
  labeller: Layer;
}

/** Where a word's features stand. The last two are given only by a user's edit, or to the teacher. */
export const FEATURE = { word: 0, givenTag: 10, hint: 11, count: 12 } as const;

const featureOf = (place: number, value: number): number => mix(value, place) >>> 2;
export const givenFeature = (place: number, name: string | undefined): number =>
  name === undefined ? -1 : featureOf(place, hashText(name));

export function parserFeatures(words: Word[]): Int32Array {
  const features = new Int32Array(words.length * FEATURE.count).fill(-1);
  words.forEach(({ hash, fine, coarse, tagClass, shape, frequency, prefixes, suffixes, form }, index) => {
    // A Chinese word is short, and each of its characters says more than an ending would.
    const affixes =
      form >= '\u2e80' ? [suffixes[0], prefixes[1], suffixes[1]] : [suffixes[1], prefixes[2], suffixes[2]];
    const values = [hash, fine, coarse, tagClass, shape, mix(shape, frequency >> 1), prefixes[0], ...affixes];
    values.forEach((value, place) => (features[index * FEATURE.count + place] = featureOf(place, value)));
  });
  return features;
}

export const ARC_WIDTH = 32;
export const LABEL_WIDTH = 48;
const REACHES = 16;

/** Where each of a word's outputs starts. The tags come last. */
export const OUTPUT = {
  asDependent: 0,
  asHead: ARC_WIDTH,
  /** How well each signed distance suits the word as a dependent, and as a head. */
  reachUp: 2 * ARC_WIDTH,
  reachDown: 2 * ARC_WIDTH + REACHES,
  labelAsDependent: 2 * ARC_WIDTH + 2 * REACHES,
  labelAsHead: 2 * ARC_WIDTH + 2 * REACHES + LABEL_WIDTH,
  root: 2 * (ARC_WIDTH + REACHES + LABEL_WIDTH),
  /** Whether a compression keeps the word, which is only a lesson in training. */
  kept: 2 * (ARC_WIDTH + REACHES + LABEL_WIDTH) + 1,
  tags: 2 * (ARC_WIDTH + REACHES + LABEL_WIDTH) + 2,
} as const;

const REACH_ENDS = [1, 2, 3, 4, 6, 10, 18, Infinity];
const FURTHEST = LIMITS.sentenceTokens;
const reaches = Uint8Array.from(
  { length: 2 * FURTHEST + 1 },
  (_, at) => REACH_ENDS.findIndex((end) => Math.abs(at - FURTHEST) <= end) + (at < FURTHEST ? 0 : REACH_ENDS.length),
);

/** The class of an arc's length and direction. */
export const reachOf = (head: number, dependent: number): number =>
  reaches[Math.max(0, Math.min(2 * FURTHEST, head - dependent + FURTHEST))];

/** The scores that `bestTree` takes, for the `n` words whose outputs start at row `first`. */
export function arcScores(arena: Arena, { columns, values }: Matrix, first: number, n: number): Float32Array {
  const [dependents, heads] = [arena.hold(Matrix.blank(n, ARC_WIDTH)), arena.hold(Matrix.blank(ARC_WIDTH, n))];
  for (let word = 0, at = first * columns; word < n; word++, at += columns) {
    for (let i = 0; i < ARC_WIDTH; i++) {
      dependents.values[word * ARC_WIDTH + i] = values[at + OUTPUT.asDependent + i];
      heads.values[i * n + word] = values[at + OUTPUT.asHead + i];
    }
  }
  const arcs = arena.hold(dependents.times(heads)).values;
  for (let dependent = 0, own = first * columns; dependent < n; dependent++, own += columns) {
    for (let head = 0, other = first * columns; head < n; head++, other += columns) {
      const reach = reachOf(head, dependent);
      arcs[dependent * n + head] += values[own + OUTPUT.reachUp + reach] + values[other + OUTPUT.reachDown + reach];
    }
    arcs[dependent * n + dependent] = values[own + OUTPUT.root];
  }
  return arcs;
}

/** The labeller's input: a row for each word's arc, given the row of its head. */
export function arcsToLabel(arena: Arena, { rows, columns, values }: Matrix, heads: readonly number[]): Matrix {
  const arcs = arena.zeros(rows, LABEL_WIDTH);
  heads.forEach((head, word) => {
    if (head < 0) return;
    const [own, other] = [word * columns + OUTPUT.labelAsDependent, head * columns + OUTPUT.labelAsHead];
    for (let i = 0; i < LABEL_WIDTH; i++)
      arcs.values[word * LABEL_WIDTH + i] = positivePart(values[own + i] + values[other + i]);
  });
  return arcs;
}

/** Where the scores of the relations start, in the labeller's output. */
export const relationsAt = ({ columns }: Matrix, word: number, head: number): number =>
  word * columns + (word < head ? 0 : columns / 2);
