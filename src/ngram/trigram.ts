export const [UNKNOWN, SENTENCE_START, SENTENCE_END] = [0, 1, 2];
export const RESERVED_WORDS = 3;

export const SMOOTHINGS = ['kneser-ney', 'laplace'] as const;
export type Smoothing = (typeof SMOOTHINGS)[number];

/** The n-grams of one order that survived pruning, grouped by context and sorted by word within it. */
export interface Level {
  /** How many entries each context has, and its total count before pruning. */
  sizes: Uint16Array;
  totals: Int32Array;
  words: Uint16Array;
  counts: Int32Array;
  discount: number;
}

/**
 * What `secateur train ngram` writes. It holds counts, not probabilities: whatever is pruned or discounted from a context
 * goes to the next lower order, so each context sums to exactly 1.
 */
export interface TrigramModel {
  /** The vocabulary after the reserved words, one a line. */
  vocabulary: string;
  /** How many different words precede each word. */
  unigrams: Int32Array;
  /** Contexts are words; counts are of different preceding words. */
  bigrams: Level;
  /** Contexts are the entries of `bigrams`. */
  trigrams: Level;
}

class IndexedLevel {
  private readonly level: Level;
  private readonly starts: Int32Array;
  readonly keptCounts: Float64Array;
  /** The count that each context leaves to the next lower order. */
  private readonly passedDown: Float64Array;

  constructor(level: Level) {
    this.level = level;
    this.starts = new Int32Array(level.sizes.length + 1);
    this.keptCounts = new Float64Array(level.sizes.length);
    this.passedDown = new Float64Array(level.totals);
    for (let context = 0, entry = 0; context < level.sizes.length; context++) {
      const end = (this.starts[context + 1] = entry + level.sizes[context]);
      for (; entry < end; entry++) {
        this.keptCounts[context] += level.counts[entry];
        this.passedDown[context] -= Math.max(0, level.counts[entry] - level.discount);
      }
    }
  }

  find(context: number, word: number): number {
    for (let low = this.starts[context], high = this.starts[context + 1] - 1; low <= high;) {
      const middle = (low + high) >>> 1;
      const found = this.level.words[middle];
      if (found === word) return middle;
      if (found < word) low = middle + 1;
      else high = middle - 1;
    }
    return -1;
  }

  count(context: number, word: number): number {
    const entry = this.find(context, word);
    return entry < 0 ? 0 : this.level.counts[entry];
  }

  interpolate(context: number, word: number, lower: number): number {
    const { totals, discount } = this.level;
    if (totals[context] === 0) return lower;
    return (Math.max(0, this.count(context, word) - discount) + this.passedDown[context] * lower) / totals[context];
  }
}

export class Trigram {
  /** Word numbers run below this. Every one but `SENTENCE_START` can come next. */
  readonly size: number;
  private readonly numbers = new Map<string, number>();
  private readonly unigrams: Float64Array;
  private readonly bigrams: IndexedLevel;
  private readonly trigrams: IndexedLevel;

  constructor(model: TrigramModel) {
    this.size = model.unigrams.length;
    model.vocabulary.split('\n').forEach((word, index) => word && this.numbers.set(word, index + RESERVED_WORDS));
    // Half a count for every word keeps the unknown word possible, even if training never met one.
    const total = model.unigrams.reduce((sum, count) => sum + count, 0) + 0.5 * (this.size - 1);
    this.unigrams = Float64Array.from(model.unigrams, (count) => (count + 0.5) / total);
    this.bigrams = new IndexedLevel(model.bigrams);
    this.trigrams = new IndexedLevel(model.trigrams);
  }

  /** Takes a lexical form. */
  numberOf(form: string): number {
    return this.numbers.get(form) ?? UNKNOWN;
  }

  /** Names the history u v for `probability`; -1 if it was never seen. */
  context(u: number, v: number): number {
    return this.bigrams.find(u, v);
  }

  /** Kneser-Ney's lower-order estimate of w after v. */
  backoff(v: number, w: number): number {
    return this.bigrams.interpolate(v, w, this.unigrams[w]);
  }

  /** The chance of w in a context, given `backoff(v, w)`, which callers can work out once for many contexts. */
  inContext(context: number, w: number, backoff: number, smoothing: Smoothing): number {
    if (smoothing === 'kneser-ney') return context < 0 ? backoff : this.trigrams.interpolate(context, w, backoff);
    if (context < 0) return 1 / (this.size - 1);
    return (this.trigrams.count(context, w) + 1) / (this.trigrams.keptCounts[context] + this.size - 1);
  }

  /** P(w | u v). A sentence starts after two `SENTENCE_START`s. */
  probability(u: number, v: number, w: number, smoothing: Smoothing = 'kneser-ney'): number {
    return this.inContext(this.context(u, v), w, this.backoff(v, w), smoothing);
  }
}
