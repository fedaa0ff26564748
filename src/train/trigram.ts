import { commonest, tally } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import {
  type Level,
  RESERVED_WORDS,
  SENTENCE_END,
  SENTENCE_START,
  type TrigramModel,
  UNKNOWN,
} from '../ngram/trigram.ts';
import { type Progress, silent } from './progress.ts';

export interface TrigramOptions {
  /** The most words, and roughly the most trigrams, to keep. */
  vocabulary: number;
  trigrams: number;
}

export const TRIGRAM_DEFAULTS: TrigramOptions = { vocabulary: 30_000, trigrams: 400_000 };
export const MOST_VOCABULARY = 65_000;

const BASE = 2 ** 16;

/** Distinct keys in ascending order, with how often each occurs. A key is a number in base 2¹⁶ whose digits are words. */
interface Counts {
  keys: Float64Array;
  counts: Int32Array;
}

function countKeys(all: Float64Array): Counts {
  const keys = all.toSorted();
  const counts = new Int32Array(keys.length);
  let size = 0;
  for (const key of keys) {
    if (size === 0 || key !== keys[size - 1]) keys[size++] = key;
    counts[size - 1]++;
  }
  return { keys: keys.slice(0, size), counts: counts.slice(0, size) };
}

/** Ney's estimate, from the numbers of n-grams seen once and twice. */
function discountOf({ counts }: Counts): number {
  const [once, twice] = [1, 2].map((times) => counts.reduce((total, count) => total + Number(count === times), 0));
  return once && twice ? once / (once + 2 * twice) : 0.5;
}

function leastCount({ counts }: Counts, room: number): number {
  return counts.length <= room ? 1 : counts.toSorted()[counts.length - room - 1] + 1;
}

/** `contexts` are the keys that can be a history, ascending. */
function levelOf(grams: Counts, contexts: ArrayLike<number>, isKept: (index: number) => boolean): Level {
  const [sizes, totals] = [new Uint16Array(contexts.length), new Int32Array(contexts.length)];
  const [words, counts]: number[][] = [[], []];
  let context = 0;
  grams.keys.forEach((key, index) => {
    const history = Math.floor(key / BASE);
    while (contexts[context] < history) context++;
    if (contexts[context] !== history) return;
    totals[context] += grams.counts[index];
    if (!isKept(index)) return;
    sizes[context]++;
    words.push(key % BASE);
    counts.push(grams.counts[index]);
  });
  // A context with nothing left passes everything down whatever its total, and zeros pack better.
  for (let i = 0; i < sizes.length; i++) if (sizes[i] === 0) totals[i] = 0;
  return {
    sizes,
    totals,
    words: Uint16Array.from(words),
    counts: Int32Array.from(counts),
    discount: discountOf(grams),
  };
}

/** `sentences` are lists of lexical forms. */
export function trainTrigram(
  sentences: Iterable<string[]>,
  options = TRIGRAM_DEFAULTS,
  progress: Progress = silent,
): TrigramModel {
  progress('Counting words', 0);
  const seen = new Map<string, number>();
  const seenCounts = new Map<string, number>();
  const stream: number[] = [];
  for (const sentence of sentences) {
    if (sentence.length === 0) continue;
    for (const word of sentence) {
      if (!seen.has(word)) seen.set(word, seen.size);
      tally(seenCounts, word);
      stream.push(seen.get(word) as number);
    }
    stream.push(-1);
  }
  if (stream.length === 0) throw new InputError('The text has no words to learn from.');
  const vocabulary = commonest(seenCounts).slice(0, Math.min(options.vocabulary, MOST_VOCABULARY));
  const numbers = new Uint16Array(seen.size).fill(UNKNOWN);
  vocabulary.forEach((word, index) => (numbers[seen.get(word) as number] = index + RESERVED_WORDS));

  progress('Counting trigrams', 0.6);
  const OPENING = SENTENCE_START * BASE + SENTENCE_START;
  let history = OPENING;
  const trigrams = countKeys(
    Float64Array.from(stream, (word) => {
      const key = history * BASE + (word < 0 ? SENTENCE_END : numbers[word]);
      history = word < 0 ? OPENING : key % BASE ** 2;
      return key;
    }),
  );
  // The opening history is an entry of the bigrams, to hang its trigrams from. It is never predicted, so it counts nothing.
  const suffixes = new Float64Array(trigrams.keys.length + 1).fill(OPENING);
  trigrams.keys.forEach((key, index) => (suffixes[index] = key % BASE ** 2));
  const bigrams = countKeys(suffixes);
  const opening = bigrams.keys.indexOf(OPENING);
  bigrams.counts[opening] = 0;
  const unigrams = new Int32Array(vocabulary.length + RESERVED_WORDS);
  bigrams.keys.forEach((key, index) => index !== opening && unigrams[key % BASE]++);

  progress('Pruning', 0.9);
  const [leastTrigram, leastBigram] = [leastCount(trigrams, options.trigrams), leastCount(bigrams, options.trigrams)];
  const histories = new Set([OPENING]);
  trigrams.keys.forEach(
    (key, index) => trigrams.counts[index] >= leastTrigram && histories.add(Math.floor(key / BASE)),
  );
  const keepsBigram = (index: number) => bigrams.counts[index] >= leastBigram || histories.has(bigrams.keys[index]);
  return {
    vocabulary: vocabulary.join('\n'),
    unigrams,
    bigrams: levelOf(
      bigrams,
      unigrams.map((_, word) => word),
      keepsBigram,
    ),
    trigrams: levelOf(
      trigrams,
      bigrams.keys.filter((_, index) => keepsBigram(index)),
      (index) => trigrams.counts[index] >= leastTrigram,
    ),
  };
}
