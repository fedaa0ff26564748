import type { Random } from '../base/random.ts';
import { emptyTable, quantize, type Weights } from '../learn/weights.ts';

/** An averaged perceptron over a hashed table. */
export class Perceptron {
  /** The weights as they stand, for decoding during training. */
  readonly current: Weights;
  /** Each update times the moment at which it was made, which gives the average without touching every weight. */
  private readonly timed: Float64Array;
  private time = 1;

  constructor(bits: number) {
    this.current = { bits, table: emptyTable(bits) };
    this.timed = new Float64Array(this.current.table.length);
  }

  tick(): void {
    this.time++;
  }

  update(features: Int32Array, label: number, amount: number): void {
    const { table, bits } = this.current;
    for (const feature of features) {
      const place = (feature >>> (32 - bits)) + label;
      table[place] += amount;
      this.timed[place] += amount * this.time;
    }
  }

  averaged(scale: number, floor?: number): Weights {
    const { table, bits } = this.current;
    const average = new Float32Array(table.length);
    for (let i = 0; i < table.length; i++) average[i] = table[i] - this.timed[i] / this.time;
    return quantize(bits, average, scale, floor);
  }
}

const scratch = new Int32Array(256);

export function dropOut(features: Int32Array, share: number, random: Random): Int32Array {
  let count = 0;
  // Drawing the gaps takes fewer random numbers than drawing for each feature.
  let skipAt = Math.floor(Math.log(1 - random()) / Math.log(1 - share));
  for (let i = 0; i < features.length; i++) {
    if (i !== skipAt) scratch[count++] = features[i];
    else skipAt += 1 + Math.floor(Math.log(1 - random()) / Math.log(1 - share));
  }
  return scratch.subarray(0, count);
}
