import type { Embeddings } from './embeddings.ts';
import { Arena, Matrix } from './matrix.ts';
import type { Scan } from './scans.ts';

/**
 * A small recurrent network. Each block runs gated scans over the embedded words, along the sentence and perhaps its
 * tree, and adds what they bring. The gates depend only on the word, so the matrix work is done for all words at once.
 */
export interface Network {
  embeddings: Embeddings;
  /** For each block its gate layer and its mixing layer, then the output layer. */
  layers: Layer[];
}

export interface Layer {
  inputs: number;
  outputs: number;
  /** A row for each input. */
  weights: Float32Array;
}

export const matrixOf = ({ inputs, outputs, weights }: Layer): Matrix => Matrix.of(inputs, outputs, weights);

/** Words scaled to a mean square of 1, with the factors. The first unit is always 1, and stands in for biases. */
export interface Normalized {
  words: Matrix;
  factors: number[];
}

export interface BlockValues extends Normalized {
  /** For each word: every unit's gate, then every unit's candidate, then what the word itself adds to every unit. */
  gates: Matrix;
  /** The state that reached each word. */
  arriving: Matrix;
  active: Matrix;
}

/** What training needs of a run: to hide some values on the way, and to keep them all for the way back. */
export interface Tape {
  hide: (values: Matrix) => void;
  blocks: BlockValues[];
  last?: Normalized;
}

/** Runs a network. The values of a run last until the next. */
export class Runner {
  readonly weights: Matrix[];
  readonly arena = new Arena();

  constructor(layers: Layer[]) {
    this.weights = layers.map(matrixOf);
  }

  /** A row of outputs for each embedded word. It overwrites `hidden`, and frees it in time. */
  run(hidden: Matrix, scans: Scan[], tape?: Tape): Matrix {
    const { arena, weights } = this;
    arena.free();
    arena.hold(hidden);
    tape?.hide(hidden);
    const blank = () => arena.hold(Matrix.blank(hidden.rows, hidden.columns));
    let [words, arriving, active] = [blank(), blank(), blank()];
    for (let layer = 0; layer + 1 < weights.length; layer += 2) {
      const factors = normalize(hidden, words.values);
      const gates = words.times(weights[layer]);
      runScans(scans, gates.values, arriving.values.fill(0), hidden.columns);
      activate(gates.values, arriving.values, active);
      tape?.hide(active);
      const mixed = active.times(weights[layer + 1]);
      addTo(hidden.values, mixed.values);
      mixed.free();
      if (tape) {
        tape.blocks.push({ words, factors, gates: arena.hold(gates), arriving, active });
        [words, arriving, active] = [blank(), blank(), blank()];
      } else gates.free();
    }
    const factors = normalize(hidden, words.values);
    if (tape) tape.last = { words, factors };
    return arena.hold(words.times(weights[weights.length - 1]));
  }
}

// The loops below take several values a turn, since V8 checks every array again at each turn. Widths are multiples of 8.

function normalize({ rows, columns, values }: Matrix, into: Float32Array): number[] {
  const factors: number[] = [];
  for (let word = 0, at = 0; word < rows; word++, at += columns) {
    let squares = 0;
    values[at] = 0;
    for (let i = at; i < at + columns; i += 4) {
      const a = values[i],
        b = values[i + 1],
        c = values[i + 2],
        d = values[i + 3];
      squares += a * a + b * b + (c * c + d * d);
    }
    const factor = 1 / Math.sqrt(squares / columns + 1e-4);
    for (let i = at; i < at + columns; i += 4) {
      into[i] = values[i] * factor;
      into[i + 1] = values[i + 1] * factor;
      into[i + 2] = values[i + 2] * factor;
      into[i + 3] = values[i + 3] * factor;
    }
    into[at] = 1;
    factors.push(factor);
  }
  return factors;
}

export function addTo(total: Float32Array, values: Float32Array): void {
  for (let i = 0, { length } = total; i < length; i += 4) {
    total[i] += values[i];
    total[i + 1] += values[i + 1];
    total[i + 2] += values[i + 2];
    total[i + 3] += values[i + 3];
  }
}

/** The gate has a sigmoid's shape, without its exponential. */
const blend = (gate: number, candidate: number, state: number) =>
  candidate + (0.5 + (0.5 * gate) / Math.sqrt(1 + gate * gate)) * (state - candidate);

/** Each scan has an equal share of the units. */
function runScans(scans: Scan[], gates: Float32Array, arriving: Float32Array, units: number): void {
  const share = (units / scans.length) | 0;
  for (let scan = 0; scan < scans.length; scan++) {
    const edges = scans[scan];
    for (let edge = 0; edge < edges.length; edge += 2) {
      const source = edges[edge] * units;
      const step = edges[edge + 1] * units - source;
      for (let i = source + scan * share, end = i + share, at = i + 2 * source; i < end; i += 2, at += 2) {
        arriving[i + step] += blend(gates[at], gates[at + units], arriving[i]);
        arriving[i + step + 1] += blend(gates[at + 1], gates[at + units + 1], arriving[i + 1]);
      }
    }
  }
}

export const positivePart = (x: number): number => 0.5 * (x + Math.abs(x));

function activate(gates: Float32Array, arriving: Float32Array, { rows, columns: units, values }: Matrix): void {
  for (let word = 0; word < rows; word++) {
    for (let i = word * units, end = i + units, at = (3 * word + 2) * units; i < end; i += 4, at += 4) {
      values[i] = positivePart(arriving[i] + gates[at]);
      values[i + 1] = positivePart(arriving[i + 1] + gates[at + 1]);
      values[i + 2] = positivePart(arriving[i + 2] + gates[at + 2]);
      values[i + 3] = positivePart(arriving[i + 3] + gates[at + 3]);
    }
  }
}
