import type { Arena, Matrix } from '../learn/matrix.ts';
import { addTo, type BlockValues, type Normalized, type Runner, type Tape } from '../learn/network.ts';
import type { Scan } from '../learn/scans.ts';

export interface Gradients {
  layers: Matrix[];
  /** Of the embedded words. */
  words: Matrix;
}

/** Given the gradient of `input` times `weights`, those of the weights and of the input. */
export function throughLayer(arena: Arena, input: Matrix, weights: Matrix, gradient: Matrix): [Matrix, Matrix] {
  const [turnedInput, turnedWeights] = [input, weights].map((matrix) => arena.hold(matrix.transposed()));
  return [arena.hold(turnedInput.times(gradient)), arena.hold(gradient.times(turnedWeights))];
}

/** The gradients of the runner's last run, given those of its outputs. `hide` repeats the tape's, last first. */
export function backward(
  { arena, weights }: Runner,
  scans: Scan[],
  { blocks, last, hide }: Required<Tape>,
  ofOutputs: Matrix,
): Gradients {
  const layers: Matrix[] = [];
  const through = (layer: number, input: Matrix, gradient: Matrix) => {
    const [ofWeights, ofInput] = throughLayer(arena, input, weights[layer], gradient);
    layers[layer] = ofWeights;
    return ofInput;
  };
  const words = throughNorm(last, through(weights.length - 1, last.words, ofOutputs));
  for (let index = blocks.length - 1; index >= 0; index--) {
    const block = blocks[index];
    const ofActive = through(2 * index + 1, block.active, words);
    hide(ofActive);
    const ofGates = arena.zeros(block.gates.rows, block.gates.columns);
    throughScans(scans, block, ofActive.values, ofGates.values);
    addTo(words.values, throughNorm(block, through(2 * index, block.words, ofGates)).values);
  }
  hide(words);
  return { layers, words };
}

/** In place. */
function throughNorm({ words, factors }: Normalized, gradient: Matrix): Matrix {
  const { rows, columns, values } = gradient;
  const scaled = words.values;
  for (let word = 0, at = 0; word < rows; word++, at += columns) {
    let along = 0;
    for (let i = at + 1; i < at + columns; i++) along += values[i] * scaled[i];
    along /= columns;
    const factor = factors[word];
    for (let i = at + 1; i < at + columns; i++) values[i] = (values[i] - along * scaled[i]) * factor;
    values[at] = 0;
  }
  return gradient;
}

/** Fills in `ofGates`. `ofArriving` starts as the gradient of the active values. */
function throughScans(scans: Scan[], block: BlockValues, ofArriving: Float32Array, ofGates: Float32Array): void {
  const { rows, columns: units, values: active } = block.active;
  const [gates, arriving] = [block.gates.values, block.arriving.values];
  for (let word = 0; word < rows; word++) {
    for (let i = word * units, end = i + units, at = (3 * word + 2) * units; i < end; i++, at++)
      ofGates[at] = ofArriving[i] *= +(active[i] > 0);
  }
  const share = units / scans.length;
  for (let scan = 0; scan < scans.length; scan++) {
    const edges = scans[scan];
    for (let edge = edges.length - 2; edge >= 0; edge -= 2) {
      const source = edges[edge] * units;
      const step = edges[edge + 1] * units - source;
      for (let i = source + scan * share, end = i + share, at = i + 2 * source; i < end; i++, at++) {
        const ofState = ofArriving[i + step];
        const x = gates[at];
        const root = 1 / Math.sqrt(1 + x * x);
        const gate = 0.5 + 0.5 * x * root;
        ofGates[at] += ofState * (arriving[i] - gates[at + units]) * 0.5 * root * root * root;
        ofGates[at + units] += ofState * (1 - gate);
        ofArriving[i] += ofState * gate;
      }
    }
  }
}
