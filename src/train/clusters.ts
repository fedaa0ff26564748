import { tally } from '../base/collections.ts';
import type { Progress } from './progress.ts';

/** For each word, the words seen on one side of it and how often. */
type Neighbours = { words: number[]; counts: number[] }[];

function neighboursOf(stream: Int32Array, size: number): { left: Neighbours; right: Neighbours } {
  const pairs = new Map<number, number>();
  for (let i = 1; i < stream.length; i++) tally(pairs, stream[i - 1] * size + stream[i]);
  const [left, right] = [0, 1].map((): Neighbours => Array.from({ length: size }, () => ({ words: [], counts: [] })));
  for (const [pair, count] of pairs) {
    const [first, second] = [Math.floor(pair / size), pair % size];
    if (first === second) continue;
    right[first].words.push(second);
    right[first].counts.push(count);
    left[second].words.push(first);
    left[second].counts.push(count);
  }
  return { left, right };
}

const SMALL = Float64Array.from({ length: 1 << 16 }, (_, x) => (x ? x * Math.log(x) : 0));
const xLogX = (x: number): number => (x < SMALL.length ? SMALL[x] : x * Math.log(x));
const ROUNDS = 8;

/**
 * The exchange algorithm (Kneser and Ney 1993): each word in turn moves to the class that most raises the likelihood of
 * a class bigram model. `stream` holds word numbers below `size`, commonest first. Returns one clustering for each count.
 */
export function clusterWords(
  stream: Int32Array,
  size: number,
  classCounts: number[],
  progress: Progress,
): Uint16Array[] {
  const { left, right } = neighboursOf(stream, size);
  const frequency = new Int32Array(size);
  for (const word of stream) frequency[word]++;

  return classCounts.map((k) => {
    const classOf = Uint16Array.from(frequency, (_, word) => word % k);
    const totals = new Int32Array(k);
    // Class bigram counts, and their transpose, so that both scans below run along rows.
    const [forward, backward] = [new Int32Array(k * k), new Int32Array(k * k)];
    const addPair = (first: number, second: number, count: number) => {
      forward[first * k + second] += count;
      backward[second * k + first] += count;
    };
    const byClass = ({ words, counts }: Neighbours[number]) => {
      const result = new Map<number, number>();
      words.forEach((word, i) => tally(result, classOf[word], counts[i]));
      return result;
    };
    for (let word = 0; word < size; word++) {
      totals[classOf[word]] += frequency[word];
      for (const [other, count] of byClass(right[word])) addPair(classOf[word], other, count);
    }

    const gains = new Float64Array(k);
    const addGains = (table: Int32Array, neighbours: Map<number, number>) => {
      for (const [other, count] of neighbours) {
        for (let c = 0, at = other * k; c < k; c++, at++) gains[c] += xLogX(table[at] + count) - xLogX(table[at]);
      }
    };
    for (let round = 0; round < ROUNDS; round++) {
      progress(`${k} word clusters`, round / ROUNDS);
      for (let word = 0; word < size; word++) {
        const [before, after] = [byClass(left[word]), byClass(right[word])];
        const shift = (sign: number) => {
          totals[classOf[word]] += sign * frequency[word];
          for (const [other, count] of before) addPair(other, classOf[word], sign * count);
          for (const [other, count] of after) addPair(classOf[word], other, sign * count);
        };
        shift(-1);
        for (let c = 0; c < k; c++) gains[c] = 2 * (xLogX(totals[c]) - xLogX(totals[c] + frequency[word]));
        addGains(forward, before);
        addGains(backward, after);
        classOf[word] = gains.indexOf(Math.max(...gains));
        shift(1);
      }
    }
    return classOf;
  });
}
