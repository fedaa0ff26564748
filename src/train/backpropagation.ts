import { LIMITS } from '../base/limits.ts';
import type { Random } from '../base/random.ts';
import { multiply, padded, transpose } from '../learn/matrix.ts';
import { Activations, gateOf, type Layer, type Network, type NetworkInput, OUTPUTS, SCANS } from '../learn/network.ts';

export interface NetworkShape {
  width: number;
  blocks: number;
}

export function randomNetwork({ width, blocks }: NetworkShape, features: number, random: Random): Network {
  const layer = (inputs: number, outputs: number, gain: number): Layer => {
    const weight = (i: number) => (i < inputs * outputs ? (2 * random() - 1) * gain * Math.sqrt(3 / inputs) : 0);
    return { inputs, outputs, weights: Float64Array.from({ length: (inputs + 1) * outputs }, (_, i) => weight(i)) };
  };
  const scanWidth = (3 * width) / 8;
  const state = SCANS * scanWidth;
  const layers = Array.from({ length: blocks }, () => [layer(width, 2 * state, 1), layer(width + state, width, 0.7)]);
  const embeddings = Float32Array.from({ length: features * width }, () => (random() - 0.5) * 0.1);
  return { width, scanWidth, embeddings, embeddingScale: 1, layers: [...layers.flat(), layer(width, OUTPUTS, 0.3)] };
}

const EMBEDDING_RATE = 30;

/** Gradients by hand for `Activations.run`, with Adam on the layers and AdaGrad on each row of embeddings. */
export class NetworkTrainer {
  readonly activations: Activations;
  readonly gradients: Float64Array[];
  private readonly network: Network;
  private readonly means: Float64Array[];
  private readonly squares: Float64Array[];
  private readonly transposed: Float64Array[];
  private readonly rowSquares: Float32Array;
  private readonly scratch: Record<'hidden' | 'mixed' | 'joined' | 'gates' | 'left' | 'right', Float64Array>;
  private steps = 0;

  constructor(network: Network) {
    this.network = network;
    this.activations = new Activations(network);
    const likeLayers = () => network.layers.map(({ weights }) => new Float64Array(weights.length));
    [this.gradients, this.means, this.squares, this.transposed] = [
      likeLayers(),
      likeLayers(),
      likeLayers(),
      likeLayers(),
    ];
    this.rowSquares = new Float32Array(network.embeddings.length / network.width).fill(0.02);
    const widest = Math.max(...network.layers.flatMap(({ inputs, outputs }) => [inputs, outputs]));
    const buffer = () => new Float64Array(padded(LIMITS.sentenceTokens) * widest);
    this.scratch = {
      hidden: buffer(),
      mixed: buffer(),
      joined: buffer(),
      gates: buffer(),
      left: buffer(),
      right: buffer(),
    };
    this.transposeLayers();
  }

  /** Adds the gradients of the last run, given those of its outputs, and returns those of the embedded words. */
  backward(n: number, outputGradient: Float64Array): Float64Array {
    const { width, scanWidth, layers } = this.network;
    const { hidden, mixed, joined, gates } = this.scratch;
    const forward = this.activations;
    const [rows, stride, blocks] = [padded(n), width + SCANS * scanWidth, forward.gates.length];
    hidden.fill(0, 0, rows * width);
    this.throughLayer(layers.length - 1, forward.hidden[blocks], outputGradient, hidden, rows);
    for (let block = blocks - 1; block >= 0; block--) {
      const wasMixed = forward.mixed[block];
      for (let i = 0; i < rows * width; i++) mixed[i] = hidden[i] * Number(wasMixed[i] > 0);
      joined.fill(0, 0, rows * stride);
      this.throughLayer(2 * block + 1, forward.joined[block], mixed, joined, rows);
      for (let word = 0; word < n; word++)
        for (let j = 0; j < width; j++) hidden[word * width + j] += joined[word * stride + j];
      gates.fill(0, 0, rows * 2 * SCANS * scanWidth);
      this.throughScans(block);
      this.throughLayer(2 * block, forward.hidden[block], gates, hidden, rows);
    }
    return hidden;
  }

  private throughLayer(
    index: number,
    input: Float64Array,
    gradient: Float64Array,
    into: Float64Array,
    rows: number,
  ): void {
    const { inputs, outputs } = this.network.layers[index];
    const own = this.gradients[index];
    const left = transpose(gradient, this.scratch.left, rows, outputs);
    multiply(left, transpose(input, this.scratch.right, rows, inputs), own, outputs, inputs, rows);
    for (let j = 0; j < outputs; j++) for (let i = 0; i < rows; i++) own[inputs * outputs + j] += left[j * rows + i];
    multiply(gradient, this.transposed[index], into, rows, inputs, outputs);
  }

  private throughScans(block: number): void {
    const { width, scanWidth } = this.network;
    const stride = width + SCANS * scanWidth;
    const { joined, gates } = this.scratch;
    const [wasGates, wasArriving] = [this.activations.gates[block], this.activations.arriving[block]];
    this.activations.scans.forEach(({ order, link, pushes }, scan) => {
      for (let step = order.length - 1; step >= 0; step--) {
        const word = order[step];
        const own = word * stride + width + scan * scanWidth;
        const linked = link[word] < 0 ? -1 : own + (link[word] - word) * stride;
        for (let unit = 0, at = 2 * (word * SCANS + scan) * scanWidth; unit < scanWidth; unit++, at += 2) {
          // Once a word is done, its place in `joined` holds the gradient of the state that arrived there.
          const state = joined[own + unit] + (pushes && linked >= 0 ? joined[linked + unit] : 0);
          const gate = gateOf(wasGates[at]);
          const spread = 1 + Math.abs(wasGates[at]);
          gates[at] = (state * (wasArriving[own + unit] - wasGates[at + 1]) * 0.5) / (spread * spread);
          gates[at + 1] = state * (1 - gate);
          joined[own + unit] = state * gate;
          if (!pushes && linked >= 0) joined[linked + unit] += state * gate;
        }
      }
    });
  }

  updateEmbeddings({ heads, rows }: NetworkInput, gradient: Float64Array, rate: number): void {
    const { width, embeddings } = this.network;
    const perWord = rows.length / heads.length;
    for (let word = 0; word < heads.length; word++) {
      let square = 0;
      for (let j = word * width; j < (word + 1) * width; j++) square += (gradient[j] * gradient[j]) / width;
      for (let feature = word * perWord; feature < (word + 1) * perWord; feature++) {
        const row = rows[feature];
        if (row < 0) continue;
        const step = (rate * EMBEDDING_RATE) / Math.sqrt((this.rowSquares[row] += square));
        for (let j = 0; j < width; j++) embeddings[row * width + j] -= step * gradient[word * width + j];
      }
    }
  }

  updateLayers(rate: number): void {
    this.steps++;
    const corrected = (rate * Math.sqrt(1 - 0.999 ** this.steps)) / (1 - 0.9 ** this.steps);
    this.network.layers.forEach(({ weights }, index) => {
      const [gradient, mean, square] = [this.gradients[index], this.means[index], this.squares[index]];
      for (let i = 0; i < weights.length; i++) {
        mean[i] += 0.1 * (gradient[i] - mean[i]);
        square[i] += 0.001 * (gradient[i] * gradient[i] - square[i]);
        weights[i] -= (corrected * mean[i]) / (Math.sqrt(square[i]) + 1e-8) + rate * 0.02 * weights[i];
      }
      gradient.fill(0);
    });
    this.transposeLayers();
  }

  private transposeLayers(): void {
    this.network.layers.forEach(({ inputs, outputs, weights }, index) =>
      transpose(weights, this.transposed[index], outputs, inputs),
    );
  }
}
