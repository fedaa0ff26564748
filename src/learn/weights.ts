/**
 * A linear model in one hashed table. A feature's top `bits` bits pick a place, and the weight of class c lies c further
 * on. Rows overlap, which costs little since most of their weights are zero.
 */
export interface Weights {
  bits: number;
  table: Int8Array | Float32Array;
}

const CLASSES = 4;

export const emptyTable = (bits: number): Float32Array => new Float32Array(2 ** bits + CLASSES);

/** The scores of the four classes, in table units. They share cache lines and so cost about as much as one. */
export function scoreFour({ bits, table }: Weights, features: Int32Array, scores: Float64Array): void {
  const shift = 32 - bits;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let i = 0; i < features.length; i++) {
    const place = features[i] >>> shift;
    a += table[place];
    b += table[place + 1];
    c += table[place + 2];
    d += table[place + 3];
  }
  scores[0] = a;
  scores[1] = b;
  scores[2] = c;
  scores[3] = d;
}

/** Rounds weights to bytes in steps of `scale`. Those under `floor` steps become zero, which packs well. */
export function quantize(bits: number, values: Float32Array, scale: number, floor = 0.5): Weights {
  const table = new Int8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const steps = values[i] / scale;
    if (Math.abs(steps) >= floor) table[i] = Math.max(-127, Math.min(127, Math.round(steps)));
  }
  return { bits, table };
}
