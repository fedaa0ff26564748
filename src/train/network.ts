import { commonest, range, sum, tally } from '../base/collections.ts';
import { below, type Random, shuffled } from '../base/random.ts';
import { embed, type Embeddings } from '../learn/embeddings.ts';
import type { Matrix } from '../learn/matrix.ts';
import { type Layer, type Network, Runner, type Tape } from '../learn/network.ts';
import type { Scan } from '../learn/scans.ts';
import { backward, type Gradients } from './backpropagation.ts';
import { adam, muon, type Optimizer } from './optimizer.ts';

export interface NetworkShape {
  width: number;
  blocks: number;
}

export function randomLayer(inputs: number, outputs: number, gain: number, random: Random): Layer {
  const weight = () => (2 * random() - 1) * gain * Math.sqrt(3 / inputs);
  return { inputs, outputs, weights: Float32Array.from({ length: inputs * outputs }, weight) };
}

export function randomNetwork(
  { width, blocks }: NetworkShape,
  features: Int32Array,
  outputs: number,
  random: Random,
): Network {
  const layers = range(blocks).flatMap(() => {
    const gates = randomLayer(width, 3 * width, 0.8, random);
    // Some units start with a short memory, and some with a long one.
    for (let unit = 0; unit < width; unit++) gates.weights[unit] = 3 * random() - 1;
    return [gates, randomLayer(width, width, 0.4, random)];
  });
  const table = Float32Array.from({ length: features.length * width }, () => (random() - 0.5) * 0.2);
  return {
    embeddings: { width, features, table, scale: 1 },
    layers: [...layers, randomLayer(width, outputs, 0.3, random)],
  };
}

/** The features that are worth an embedding. */
export function commonFeatures(examples: Iterable<Int32Array>, least: number, most: number): Int32Array {
  const counts = new Map<number, number>();
  for (const features of examples) for (const feature of features) if (feature >= 0) tally(counts, feature);
  return Int32Array.from(commonest(counts, least).slice(0, most));
}

const BATCH_WORDS = 1200;
/** A small corpus takes smaller batches, so that an epoch still has this many steps. */
const LEAST_STEPS = 100;

/** The batches of every epoch, each shuffled anew, with the share of the training that is done before each. */
export function* batchesOf<T>(
  examples: T[],
  lengthOf: (example: T) => number,
  epochs: number,
  random: Random,
): Generator<[batch: T[], done: number]> {
  const words = Math.min(BATCH_WORDS, sum(examples.map(lengthOf)) / LEAST_STEPS);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const batches: T[][] = [];
    let room = 0;
    for (const example of shuffled(examples, random)) {
      if (room <= 0) {
        batches.push([]);
        room = words;
      }
      batches[batches.length - 1].push(example);
      room -= lengthOf(example);
    }
    for (const [index, batch] of batches.entries()) yield [batch, (epoch + index / batches.length) / epochs];
  }
}

export function joined(parts: Int32Array[]): Int32Array {
  const whole = new Int32Array(parts.reduce((total, { length }) => total + length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

/** The learning rate when a share of the training is done: a short rise, then a straight fall to nothing. */
export const rateAt = (done: number, peak: number): number => peak * Math.min(0.05 + done / 0.02, 1 - done);

/** Times the rate of the layers. */
const EMBEDDING_RATE = 30;
/** Embeddings are stored in so many steps to their root mean square. Finer ones only make the file larger. */
const EMBEDDING_STEPS = 4;
const NOISE_SIZE = 2 ** 20;

/** Sentences end to end: their words' rows in the embeddings, and how many words they have. */
export interface Batch {
  rows: Int32Array;
  size: number;
  scans: Scan[];
}

type Judge = (outputs: Matrix, gradient: Float32Array) => void;

/** Trains a network in place: Muon on its blocks, Adam on its output layer and AdaGrad on each row of embeddings. */
export class NetworkTrainer {
  readonly runner: Runner;
  readonly embeddings: Embeddings;
  private readonly optimizers: Optimizer[];
  private readonly rowSquares: Float32Array;
  /** Dropout's factors. Stretches of one long table cost far less than a draw for each value. */
  private readonly noise: Float32Array;
  private readonly random: Random;

  constructor({ embeddings, layers }: Network, dropout: number, random: Random) {
    this.runner = new Runner(layers);
    this.embeddings = embeddings;
    this.optimizers = this.runner.weights.map((weights, layer) => (layer < layers.length - 1 ? muon : adam)(weights));
    this.rowSquares = new Float32Array(embeddings.features.length).fill(0.02);
    this.noise = Float32Array.from({ length: NOISE_SIZE }, () => (random() < dropout ? 0 : 1 / (1 - dropout)));
    this.random = random;
  }

  /** `judge` writes the gradient of the loss for the outputs that it is given. */
  gradients({ rows, size, scans }: Batch, judge: Judge): Gradients {
    const { runner, noise } = this;
    const stretches: number[] = [];
    const scale = ({ values }: Matrix, start: number) => {
      for (let i = 0; i < values.length; i++) values[i] *= noise[start + i];
    };
    const hide = (matrix: Matrix) => {
      stretches.push(below(this.random, NOISE_SIZE - matrix.values.length));
      scale(matrix, stretches[stretches.length - 1]);
    };
    const tape: Tape = { blocks: [], hide };
    const outputs = runner.run(embed(this.embeddings, rows, size), scans, tape);
    const ofOutputs = runner.arena.zeros(size, outputs.columns);
    judge(outputs, ofOutputs.values);
    tape.hide = (matrix) => scale(matrix, stretches.pop() as number);
    return backward(runner, scans, tape as Required<Tape>, ofOutputs);
  }

  learn(batch: Batch, rate: number, judge: Judge): void {
    const { layers, words } = this.gradients(batch, judge);
    layers.forEach(({ values }, layer) => this.optimizers[layer](values, rate));
    const { width, table } = this.embeddings;
    const { rows, size } = batch;
    const [gradient, perWord] = [words.values, rows.length / size];
    for (let word = 0, at = 0; word < size; word++, at += width) {
      let square = 0;
      for (let j = at; j < at + width; j++) square += gradient[j] * gradient[j];
      for (let feature = word * perWord; feature < (word + 1) * perWord; feature++) {
        const row = rows[feature];
        if (row < 0) continue;
        const step = (rate * EMBEDDING_RATE) / Math.sqrt((this.rowSquares[row] += square / width));
        for (let j = 0, to = row * width; j < width; j++) table[to + j] -= step * gradient[at + j];
      }
    }
  }

  /** The network as it stands, with its embeddings rounded to bytes. */
  result(): Network {
    const table = this.embeddings.table as Float32Array;
    const squares = table.reduce((total, value) => total + value * value, 0);
    const scale = Math.sqrt(squares / table.length) / EMBEDDING_STEPS || 1;
    const toByte = (value: number) => Math.max(-127, Math.min(127, Math.round(value / scale)));
    return {
      embeddings: { ...this.embeddings, table: Int8Array.from(table, toByte), scale },
      layers: this.runner.weights.map(layerOf),
    };
  }
}

export const layerOf = ({ rows, columns, values }: Matrix): Layer => ({
  inputs: rows,
  outputs: columns,
  weights: values.slice(),
});
