/**
 * A linear model in one hashed table. A feature's top `bits` bits pick a place, and the weight of class c lies c further
 * on. Rows overlap, which costs little since most of their weights are zero.
 */
export interface Weights {
  bits: number;
  /** What one unit of the table is worth. */
  scale: number;
  table: Int8Array | Float32Array;
}

/** The room after the last place, and so the most classes that a model can have. */
export const MOST_CLASSES = 512;

export const emptyTable = (bits: number): Float32Array => new Float32Array(2 ** bits + MOST_CLASSES);

/** The score of one class, in table units. */
export function scoreOf({ bits, table }: Weights, features: Int32Array, label = 0): number {
  const shift = 32 - bits;
  let score = 0;
  for (let i = 0; i < features.length; i++) score += table[(features[i] >>> shift) + label];
  return score;
}

/** The scores of the classes `first` to `first + 3`, which share cache lines and so cost about as much as one. */
export function scoreFour({ bits, table }: Weights, features: Int32Array, first: number, scores: Float64Array): void {
  const shift = 32 - bits;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let i = 0; i < features.length; i++) {
    const place = (features[i] >>> shift) + first;
    a += table[place];
    b += table[place + 1];
    c += table[place + 2];
    d += table[place + 3];
  }
  scores[first] = a;
  scores[first + 1] = b;
  scores[first + 2] = c;
  scores[first + 3] = d;
}

export function bestClass(weights: Weights, features: Int32Array, candidates: readonly number[]): number {
  let best = candidates[0];
  let bestScore = -Infinity;
  for (const label of candidates) {
    const score = scoreOf(weights, features, label);
    if (score > bestScore) {
      best = label;
      bestScore = score;
    }
  }
  return best;
}

/** Rounds weights to bytes in steps of `scale`. Those under `floor` steps become zero, which packs well. */
export function quantize(bits: number, values: Float32Array, scale: number, floor = 0.5): Weights {
  const table = new Int8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const steps = values[i] / scale;
    if (Math.abs(steps) >= floor) table[i] = Math.max(-127, Math.min(127, Math.round(steps)));
  }
  return { bits, scale, table };
}
