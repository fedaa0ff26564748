import { Matrix } from './matrix.ts';

/** A vector for each feature. A word is the sum of its features' vectors. */
export interface Embeddings {
  width: number;
  /** The feature behind each row of the table. Features are hashes, and never negative. */
  features: Int32Array;
  table: Int8Array | Float32Array;
  /** What one unit of the table is worth. */
  scale: number;
}

/** Overwrites features with their rows, or with -1. An open hash table, since a Map is slow to fill and to ask. */
export function featureRows(features: Int32Array): (found: Int32Array) => Int32Array {
  const mask = 2 ** Math.ceil(Math.log2(2 * features.length + 2)) - 1;
  const slots = new Int32Array(2 * (mask + 1)).fill(-1);
  const slotOf = (feature: number) => {
    let slot = (feature ^ (feature >>> 15)) & mask;
    while (slots[2 * slot] !== feature && slots[2 * slot] >= 0) slot = (slot + 1) & mask;
    return 2 * slot;
  };
  for (let row = 0; row < features.length; row++) {
    const slot = slotOf(features[row]);
    slots[slot] = features[row];
    slots[slot + 1] = row;
  }
  return (found) => {
    for (let i = 0; i < found.length; i++) if (found[i] >= 0) found[i] = slots[slotOf(found[i]) + 1];
    return found;
  };
}

/** `rows` has the same number of rows for each of the `count` words, with -1 for none. The caller frees the result. */
export function embed({ width, table, scale }: Embeddings, rows: Int32Array, count: number): Matrix {
  const result = Matrix.blank(count, width);
  const words = result.values;
  const perWord = rows.length / count;
  for (let word = 0; word < count; word++) {
    for (let unit = 0; unit < width; unit += 4) {
      let a = 0,
        b = 0,
        c = 0,
        d = 0;
      for (let feature = word * perWord, end = feature + perWord; feature < end; feature++) {
        if (rows[feature] < 0) continue;
        const from = rows[feature] * width + unit;
        a += table[from];
        b += table[from + 1];
        c += table[from + 2];
        d += table[from + 3];
      }
      const at = word * width + unit;
      words[at] = a * scale;
      words[at + 1] = b * scale;
      words[at + 2] = c * scale;
      words[at + 3] = d * scale;
    }
  }
  return result;
}
