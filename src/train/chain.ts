import {
  CLOSES,
  junctionOf,
  NEEDS,
  NO_WORD,
  OFFERS,
  OPENS,
  OUTPUTS,
  RESUMES,
  STOPS,
  VECTOR_SCALE,
  VECTOR_SIZE,
  worthOutput,
} from '../models/outputs.ts';

/** Most arcs are far less likely than this, and not worth their gradient. */
const LEAST_ERROR = 1e-3;

function addJunction(logits: Float32Array, gradient: Float32Array, before: number, after: number, error: number) {
  const [a, b] = [before * OUTPUTS, after * OUTPUTS];
  if (before === NO_WORD) gradient[b + OPENS] += error;
  else if (after === NO_WORD) gradient[a + CLOSES] += error;
  else {
    gradient[a + STOPS] += error;
    gradient[b + RESUMES] += error;
    for (let i = 0; i < VECTOR_SIZE; i++) {
      gradient[a + NEEDS + i] += VECTOR_SCALE * error * logits[b + OFFERS + i];
      gradient[b + OFFERS + i] += VECTOR_SCALE * error * logits[a + NEEDS + i];
    }
  }
}

/**
 * Adds the gradient of the surprise at one compression, among all that keep any of `words`. Each is a path from the
 * start to the end, so a forward and a backward pass give the chance of every arc.
 */
export function addChainGradient(
  logits: Float32Array,
  gradient: Float32Array,
  words: number[],
  isKept: (word: number) => boolean,
  style: number,
): void {
  if (!words.some(isKept)) return;
  const stops = [NO_WORD, ...words, NO_WORD];
  const [count, last] = [stops.length, stops.length - 1];
  const worthAt = (stop: number) => stops[stop] * OUTPUTS + worthOutput(style);
  const worths = stops.map((word, stop) => (word === NO_WORD ? 0 : logits[worthAt(stop)]));
  const arcs = new Float64Array(count * count);
  const [forward, backward] = [new Float64Array(count), new Float64Array(count)];
  forward[0] = backward[last] = 1;
  for (let from = 0; from < last; from++) {
    // Every path pays each positive worth once, which changes no chance and keeps the sums in range.
    for (let to = from + 1, paid = 0; to < (from === 0 ? last : count); to++) {
      paid += Math.max(0, worths[to]);
      const junction = to > from + 1 ? junctionOf(logits, stops[from], stops[to]) : 0;
      arcs[from * count + to] = Math.exp(worths[to] - paid + junction);
      forward[to] += forward[from] * arcs[from * count + to];
    }
  }
  for (let from = last - 1, next = last; from >= 0; from--) {
    const isOnPath = from === 0 || isKept(stops[from]);
    for (let to = from + 1; to < count; to++) {
      const onward = arcs[from * count + to] * backward[to];
      backward[from] += onward;
      const error = (forward[from] * onward) / forward[last] - Number(isOnPath && to === next);
      if (!(Math.abs(error) > LEAST_ERROR)) continue;
      if (to < last) gradient[worthAt(to)] += error;
      if (to > from + 1) addJunction(logits, gradient, stops[from], stops[to], error);
    }
    if (isOnPath) next = from;
  }
}
