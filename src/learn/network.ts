import { LIMITS } from '../base/limits.ts';
import { multiply, padded } from './matrix.ts';

/**
 * A small recurrent network over a sentence and its tree. A word starts as the sum of its features' embeddings. Each
 * block then runs four gated scans (rightwards, leftwards, down the tree and up it) and mixes what they carry back in.
 * The gates depend only on the word, so all matrix work is done for the whole sentence at once.
 */
export interface Network {
  width: number;
  /** The state of one scan. */
  scanWidth: number;
  embeddings: Int8Array | Float32Array;
  embeddingScale: number;
  /** For each block its gate layer and its mixing layer, then the output layer. */
  layers: Layer[];
}

export interface Layer {
  inputs: number;
  outputs: number;
  /** A row of weights for each output, then the biases. */
  weights: Float64Array;
}

export interface NetworkInput {
  heads: readonly number[];
  /** For each word, `rows.length / heads.length` rows of the embedding table; -1 for none. */
  rows: Int32Array;
}

export const SCANS = 4;
export const OUTPUTS = 8;
const MOST_ROWS = padded(LIMITS.sentenceTokens);

/** One scan, as the edges that state flows along. An edge's source is complete before the edge is followed. */
export interface Scan {
  order: number[];
  /** Scans either pull state from one source or, up the tree, push it to one target. -1 for none. */
  link: readonly number[];
  pushes: boolean;
}

export function scansOf(heads: readonly number[]): Scan[] {
  const rightwards = heads.map((_, i) => i);
  const depthOf = (word: number): number => (depths[word] ??= heads[word] < 0 ? 0 : depthOf(heads[word]) + 1);
  const depths: number[] = [];
  const down = rightwards.toSorted((a, b) => depthOf(a) - depthOf(b));
  return [
    { order: rightwards, link: rightwards.map((i) => i - 1), pushes: false },
    { order: rightwards.toReversed(), link: rightwards.map((i) => (i + 1 < heads.length ? i + 1 : -1)), pushes: false },
    { order: down, link: heads, pushes: false },
    { order: down.toReversed(), link: heads, pushes: true },
  ];
}

/** A sigmoid's shape without its exponential. */
export const gateOf = (x: number): number => 0.5 + (0.5 * x) / (1 + Math.abs(x));

function apply({ inputs, outputs, weights }: Layer, from: Float64Array, to: Float64Array, rows: number): void {
  const biases = inputs * outputs;
  for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < outputs; j++) to[at++] = weights[biases + j];
  multiply(from, weights, to, rows, outputs, inputs);
}

/** Every intermediate value of one run. They are kept, since training walks back through them. */
export class Activations {
  readonly network: Network;
  /** The words before each block, and after the last. */
  readonly hidden: Float64Array[];
  /** Per block and word: a gate and a candidate for each unit of each scan. */
  readonly gates: Float64Array[];
  /** Per block and word: the word itself, then the state of each scan. */
  readonly joined: Float64Array[];
  /** Per block and word: the state that reached the word, laid out as in `joined`. */
  readonly arriving: Float64Array[];
  readonly mixed: Float64Array[];
  readonly output = new Float64Array(MOST_ROWS * OUTPUTS);
  scans: Scan[] = [];

  constructor(network: Network) {
    this.network = network;
    const { width, scanWidth, layers } = network;
    const blocks = (layers.length - 1) / 2;
    const buffers = (count: number, size: number) =>
      Array.from({ length: count }, () => new Float64Array(MOST_ROWS * size));
    this.hidden = buffers(blocks + 1, width);
    this.gates = buffers(blocks, 2 * SCANS * scanWidth);
    this.joined = buffers(blocks, width + SCANS * scanWidth);
    this.arriving = buffers(blocks, width + SCANS * scanWidth);
    this.mixed = buffers(blocks, width);
  }

  /** `OUTPUTS` logits for each word. The array is reused by the next run. */
  run(input: NetworkInput): Float64Array {
    const { width, layers } = this.network;
    const n = input.heads.length;
    const rows = padded(n);
    this.scans = scansOf(input.heads);
    this.embed(input);
    this.gates.forEach((gates, block) => {
      const [before, after, mixed] = [this.hidden[block], this.hidden[block + 1], this.mixed[block]];
      apply(layers[2 * block], before, gates, rows);
      this.scan(block, n);
      apply(layers[2 * block + 1], this.joined[block], mixed, rows);
      for (let i = 0; i < rows * width; i++) after[i] = before[i] + 0.5 * (mixed[i] + Math.abs(mixed[i]));
    });
    apply(layers[layers.length - 1], this.hidden[this.gates.length], this.output, rows);
    return this.output;
  }

  private embed({ heads, rows }: NetworkInput): void {
    const { width, embeddings, embeddingScale } = this.network;
    const words = this.hidden[0].fill(0, 0, padded(heads.length) * width);
    const perWord = rows.length / heads.length;
    for (let word = 0; word < heads.length; word++) {
      for (let unit = 0; unit < width; unit += 4) {
        let a = 0,
          b = 0,
          c = 0,
          d = 0;
        for (let feature = word * perWord, end = feature + perWord; feature < end; feature++) {
          if (rows[feature] < 0) continue;
          const from = rows[feature] * width + unit;
          a += embeddings[from];
          b += embeddings[from + 1];
          c += embeddings[from + 2];
          d += embeddings[from + 3];
        }
        const at = word * width + unit;
        words[at] = a * embeddingScale;
        words[at + 1] = b * embeddingScale;
        words[at + 2] = c * embeddingScale;
        words[at + 3] = d * embeddingScale;
      }
    }
  }

  private scan(block: number, n: number): void {
    const { width, scanWidth } = this.network;
    const stride = width + SCANS * scanWidth;
    const [words, gates, joined, arriving] = [
      this.hidden[block],
      this.gates[block],
      this.joined[block],
      this.arriving[block],
    ];
    arriving.fill(0, 0, n * stride);
    for (let word = 0; word < n; word++)
      for (let j = 0; j < width; j++) joined[word * stride + j] = words[word * width + j];
    this.scans.forEach(({ order, link, pushes }, scan) => {
      for (const word of order) {
        const own = word * stride + width + scan * scanWidth;
        const linked = link[word] < 0 ? -1 : own + (link[word] - word) * stride;
        for (let unit = 0, at = 2 * (word * SCANS + scan) * scanWidth; unit < scanWidth; unit++, at += 2) {
          if (!pushes && linked >= 0) arriving[own + unit] = joined[linked + unit];
          const gate = gateOf(gates[at]);
          const state = gate * arriving[own + unit] + (1 - gate) * gates[at + 1];
          joined[own + unit] = state;
          if (pushes && linked >= 0) arriving[linked + unit] += state;
        }
      }
    });
  }
}
