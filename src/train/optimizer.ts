import { Arena, Matrix } from '../learn/matrix.ts';

const DECAY = 0.03;

/** Moves weights against their gradient, by steps whose root mean square is about a quarter of `rate`. */
export type Optimizer = (gradient: Float32Array, rate: number) => void;

export function adam({ values }: Matrix): Optimizer {
  const [means, squares] = [new Float32Array(values.length), new Float32Array(values.length)];
  let steps = 0;
  return (gradient, rate) => {
    steps++;
    const corrected = (rate * Math.sqrt(1 - 0.99 ** steps)) / (1 - 0.9 ** steps);
    for (let i = 0; i < values.length; i++) {
      means[i] += 0.1 * (gradient[i] - means[i]);
      squares[i] += 0.01 * (gradient[i] * gradient[i] - squares[i]);
      values[i] -= (corrected * means[i]) / (Math.sqrt(squares[i]) + 1e-6) + rate * DECAY * values[i];
    }
  };
}

/** Muon (Jordan and others 2024): momentum, with all its singular values pulled towards 1 by Newton-Schulz steps. */
export function muon({ rows, columns, values }: Matrix): Optimizer {
  const means = new Float32Array(values.length);
  const arena = new Arena();
  return (gradient, rate) => {
    let step = arena.hold(Matrix.blank(rows, columns));
    let squares = 1e-12;
    for (let i = 0; i < values.length; i++) {
      means[i] = 0.9 * means[i] + gradient[i];
      const ahead = (step.values[i] = gradient[i] + 0.9 * means[i]);
      squares += ahead * ahead;
    }
    for (let i = 0, factor = 1 / Math.sqrt(squares); i < values.length; i++) step.values[i] *= factor;
    for (let round = 0; round < 4; round++) {
      const gram = arena.hold(step.times(arena.hold(step.transposed())));
      const polynomial = arena.hold(gram.times(gram));
      const terms = polynomial.values;
      for (let i = 0; i < terms.length; i++) terms[i] = 2.0315 * terms[i] - 4.775 * gram.values[i];
      for (let i = 0; i < terms.length; i += rows + 1) terms[i] += 3.4445;
      step = arena.hold(polynomial.times(step));
    }
    const size = 0.25 * rate * Math.sqrt(Math.max(rows, columns));
    for (let i = 0; i < values.length; i++) values[i] -= size * step.values[i] + rate * DECAY * values[i];
    arena.free();
  };
}
